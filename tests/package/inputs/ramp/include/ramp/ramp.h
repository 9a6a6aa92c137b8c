#pragma once

/**
 * Fills an array with 10, 12, 14 and so on.
 *
 * @param values The array.
 * @param count  Its length.
 * @return 0, or 1 after printing why it failed.
 *
 * ```c
 * int values[3];
 * ramp_fill(values, 3);
 * printf("%s ends at %d\n", RAMP_NAME, values[2]);
 * // Output:
 * // the ramp ends at 14
 * ```
 *
 * ```c
 * int value = 0;
 * assert(ramp_fill(&value, 1) == 0 && value == 10);
 * ```
 */
int ramp_fill(int *values, int count);
