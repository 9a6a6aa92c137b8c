#pragma once

#include <concepts>
#include <factor.hpp>

/// Doubles a number.
/// ```cpp
/// assert(twice(2) == 4);
/// ```
template <std::integral T> T twice(T x) { return TWICE_FACTOR * x; }
