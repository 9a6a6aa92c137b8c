/* In a batch, an example's definitions and `main` stand in a namespace, and all examples share one process's start. So
 * it can join one only if it means the same in a namespace, and does nothing before `main`. */

#include "examples/join.h"

#include <string.h>

static bool is_joinable_definition(const Construct *construct, const Phrase *code) {
    if (string_list_contains(&construct->names, "main"))
        return construct_is_plain_main(construct, code);
    ConstructKind kind = construct->kind;
    bool is_plain = kind == CONSTRUCT_TYPE || kind == CONSTRUCT_FUNCTION || kind == CONSTRUCT_ALIAS;
    return is_plain && construct->names.count > 0 && !string_list_contains(&construct->names, "operator") &&
           !construct_has(construct, code, "extern friend");
}

/* A batch has the set-up's own definitions before the example's, where alone they come after. */
static bool names_shared_definition(const Wrapping *wrapping, const Construct *construct) {
    for (size_t i = 0; wrapping->setup && i < wrapping->setup->shared_names.count; i++)
        if (construct_has(construct, &wrapping->fragment->code, wrapping->setup->shared_names.items[i]))
            return true;
    return false;
}

static bool is_joinable(const Wrapping *wrapping, const Construct *construct) {
    const Phrase *code = &wrapping->fragment->code;
    if (construct->parts == PART_HEAD)
        return construct->kind == CONSTRUCT_INCLUDE;
    if (construct_has_directive(construct, code))
        return false;
    return construct->parts == PART_STATEMENTS ||
           (is_joinable_definition(construct, code) && !names_shared_definition(wrapping, construct));
}

static bool is_balanced(const Phrase *code) {
    g_autoptr(GString) expected = g_string_new(NULL);
    for (uint32_t at = 0; at < code->count; at++) {
        char bracket = code->text[code->tokens[at].offset];
        if (phrase_is_any(code, at, "( [ {"))
            g_string_append_c(expected, strchr("()[]{}", bracket)[1]);
        else if (phrase_is_any(code, at, ") ] }") && (!expected->len || expected->str[expected->len - 1] != bracket))
            return false;
        else if (phrase_is_any(code, at, ") ] }"))
            g_string_truncate(expected, expected->len - 1);
    }
    return expected->len == 0;
}

static bool can_be_joined(const Wrapping *wrapping, const Program *program) {
    const Fragment *fragment = wrapping->fragment;
    bool has_plain_goal = program->goal == GOAL_RUN || program->goal == GOAL_COMPILE || program->goal == GOAL_CHECK;
    if (program->language == PROGRAM_C || !has_plain_goal || (wrapping->setup && !wrapping->setup->can_be_joined))
        return false;
    for (size_t i = 0; i < fragment->constructs.count; i++)
        if (!is_joinable(wrapping, &fragment->constructs.items[i]))
            return false;
    for (size_t i = 0; i < wrapping->needed.count; i++) {
        const Construct *needed = wrapping->needed.items[i].construct;
        bool is_harmless = needed_is_undefined(needed, wrapping->setup) ||
                           is_joinable_definition(needed, &wrapping->setup->optional.code);
        if (wrapping->needed.items[i].at_file_scope && !is_harmless)
            return false;
    }
    return is_balanced(&fragment->code);
}

/* In a namespace, a definition hides a name with which it would clash alone. But a namespace can't take a name that
 * anything else has:
 *
 *   struct Cell {}, with `using namespace geo`  ->  namespace Cell {} namespace geo { namespace Cell {} } */
static void add_name_checks(GString *out, const Wrapping *wrapping, const StringList *names) {
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], "main") == 0)
            continue;
        g_string_append_printf(out, "namespace %s {} ", names->items[i]);
        for (size_t j = 0; j < wrapping->namespaces.count; j++)
            g_string_append_printf(out, "namespace %s { namespace %s {} } ", wrapping->namespaces.items[j],
                                   names->items[i]);
    }
}

BatchParts join_parts(Arena *arena, const Wrapping *wrapping, const Program *program) {
    if (!can_be_joined(wrapping, program))
        return (BatchParts){0};
    g_autoptr(GString) checks = g_string_new(NULL);
    for (size_t i = 0; i < wrapping->fragment->constructs.count; i++)
        if (wrapping->fragment->constructs.items[i].parts == PART_DEFINITIONS)
            add_name_checks(checks, wrapping, &wrapping->fragment->constructs.items[i].names);
    for (size_t i = 0; i < wrapping->needed.count; i++)
        if (wrapping->needed.items[i].at_file_scope)
            add_name_checks(checks, wrapping, &wrapping->needed.items[i].construct->names);
    if (wrapping->setup && wrapping->setup->path)
        add_name_checks(checks, wrapping, &wrapping->setup->tail_names);
    BatchParts parts = wrap_for_batch(arena, wrapping);
    parts.name_checks = arena_strdup(arena, checks->str);
    return parts;
}
