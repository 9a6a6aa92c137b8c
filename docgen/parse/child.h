/* The process that parses one unit. It is the only one that loads libclang, and it may crash or be cut short. */
#pragma once

#include "parse/project.h"

enum { CHILD_MEMORY_LIMIT_MIB = 4096 };

/* Its exit statuses. */
typedef enum {
    CHILD_DELIVERED,
    CHILD_NO_LIBCLANG = 70, /* the log has the loader's complaint */
    CHILD_REFUSED_FLAGS,
    CHILD_OUT_OF_TIME,
    CHILD_OUT_OF_MEMORY,
} ChildStatus;

/* The seconds that clang may spend without coming to another header. */
int child_time_limit(const Project *project);

/* Writes the unit's encoded records to `results`, and clang's log of the headers that it opens to `log`. */
G_GNUC_NORETURN void child_run(const Project *project, Unit *unit, int results, int log);
