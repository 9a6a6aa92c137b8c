/* Follows #include lines through headers in memory and on disk. */
#include "includes.h"

#include "alloc.h"
#include "file.h"
#include "table.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_INCLUDE = 200 };

typedef struct Walk {
    const GtCompileRequest *request;
    GtIncludeWalk *caller;
    GtTable seen;
    int depth;
    bool failed;
} Walk;

static void follow_includes(Walk *walk, const char *text, const char *path);

static bool is_new(Walk *walk, const char *identity) {
    GtEntry *entry = gt_table_entry(&walk->seen, identity);
    walk->failed |= !entry;
    if (!entry || entry->value)
        return false;
    entry->value = walk;
    return true;
}

static void add_header(Walk *walk, GtSpan written, const char *path, const char *text) {
    walk->failed |= !walk->caller->visit(&(GtIncluded){written, path, text}, walk->caller->data);
    if (++walk->depth > DEEPEST_INCLUDE)
        walk->caller->incomplete = true;
    else
        follow_includes(walk, gt_without_bom(text), path);
    walk->depth--;
}

static void look_in(Walk *walk, GtSpan folder, GtSpan name) {
    char path[PATH_MAX], real[PATH_MAX], *text = NULL;
    if (*name.start == '/')
        folder.length = 0;
    bool needs_slash = folder.length && folder.start[folder.length - 1] != '/';
    if (snprintf(path, sizeof path, "%.*s%s%.*s", (int)folder.length, folder.start, needs_slash ? "/" : "",
                 (int)name.length, name.start) >= PATH_MAX)
        return;
    size_t size;
    if (realpath(path, real) && is_new(walk, real))
        walk->failed |= gt_file_try(path, &text, &size) != GANTRY_OK;
    if (text)
        add_header(walk, name, path, text);
    gt_free(text);
}

/* A header in memory is found by its whole name or, from another such header, by what follows their folder. */
static void look_in_memory(Walk *walk, GtSpan name) {
    for (const GtHeader *header = walk->request->headers; header < walk->request->headers + walk->request->header_count;
         header++) {
        size_t length = strlen(header->name);
        if (length >= name.length && gt_span_is(name, header->name + length - name.length) &&
            is_new(walk, header->name))
            add_header(walk, name, header->name, header->text);
    }
}

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void follow(Walk *walk, const char *operand, const char *includer) {
    operand += strspn(operand, " \t(");
    if (*operand != '"' && *operand != '<') {
        walk->caller->incomplete = true;
        return;
    }
    GtSpan name = {operand + 1, strcspn(operand + 1, "\">\n")};
    look_in_memory(walk, name);
    const char *slash = strrchr(includer, '/');
    if (*operand == '"' || *name.start == '/')
        look_in(walk, (GtSpan){includer, slash ? (size_t)(slash + 1 - includer) : 0}, name);
    for (size_t i = 0; i < walk->request->option_count; i++) {
        const char *folder = after(walk->request->options[i], "-I");
        if (folder)
            look_in(walk, (GtSpan){folder, strlen(folder)}, name);
    }
}

static void follow_includes(Walk *walk, const char *text, const char *path) {
    static const char query[] = "__has_include(";
    for (GtSpan token; !walk->failed && (token = gt_next_token(&text)).length;) {
        if (*token.start != '#')
            continue;
        const char *operand = after(token.start + 1 + strspn(token.start + 1, " \t"), "include");
        if (operand)
            follow(walk, operand, path);
        for (operand = token.start; (operand = memmem(operand, (size_t)(text - operand), query, sizeof query - 1));)
            follow(walk, operand += sizeof query - 1, path);
    }
}

static bool brings_in_files(const char *option) {
    return strcmp(option, "-I") == 0 || after(option, "--include-path") || after(option, "-include") ||
           after(option, "--pre-include") || after(option, "-I=");
}

bool gt_walk_includes(const GtCompileRequest *request, GtIncludeWalk *walk) {
    Walk state = {.request = request, .caller = walk};
    for (size_t i = 0; i < request->option_count; i++)
        walk->incomplete |= brings_in_files(request->options[i]);
    follow_includes(&state, request->source, request->name);
    gt_table_clear(&state.seen, NULL);
    return !state.failed;
}
