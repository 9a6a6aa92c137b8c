/* Atomics, and loads and stores with cache hints. Threads take turns on one CPU, so these are plain accesses. */
#pragma once

#include "language.cuh"

namespace __gantry {

/* Counts the atomics that changed nothing. A thread that makes many may be waiting for another, which must get a turn. */
inline unsigned idle_atomics;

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
#define EMU_ATOMIC(name, result, ...)                                                                                  \
    template <class T>                                                                                                 \
    T name(T *address, __VA_ARGS__) {                                                                                  \
        T old = *address;                                                                                              \
        return __gantry::exchange<T>(address, result);                                                                 \
    }
#define EMU_ATOMICS(name, ...)                                                                                         \
    EMU_ATOMIC(name, __VA_ARGS__) EMU_ATOMIC(name##_block, __VA_ARGS__) EMU_ATOMIC(name##_system, __VA_ARGS__)
#define EMU_OPERAND typename __gantry::same<T>::type

EMU_ATOMICS(atomicAdd, old + value, EMU_OPERAND value)
EMU_ATOMICS(atomicSub, old - value, EMU_OPERAND value)
EMU_ATOMICS(atomicExch, value, EMU_OPERAND value)
EMU_ATOMICS(atomicMin, value < old ? value : old, EMU_OPERAND value)
EMU_ATOMICS(atomicMax, old < value ? value : old, EMU_OPERAND value)
EMU_ATOMICS(atomicAnd, (old & value), EMU_OPERAND value)
EMU_ATOMICS(atomicOr, old | value, EMU_OPERAND value)
EMU_ATOMICS(atomicXor, old ^ value, EMU_OPERAND value)
EMU_ATOMICS(atomicInc, old >= limit ? 0 : old + 1, EMU_OPERAND limit)
EMU_ATOMICS(atomicDec, old == 0 || old > limit ? limit : old - 1, EMU_OPERAND limit)
EMU_ATOMICS(atomicCAS, __builtin_memcmp(&old, &expected, sizeof old) == 0 ? value : old, EMU_OPERAND expected,
            EMU_OPERAND value)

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
#undef EMU_OPERAND
#undef EMU_LOAD
#undef EMU_STORE
