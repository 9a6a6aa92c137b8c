/* C++'s rule for adding const to a pointer to pointers. */
#ifndef GANTRY_QUALIFIERS_H
#define GANTRY_QUALIFIERS_H

#include <stdbool.h>

/* Whether a pointer to elements of the type `given` converts to a pointer to those of `wanted`, which are themselves const
 * unless they are `written`. The names must spell what is behind their stars alike.
 *
 *   float *  ->  const float *const   yes
 *   float *  ->  const float *        no: a pointer to constants could be stored where the caller sees a float *
 */
bool gt_qualifiers_convert(const char *given, const char *wanted, bool written);

#endif
