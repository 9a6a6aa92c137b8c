#ifndef GANTRY_ERROR_H
#define GANTRY_ERROR_H

#include <gantry/base.h>

GANTRY_BEGIN_C

typedef enum gantry_status {
    GANTRY_OK = 0,
    GANTRY_ERROR_ARGUMENT = 1,
    GANTRY_ERROR_TYPE = 2,
    GANTRY_ERROR_LIMIT = 3,
    GANTRY_ERROR_STATE = 4,
    GANTRY_ERROR_MEMORY = 5,
    GANTRY_ERROR_NO_DEVICE = 6,
    GANTRY_ERROR_COMPILE = 7,
    GANTRY_ERROR_NOT_FOUND = 8,
    GANTRY_ERROR_UNSUPPORTED = 9,
    GANTRY_ERROR_FAULT = 10,
    GANTRY_ERROR_DRIVER = 11,
    GANTRY_ERROR_USER = 12
} gantry_status;

typedef struct gantry_site {
    const char *file;
    int line;
    const char *label;
} gantry_site;

#define GANTRY_HERE(label) GANTRY_DETAIL_POINTER(gantry_site, __FILE__, __LINE__, label)

GANTRY_API const char *gantry_last_error(void);
GANTRY_API gantry_status gantry_last_status(void);
GANTRY_API void gantry_clear_error(void);
GANTRY_API gantry_status gantry_fail(gantry_status status, const char *format, ...) GANTRY_DETAIL_PRINTF(2);
GANTRY_API const char *gantry_status_name(gantry_status status);

GANTRY_END_C

#endif
