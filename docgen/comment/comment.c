/* Takes one comment through the stages that comment.h lists. */

#include "comment/reader.h"

/* The settings that static site generators keep between two rules at the top of a page. */
static void skip_front_matter(Reader *reader) {
    const char *end = starts_with(reader->at, "---\n") ? strstr(reader->at + 3, "\n---\n") : NULL;
    if (end && *skip_word(reader->at + strlen("---\n")) == ':')
        reader_move_to(reader, end + strlen("\n---\n"));
}

/* Turns all that isn't Markdown, a command or a field of kernel-doc or GTK-Doc into those. */
static void rewrite_text(Reader *reader, Text *lines) {
    const char *signs = reader->style == STYLE_DOXYGEN ? "\\@" : "\\";
    text_expand_aliases(lines, reader->dialect->aliases, signs, reader->arena, reader->parsed);
    text_include_shared(lines, reader->dialect, reader->arena, reader->parsed);
    if (reader->style == STYLE_KERNEL_DOC)
        text_rewrite_all_rst(lines, reader->arena, reader->parsed);
    else
        text_rewrite_rst(lines, reader->arena, reader->parsed);
}

/* `private:` in kernel-doc, and `< private >` in GTK-Doc. */
static void read_access_label(Reader *reader) {
    const char *word = reader->raw->text + strspn(reader->raw->text, "/*< \t");
    reader->style =
        memchr(reader->raw->text, '<', (size_t)(word - reader->raw->text)) ? STYLE_GTK_DOC : STYLE_KERNEL_DOC;
    add_topic(reader, TOPIC_ACCESS)->access = starts_with(word, "public") ? ACCESS_PUBLIC : ACCESS_PRIVATE;
}

ParsedComment comment_parse(Arena *arena, Arena *scratch, const RawComment *raw, CommentSyntax syntax,
                            const CommentDialect *dialect) {
    ParsedComment parsed = {0};
    Location start = raw->location;
    Reader reader = {.arena = arena,
                     .scratch = scratch,
                     .parsed = &parsed,
                     .raw = raw,
                     .syntax = syntax,
                     .dialect = dialect,
                     .command = start};
    if (raw->length > COMMENT_MAX_BYTES) {
        reader_flaw(&reader, FLAW_LIMIT, start, "this %s has %zu bytes, and the limit is %d",
                    syntax == SYNTAX_PAGE ? "page" : "comment", raw->length, COMMENT_MAX_BYTES);
        return parsed;
    }
    if (raw->is_access_label) {
        read_access_label(&reader);
        return parsed;
    }
    g_auto(Text) lines = text_from_source(raw->text, raw->length, start, syntax);
    if (syntax == SYNTAX_COMMENT)
        reader.style = recognise_style(&reader, lines.chars->str);
    rewrite_text(&reader, &lines);

    reader.is_block_comment = raw->length > 1 && raw->text[1] == '*';
    reader.text = &lines;
    reader.at = reader.line_start = lines.chars->str;
    reader.description.arena = reader.other_part.arena = arena;
    reader.markdown = markdown_new();
    begin_topic(&reader, TOPIC_ATTACHED);
    if (syntax == SYNTAX_PAGE)
        skip_front_matter(&reader);
    else if (reader.style == STYLE_DOXYGEN)
        skip_own_name(&reader);
    if (raw->param)
        reader.topic->direction = take_direction(&reader);
    read_lines(&reader);
    end_topic(&reader);
    markdown_clear(&reader.markdown);

    if (reader.description.too_deep || reader.other_part.too_deep)
        reader_flaw(&reader, FLAW_SYNTAX, start, "markup nests over %d deep; the deeper levels are flattened",
                    TREE_MAX_NESTING);
    return parsed;
}
