/* Finds a macro's definition: the one that clang saw, or else one that is written in a branch that it skipped. */

#include "parse/session.h"

#include <string.h>

static char *definition_text(Session *session, CXCursor definition) {
    CXSourceRange extent = clang.getCursorExtent(definition);
    CXFile file = NULL;
    unsigned first = 0;
    unsigned end = 0;
    clang.getFileLocation(clang.getRangeStart(extent), &file, NULL, NULL, &first);
    clang.getFileLocation(clang.getRangeEnd(extent), NULL, NULL, NULL, &end);
    const char *contents = session_text(session, file);
    return contents && first < end ? g_strndup(contents + first, end - first) : g_strdup("");
}

void macros_save_written(Session *session, const char *text) {
    for (const char *at = text; (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        if (!g_str_has_prefix(at, "define") || !g_ascii_isspace(at[strlen("define")]))
            continue;
        const char *name = at + strlen("define") + strspn(at + strlen("define"), " \t");
        at = strchrnul(name, '\n');
        while (*at && at[-1] == '\\')
            at = strchrnul(at + 1, '\n');
        g_autofree char *definition = g_strndup(name, (size_t)(at - name));
        records_add_string(session->records, definition);
    }
}

static void note_written_in_prefix(Session *session, const GArray *strings) {
    for (char *definition = strings->data; definition < strings->data + strings->len;
         definition += strlen(definition) + 1) {
        g_autofree char *name = g_strndup(definition, strcspn(definition, "( \t\\"));
        if (!g_hash_table_contains(session->written, name))
            g_hash_table_insert(session->written, g_steal_pointer(&name), definition);
    }
}

void macros_note_written(Session *session) {
    if (session->job->prefix)
        note_written_in_prefix(session, session->job->prefix->records->strings);
    for (size_t i = 0; i < session->project->headers.count; i++) {
        const Lexed *lexed = session->project->headers.items[i]->lexed;
        for (uint32_t j = lexed->directive_count; j-- > 0;) {
            Directive directive = lexed->directives[j];
            if (directive.kind != DIRECTIVE_DEFINE || directive.first + 2 >= directive.end)
                continue;
            const Token *name = &lexed->tokens[directive.first + 2];
            const Token *last = &lexed->tokens[directive.end - 1];
            g_hash_table_insert(session->written, lexed_spelling(lexed, directive.first + 2),
                                g_strndup(lexed->text + name->offset, last->offset + last->length - name->offset));
        }
    }
}

char *macro_definition(Session *session, const char *name) {
    const CXCursor *definition = g_hash_table_lookup(session->definitions, name);
    return definition ? definition_text(session, *definition) : g_strdup(g_hash_table_lookup(session->written, name));
}
