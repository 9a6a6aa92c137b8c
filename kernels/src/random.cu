// Fills a buffer with random numbers. Element i depends on i alone, since each takes the same number of words.
//
// random.c declares the type T; is_normal and element_words; and the tiling.

#include <gantry/details/bundle.cuh>
#include <gantry/details/count.cuh>
#include <gantry/random.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

// An integer is `first` and a share of `span`, where 0 stands for 2^64.
// Another number is `shift + scale * draw`, and a uniform one is then kept from `least` to `greatest`.
struct Distribution {
    uint64_t first, span;
    double shift, scale, least, greatest;
};

// The type in which an element is drawn.
__device__ double real_for(double);
template <typename Element>
__device__ float real_for(Element);

template <typename Element>
__device__ Element draw(gantry::random_generator &generator, const Distribution &wanted) {
    if constexpr (details::is_integer<Element>) {
        const uint64_t share = element_words == 1 ? uint64_t{generator.bits()} << 32 : generator.bits<uint64_t>();
        return static_cast<Element>(wanted.first + (wanted.span ? __umul64hi(share, wanted.span) : share));
    } else {
        using Real = decltype(real_for(Element()));
        const Real standard = is_normal ? generator.normal<Real>() : generator.uniform<Real>();
        Real value = details::rounded<Real>::multiply_add(standard, wanted.scale, wanted.shift);
        if (!is_normal && value < static_cast<Real>(wanted.least))
            value = wanted.least;
        if (!is_normal && value > static_cast<Real>(wanted.greatest))
            value = wanted.greatest;
        return static_cast<Element>(value);
    }
}

// The job's count is the number of the sequence.
__global__ void gantry_fill_random(size_t host_sequence, const void *counter, int counter_bytes, gantry::view<T> output,
                                   uint64_t seed, uint64_t offset, uint64_t first, uint64_t span, double shift,
                                   double scale, double least, double greatest) {
    const uint64_t sequence = counter_bytes ? details::read_counter(counter, counter_bytes) : host_sequence;
    const size_t own = details::thread_in_grid() * bundle_size;
    if (own >= output.size())
        return;
    gantry::random_generator generator(seed, sequence, (offset + own) * element_words);
    details::bundle<T, bundle_size> values;
#pragma unroll
    for (T &value : values.items)
        value = draw<T>(generator, {first, span, shift, scale, least, greatest});
    if (own + bundle_size <= output.size() && values.fits(output.data())) {
        values.store(output.data() + own);
        return;
    }
#pragma unroll
    for (int item = 0; item < bundle_size; item++)
        if (own + item < output.size())
            output.data()[own + item] = values.items[item];
}

} // namespace gantry_kernels
