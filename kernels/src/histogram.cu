// Counts samples into bins of equal width. Where the bins fit, each block counts in shared memory and adds up at its end.
//
// histogram.c declares the types X, Y and Offset (the counts); user_sample; shared_bins, has_shift, is_narrow and input_rank; and
// the tiling.

#include <gantry/details/grid_operands.cuh>
#include <gantry/details/ptx.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

constexpr unsigned share_size = 32 * bundle_size * thread_rows, tile_size = block_threads * bundle_size * thread_rows;

// Gives the bin of an element's sample, or else the number of bins.
class Binner {
public:
    __device__ Binner(double low, double high, unsigned bins, int shift)
        : low_(low), high_(high), whole_low_(has_shift ? static_cast<long long>(low) : 0), bins_(bins), shift_(shift) {
        scale_ = bins / (high - low);
        float_low_ = __double2float_ru(low);
        float_high_ = __double2float_ru(high);
    }

    __device__ unsigned operator()(const X &x, const Y &y, size_t i) const {
        const auto sample = user_sample()(x, y, i);
        using Sample = decltype(user_sample()(x, y, i));
        constexpr bool is_whole = details::is_integer<Sample> || details::is_same<Sample, bool>;
        if constexpr (is_whole && has_shift)
            return by_shift(sample);
        else if constexpr (is_whole || sizeof(Sample) > sizeof(float))
            return by_doubles(static_cast<double>(sample));
        else
            return by_floats(static_cast<float>(sample));
    }

private:
    template <typename Integer>
    __device__ unsigned by_shift(Integer sample) const {
        if (is_narrow && sizeof(Integer) <= sizeof(unsigned))
            return min((static_cast<unsigned>(sample) - static_cast<unsigned>(whole_low_)) >> shift_, bins_);
        const unsigned long long bin = (static_cast<unsigned long long>(sample) - whole_low_) >> shift_;
        const bool is_huge = sizeof(Integer) == 8 && !details::is_signed<Integer> && static_cast<long long>(sample) < 0;
        return bin < bins_ && !is_huge ? static_cast<unsigned>(bin) : bins_;
    }

    // The product with the scale may round across an edge, so the guess is checked against the edges. That is exact
    // for whole numbers, and costs less than dividing.
    __device__ unsigned by_doubles(double sample) const {
        if (!(sample >= low_ && sample < high_))
            return bins_;
        const double width = high_ - low_, scaled = __dmul_rn(sample - low_, bins_);
        unsigned bin = static_cast<unsigned>(__dmul_rn(sample - low_, scale_));
        bin -= scaled < __dmul_rn(bin, width);
        bin += scaled >= __dmul_rn(bin + 1.0, width);
        return min(bin, bins_ - 1);
    }

    // Most GPUs are slow with doubles, so only a float that is near an edge, or outside a float's range, needs them.
    __device__ unsigned by_floats(float sample) const {
        if (!(sample >= float_low_ && sample < float_high_))
            return bins_;
        const float low = static_cast<float>(low_), scale = static_cast<float>(scale_);
        const float place = (sample - low) * scale, doubt = (bins_ + fabsf(low) * scale) * 0x1p-21f;
        const float fraction = place - floorf(place);
        return fraction > doubt && fraction < 1 - doubt ? static_cast<unsigned>(place) : by_doubles(sample);
    }

    double low_, high_, scale_;
    float float_low_, float_high_; // The least floats that aren't below the ends.
    long long whole_low_;
    unsigned bins_;
    int shift_;
};

__global__ void __launch_bounds__(block_threads)
    gantry_histogram(size_t host_count, const void *counter, int counter_bytes, gantry::view<const X, input_rank> input,
                     gantry::view<const Y, input_rank> second, gantry::view<Offset> counts, double low, double high,
                     int shift) {
    __shared__ unsigned block_counts[shared_bins + 1]; // One more takes what is in no bin, which saves a branch.
    const unsigned bins = static_cast<unsigned>(counts.size());
    auto *totals = reinterpret_cast<details::word_for<sizeof(Offset)> *>(counts.data());
    for (unsigned bin = threadIdx.x; shared_bins > 0 && bin <= bins; bin += block_threads)
        block_counts[bin] = 0;
    __syncthreads();

    const size_t count = details::count_of(input, host_count, counter, counter_bytes);
    const Binner binner(low, high, bins, shift);
    for (size_t tile = size_t{blockIdx.x} * tile_size; tile < count; tile += size_t{gridDim.x} * tile_size) {
        details::bundle<unsigned, bundle_size> rows[thread_rows];
        details::operands_of(input, second).load_rows(rows, tile + threadIdx.x / 32 * share_size, count, bins, binner);
#pragma unroll
        for (int item = 0; item < thread_rows * bundle_size; item++) {
            const unsigned bin = rows[item / bundle_size].items[item % bundle_size];
            if (shared_bins > 0)
                atomicAdd(block_counts + bin, 1u);
            else if (bin < bins)
                details::add_relaxed(totals + bin, 1);
        }
    }
    __syncthreads();
    for (unsigned bin = threadIdx.x; shared_bins > 0 && bin < bins; bin += block_threads)
        if (block_counts[bin] > 0)
            details::add_relaxed(totals + bin, block_counts[bin]);
}

} // namespace gantry_kernels
