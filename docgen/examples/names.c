/* The names that an example uses and doesn't declare. */

#include "examples/names.h"

/*   auto [first, second] = ...      auto &[key, value] : map */
static bool is_in_binding(const Phrase *code, uint32_t at) {
    while (phrase_is(code, at - 1, ",") && phrase_is_name(code, at - 2))
        at -= 2;
    return phrase_is(code, at - 1, "[") && phrase_is(code, at - 2 - phrase_is_any(code, at - 2, "& &&"), "auto");
}

bool names_is_declared_at(const Phrase *code, uint32_t at) {
    uint32_t type = at - 1;
    while (phrase_is_any(code, type, "* & &&") || (phrase_is(code, type, "const") && phrase_is(code, type - 1, "*")))
        type--;
    if (phrase_is(code, type, ">")) {
        /* `vector<int> v`, and not `a > b` or `in >> b`. */
        bool closes_arguments =
            !code->tokens[type].after_space && !(phrase_is(code, type - 1, ">") && code->tokens[type - 1].after_space);
        return type < at - 1 || (closes_arguments && code->tokens[at].after_space);
    }
    if (!token_is_word(code, type))
        return is_in_binding(code, at);
    if (phrase_is_any(code, type,
                      "return case else do sizeof new delete throw struct class union enum const typename "
                      "static constexpr inline typedef __host__ __device__ __global__ __shared__ and or not"))
        return false;
    if (type == at - 1 || !phrase_is_name(code, type))
        return true;
    /* `a * b` declares b only if `a` starts a declaration, and the star leans to one side. */
    bool starts = type == 0 || phrase_is_any(code, type - 1, "; { } ( , :: const struct static");
    return starts && code->tokens[type + 1].after_space != code->tokens[at].after_space;
}

void names_add_free(Arena *arena, const Phrase *code, const Construct *construct, GHashTable *names) {
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    uint32_t last_declared = NO_TOKEN;
    for (uint32_t at = construct->first; at < construct->end; at++) {
        if (!phrase_is_name(code, at) || phrase_is_any(code, at - 1, ". -> ::"))
            continue;
        char *name = (char *)token_text(arena, code, at);
        bool continues_list =
            last_declared == at - 2 && phrase_is(code, at - 1, ",") && phrase_is_any(code, at + 1, ", ;");
        if (continues_list || (at > construct->first && names_is_declared_at(code, at))) {
            g_hash_table_add(own, name);
            last_declared = at;
        } else if (!g_hash_table_contains(own, name)) {
            g_hash_table_add(names, name);
        }
    }
}

static void note_declared(Arena *arena, const Phrase *code, const Construct *construct, GHashTable *declared) {
    for (size_t i = 0; i < construct->names.count; i++)
        g_hash_table_add(declared, (char *)construct->names.items[i]);
    for (uint32_t at = construct->first; at < construct->end && !phrase_is_any(code, at, "= ( {"); at++)
        if (phrase_is_name(code, at) && is_in_binding(code, at))
            g_hash_table_add(declared, (char *)token_text(arena, code, at));
}

static gboolean is_in_set(void *name, void *value, void *set) {
    (void)value;
    return g_hash_table_contains(set, name);
}

GHashTable *names_undeclared(Arena *arena, const Fragment *fragment, unsigned parts) {
    GHashTable *names = arena_table(arena), *declared = arena_table(arena);
    for (size_t i = 0; i < fragment->constructs.count; i++) {
        const Construct *construct = &fragment->constructs.items[i];
        if (construct->kind != CONSTRUCT_INCLUDE)
            note_declared(arena, &fragment->code, construct, declared);
        if (construct->parts & parts)
            names_add_free(arena, &fragment->code, construct, names);
    }
    g_hash_table_foreach_remove(names, is_in_set, declared);
    return names;
}
