/** @file
 * Filters, in C. The header that defines WAVE_API is made by the build, and so is not here. */
#pragma once

#include "wave/export.h"

/** @defgroup filters Filters
 * Smoothing of samples.
 * @{ */

/** The most taps that a filter has. */
#define WAVE_MOST_TAPS 16

/** The larger of two samples. */
#define WAVE_MAX(a, b) ((a) > (b) ? (a) : (b))

/** A filter at work. */
typedef struct wave_filter wave_filter;

/** What to do at a signal's ends. */
typedef enum {
    WAVE_CLAMP,   /**< Repeats the last sample. */
    WAVE_WRAP = 4 /**< Goes on at the other end. */
} wave_edge;

/** A filter's weights. */
typedef struct {
    float weights[WAVE_MOST_TAPS]; /**< Nearest first. */
    unsigned count : 5;            /**< How many are used. */
} wave_taps;

/** Hears of each finished block. */
typedef void (*wave_listener)(int block, void *context);

/**
 * Makes a filter.
 *
 * Free it with wave_filter_free(). Its gain is \f$\sum w_i\f$, which *should* be `1 < 2`.
 *
 * | Edge | Cost |
 * | --- | ---: |
 * | clamp | 1 |
 *
 * @code{.c}
 * wave_filter *filter = wave_filter_new(&taps, WAVE_CLAMP);
 * @endcode
 *
 * @param[in] taps The weights.
 * @param edge One of:
 *        - #WAVE_CLAMP
 *        - #WAVE_WRAP
 * @return The filter, or NULL.
 * @note It copies @p taps.
 * @todo Take doubles.
 */
WAVE_API wave_filter *wave_filter_new(const wave_taps *taps, wave_edge edge);

/** Frees a filter.
 * @deprecated Filters will free themselves. */
WAVE_API void wave_filter_free(wave_filter *filter);

/** @} */

WAVE_API int wave_version(void);
