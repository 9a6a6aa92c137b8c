/* Turns preprocessed CUDA into C++, where the prelude's macros could not. */
#ifndef GANTRY_EMULATOR_REWRITE_H
#define GANTRY_EMULATOR_REWRITE_H

#include <stdio.h>

/* Every token stays on its line, so the compiler's messages and a debugger still name the right one. */
void gt_emu_rewrite(const char *source, FILE *out);

#endif
