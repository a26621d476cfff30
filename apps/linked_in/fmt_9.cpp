// Debian has fmt only as a shared library, which would bring in the shared C++ library. This is its compiled part.
#include <fmt/format-inl.h>

template char fmt::detail::decimal_point_impl<char>(locale_ref);
template fmt::detail::thousands_sep_result<char> fmt::detail::thousands_sep_impl<char>(locale_ref);
