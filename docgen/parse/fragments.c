/* Finds the files that a header includes into the body of a class or an enum. What they declare is a part of it. */

#include "lex/phrase.h"
#include "parse/project.h"

#include <string.h>

/* Most headers have all their includes at the top, and need not be lexed for this. */
static bool includes_after_brace(const char *text) {
    for (const char *at = strchr(text, '{'); at && (at = strchr(at + 1, '#'));) {
        const char *line = at;
        while (line[-1] == ' ' || line[-1] == '\t')
            line--;
        if (line[-1] == '\n' && g_str_has_prefix(at + 1 + strspn(at + 1, " \t"), "include"))
            return true;
    }
    return false;
}

/* Whether the `{` ends the head of a class or an enum, and not of a function that returns one or of an initializer. */
static bool opens_type(const Lexed *lexed, uint32_t head, uint32_t open) {
    g_auto(Phrase) phrase = {0};
    phrase_read(&phrase, lexed, head, open, 0);
    uint32_t key = phrase_find(&phrase, 0, phrase.count, "class struct union enum");
    uint32_t end = phrase_find(&phrase, key, phrase.count, ":");
    return key < phrase.count && !phrase_is(&phrase, end - 1, ")") && phrase_find(&phrase, key, end, "=") == end;
}

IncludeList fragments_included(Arena *arena, const SourceFile *file) {
    IncludeList found = {0};
    if (!includes_after_brace(file->text))
        return found;
    g_autoptr(Lexed) lexed = lexed_new(file->text, file->size);
    IncludeList includes = includes_read(arena, lexed);
    LIST(Span)
    open = {0}; /* of each unclosed `{`: the token where its head starts, and how many lie before the brace */
    uint32_t head = 0;
    for (uint32_t at = 0, next = 0; at < lexed->token_count && next < includes.count; at++) {
        if (at == includes.items[next].token) {
            Span innermost = open.count > 0 ? open.items[open.count - 1] : (Span){0};
            if (opens_type(lexed, innermost.start, span_end(innermost)))
                LIST_PUSH(arena, found, includes.items[next]);
            next++;
        }
        bool is_mark = lexed_is(lexed, at, "{") || lexed_is(lexed, at, "}") || lexed_is(lexed, at, ";");
        if (!is_mark || !lexed_is_visible(lexed, at, 0))
            continue;
        if (lexed_is(lexed, at, "{"))
            LIST_PUSH(arena, open, (Span){head, at - head});
        else if (lexed_is(lexed, at, "}") && open.count > 0)
            open.count--;
        head = at + 1;
    }
    return found;
}
