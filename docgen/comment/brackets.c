/* Reads the square brackets of Markdown's links and images. */

#include "comment/reader.h"

enum { MAX_DESTINATION_DEPTH = 32 };

void read_open_bracket(Reader *reader) {
    if (read_footnote(reader))
        return;
    if (starts_with(reader->at, "[TOC]"))
        reader->at += strlen("[TOC]");
    else if (g_ascii_isalnum(previous_char(reader)))
        copy_literal(reader, 1); /* table[i](x) is no link. */
    else
        copy_markup(reader, 1);
}

/* The end of "(destination)" or "(destination "title")", or NULL. */
static const char *scan_destination(const char *start) {
    const char *at = start + 1;
    if (*at == '<') { /* <a name with spaces.md> */
        at += 1 + strcspn(at + 1, "<>\n");
        return starts_with(at, ">)") ? at + 2 : NULL;
    }
    for (int depth = 0; *at && !g_ascii_isspace(*at) && depth < MAX_DESTINATION_DEPTH; at++) {
        if (*at == ')' && depth == 0)
            return at + 1;
        depth += (*at == '(') - (*at == ')');
    }
    if (!starts_with(at, " \""))
        return NULL;
    at += 2 + strcspn(at + 2, "\"\n");
    return starts_with(at, "\")") ? at + 2 : NULL;
}

/* ](@ref name) or ](@ref name "title") */
static bool read_reference_destination(Reader *reader) {
    const char *sign = reader->at + 2;
    if (reader->at[1] != '(' || !(is_command(sign, "ref") || is_command(sign, "subpage")))
        return false;
    const char *name = skip_spaces(skip_word(sign + 1)), *end = scan_reference(name), *close = skip_spaces(end);
    if (*close == '"') {
        close += 1 + strcspn(close + 1, "\"\n");
        close += *close == '"';
    }
    if (*close != ')')
        return false;
    g_string_append(reader->markdown.text, "](");
    markdown_add_reference(reader->markdown.text, name, end);
    g_string_append_c(reader->markdown.text, ')');
    reader_move_to(reader, close + 1);
    return true;
}

/* The end of the "[label]" at `at`, or NULL. */
static const char *scan_label(const char *at) {
    const char *end = *at == '[' ? at + 1 + strcspn(at + 1, "[]\n\\@`") : at;
    return *at == '[' && *end == ']' ? end + 1 : NULL;
}

/* Doxygen's {html: width=50%} after an image. */
static void skip_size(Reader *reader) {
    static const char *const openings[] = {"{html:", "{latex:", "{width=", "{height="};
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++)
        if (starts_with(reader->at, openings[i]))
            reader_take_options(reader);
}

/* What follows the text of a link goes to cmark-gfm untouched. */
void read_close_bracket(Reader *reader) {
    if (read_reference_destination(reader))
        return;
    const char *next = reader->at + 1, *end = *next == '(' ? scan_destination(next) : scan_label(next);
    bool names_anchor = end && *next == '[' && end > next + 2 && reader->style == STYLE_GTK_DOC &&
                        reader->markdown.definitions->len == 0;
    if (names_anchor) {
        g_string_append_printf(reader->markdown.text, "](<#%.*s>)", (int)(end - next - 2), next + 1);
        reader->at = end;
    } else if (end && reader->markup_count < COMMENT_MAX_MARKUP) {
        copy_plain(reader, (size_t)(end - reader->at));
        skip_size(reader);
    } else {
        copy_plain(reader, 1);
    }
    /* cmark-gfm would take "[a]: b" for the definition of a link, and drop it. lines.c has passed on those that are. */
    if (*reader->at == ':')
        reader_step(reader, STEP_NONE, NULL, NULL);
}
