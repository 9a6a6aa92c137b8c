/* Reads blocks of code in all their forms: fenced, indented, @code, @verbatim, and those in other files. */

#include "comment/reader.h"

enum { MIN_FENCE = 3 };

static bool is_mark(const char *word, size_t length) {
    static const char *const marks[] = {"no_run", "compile_fail", "ignore", "gpu", "run", NULL};
    g_autofree char *copy = g_strndup(word, length);
    return word[length] == '=' || g_strv_contains(marks, copy);
}

static const char *usual_language(const char *language) {
    static const char *const names[][2] = {{"c++", "cpp"},   {"cxx", "cpp"},  {"cc", "cpp"},        {"hpp", "cpp"},
                                           {"cu", "cuda"},   {"cuh", "cuda"}, {"unparsed", "text"}, {"txt", "text"},
                                           {"none", "text"}, {"h", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strcmp(language, names[i][0]) == 0)
            return names[i][1];
    return language;
}

/* Splits `c no_run` or `{.c,no_run}`. */
static void read_info(Arena *arena, DocCode *code, const char *info) {
    char *text = g_strstrip(arena_strdup(arena, info));
    if (*text == '{' && g_str_has_suffix(text, "}"))
        text[strlen(text) - 1] = '\0';
    text += strspn(text, "{. ");
    size_t length = strcspn(text, " \t,=");
    if (is_mark(text, length))
        length = 0;
    char *language = arena_strndup(arena, text, length);
    for (char *c = language; *c; c++)
        *c = g_ascii_tolower(*c);

    bool quoted = false;
    for (char *c = text + length; *c; c++) {
        quoted ^= *c == '"' && (c == text || c[-1] != '\\');
        if (*c == ',' && !quoted)
            *c = ' ';
    }
    code->language = usual_language(language);
    code->marks = g_strstrip(text + length);
}

static DocNode *new_block(Reader *reader, const char *info) {
    DocNode *block = reader_node(reader, DOC_CODE_BLOCK, "");
    block->code = ARENA_NEW(reader->arena, DocCode);
    block->code->location = block->location;
    read_info(reader->arena, block->code, info);
    return block;
}

/* The code from here to `end`, less the blank lines around it; NULL if there is none. */
DocNode *take_listing(Reader *reader, const char *info, const char *end) {
    while (line_end(reader->at) < end && is_blank_line(reader->at))
        reader_move_to(reader, line_end(reader->at) + 1);
    const char *start = reader->at, *last = end;
    while (last > start && g_ascii_isspace(last[-1]))
        last--;
    DocNode *block = last > start ? new_block(reader, info) : NULL;
    if (block)
        block->text = comment_dedent(reader->arena, start, last);
    reader_move_to(reader, end);
    return block;
}

/* Breathe's "@verbatim embed:rst:inline :ref:`grids` @endverbatim", which an alias may also close with @endrst. */
static bool read_inline_rst(Reader *reader) {
    const char *start = skip_spaces(reader->at);
    if (!starts_with(start, "embed:rst:inline"))
        return false;
    reader->at = start + strlen("embed:rst:inline");
    const char *end = reader->at;
    while (*(end += strcspn(end, "\\@")) && !is_command(end, "endverbatim") && !is_command(end, "endrst"))
        end++;
    DocNode *code = reader_node(reader, DOC_CODE, NULL);
    code->text = code->target = reader_take(reader, end);
    reader->at = *end ? skip_word(end + 1) : end;
    const char *open = strchr(code->text, '`');
    if (open && *code->text == ':' && strchr(open + 1, '`') == code->text + strlen(code->text) - 1)
        code->text = arena_strndup(reader->arena, open + 1, strlen(open) - 2);
    reader_add(reader, code);
    return true;
}

/* \irst and a number: what text_rewrite_rst() leaves in the place of @rst. */
void read_rst_source(Reader *reader, const Command *command) {
    (void)command;
    guint64 index = g_ascii_strtoull(reader_take_word(reader), NULL, 10);
    if (!reader->text->rst || index >= reader->text->rst->len)
        return;
    const RstBlock *block = reader->text->rst->pdata[index];
    DocNode *raw = doc_node_new(reader->arena, DOC_RAW, reader->command);
    raw->text = arena_strdup(reader->arena, block->source);
    raw->target = "rst";
    raw->number = block->last_line;
    reader_step(reader, STEP_ADD, raw, NULL);
}

/* Whether a @code on one line is a part of its sentence. One that names its language may be an example all the same.
 *
 *   Returns @code{.c} NULL @endcode on failure.  ->  yes          Use it so: @code{.c} f(); @endcode  ->  no
 */
static bool is_within_sentence(const Reader *reader, const char *sign, const char *end, bool has_language) {
    if (memchr(sign, '\n', (size_t)(end - sign)))
        return false;
    const char *first = skip_spaces(reader->line_start), *before = sign;
    while (before > first && before[-1] == ' ')
        before--;
    if (!has_language)
        return before > first;
    bool has_text_after = *end && !strchr("\n", *skip_spaces(skip_word(end + 1)));
    return has_text_after || (before > first && !strchr(":.", before[-1]));
}

void read_code(Reader *reader, const Command *command) {
    if (!command->value && read_inline_rst(reader))
        return;
    const char *sign = reader->at - strlen(command->name) - 1, *info = "text";
    if (command->value) {
        bool spaced = starts_with(skip_spaces(reader->at), "{.");
        reader->at = spaced ? skip_spaces(reader->at) : reader->at;
        info = reader_take_options(reader);
    }
    const char *end = reader_find_end(reader, command);
    bool within_sentence = command->value && is_within_sentence(reader, sign, end, *info);
    DocNode *node = within_sentence ? reader_node(reader, DOC_CODE, NULL) : take_listing(reader, info, end);
    if (within_sentence)
        node->text = g_strstrip(arena_strdup(reader->arena, reader_take(reader, end)));
    reader_pass_end(reader, command);
    if (node && node->kind == DOC_CODE_BLOCK)
        node->code->is_verbatim = !command->value;
    if (node)
        reader_add(reader, node);
}

static const char *skip_quote_marks(const char *line, bool quoted) {
    return line + strspn(line, quoted ? " \t>" : " \t");
}

static const char *unquote(Arena *arena, const char *text) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *line = text; *line; line = next_line(line)) {
        const char *start = *line == '>' ? line + 1 : line;
        g_string_append_len(out, start, next_line(line) - start);
    }
    return comment_dedent(arena, out->str, out->str + out->len);
}

