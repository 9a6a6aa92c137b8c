/* Sorts a C type's functions into those that make one, use one and free one. */
#include "passes/roles.h"

#include <string.h>

static const char *const making_words[] = {"new", "create", "make", "from", "open", "alloc", "init", "wrap", NULL};
static const char *const freeing_words[] = {"free",   "destroy", "release", "close",   "dispose", "unref",
                                            "unload", "deinit",  "fini",    "cleanup", NULL};

bool name_breaks_at(const char *name, size_t at) {
    return name[at] == '\0' || name[at] == '_' ||
           (at > 0 && g_ascii_isupper(name[at]) && !g_ascii_isupper(name[at - 1]));
}

/* Whether one of the words is in the name; with `at_end`, as its last. */
static bool has_word(const char *name, const char *const *words, bool at_end) {
    for (size_t at = 0; name[at]; at++) {
        if (at > 0 && name[at - 1] != '_' && !name_breaks_at(name, at))
            continue;
        for (const char *const *word = words; *word; word++) {
            size_t end = at + strlen(*word);
            if (g_ascii_strncasecmp(name + at, *word, end - at) == 0 &&
                (at_end ? !name[end] : name_breaks_at(name, end)))
                return true;
        }
    }
    return false;
}

static size_t count_stars(const char *type) {
    size_t count = 0;
    for (; *type; type++)
        count += *type == '*';
    return count;
}

static const SignatureLink *use_within(const Symbol *function, Span span) {
    for (size_t i = 0; i < function->signature_links.count; i++) {
        const SignatureLink *link = &function->signature_links.items[i];
        if (link->is_use && link->span.start >= span.start && link->span.start < span.start + span.length)
            return link;
    }
    return NULL;
}

/* A handle comes back through a second pointer. Anything else needs only one that isn't const. */
Passing passing_of(const Symbol *function, const Parameter *parameter) {
    const SignatureLink *link = strchr(parameter->type.text, '(') ? NULL : use_within(function, parameter->span);
    Passing passing = {.type = link ? symbol_unaliased(link->target) : NULL};
    size_t written = count_stars(parameter->type.text);
    size_t levels = written;
    const Symbol *step = link ? link->target : NULL;
    for (int i = 0; step && i < LONGEST_ALIAS_CHAIN; step = step->aliased, i++)
        levels += step->is_pointer;
    bool is_handle = passing.type && passing.type->is_opaque;
    bool is_read_only =
        strstr(parameter->type.text, "const") && (written < 2 || strstr(strchr(parameter->type.text, '*'), "const"));
    bool is_buffer =
        written == 1 && (g_str_has_prefix(parameter->type.text, "void") || strchr(parameter->type.text, '('));
    passing.is_out = written > 0 && levels > (is_handle ? 1 : 0) && !is_read_only && !is_buffer;
    return passing;
}

static bool returns(const Symbol *function, const Symbol *owner) {
    const SignatureLink *link = use_within(function, function->type_span);
    return link && symbol_unaliased(link->target) == owner &&
           !(function->result.text && strstr(function->result.text, "const"));
}

/* A struct with fields is passed by pointer both to fill it and to change it, so there a name must say which. */
static bool hands_out(const Symbol *function, const Symbol *owner) {
    for (size_t i = 0; i < function->params.count; i++) {
        const Parameter *parameter = &function->params.items[i];
        Passing passing = passing_of(function, parameter);
        if (passing.type && passing.type == owner && passing.is_out &&
            (owner->is_opaque || count_stars(parameter->type.text) > 1 || g_str_has_prefix(parameter->name, "out") ||
             has_word(function->name, making_words, false)))
            return true;
    }
    return false;
}

Role role_of(const Symbol *function, const Symbol *owner) {
    static const char *const deleting[] = {"delete", NULL};
    bool is_macro = function->kind == KIND_MACRO;
    bool takes_it =
        function->params.count > 0 && (is_macro || passing_of(function, &function->params.items[0]).type == owner);
    bool frees = has_word(function->name, freeing_words, function->params.count > 1) ||
                 (has_word(function->name, deleting, true) && g_strcmp0(function->result.text, "void") == 0);
    if (takes_it && frees)
        return ROLE_FREES;
    bool makes = is_macro ? has_word(function->name, making_words, false)
                          : returns(function, owner) || hands_out(function, owner);
    return makes ? ROLE_MAKES : ROLE_USES;
}
