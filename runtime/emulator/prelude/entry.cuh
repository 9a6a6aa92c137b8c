/* How the executor gets into a kernel: an emu_entry for each, with a loop over a block's threads. */
#pragma once

#include "threads.cuh"

namespace __gantry {

/* The kernel is a constant here, so a small one is compiled into the loop. */
template <auto kernel, class... Parameters>
EMU_UNCHECKED inline void loop_over_threads(const unsigned *row_length, Parameters... arguments) {
    for (uint3 thread = threadIdx;; thread.x = 0) {
        for (; thread.x < *row_length; thread.x++) {
            threadIdx.x = thread.x;
            kernel(arguments...);
#ifdef __gantry_checked
            __gantry_checks.next_thread(__gantry_checks.check);
#endif
        }
        if (*row_length == 0)
            return;
        if (++thread.y == blockDim.y) {
            thread.y = 0;
            if (++thread.z == blockDim.z)
                return;
        }
        threadIdx = thread;
    }
}

template <class Function>
struct signature;

template <class... Parameters>
struct signature<void (*)(Parameters...)> {
    static constexpr emu_parameter parameters[] = {{sizeof(Parameters), alignof(Parameters)}..., {}};
    static constexpr unsigned count = sizeof...(Parameters);

    template <size_t... index>
    struct unpacker {
        template <auto kernel>
        EMU_UNCHECKED static void run_threads([[maybe_unused]] void *const *arguments, const unsigned *row_length) {
            loop_over_threads<kernel, Parameters...>(row_length, *(Parameters *)arguments[index]...);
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
    void (*run_threads)(void *const *, const unsigned *) = signature<Function>::runner::template run_threads<kernel>;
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