bool read_fence(Reader *reader) {
    const char marks[] = {*reader->at, '\0'};
    size_t length = *marks == '`' || *marks == '~' ? strspn(reader->at, marks) : 0;
    if (length < MIN_FENCE || reader->at[length + strcspn(reader->at + length, "`\n")] == *marks)
        return false;
    Location opening = reader_location(reader);
    bool quoted = *skip_spaces(reader->line_start) == '>';
    reader->at += length;
    const char *info = reader_take(reader, line_end(reader->at)), *line = next_line(reader->at);
    for (; *line; line = next_line(line)) {
        const char *fence = skip_quote_marks(line, quoted);
        if (strspn(fence, marks) >= length && is_blank_line(fence + strspn(fence, marks)))
            break;
    }
    if (!*line)
        reader_flaw(reader, FLAW_SYNTAX, opening, "this block of code is never closed");
    DocNode *block = take_listing(reader, info, line);
    reader->at = line_end(line);
    if (!block)
        return true;
    if (quoted)
        block->text = unquote(reader->arena, block->text);
    if (strcmp(block->code->language, "math") == 0)
        *block = (DocNode){.kind = DOC_MATH_BLOCK, .text = block->text, .location = block->location};
    else
        convert_if_diagram(reader->arena, block);
    reader_add(reader, block);
    return true;
}

