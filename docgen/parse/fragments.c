/* Finds the files that a header includes into the body of a class or an enum. What they declare is a part of it. */

#include "parse/project.h"
#include "syntax/outline.h"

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

static bool is_head_of_type(const Lexed *lexed, TokenRange head) {
    g_auto(Phrase) phrase = {0};
    phrase_read(&phrase, lexed, head.first, head.end, 0);
    uint32_t name;
    return phrase_class_key(&phrase, &name) != NO_TOKEN;
}

IncludeList fragments_included(Arena *arena, const SourceFile *file) {
    IncludeList found = {0};
    if (!includes_after_brace(file->text))
        return found;
    g_autoptr(Lexed) lexed = lexed_new(file->text, file->size);
    IncludeList includes = includes_read(arena, lexed);
    LIST(TokenRange) open = {0}; /* the head before each unclosed `{` */
    uint32_t head = 0;
    for (uint32_t at = 0, next = 0; at < lexed->token_count && next < includes.count; at++) {
        if (at == includes.items[next].token) {
            if (open.count > 0 && is_head_of_type(lexed, open.items[open.count - 1]))
                LIST_PUSH(arena, found, includes.items[next]);
            next++;
        }
        bool is_mark = lexed_is(lexed, at, "{") || lexed_is(lexed, at, "}") || lexed_is(lexed, at, ";");
        if (!is_mark || !lexed_is_visible(lexed, at, 0))
            continue;
        if (lexed_is(lexed, at, "{"))
            LIST_PUSH(arena, open, (TokenRange){head, at});
        else if (lexed_is(lexed, at, "}") && open.count > 0)
            open.count--;
        head = at + 1;
    }
    return found;
}
