/** @file
 * Filters, in CUDA. */
#pragma once

#include <missing/span.cuh>

#define WAVE_SHARED __host__ __device__ __forceinline__
#define WAVE_ARRAY(type) missing::span<type>

/** The GPU's side. */
namespace wave {

/**
 * Smooths a signal.
 *
 * @rst
 * .. warning:: The two arrays must not overlap.
 *
 * * One thread takes one sample.
 * @endrst
 *
 * @tparam T The samples' type.
 * @param in The samples.
 * @param out The result.
 * @param count How many there are.
 */
template <class T>
__global__ void __launch_bounds__(256) smooth(const T *__restrict__ in, T *__restrict__ out, int count);

/** Mixes two samples. */
WAVE_SHARED constexpr float mix(float a, float b = 0.5f) noexcept { return a + b; }

/** Mixes a whole array. */
WAVE_SHARED float mix(WAVE_ARRAY(float) samples);

/** Gives samples. */
struct Source {
    /** The sample at a place. */
    virtual float at(int place) const = 0;
};

/** A few samples in registers. */
template <class T, int N = 4> class Window : public Source {
  public:
    /** The samples' type. */
    using value_type = T;

    /** How the samples lie. */
    enum class Order : char {
        forward, /**< Oldest first. */
        backward /**< Newest first. */
    };

    /** @name Reading
     * @{ */
    __device__ float at(int place) const override;
    /** @} */

    /** Whether two windows hold the same. */
    friend bool operator==(const Window &a, const Window &b) { return true; }

  private:
    T samples[N];
};

/** One flag. */
template <> class Window<bool, 1> {};

} // namespace wave
