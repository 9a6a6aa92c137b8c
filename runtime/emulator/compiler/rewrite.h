/* Turns preprocessed CUDA into C++, where the prelude's macros could not. */
#ifndef GANTRY_EMULATOR_REWRITE_H
#define GANTRY_EMULATOR_REWRITE_H

#include <stdbool.h>
#include <stdio.h>

/* Every token stays on its line, so the compiler's messages and a debugger still name the right one. */
void gt_emu_rewrite(const char *source, FILE *out);

/* Whether anything is declared volatile, outside system headers. */
bool gt_emu_uses_volatile(const char *source);

/* Whether anything there might turn one kind of pointer into another. */
bool gt_emu_casts_pointers(const char *source);

#endif
