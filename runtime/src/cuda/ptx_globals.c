/* Finds out whether compiled code uses globals. Declaring one is no sign: NVRTC declares every constexpr variable. */
#include "ptx.h"

#include "base/alloc.h"
#include "base/table.h"

#include <string.h>

/* Strings, and the tables of the maths library, are only ever read. */
static bool is_the_compilers(const char *name) {
    return *name == '$' || strncmp(name, "__unnamed_", 10) == 0 || strncmp(name, "__cudart_", 9) == 0;
}

/* The variable that a line such as ".visible .global .align 4 .b8 table[16] = {...};" declares, or NULL. */
static char *declared_variable(char *line) {
    if (*line != '.' || (!strstr(line, ".global ") && !strstr(line, ".const ")))
        return NULL;
    line[strcspn(line, "[=;")] = '\0';
    char *name = NULL;
    for (char *rest, *word = strtok_r(line, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
        name = word;
    return name && !is_the_compilers(name) ? name : NULL;
}

static bool mentions_any(char *line, const GtTable *variables) {
    static const char separators[] = " \t,;[]+(){}";
    for (char *rest, *word = strtok_r(line, separators, &rest); word; word = strtok_r(NULL, separators, &rest))
        if (gt_table_get(variables, word))
            return true;
    return false;
}

bool gt_ptx_uses_globals(const char *ptx, bool *uses) {
    char *copy = gt_strdup(ptx);
    if (!copy)
        return false;
    GtTable variables = {0};
    bool failed = false;
    *uses = false;
    for (char *rest, *line = strtok_r(copy, "\n", &rest); line && !failed && !*uses;
         line = strtok_r(NULL, "\n", &rest)) {
        char *name = declared_variable(line);
        GtEntry *entry = name ? gt_table_entry(&variables, name) : NULL;
        if (entry)
            entry->value = name;
        failed = name && !entry;
        *uses = *line == '\t' && mentions_any(line, &variables);
    }
    gt_table_clear(&variables, NULL);
    gt_free(copy);
    return !failed;
}
