/**
 * @file
 * All of libgantry. Its headers need no CUDA header, and compile as C11 and C++17.
 */
#ifndef GANTRY_GANTRY_H
#define GANTRY_GANTRY_H

#include <gantry/algorithms.h>
#include <gantry/arg.h>
#include <gantry/buffer.h>
#include <gantry/conditional.h>
#include <gantry/copy.h>
#include <gantry/device.h>
#include <gantry/dlpack.h>
#include <gantry/error.h>
#include <gantry/event.h>
#include <gantry/foreign.h>
#include <gantry/graph.h>
#include <gantry/host_memory.h>
#include <gantry/ipc.h>
#include <gantry/kernel.h>
#include <gantry/launch.h>
#include <gantry/layout.h>
#include <gantry/library.h>
#include <gantry/module.h>
#include <gantry/node.h>
#include <gantry/scope.h>
#include <gantry/stream.h>
#include <gantry/texture.h>
#include <gantry/tuning.h>
#include <gantry/type.h>
#include <gantry/variable.h>

#endif
