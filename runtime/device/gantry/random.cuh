/**
 * @file
 * Random numbers that need no state in memory, with the same bits on every GPU and on the emulator.
 */
#pragma once

#include <gantry/details/portable_math.cuh>

namespace gantry {

/**
 * Returns the four random words that Philox4x32-10 makes of a counter and a key.
 *
 * It is the generator of Salmon and others, "Parallel random numbers: as easy as 1, 2, 3" (2011). It is not for secrets.
 *
 * @param counter Which words: each counter has its own.
 * @param key     The seed.
 *
 * ```cuda setup=thread
 * uint4 words = gantry::philox({0, 0, 0, 0}, {0, 0});
 * printf("%08x %08x %08x %08x\n", words.x, words.y, words.z, words.w);
 * // Output:
 * // 6627e8d5 e169c58d bc57ac4c 9b00dbd8
 * ```
 */
__device__ inline uint4 philox(uint4 counter, uint2 key) {
#pragma unroll
    for (int round = 0; round < 10; round++) {
        const uint64_t first = uint64_t{0xd2511f53} * counter.x, second = uint64_t{0xcd9e8d57} * counter.z;
        counter = {static_cast<uint32_t>(second >> 32) ^ counter.y ^ key.x, static_cast<uint32_t>(second),
                   static_cast<uint32_t>(first >> 32) ^ counter.w ^ key.y, static_cast<uint32_t>(first)};
        key = {key.x + 0x9e3779b9, key.y + 0xbb67ae85};
    }
    return counter;
}

/**
 * Draws numbers from a sequence of random 32-bit words. It costs nothing to make, so make one where it is needed.
 *
 * Each seed has 2^64 independent sequences. Number them by the element, not by the thread, and the results don't depend
 * on the launch's shape. Words `4 n` to `4 n + 3` are philox() of the counter `{n, sequence}` and the seed, low halves first.
 */
class random_generator {
public:
    /**
     * Starts at any place in a sequence.
     *
     * @param seed     Any number.
     * @param sequence Which of the seed's sequences.
     * @param skipped  How many words to pass over.
     *
     * ```cuda setup=thread
     * gantry::random_generator from_start(42, 7), from_second(42, 7, 1);
     * from_start.bits();
     * printf("%d\n", from_start.bits() == from_second.bits());
     * // Output:
     * // 1
     * ```
     */
    __device__ explicit random_generator(uint64_t seed, uint64_t sequence = 0, uint64_t skipped = 0)
        : seed_(seed), sequence_(sequence), position_(skipped) {}

    /**
     * Returns the next word, or for `uint64_t` the next two, with the first as the high half.
     *
     * ```cuda setup=thread
     * printf("%08x\n", gantry::random_generator(0).bits());
     * // Output:
     * // 6627e8d5
     * ```
     */
    template <typename T = uint32_t>
    __device__ T bits() {
        static_assert(details::is_integer<T> && sizeof(T) >= 4, "bits() gives an integer of 4 or 8 bytes");
        uint64_t all = next_word();
        if constexpr (sizeof(T) == 8)
            all = all << 32 | next_word();
        return static_cast<T>(all);
    }

    /**
     * Returns a number from 0 up to but not including 1. A `float` takes one word, and a `double` two.
     *
     * ```cuda setup=thread
     * printf("%.4f\n", gantry::random_generator(0).uniform());
     * // Output:
     * // 0.3990
     * ```
     */
    template <typename T = float>
    __device__ T uniform() {
        static_assert(details::is_floating<T>, "uniform() gives a float or a double");
        if constexpr (details::is_same<T, float>)
            return static_cast<float>(bits() >> 8) * 0x1p-24f;
        else
            return static_cast<double>(bits<uint64_t>() >> 11) * 0x1p-53;
    }

    /**
     * Returns a normal number of mean 0 and standard deviation 1, by Box and Muller's method.
     *
     * A `float` takes two words, and is within 6.8 of 0. A `double` takes four, and is within 9.5.
     *
     * ```cuda setup=thread
     * printf("%.4f\n", gantry::random_generator(0).normal());
     * // Output:
     * // -0.4969
     * ```
     */
    template <typename T = float>
    __device__ T normal() {
        static_assert(details::is_floating<T>, "normal() gives a float or a double");
        using math = details::rounded<T>;
        using signed_word = decltype(signed_like(T()));
        constexpr T unit = math::is_float ? 0x1p-32 : 0x1p-64, half_unit = unit / 2;
        const T above_zero = math::multiply_add(static_cast<T>(bits<details::word_for<sizeof(T)>>()), unit, half_unit);
        const T half_turns = math::multiply_add(static_cast<T>(bits<signed_word>()), unit, half_unit);
        const T radius = math::square_root(math::multiply(-2, details::portable_log(above_zero)));
        const T angle = math::multiply(half_turns, static_cast<T>(3.14159265358979323846));
        return math::multiply(radius, details::portable_sin(angle));
    }

private:
    __device__ static int32_t signed_like(float);
    __device__ static int64_t signed_like(double);

    __device__ static uint2 halves(uint64_t whole) {
        return {static_cast<uint32_t>(whole), static_cast<uint32_t>(whole >> 32)};
    }

    __device__ uint32_t next_word() {
        const unsigned place = position_ % 4;
        if (place == 0 || !has_words_) {
            const uint2 low = halves(position_ / 4), high = halves(sequence_);
            words_ = philox({low.x, low.y, high.x, high.y}, halves(seed_));
            has_words_ = true;
        }
        position_++;
        // An array with this index would be kept in memory.
        const uint2 pair = place < 2 ? uint2{words_.x, words_.y} : uint2{words_.z, words_.w};
        return place % 2 == 0 ? pair.x : pair.y;
    }

    uint64_t seed_, sequence_, position_;
    uint4 words_ = {};
    bool has_words_ = false;
};

} // namespace gantry
