/* Makes a whole program of an example: its parts, each at its place in the set-up. */

#include "examples/wrap.h"

#include "examples/literal.h"

#include <string.h>

enum { INDENT = 4, ALL_PARTS = PART_HEAD | PART_DEFINITIONS | PART_STATEMENTS };

typedef struct {
    const Wrapping *wrapping;
    bool for_compiler; /* Has `#line`, and keeps each column where it was. */
    GString *out;
} ProgramWriter;

static void end_line(GString *out) {
    if (out->len && out->str[out->len - 1] != '\n')
        g_string_append_c(out, '\n');
}

static void point_at(const ProgramWriter *writer, const char *path, size_t line) {
    end_line(writer->out);
    if (!writer->for_compiler)
        return;
    g_string_append_printf(writer->out, "#line %zu ", line);
    literal_append(writer->out, path, strlen(path));
    g_string_append_c(writer->out, '\n');
}

static void point_at_example(const ProgramWriter *writer, size_t index) {
    Location location = writer->wrapping->example->location;
    point_at(writer, location.file->path, location.line + index);
}

/* Appends the lines without the blank ones around them. Space would change a raw string or a continued line. */
static void append_tidily(GString *out, const char *text, size_t indent) {
    if (strstr(text, "R\"") || strstr(text, "\\\n")) {
        g_string_append(out, text);
        return;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool has_begun = false, gap = false;
    for (char **line = lines; *line; line++) {
        if (*g_strchomp(*line))
            g_string_append_printf(out, "%s%*s%s\n", gap ? "\n" : "", (int)indent, "", *line);
        gap = has_begun && !**line;
        has_begun |= **line != '\0';
    }
}

static void write_constructs(const ProgramWriter *writer, unsigned parts, size_t indent) {
    const Fragment *fragment = writer->wrapping->fragment;
    g_autoptr(GString) text = g_string_new(NULL);
    ProgramWriter inner = {writer->wrapping, writer->for_compiler, text};
    bool follows_on = false;
    for (size_t i = 0; i < fragment->constructs.count; i++) {
        const Construct *construct = &fragment->constructs.items[i];
        if ((construct->parts & parts) && !follows_on)
            point_at_example(&inner, construct->line);
        if (construct->parts & parts)
            g_string_append_len(text, fragment->code.text + construct->start,
                                (gssize)(construct->stop - construct->start));
        /* A branch that is not taken may have swallowed the last `#line`. */
        follows_on = (construct->parts & parts) && construct->kind != CONSTRUCT_CONDITIONAL;
    }
    end_line(text);
    if (writer->for_compiler)
        g_string_append(writer->out, text->str);
    else
        append_tidily(writer->out, text->str, indent);
}

/* The example's own directives come first, since they may configure the library. */
static void write_head(const ProgramWriter *writer) {
    write_constructs(writer, PART_HEAD, 0);
    for (size_t i = 0; i < writer->wrapping->headers.count; i++) {
        const char *name = writer->wrapping->headers.items[i];
        point_at_example(writer, 0);
        g_string_append_printf(writer->out, strchr(name, '/') ? "#include <%s>\n" : "#include \"%s\"\n", name);
    }
    for (size_t i = 0; i < writer->wrapping->standard.count; i++)
        g_string_append_printf(writer->out, "#include <%s>\n", writer->wrapping->standard.items[i]);
}

static void leave_gap(const ProgramWriter *writer) {
    if (!writer->for_compiler && writer->out->len && !g_str_has_suffix(writer->out->str, "\n\n"))
        g_string_append_c(writer->out, '\n');
}

static void write_definitions(const ProgramWriter *writer) {
    leave_gap(writer);
    for (size_t i = 0; i < writer->wrapping->namespaces.count; i++) {
        point_at_example(writer, 0);
        g_string_append_printf(writer->out, "using namespace %s;\n", writer->wrapping->namespaces.items[i]);
    }
    leave_gap(writer);
    write_constructs(writer, PART_DEFINITIONS, 0);
    leave_gap(writer);
}

/* In a user's set-up they get a block of their own, so that their names can't clash with its names. */
static void write_statements(const ProgramWriter *writer, const Setup *setup) {
    int indent = (int)setup->statements.indent;
    if (setup->path)
        g_string_append_printf(writer->out, "%*s{\n", indent, "");
    write_constructs(writer, PART_STATEMENTS, indent + (setup->path ? INDENT : 0));
    if (setup->path) {
        point_at_example(writer, writer->wrapping->example->lines.count - 1);
        g_string_append_printf(writer->out, "%*s}\n", indent, "");
    }
}

static void write_quoted(const ProgramWriter *writer, unsigned parts, const SetupPlace *place) {
    g_autoptr(GString) text = g_string_new(NULL);
    write_constructs(&(ProgramWriter){writer->wrapping, writer->for_compiler, text}, parts, 0);
    literal_append_lines(writer->out, text->str, place->indent);
}

/* Writes the set-up's own text, from after one place up to `stop`. A built-in one counts as the example's last line. */
static void write_setup(const ProgramWriter *writer, const SetupPlace *after, size_t stop) {
    const Setup *setup = writer->wrapping->setup;
    const char *text = setup->text + after->stop;
    if (text == setup->text + stop)
        return;
    if (setup->path)
        point_at(writer, setup->path, after->next_line);
    else
        point_at_example(writer, writer->wrapping->example->lines.count - 1);
    text += !writer->for_compiler && *text == '\n' && g_str_has_suffix(writer->out->str, "\n\n");
    g_string_append_len(writer->out, text, setup->text + stop - text);
    end_line(writer->out);
}

/* Returns the length of the head. */
static size_t write_program(const ProgramWriter *writer) {
    const Setup *setup = writer->wrapping->setup;
    if (setup)
        write_setup(writer, &(SetupPlace){.next_line = 1}, setup->definitions.start);
    bool quotes = setup && setup->quotes, splits = quotes && setup->definitions.is_marked;
    if (!quotes)
        write_head(writer);
    size_t head_length = writer->out->len;

    if (!quotes)
        write_definitions(writer);
    else if (splits)
        write_quoted(writer, PART_HEAD | PART_DEFINITIONS, &setup->definitions);
    if (!setup)
        return head_length;

    write_setup(writer, &setup->definitions, setup->statements.start);
    if (quotes)
        write_quoted(writer, splits ? PART_STATEMENTS : ALL_PARTS, &setup->statements);
    else
        write_statements(writer, setup);
    write_setup(writer, &setup->statements, strlen(setup->text));
    return head_length;
}

const char *wrap_for_reading(Arena *arena, const Wrapping *wrapping) {
    g_autoptr(GString) out = g_string_new(NULL);
    write_program(&(ProgramWriter){wrapping, false, out});
    return arena_printf(arena, "%s\n", g_strchomp(out->str));
}

/* ---- For building together ---- */

/* Whether the construct means the same inside a namespace, and does nothing before `main`. */
static bool is_joinable(const Wrapping *wrapping, const Construct *construct) {
    if (construct->parts == PART_HEAD)
        return construct->kind == CONSTRUCT_INCLUDE;
    const Phrase *code = &wrapping->fragment->code;
    for (uint32_t at = construct->first; at < construct->end; at++)
        if (code->tokens[at].in_directive)
            return false;
    if (construct->parts == PART_STATEMENTS)
        return true;
    /* In a namespace, a definition would hide a name that `using namespace` brings, and alone it would clash. */
    bool is_plain = construct->kind == CONSTRUCT_TYPE || construct->kind == CONSTRUCT_FUNCTION ||
                    construct->kind == CONSTRUCT_ALIAS;
    return is_plain && construct->names.count > 0 && wrapping->namespaces.count == 0 &&
           !string_list_contains(&construct->names, "operator") && !construct_has(construct, code, "extern friend");
}

static bool is_balanced(const Phrase *code) {
    int depth = 0;
    for (uint32_t at = 0; at < code->count && depth >= 0; at++)
        depth += phrase_is_any(code, at, "( [ {") - phrase_is_any(code, at, ") ] }");
    return depth == 0;
}

static bool can_be_joined(const Wrapping *wrapping, const Program *program) {
    const Fragment *fragment = wrapping->fragment;
    if (program->language == PROGRAM_C || program->goal > GOAL_COMPILE || !wrapping->setup || wrapping->setup->path)
        return false;
    for (size_t i = 0; i < fragment->constructs.count; i++)
        if (!is_joinable(wrapping, &fragment->constructs.items[i]))
            return false;
    return is_balanced(&fragment->code);
}

/* A namespace can't take a name that anything else has. */
static const char *name_checks(Arena *arena, const Wrapping *wrapping) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; i < wrapping->fragment->constructs.count; i++) {
        const Construct *construct = &wrapping->fragment->constructs.items[i];
        for (size_t j = 0; construct->parts == PART_DEFINITIONS && j < construct->names.count; j++) {
            point_at_example(&(ProgramWriter){wrapping, true, out}, construct->line);
            g_string_append_printf(out, "namespace %s {}\n", construct->names.items[j]);
        }
    }
    return arena_strdup(arena, out->str);
}

void wrap_for_compiling(Arena *arena, const Wrapping *wrapping, Program *program) {
    g_autoptr(GString) out = g_string_new(NULL);
    size_t head_length = write_program(&(ProgramWriter){wrapping, true, out});
    program->head = arena_strndup(arena, out->str, head_length);
    program->body = arena_strdup(arena, out->str + head_length);
    if (!can_be_joined(wrapping, program))
        return;
    write_head(&(ProgramWriter){wrapping, false, g_string_truncate(out, 0)});
    program->includes = arena_strdup(arena, out->str);
    program->name_checks = name_checks(arena, wrapping);
}
