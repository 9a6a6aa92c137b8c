/* The parts of the C and C++ libraries that a kernel has without including anything. */
#pragma once

#include "language.cuh"

#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)

typedef long clock_t;

extern "C" {
int vprintf(const char *format, __builtin_va_list values);
void *malloc(size_t size) noexcept;
void free(void *memory) noexcept;
void *memcpy(void *to, const void *from, size_t size) noexcept;
void *memset(void *to, int byte, size_t size) noexcept;
void *alloca(size_t size) noexcept;

/* What compiled C++ expects of its run-time library, which is not linked. No destructor of a global runs on a GPU. */
__attribute__((weak, visibility("hidden"))) void *__dso_handle;
__attribute__((used)) EMU_UNCHECKED static void __gantry_ignore() {}
}
__gantry_asm__(".set __cxa_atexit, __gantry_ignore\n.set __cxa_thread_atexit, __gantry_ignore\n"
               ".set __cxa_pure_virtual, __gantry_ignore");

/* Lines come out in the order of their blocks. */
extern "C" EMU_UNCHECKED inline int printf(const char *format, ...) {
    __gantry::await_turn();
    __builtin_va_list values;
    __builtin_va_start(values, format);
    int length = vprintf(format, values);
    __builtin_va_end(values);
    return length;
}

inline void *operator new(size_t, void *place) noexcept {
    return place;
}
inline void *operator new[](size_t, void *place) noexcept {
    return place;
}
inline void *operator new(size_t size) {
    return malloc(size);
}
inline void *operator new[](size_t size) {
    return malloc(size);
}
inline void operator delete(void *memory) noexcept {
    free(memory);
}
inline void operator delete(void *memory, size_t) noexcept {
    free(memory);
}
inline void operator delete[](void *memory, size_t) noexcept {
    free(memory);
}
inline void operator delete[](void *memory) noexcept {
    free(memory);
}

inline long long clock64() {
    return __gantry_host.clock();
}
inline clock_t clock() {
    return clock64();
}

[[noreturn]] EMU_INLINE void __trap(EMU_CALLER) {
    __gantry::stop(EMU_STOP_TRAP, "", site);
}
[[noreturn]] EMU_INLINE void __brkpt(EMU_CALLER) {
    __trap(site);
}

#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __gantry::stop(EMU_STOP_ASSERT, #__VA_ARGS__))
#endif

namespace __gantry {

template <class T>
struct unreferenced : same<T> {};
template <class T>
struct unreferenced<T &> : same<T> {};
template <class T>
struct unreferenced<T &&> : same<T> {};

} // namespace __gantry

// NOLINTBEGIN(bugprone-std-namespace-modification): here, this is the standard library
namespace std {

using ::ptrdiff_t;
using ::size_t;

template <class T>
constexpr typename __gantry::unreferenced<T>::type &&move(T &&value) noexcept {
    return static_cast<typename __gantry::unreferenced<T>::type &&>(value);
}

template <class T>
constexpr T &&forward(typename __gantry::unreferenced<T>::type &value) noexcept {
    return static_cast<T &&>(value);
}

template <class T>
class initializer_list {
    const T *items = nullptr;
    size_t count = 0;

    constexpr initializer_list(const T *items, size_t count) : items(items), count(count) {}

public:
    constexpr initializer_list() = default;
    constexpr size_t size() const { return count; }
    constexpr const T *begin() const { return items; }
    constexpr const T *end() const { return items + count; }
};

} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)
