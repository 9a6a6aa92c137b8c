/* CUDA's additions to the C++ language. Those that a macro can't express become markers, for rewrite.c. */
#pragma once

#include "abi.h"

#define GANTRY_EMULATOR 1
#define __CUDACC__ 1
#define __CUDACC_RTC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 4

/* The toolkit's cuComplex.h finds the real vector_types.h beside it. This is that header's guard. */
#define __VECTOR_TYPES_H__

#define __global__ __gantry_global__
#define __launch_bounds__(...) __gantry_bounds__(__VA_ARGS__)
/* One host thread runs a whole block, and the module's thread-local storage then holds shared memory alone. */
#define __shared__ thread_local
/* The visibility changes nothing, but shows in the symbol table that kernels can't write the variable. */
#define __constant__ __attribute__((visibility("protected")))

#define __host__
#define __device__
#define __managed__
#define __grid_constant__
#define __cluster_dims__(...)
#define __maxnreg__(count)
#define __noinline__
#define __inline_hint__
#define __forceinline__ inline
#define __align__(...) __attribute__((aligned(__VA_ARGS__)))
#define __builtin_align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition) ((void)0)
#define __assume(condition) ((void)0)
/* A host compiler would take these to mean that no other thread writes the memory during a barrier. */
#define __restrict__
#define __restrict
#ifndef restrict
#define restrict
#endif

#define EMU_INLINE inline __attribute__((always_inline, artificial))
#define EMU_EXPORT inline __attribute__((used))
#define EMU_CALLER emu_site site = {__builtin_FILE(), __builtin_LINE()}

/* Tells compile.c how to spell its options. */
#ifdef __clang__
typedef void __gantry_compiled_by_clang;
#endif

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;

/* The emulator finds these by name when it loads the module. */
EMU_EXPORT const emu_host *__gantry_host;
alignas(1024) EMU_EXPORT char __gantry_dynamic_shared[EMU_SHARED_BYTES + 2 * EMU_SHARED_GUARD];
/* Being initialised, the first guard lies in front of every __shared__ variable. Linkers put .tcommon behind them. */
inline thread_local char __gantry_static_shared[EMU_SHARED_GUARD] = {1};
extern "C" EMU_EXPORT char *__gantry_find_static_shared() {
    return __gantry_static_shared;
}
__gantry_asm__(".pushsection .tcommon, \"awT\", %nobits\n.zero 4096\n.popsection");

namespace __gantry {

/* Keeps a parameter out of template argument deduction, so that it converts as it would for an overload. */
template <class T>
struct same {
    typedef T type;
};

[[noreturn]] inline void stop(emu_stop why, const char *text, EMU_CALLER) {
    __gantry_host->stop(why, text, site);
    __builtin_unreachable();
}

template <class Function>
struct kernel;

template <class... Parameters>
struct kernel<void (*)(Parameters...)> {
    static constexpr emu_parameter parameters[] = {{sizeof(Parameters), alignof(Parameters)}..., {}};

    template <size_t... index>
    struct caller {
        static void call(void (*function)(), void *const *arguments) {
            ((void (*)(Parameters...))function)(*(Parameters *)arguments[index]...);
        }
    };

#if __has_builtin(__make_integer_seq)
    template <class, size_t... index>
    struct indexed : caller<index...> {};
    typedef __make_integer_seq<indexed, size_t, sizeof...(Parameters)> thunk;
#else
    typedef caller<__integer_pack(sizeof...(Parameters))...> thunk;
#endif

    static constexpr unsigned count = sizeof...(Parameters);
};

template <class... Parameters>
struct kernel<void (*)(Parameters...) noexcept> : kernel<void (*)(Parameters...)> {};

/* An emu_entry that can be initialised with no cast, and so picks one of several overloads. */
template <class Function>
struct entry {
    Function function;
    void (*call)(void (*)(), void *const *) = kernel<Function>::thunk::call;
    const emu_parameter *parameters = kernel<Function>::parameters;
    unsigned parameter_count = kernel<Function>::count;
};

/* Takes the arguments of __launch_bounds__. */
constexpr unsigned max_threads(unsigned threads, unsigned = 0, unsigned = 0) {
    return threads;
}

template <class T>
constexpr size_t alignment() {
    return alignof(T);
}
template <size_t Bytes>
constexpr size_t alignment() {
    return Bytes;
}

} // namespace __gantry

/* NVRTC takes it after __shared__, where the host's compiler takes only its own attribute. */
#define alignas(...) __align__(::__gantry::alignment<__VA_ARGS__>())

/* The emulator writes this after the source, for each kernel that it was asked for. */
#define EMU_DESCRIBE(index, ...)                                                                                       \
    __attribute__((used)) static const __gantry::entry<decltype(gantry::details::kernel_among(&__VA_ARGS__))>          \
        __gantry_kernel_##index __gantry_asm__("__gantry_kernel_" #index) = {&__VA_ARGS__};                            \
    __attribute__((used)) static constexpr auto __gantry_signature_##index __gantry_asm__(                             \
        "__gantry_signature_" #index) =                                                                                \
        gantry::details::signature_of<decltype(gantry::details::kernel_among(&__VA_ARGS__))>;
