/* How the executor gets into a kernel: an emu_entry for each, with a loop over a block's threads. */
#pragma once

#include "threads.cuh"

/* See emu_entry. */
EMU_PRIVATE __thread unsigned __gantry_row_length __gantry_asm__("__gantry_row_length") = 1;

/* threadIdx may be kept in a register. This copy is always in memory, and says which thread has crashed. */
EMU_EXPORT __thread uint3 __gantry_latest_thread = {1};

namespace __gantry {

#ifdef __gantry_checked

/* The checker moves threadIdx on. The kernel may have been told that it is a constant, so it is never inlined here. */
template <auto kernel, class... Parameters>
EMU_UNCHECKED inline void loop_over_threads(Parameters... arguments) {
    auto function = kernel;
    __gantry_asm__("" : "+r"(function));
    const unsigned *row_length = &__gantry_row_length;
    __gantry_asm__("" : "+r"(row_length));
    do
        function(arguments...);
    while (*row_length && __gantry_checks.next_thread(__gantry_checks.check));
}

template <class Body>
__attribute__((noinline)) void for_own_item(unsigned count, Body body) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        body(i, 0, 0);
}

/* As below, with a call that is cheaper than the kernel's. */
template <class Body>
EMU_UNCHECKED __attribute__((noinline)) void for_rest_of_row(unsigned count, const Body body) {
    const unsigned *row_length = &__gantry_row_length;
    __gantry_asm__("" : "+r"(row_length));
    do
        for_own_item(count, body);
    while (*row_length && __gantry_checks.next_thread(__gantry_checks.check));
}

#else

/* Does all the work of gantry_kernel_for()'s thread, and goes on to that of the threads after it, in a loop that has
 * nothing but the body in it. */
template <class Body>
EMU_INLINE void for_rest_of_row(unsigned count, const Body &body) {
    const size_t first = blockIdx.x * blockDim.x, end = first + blockDim.x < count ? first + blockDim.x : count;
    for (size_t i = first + threadIdx.x; i < end && __gantry_row_length; i++) {
        threadIdx.x = i - first;
        *(volatile unsigned *)&__gantry_latest_thread.x = i - first;
        Body{body}(i, 0, 0);
    }
}

/* The kernel is a constant here, so a small one is compiled into the loop. */
template <auto kernel, class... Parameters>
inline void loop_over_threads(Parameters... arguments) {
    for (;;) {
        __gantry_latest_thread = threadIdx;
        for (unsigned x = threadIdx.x; x < __gantry_row_length; x = threadIdx.x + 1) {
            __gantry_latest_thread.x = threadIdx.x = x;
            __gantry_asm__ __volatile__("" : : "m"(__gantry_latest_thread));
            kernel(arguments...);
        }
        if (__gantry_row_length == 0)
            return;
        threadIdx.x = 0;
        if (++threadIdx.y == blockDim.y) {
            threadIdx.y = 0;
            if (++threadIdx.z == blockDim.z)
                return;
        }
    }
}

#endif

template <class Function>
struct signature;

template <class... Parameters>
struct signature<void (*)(Parameters...)> {
    static constexpr emu_parameter parameters[] = {{sizeof(Parameters), alignof(Parameters)}..., {}};
    static constexpr unsigned count = sizeof...(Parameters);

    template <size_t... index>
    struct unpacker {
        template <auto kernel>
        EMU_UNCHECKED static void run_threads([[maybe_unused]] void *const *arguments) {
            loop_over_threads<kernel, Parameters...>(*(Parameters *)arguments[index]...);
        }
    };

#if __has_builtin(__make_integer_seq)
    template <class, size_t... index>
    struct indexed : unpacker<index...> {};
    typedef __make_integer_seq<indexed, size_t, sizeof...(Parameters)> runner;
#else
    typedef unpacker<__integer_pack(sizeof...(Parameters))...> runner;
#endif
};

template <class... Parameters>
struct signature<void (*)(Parameters...) noexcept> : signature<void (*)(Parameters...)> {};

/* An emu_entry that is initialised with no cast, and so picks one of several overloads. */
template <class Function, Function kernel>
struct entry {
    Function function = kernel;
    void (*run_threads)(void *const *) = signature<Function>::runner::template run_threads<kernel>;
    const emu_parameter *parameters = signature<Function>::parameters;
    unsigned parameter_count = signature<Function>::count;
};

/* Takes the arguments of __launch_bounds__. */
constexpr unsigned max_threads(unsigned threads, unsigned = 0, unsigned = 0) {
    return threads;
}

} // namespace __gantry

/* The emulator writes this after the source, for each kernel that it was asked for. */
#define EMU_DESCRIBE(index, ...)                                                                                       \
    __attribute__((                                                                                                    \
        used)) static const __gantry::entry<decltype(gantry::details::kernel_among(&__VA_ARGS__)), &__VA_ARGS__>       \
        __gantry_kernel_##index __gantry_asm__("__gantry_kernel_" #index){};                                           \
    __attribute__((used)) static constexpr auto __gantry_signature_##index __gantry_asm__(                             \
        "__gantry_signature_" #index) =                                                                                \
        gantry::details::signature_of<decltype(gantry::details::kernel_among(&__VA_ARGS__))>;
