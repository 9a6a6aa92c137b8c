/**
 * @file
 * Includes every algorithm.
 *
 * Each takes a stream or a graph's recorder, then its outputs, then its inputs, and returns without waiting. Its kernel is
 * compiled on first use for the element types and expressions that it is given, and kept in the kernel cache.
 */
#ifndef GANTRY_ALGORITHMS_H
#define GANTRY_ALGORITHMS_H

#include <gantry/bounds.h>
#include <gantry/fields.h>
#include <gantry/gather.h>
#include <gantry/histogram.h>
#include <gantry/log.h>
#include <gantry/random.h>
#include <gantry/reduce.h>
#include <gantry/runs.h>
#include <gantry/scan.h>
#include <gantry/segments.h>
#include <gantry/select.h>
#include <gantry/sort.h>
#include <gantry/sparse.h>
#include <gantry/transform.h>

#endif
