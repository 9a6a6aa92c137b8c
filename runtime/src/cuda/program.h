/* What NVRTC is given for a request. */
#ifndef GANTRY_PROGRAM_H
#define GANTRY_PROGRAM_H

#include "base/string_list.h"
#include "choice.h"

typedef struct GtProgram {
    char *source;
    GtStrings options;
    GtStrings header_names, header_texts;
    GtStrings expressions; /* for each kernel, its name and then a name that encodes its signature */
} GtProgram;

/* False for a lack of memory; clear the program either way. */
bool gt_program_init(GtProgram *program, const GtCompileRequest *request, GtTarget target);
void gt_program_clear(GtProgram *program);

/* Reads a signature back from the lowered form of the name that encodes it. */
char *gt_decode_signature(const char *lowered);

#endif
