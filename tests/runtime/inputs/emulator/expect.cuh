// Each kernel takes `int *failed_line`, and leaves there the line of an expectation that did not hold.
#pragma once

#define EXPECT(...) ((__VA_ARGS__) ? 0 : atomicMax(failed_line, __LINE__))

// Hides a constant from the compiler, so that the device works the result out.
#define OPAQUE(value) (failed_line ? (value) : decltype(value)())
