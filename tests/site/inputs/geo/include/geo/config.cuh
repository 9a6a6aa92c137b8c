/** @file
 *  What the other headers need from the compiler. */
#pragma once

#ifdef __CUDACC__
/** Marks a function that both the host and the device can call. */
#define GEO_BOTH __host__ __device__
#else
#define GEO_BOTH
#endif

namespace geo {

/** The size of a grid or a block. */
struct Extent {
    unsigned x; ///< The width.
    unsigned y; ///< The height.
};

/** A queue of work. */
class Stream {};

} // namespace geo
