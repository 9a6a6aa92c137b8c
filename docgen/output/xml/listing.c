/* Writes code as a `programlisting`: lines of coloured runs, in which a space is an element. */
#include "lex/lex.h"
#include "output/xml/elements.h"

#include <string.h>

enum { TAB_WIDTH = 4 };

typedef struct {
    GString *out;
    bool is_numbered;
    unsigned line, column;
    bool is_in_line;
    const char *colour; /* of the open run, if any */
} Listing;

static void close_run(Listing *listing) {
    if (listing->colour)
        xml_close(listing->out, "highlight");
    listing->colour = NULL;
}

static void open_line(Listing *listing) {
    if (listing->is_in_line)
        return;
    listing->is_in_line = true;
    listing->column = 0;
    if (listing->is_numbered)
        g_string_append_printf(listing->out, "<codeline lineno=\"%u\">", ++listing->line);
    else
        xml_open(listing->out, "codeline", NULL);
}

static void close_line(Listing *listing) {
    close_run(listing);
    if (listing->is_in_line)
        xml_close_line(listing->out, "codeline");
    listing->is_in_line = false;
}

static void put_spaces(Listing *listing, unsigned count) {
    listing->column += count;
    while (count-- > 0)
        g_string_append(listing->out, "<sp/>");
}

static void paint(Listing *listing, const char *text, const char *end, const char *colour) {
    while (text < end) {
        open_line(listing);
        if (*text == '\n') {
            close_line(listing);
            text++;
            continue;
        }
        if (listing->colour != colour) {
            close_run(listing);
            xml_open(listing->out, "highlight", "class", listing->colour = colour, NULL);
        }
        const char *stop = text;
        while (stop < end && *stop != ' ' && *stop != '\t' && *stop != '\n')
            stop++;
        xml_text_n(listing->out, text, (size_t)(stop - text));
        listing->column += (unsigned)(stop - text);
        if (stop == text)
            put_spaces(listing, *stop++ == '\t' ? TAB_WIDTH - listing->column % TAB_WIDTH : 1);
        text = stop;
    }
}

static const char normal[] = "normal";

static const char *colour_of(const char *text, const Token *token) {
    if (token->kind == TOKEN_COMMENT)
        return "comment";
    if (token->in_directive)
        return "preprocessor";
    if (token->kind == TOKEN_STRING)
        return "stringliteral";
    if (token->kind != TOKEN_IDENTIFIER || !lex_is_keyword(text + token->offset, token->length))
        return normal;
    return lex_is_type_keyword(text + token->offset, token->length) ? "keywordtype" : "keyword";
}

static void put_lines(Listing *listing, const char *text, size_t length, bool is_c) {
    const char *painted = text;
    Lexer lexer = lex_start(text, length);
    for (Token token; is_c && lex_next(&lexer, &token);) {
        paint(listing, painted, text + token.offset, normal);
        painted = text + token.offset + token.length;
        paint(listing, text + token.offset, painted, colour_of(text, &token));
    }
    paint(listing, painted, text + length, normal);
    close_line(listing);
}

/* An example's hidden lines only serve its test. */
static const char *shown_text(const XmlFile *file, const DocNode *block) {
    const Example *example = block->code->example;
    if (!example)
        return block->text;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < example->lines.count; i++)
        if (!example->lines.items[i].hidden)
            g_string_append_printf(text, "%s\n", example->lines.items[i].text);
    return arena_take(file->plan->arena, g_string_free(text, false));
}

/* Consumers take the language from the ending in `filename`. */
void xml_put_code_block(XmlFile *file, const DocNode *block) {
    const char *language = block->code->language, *text = shown_text(file, block);
    if (block->code->is_verbatim || !*text) {
        xml_element(file->out, "verbatim", text, NULL);
        return;
    }
    if (strcmp(language, "cuda") == 0)
        language = "cu";
    else if (strcmp(language, "text") == 0)
        language = "txt";
    bool is_c = g_strv_contains((const char *const[]){"", "c", "cpp", "cu", NULL}, language);
    const char *ending = *language ? arena_printf(file->plan->arena, ".%s", language) : NULL;
    xml_open(file->out, "programlisting", "filename", ending, NULL);
    put_lines(&(Listing){.out = file->out}, text, strlen(text), is_c);
    xml_close(file->out, "programlisting");
}

void xml_put_file_listing(XmlFile *file, const SourceFile *source) {
    xml_open(file->out, "programlisting", NULL);
    xml_end_line(file->out);
    put_lines(&(Listing){.out = file->out, .is_numbered = true}, source->text, source->size,
              source->language != LANGUAGE_MARKDOWN);
    xml_close_line(file->out, "programlisting");
}
