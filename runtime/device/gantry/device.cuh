/**
 * @file
 * Includes every device header.
 *
 * The device headers are built into the library, so any kernel that Gantry compiles can include them. A loop body or
 * a parameter list that mentions `gantry::` gets this one by itself.
 */
#pragma once

#include <gantry/block.cuh>
#include <gantry/logger.cuh>
#include <gantry/matrix.cuh>
#include <gantry/operators.cuh>
#include <gantry/random.cuh>
#include <gantry/vector.cuh>
#include <gantry/view.cuh>
#include <gantry/warp.cuh>

/** What kernels use: views of buffers, a logger, random numbers, small vectors and matrices, and warp and block primitives. */
namespace gantry {

/** How the device headers and the algorithms are built. Any release may change it. */
namespace details {}

} // namespace gantry
