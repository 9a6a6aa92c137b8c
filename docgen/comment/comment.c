/* Takes one comment through the stages that comment.h lists. */

#include "comment/reader.h"

/* The settings that static site generators keep between two rules at the top of a page. */
static void skip_front_matter(Reader *reader) {
    const char *end = starts_with(reader->at, "---\n") ? strstr(reader->at + 3, "\n---\n") : NULL;
    if (end && *skip_word(reader->at + strlen("---\n")) == ':')
        reader_move_to(reader, end + strlen("\n---\n"));
}

ParsedComment comment_parse(Arena *arena, const char *text, size_t length, Location start, CommentSyntax syntax,
                            const CommentDialect *dialect) {
    ParsedComment parsed = {0};
    Reader reader = {.arena = arena, .parsed = &parsed, .syntax = syntax, .dialect = dialect, .command = start};
    if (length > COMMENT_MAX_BYTES) {
        reader_flaw(&reader, FLAW_LIMIT, start, "this %s has %zu bytes, and the limit is %d",
                    syntax == SYNTAX_PAGE ? "page" : "comment", length, COMMENT_MAX_BYTES);
        return parsed;
    }
    g_auto(Text) lines = text_from_source(text, length, start, syntax);
    bool is_gtkdoc = syntax == SYNTAX_COMMENT && text_rewrite_gtkdoc(&lines);
    text_expand_aliases(&lines, dialect->aliases, arena, &parsed);
    text_rewrite_rst(&lines);

    reader.is_block_comment = length > 1 && text[1] == '*';
    reader.text = &lines;
    reader.at = reader.line_start = lines.chars->str;
    reader.description.arena = reader.other_part.arena = arena;
    reader.markdown = markdown_new();
    begin_topic(&reader, TOPIC_ATTACHED);
    reader.topic->is_gtkdoc = is_gtkdoc;
    if (syntax == SYNTAX_PAGE)
        skip_front_matter(&reader);
    read_lines(&reader);
    end_topic(&reader);
    markdown_clear(&reader.markdown);

    if (reader.description.too_deep || reader.other_part.too_deep)
        reader_flaw(&reader, FLAW_SYNTAX, start, "markup nests over %d deep; the deeper levels are flattened",
                    TREE_MAX_NESTING);
    return parsed;
}
