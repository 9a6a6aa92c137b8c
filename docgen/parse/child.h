/* The processes that parse. They alone load libclang, and one may crash or be cut short. */
#pragma once

#include "parse/prefix.h"

/* The work of one process: a unit to parse, or else the unit's prefix to precompile. */
typedef struct {
    Unit *unit;
    const Prefix *prefix; /* NULL if the unit is parsed without one */
    bool is_for_prefix;

    Records *records; /* the result, in the project's arena; NULL if the process died */
    Crash crash;      /* if it did */
} Job;

typedef LIST(Job) JobList;

/* Does the jobs side by side. It is an error if no process can start, or if clang refuses the flags. */
bool children_run(Project *project, JobList *jobs, GError **error);

/* Starts a job that leaves its result in the cache. It is waited for when the model is freed. */
void children_run_in_background(Project *project, Job *job);

/* ---- In the child ---- */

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

/* Writes the job's encoded records to `results`, and clang's log of the headers that it opens to `log`. */
G_GNUC_NORETURN void child_run(const Project *project, const Job *job, int results, int log);

/* All that a log holds so far. */
GString *child_read_log(int log);
