#pragma once

#include <geo/config.cuh>

/** Shapes, and kernels that work on them. */
namespace geo {

/**
 * Runs a callable on a grid of threads.
 *
 * A launcher can be moved, and not copied.
 *
 * @tparam F The callable.
 */
template <typename F> class Launcher {
  public:
    /** The callable's type. */
    using Callable = F;

    /** Makes a launcher with one thread. */
    GEO_BOTH Launcher() = default;
    /**
     * Makes a launcher for the default stream.
     * @param grid  The number of blocks.
     * @param block The number of threads in each.
     * @param f     What each thread calls.
     */
    GEO_BOTH Launcher(Extent grid, Extent block, F f);
    /** Makes a launcher for a stream. */
    GEO_BOTH Launcher(Extent grid, Extent block, Stream &stream, F f);
    /** Makes a launcher with shared memory. */
    GEO_BOTH Launcher(Extent grid, Extent block, unsigned shared_bytes, Stream &stream, F f);
    /** Makes a launcher with a thread for each item. */
    GEO_BOTH explicit Launcher(unsigned count, F f = F{});
    /** Takes over another's callable. */
    GEO_BOTH Launcher(Launcher &&other) noexcept;
    GEO_BOTH Launcher(const Launcher &) = delete;
    GEO_BOTH Launcher(Extent, Extent, Stream &&, F) = delete;

    /** Launches with these arguments. */
    template <typename... Args> GEO_BOTH void operator()(Args &&... args);
    /** Launches with none. */
    GEO_BOTH void operator()() const;

    /** The most threads that a block may have. */
    static unsigned most_threads();

  protected:
    Extent grid; ///< The number of blocks.

  private:
    F secret;
};

} // namespace geo
