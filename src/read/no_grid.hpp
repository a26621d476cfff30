// An input without any grid is an error to most callers, but an empty list to some.
#pragma once

#include <luoshu/error.hpp>

namespace luoshu {

class NoGrid : public BadInput {
 public:
  using BadInput::BadInput;
};

}  // namespace luoshu
