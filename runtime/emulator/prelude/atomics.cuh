/* Atomics, and loads and stores with cache hints. Threads take turns on one CPU, so these are plain accesses. */
#pragma once

#include "vectors.cuh"

namespace __gantry {

/* Counts the atomics that changed nothing. A thread that makes many may be waiting for another, which must get a turn. */
inline unsigned idle_atomics;

/* A GPU has each atomic for only some numbers. The types that are classes, such as half, are taken on trust. */
template <class T, class... Types>
constexpr bool has_atomic = __is_class(T) || __is_same(T, unsigned) || (__is_same(T, Types) || ...);

template <class T>
T exchange(T *address, T value) {
    T old = *address;
    *address = value;
    if (__builtin_memcmp(&old, &value, sizeof value) == 0 && ++idle_atomics % 64 == 0)
        __gantry_host->yield();
    return old;
}

} // namespace __gantry

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations
#define EMU_UNWRAP(...) __VA_ARGS__
#define EMU_ATOMIC(name, types, result, ...)                                                                           \
    template <class T>                                                                                                 \
    T name(T *address, __VA_ARGS__) {                                                                                  \
        static_assert(__gantry::has_atomic<T, EMU_UNWRAP types>, "a GPU has no such atomic for this type");            \
        T old = *address;                                                                                              \
        return __gantry::exchange<T>(address, result);                                                                 \
    }
#define EMU_ATOMICS(name, ...)                                                                                         \
    EMU_ATOMIC(name, __VA_ARGS__) EMU_ATOMIC(name##_block, __VA_ARGS__) EMU_ATOMIC(name##_system, __VA_ARGS__)
#define EMU_OPERAND typename __gantry::same<T>::type
#define EMU_INTEGERS (int, long long, unsigned long long)

EMU_ATOMICS(atomicAdd, (int, unsigned long long, float, double), old + value, EMU_OPERAND value)
EMU_ATOMICS(atomicSub, (int), old - value, EMU_OPERAND value)
EMU_ATOMICS(atomicExch, (int, unsigned long long, float, __int128, __uint128_t), value, EMU_OPERAND value)
EMU_ATOMICS(atomicMin, EMU_INTEGERS, value < old ? value : old, EMU_OPERAND value)
EMU_ATOMICS(atomicMax, EMU_INTEGERS, old < value ? value : old, EMU_OPERAND value)
EMU_ATOMICS(atomicAnd, EMU_INTEGERS, (old & value), EMU_OPERAND value)
EMU_ATOMICS(atomicOr, EMU_INTEGERS, old | value, EMU_OPERAND value)
EMU_ATOMICS(atomicXor, EMU_INTEGERS, old ^ value, EMU_OPERAND value)
EMU_ATOMICS(atomicInc, (unsigned), old >= limit ? 0 : old + 1, EMU_OPERAND limit)
EMU_ATOMICS(atomicDec, (unsigned), old == 0 || old > limit ? limit : old - 1, EMU_OPERAND limit)
EMU_ATOMICS(atomicCAS, (int, unsigned short, unsigned long long, __int128, __uint128_t),
            __builtin_memcmp(&old, &expected, sizeof old) == 0 ? value : old, EMU_OPERAND expected, EMU_OPERAND value)

inline float2 atomicAdd(float2 *address, float2 value) {
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
}

inline float4 atomicAdd(float4 *address, float4 value) {
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y), atomicAdd(&address->z, value.z),
            atomicAdd(&address->w, value.w)};
}

#define EMU_LOAD(name)                                                                                                 \
    template <class T>                                                                                                 \
    T name(const T *address) {                                                                                         \
        return *address;                                                                                               \
    }
#define EMU_STORE(name)                                                                                                \
    template <class T>                                                                                                 \
    void name(T *address, EMU_OPERAND value) {                                                                         \
        *address = value;                                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

EMU_LOAD(__ldg)
EMU_LOAD(__ldca)
EMU_LOAD(__ldcg)
EMU_LOAD(__ldcs)
EMU_LOAD(__ldlu)
EMU_LOAD(__ldcv)
EMU_STORE(__stwb)
EMU_STORE(__stcg)
EMU_STORE(__stcs)
EMU_STORE(__stwt)

#undef EMU_ATOMIC
#undef EMU_ATOMICS
#undef EMU_INTEGERS
#undef EMU_OPERAND
#undef EMU_UNWRAP
#undef EMU_LOAD
#undef EMU_STORE
