/* Takes a written name apart, with the lexer that declarations go through. */

#include "passes/docs/written_name.h"

#include "syntax/outline.h"

#include <string.h>

enum { MAX_NAME_BYTES = 2000 };

static bool is_name_char(char c) {
    return g_ascii_isalnum(c) || c == '_' || (c & 0x80);
}

const char *written_compact(Arena *arena, const char *text) {
    char *result = arena_strdup(arena, text), *out = result;
    for (const char *at = text; *at; at++)
        if (*at != ' ' || (out > result && is_name_char(out[-1]) && is_name_char(at[1])))
            *out++ = *at;
    *out = '\0';
    return result;
}

/* Adds the part that starts at `at`, and returns the index after it. */
static uint32_t read_part(Arena *arena, const Phrase *phrase, uint32_t at, WrittenName *name) {
    g_autoptr(GString) part = g_string_new(NULL);
    uint32_t end = phrase_part_end(phrase, at);
    phrase_write_name(phrase, at, part);
    phrase_write_arguments(phrase, phrase_name_end(phrase, at), end, part);
    LIST_PUSH(arena, name->parts, written_compact(arena, part->str));
    return MAX(end, at + 1);
}

WrittenName written_name_read(Arena *arena, const char *text) {
    WrittenName name = {0};
    text += *text == '#';
    if (strnlen(text, MAX_NAME_BYTES + 1) > MAX_NAME_BYTES)
        return name;
    /* Most are `name` or `::name`, and need no lexer. */
    const char *word = g_str_has_prefix(text, "::") ? text + 2 : text, *end = word;
    while (is_name_char(*end))
        end++;
    if (end > word && !*end) {
        if (word > text)
            LIST_PUSH(arena, name.parts, "");
        LIST_PUSH(arena, name.parts, word);
        return name;
    }
    /* Only parentheses end the name of an operator, so it gets some if it has none. */
    g_autoptr(GString) source = g_string_new(text);
    g_string_replace(source, "#", "::", 0);
    bool gets_parentheses = strstr(text, "operator") && (!strchr(text, '(') || g_str_has_suffix(text, "operator()"));
    g_string_append(source, gets_parentheses ? "()" : "");
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, source->str);

    uint32_t at = phrase_is(&phrase, 0, "::");
    if (at > 0)
        LIST_PUSH(arena, name.parts, "");
    for (; at < phrase.count; at++) {
        at = read_part(arena, &phrase, at, &name);
        if (!phrase_is_any(&phrase, at, ":: . ->"))
            break;
    }
    if (phrase_is(&phrase, at, "(") && !gets_parentheses)
        name.call = arena_strdup(arena, source->str + phrase.tokens[at].offset);
    else if (at < phrase.count && !phrase_is(&phrase, at, "("))
        return (WrittenName){0};
    return name;
}

char *written_name_in_declaration(const char *declaration) {
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, declaration);
    uint32_t name = phrase_declared_name(&phrase, 0, phrase.count, false);
    /* A comment may leave out the type, as in `enum Colour` and `MAX(a, b)`. */
    if (name == NO_TOKEN)
        name = phrase_declared_name(&phrase, 0, phrase.count, true);
    if (name == NO_TOKEN)
        return g_strstrip(g_strdup(declaration));
    Outline outline = outline_read(&phrase, (TokenRange){0, phrase.count}, name);
    uint32_t first = outline.qualifier;
    /* Comments also qualify a name in ways that C++ doesn't: `point.x`. */
    while (first >= 2 && phrase_is_any(&phrase, first - 1, ". # -> ::"))
        first -= 2;
    Span path = phrase_span(&phrase, first, outline.name_end);
    const char *rest =
        outline_is_function(&phrase, &outline) ? declaration + phrase.tokens[outline.parameters].offset : "";
    return g_strchomp(g_strdup_printf("%.*s%s", (int)path.length, declaration + path.start, rest));
}
