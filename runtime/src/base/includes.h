/* The headers that a source includes. NVRTC doesn't list those that it read, so this follows #include lines itself:
 * all of them, whatever #if they stand in, and to every place that the compiler might look. */
#ifndef GANTRY_INCLUDES_H
#define GANTRY_INCLUDES_H

#include "backend.h"
#include "lexer.h"

typedef struct GtIncluded {
    GtSpan written; /* between the #include's quotes or brackets */
    const char *path;
    const char *text;
} GtIncluded;

typedef struct GtIncludeWalk {
    bool (*visit)(const GtIncluded *header, void *data); /* once for each header; false for a lack of memory */
    void *data;
    bool incomplete; /* set if some header can't be known, as when a macro names it */
} GtIncludeWalk;

/* False for a lack of memory. */
bool gt_walk_includes(const GtCompileRequest *request, GtIncludeWalk *walk);

#endif
