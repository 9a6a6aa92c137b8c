/* The commands whose text is not shown: because the author meant it for another output, or, with a report, because
 * gantrydoc doesn't support them. */

#include "comment/reader.h"

void skip_line(Reader *reader, const Command *command) {
    (void)command;
    reader_take_line(reader);
}

void skip_word_argument(Reader *reader, const Command *command) {
    (void)command;
    reader_take_word(reader);
}

/* Skips what is meant for another output format, up to the command `text`. */
void skip_block(Reader *reader, const Command *command) {
    bool starts_line = skip_spaces(reader->line_start) + 1 + strlen(command->name) == reader->at;
    const char *text = reader_take(reader, reader_find_end(reader, command));
    reader_pass_end(reader, command);
    if (strcmp(command->name, "xmlonly") != 0)
        return;
    bool ends_line = strchr("\n", *skip_spaces(reader->at));
    if (!starts_line || !ends_line) {
        DocNode *markup = reader_node(reader, DOC_XML, "");
        markup->target = text;
        reader_add(reader, markup);
        return;
    }
    DocNode *raw = doc_node_new(reader->arena, DOC_RAW, reader->command);
    raw->text = text;
    raw->target = "xml";
    reader_add(reader, raw);
}

void read_unsupported(Reader *reader, const Command *command) {
    const char *sign = reader->at - strlen(command->name) - 1;
    reader_flaw(reader, FLAW_UNSUPPORTED, reader->command, "@%s", command->name);
    reader_take_options(reader);
    if (command->value == TAKES_WORD)
        reader_take_word(reader);
    else if (command->value != TAKES_NOTHING)
        reader_take_line(reader);
    if (command->value == TAKES_WORD || command->value == TAKES_LINE)
        add_gap(reader, sign);
}

/* Makes a gap of the rest of the line. */
void read_gap(Reader *reader, const Command *command) {
    (void)command;
    const char *start = skip_spaces(reader->at);
    reader->at = line_end(start);
    add_gap(reader, start);
    reader->after_block = true;
}

void read_raised_warning(Reader *reader, const Command *command) {
    (void)command;
    reader_flaw(reader, FLAW_RAISED, reader->command, "%s", reader_take(reader, line_end(reader->at)));
}

static bool is_other_language(const char *start, const char *end) {
    static const char *const languages[] = {
        "afrikaans", "arabic",     "armenian", "brazilian",  "bulgarian",  "catalan",    "chinese",
        "croatian",  "czech",      "danish",   "dutch",      "esperanto",  "farsi",      "finnish",
        "french",    "german",     "greek",    "hindi",      "hungarian",  "indonesian", "italian",
        "japanese",  "korean",     "latvian",  "lithuanian", "macedonian", "norwegian",  "persian",
        "polish",    "portuguese", "romanian", "russian",    "serbian",    "slovak",     "slovene",
        "spanish",   "swedish",    "turkish",  "ukrainian",  "vietnamese", NULL};
    g_autofree char *name = g_ascii_strdown(start, end - start);
    return g_strv_contains(languages, name);
}

static bool is_english(const char *start, const char *end) {
    return end - start == (ptrdiff_t)strlen("english") && g_ascii_strncasecmp(start, "english", strlen("english")) == 0;
}

/* Of "\~english Tea \~dutch Thee \~ 1 l", the site shows "Tea 1 l". Anywhere else, \~ is an escaped tilde. */
bool read_language(Reader *reader) {
    const char *name = reader->at + 2, *end = skip_word(name);
    bool is_other = is_other_language(name, end);
    if (!is_other && !is_english(name, end) && !(end == name && reader->has_languages))
        return false;
    if (is_other && !reader->has_languages && !strcasestr(reader->text->chars->str, "~english"))
        reader_flaw(reader, FLAW_UNSUPPORTED, reader_location(reader), "@~ with no text in English");
    reader->has_languages = true;
    if (!is_other) {
        reader->at = skip_spaces(end);
        return true;
    }
    while (*(end += strcspn(end, "\\@")) && end[1] != '~')
        end++;
    reader_move_to(reader, end);
    return true;
}
