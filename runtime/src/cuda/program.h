/* What NVRTC is given for a request. */
#ifndef GANTRY_PROGRAM_H
#define GANTRY_PROGRAM_H

#include "base/backend.h"
#include "base/string_list.h"

typedef struct GtProgram {
    char *source;
    GtStrings options;
    GtStrings header_names, header_texts;
    GtStrings expressions; /* for each kernel, its name and then a name that spells its signature */
} GtProgram;

/* `version` is NVRTC's: 1204 for 12.4. False for a lack of memory; clear the program either way. */
bool gt_program_init(GtProgram *program, const GtCompileRequest *request, int version);
void gt_program_clear(GtProgram *program);

/* Reads a signature back from the lowered form of the name that spells it. */
char *gt_read_spelt_signature(const char *lowered);

#endif
