/* Loads the NVRTC that suits a GPU and its driver. */
#ifndef GANTRY_CUDA_CHOICE_H
#define GANTRY_CUDA_CHOICE_H

#include "base/backend.h"
#include "toolkit.h"

#include <nvrtc.h>

// clang-format off
#define GT_NVRTC_ENTRIES(X) \
    X(Version) X(GetErrorString) X(GetNumSupportedArchs) X(GetSupportedArchs) X(CreateProgram) X(DestroyProgram) \
    X(AddNameExpression) X(CompileProgram) X(GetLoweredName) X(GetProgramLogSize) X(GetProgramLog) X(GetPTXSize) \
    X(GetPTX) X(GetCUBINSize) X(GetCUBIN)
// clang-format on

typedef struct GtNvrtc {
#define GT_DECLARE_ENTRY(name) __typeof__(nvrtc##name) *name; // NOLINT(bugprone-macro-parentheses)
    GT_NVRTC_ENTRIES(GT_DECLARE_ENTRY)
#undef GT_DECLARE_ENTRY
    const GtToolkit *toolkit;
    int version;                             /* as the driver counts: 12040 for 12.4. 0 if it didn't load. */
    int architectures[GT_MAX_ARCHITECTURES]; /* oldest first */
    int architecture_count;
} GtNvrtc;

/* What to compile with, and for. */
typedef struct GtTarget {
    const GtNvrtc *nvrtc; /* NULL if none will do */
    int architecture;
    bool is_ptx; /* which the driver compiles the rest of the way */
} GtTarget;

/* What one NVRTC can make for a GPU and a driver. A driver of version 0 takes anything. */
GtTarget gt_target_of(const GtNvrtc *nvrtc, int architecture, int driver_version);

/* The first NVRTC that can make a cubin, or else the first that can make PTX. */
GtTarget gt_choose_target(int architecture, int driver_version);

/* Says why there is no target, and what to install. For gt_free(); NULL for a lack of memory. */
char *gt_explain_no_target(int architecture, int driver_version);

#endif
