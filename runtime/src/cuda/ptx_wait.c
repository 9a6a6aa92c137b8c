/* Finds out whether a kernel may start while its predecessor still runs. Its source can't tell: flags may compile the wait
 * away, and `restrict` or __ldg(), perhaps behind a macro, lets the compiler move a load above it.
 *
 *   griddepcontrol.wait; ld.global.f32 ...      may
 *   ld.global.f32 ...; griddepcontrol.wait;     may not
 *   griddepcontrol.wait; ld.global.nc.f32 ...   may not, since the assembler is free to move a read-only load
 */
#include "ptx.h"

#include "base/alloc.h"
#include "base/table.h"

#include <string.h>

static const char separators[] = " \t\r,;[]+(){}";

/* What has been learnt from the lines so far. */
typedef struct Reader {
    const char *symbol;
    GtTable table_addresses; /* the registers of this function that point into a table of the maths library */
    bool before_wait;        /* in the kernel, and not yet at its wait */
    bool waits, unsafe, failed;
} Reader;

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool may_touch_shared_data(const char *opcode) {
    static const char *const accesses[] = {"ld.", "ldu.", "st.", "atom.", "red.", "cp.", "call", "tex.", "suld."};
    static const char *const private_spaces[] = {".param", ".local"};
    for (size_t i = 0; i < sizeof private_spaces / sizeof *private_spaces; i++)
        if (strstr(opcode, private_spaces[i]))
            return false;
    for (size_t i = 0; i < sizeof accesses / sizeof *accesses; i++)
        if (starts_with(opcode, accesses[i]))
            return true;
    return false;
}

static bool is_read_only_load(const char *opcode) {
    return (starts_with(opcode, "ld.") && strstr(opcode, ".nc.")) || starts_with(opcode, "ldu.") ||
           starts_with(opcode, "tex.");
}

/* sinf() and its like read tables that nothing writes, and shouldn't cost a kernel its edge. */
static bool mentions_table(const Reader *reader, char **rest) {
    for (const char *word; (word = strtok_r(NULL, separators, rest));)
        if (starts_with(word, "__cudart_") || gt_table_get(&reader->table_addresses, word))
            return true;
    return false;
}

static void read_instruction(Reader *reader, const char *opcode, char **rest) {
    if (strcmp(opcode, "griddepcontrol.wait") == 0 && reader->before_wait) {
        reader->before_wait = false;
        reader->waits = true;
    }
    reader->unsafe |= reader->before_wait && may_touch_shared_data(opcode);

    const char *target = strtok_r(NULL, separators, rest);
    bool makes_address = starts_with(opcode, "mov.") || starts_with(opcode, "add.") || starts_with(opcode, "cvta.");
    if (target && makes_address && mentions_table(reader, rest)) {
        GtEntry *entry = gt_table_entry(&reader->table_addresses, target);
        if (entry)
            entry->value = reader;
        reader->failed |= !entry;
    } else if (is_read_only_load(opcode)) {
        reader->unsafe |= !mentions_table(reader, rest);
    }
}

/* As in ".visible .entry saxpy(". Each function has registers of its own. */
static void read_heading(Reader *reader, char *line) {
    if (!strstr(line, ".entry ") && !strstr(line, ".func "))
        return;
    gt_table_clear(&reader->table_addresses, NULL);
    reader->before_wait = false;
    for (char *rest, *word = strtok_r(line, separators, &rest); word; word = strtok_r(NULL, separators, &rest))
        reader->before_wait |= strcmp(word, reader->symbol) == 0;
}

static void read_line(Reader *reader, char *line) {
    if (*line == '.') {
        read_heading(reader, line);
        return;
    }
    char *rest, *opcode = strtok_r(line, separators, &rest);
    if (opcode && *opcode == '@') /* a predicate */
        opcode = strtok_r(NULL, separators, &rest);
    if (opcode)
        read_instruction(reader, opcode, &rest);
}

bool gt_ptx_waits_first(const char *ptx, const char *symbol, bool *waits) {
    *waits = false;
    if (!strstr(ptx, "griddepcontrol.wait"))
        return true;
    char *copy = gt_strdup(ptx);
    if (!copy)
        return false;
    Reader reader = {.symbol = symbol};
    for (char *rest, *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        read_line(&reader, line);
    gt_table_clear(&reader.table_addresses, NULL);
    gt_free(copy);
    *waits = reader.waits && !reader.unsafe;
    return !reader.failed;
}
