/* The lines of a comment without its markers, each knowing where it came from. */

#pragma once

#include "comment/comment.h"

typedef struct {
    GString *chars;  /* Valid UTF-8 without control characters. Every line ends in a newline. */
    GArray *origins; /* For each line, the Location of its first character. */
} Text;

Text text_new(void);
void text_clear(Text *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Text, text_clear)

/* Ends the line that is being written. */
void text_end_line(Text *text, Location origin);

Location text_origin(const Text *text, size_t line);

Text text_from_source(const char *source, size_t length, Location start, CommentSyntax syntax);

/* The width of the white space at the start of `line`; sets `*rest`, unless NULL, to what follows it. */
int text_indent(const char *line, const char **rest);

/* Expands the aliases in `text`. Past a limit, it records a flaw and leaves `text` as it was. */
void text_expand_aliases(Text *text, GHashTable *aliases, Arena *arena, ParsedComment *parsed);

/* Rewrites each @rst block in `text` as Markdown with commands, line for line. */
void text_rewrite_rst(Text *text);

/* Rewrites `text` with commands if it is in the style of GTK-Doc or kernel-doc, and returns whether it was. */
bool text_rewrite_gtkdoc(Text *text);

/* Appends the reStructuredText from `start` to `end`, rewritten; newlines stay where they are. */
void rst_rewrite_inlines(GString *out, const char *start, const char *end);

static inline bool is_word_char(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

static inline bool is_command_sign(char c) {
    return c == '\\' || c == '@';
}

static inline const char *skip_word(const char *at) {
    while (is_word_char(*at))
        at++;
    return at;
}

static inline const char *skip_spaces(const char *at) {
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static inline const char *line_end(const char *at) {
    return strchrnul(at, '\n');
}

static inline const char *next_line(const char *at) {
    at = line_end(at);
    return *at ? at + 1 : at;
}

static inline bool is_blank_line(const char *at) {
    at = skip_spaces(at);
    return *at == '\n' || !*at;
}

static inline bool starts_with(const char *at, const char *prefix) {
    return strncmp(at, prefix, strlen(prefix)) == 0;
}

/* Whether `at` is the command `name`, after either sign. */
static inline bool is_command(const char *at, const char *name) {
    return is_command_sign(*at) && starts_with(at + 1, name) && !is_word_char(at[1 + strlen(name)]);
}