void read_indented_code(Reader *reader) {
    const char *end = reader->at;
    for (const char *line = reader->line_start; *line; line = next_line(line)) {
        if (is_blank_line(line))
            continue;
        if (text_indent(line, NULL) < reader->text_indent + CODE_INDENT)
            break;
        end = line_end(line);
    }
    reader->at = reader->line_start;
    DocNode *block = take_listing(reader, "text", end);
    if (!block)
        return;
    block->code->is_verbatim = true;
    reader_add(reader, block);
}

static const char *extension_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "text";
}

static void include(Reader *reader, const char *language, const char *marks, Inclusion inclusion) {
    if (!*inclusion.path) {
        reader_flaw(reader, FLAW_SYNTAX, reader->command, "this command needs the name of a file");
        return;
    }
    g_autofree char *info = g_strjoin(" ", *language ? language : extension_of(inclusion.path), marks, NULL);
    inclusion.block = new_block(reader, info);
    inclusion.block->code->is_verbatim = strcmp(language, "text") == 0;
    if (!inclusion.location.file)
        inclusion.location = reader->command;
    inclusion.block->location = inclusion.location;
    LIST_PUSH(reader->arena, reader->parsed->inclusions, inclusion);
    reader_add(reader, inclusion.block);
}

/* Doxygen's own options, such as {lineno}, are about looks; any others are marks. */
static const char *take_marks(Reader *reader) {
    static const char *const looks[] = {"lineno", "trimleft", "strip", "nostrip", "local", NULL};
    g_auto(GStrv) options = g_strsplit(reader_take_options(reader), ",", -1);
    g_autoptr(GString) marks = g_string_new(NULL);
    for (char **option = options; *option; option++)
        if (!g_strv_contains(looks, *option))
            g_string_append_printf(marks, "%s,", *option);
    return arena_strdup(reader->arena, marks->str);
}

void include_file(Reader *reader, const char *path, Location location) {
    include(reader, "", "", (Inclusion){.path = path, .location = location});
}

void read_include(Reader *reader, const Command *command) {
    const char *marks = take_marks(reader);
    include(reader, command->value ? "" : "text", marks, (Inclusion){.path = reader_take_word(reader)});
}

/* @snippet file label: the lines between the two that hold "[label]". */
void read_snippet(Reader *reader, const Command *command) {
    (void)command;
    const char *marks = take_marks(reader), *path = reader_take_word(reader);
    const char *marker = arena_printf(reader->arena, "[%s]", reader_take_line(reader));
    include(reader, "", marks, (Inclusion){.path = path, .after = marker, .before = marker});
}

/* @excerpt{language} file "after" "before": what reStructuredText's literalinclude becomes. */
void read_excerpt(Reader *reader, const Command *command) {
    (void)command;
    const char *language = reader_take_options(reader), *path = reader_take_word(reader);
    const char *after = reader_take_quoted(reader), *before = reader_take_quoted(reader);
    include(reader, language, "",
            (Inclusion){
                .path = path, .after = after && *after ? after : NULL, .before = before && *before ? before : NULL});
}

/* A walk shows scattered lines of a program, which are no example by themselves. */
void read_walk(Reader *reader, const Command *command) {
    Inclusion step = {.walk = (Walk)command->value, .location = reader->command};
    const char *sign = reader->at - strlen(command->name) - 1;
    if (!reader->walk_end || reader->walk_end + strspn(reader->walk_end, " \t\n") != sign)
        reader->walk_block = NULL;
    if (step.walk == WALK_START) {
        reader_take_options(reader);
        step.path = reader_take_word(reader);
        reader->walk_block = NULL;
    } else {
        step.pattern = reader_take(reader, line_end(reader->at));
    }
    if (step.walk > WALK_SKIP && !reader->walk_block) {
        reader->walk_block = new_block(reader, "ignore");
        reader_add(reader, reader->walk_block);
    }
    step.block = step.walk > WALK_SKIP ? reader->walk_block : NULL;
    reader->walk_end = reader->at;
    LIST_PUSH(reader->arena, reader->parsed->inclusions, step);
}
