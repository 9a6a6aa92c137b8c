#pragma once
#define POND_API

/** @defgroup pumps Pumps
 * @{ */

/** Moves water. */
typedef struct pond_pump pond_pump;

/** How hard a pump works. */
typedef enum { POND_LOW, /**< Quietly. */ POND_HIGH = 4 /**< Loudly. */ } pond_power;

/** Is told of each litre. */
typedef void (*pond_meter)(int litres, void *data);

/**
 * Makes a pump.
 *
 * @threadsafe
 * @param[out] pump Gets it.
 * @param power How hard it works.
 * @retval 0 It was made.
 */
POND_API int pond_pump_new(pond_pump **pump, pond_power power);

/** Frees a pump. @deprecated Pumps now free themselves. */
POND_API void pond_pump_free(pond_pump *pump);

/** Empties the pond. */
POND_API void pond_drain(pond_meter meter);

/**
 * The litres in some buckets.
 *
 * ```c
 * printf("%d\n", POND_LITRES(2));
 * // Output:
 * // 18
 * ```
 */
#define POND_LITRES(buckets) (9 * (buckets))

/** @} */
