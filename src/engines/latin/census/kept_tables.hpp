// Tables of classes that outlive their run.
#pragma once

#include "engines/latin/census/class_table.hpp"

namespace luoshu::engines::latin {

// Small ones are not worth a file.
void keep_classes(const std::deque<GraphClass>& classes, int order, int degree, Stages& stages);
// Empty unless a list was kept, and passes the completeness check again. It has its factorisations if it had them then.
std::deque<GraphClass> recall_classes(int order, int degree, Stages& stages);

}  // namespace luoshu::engines::latin
