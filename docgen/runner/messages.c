/* Reads what compilers and failed assertions print. Compilers run in the C locale, so their words are known. */

#include "messages.h"

#include "pool.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef enum { LINE_OTHER, LINE_NOTE, LINE_WARNING, LINE_ERROR } LineKind;

typedef struct {
    LineKind kind;
    const char *text; /* What follows "error:" or the like. */
} LogLine;

static const struct {
    const char *marker;
    LineKind kind;
    bool starts_text;
} markers[] = {
    {": error", LINE_ERROR, false},
    {": fatal error", LINE_ERROR, false},
    {": catastrophic error", LINE_ERROR, false},
    {"nvcc fatal", LINE_ERROR, false},
    {"ptxas fatal", LINE_ERROR, false},
    {"undefined reference to", LINE_ERROR, true},
    {"multiple definition of", LINE_ERROR, true},
    {"cannot find ", LINE_ERROR, true},
    {": warning", LINE_WARNING, false},
    {": note", LINE_NOTE, false},
};

static const char *const unset_phrases[] = {"used uninitialized", "is uninitialized when", "before its value is set",
                                            NULL};

static const char *const typo_phrases[] = {"undeclared",
                                           "was not declared",
                                           "has not been declared",
                                           "is undefined",
                                           "unknown type name",
                                           "does not name a type",
                                           "implicit declaration",
                                           "has no member",
                                           "no member named",
                                           "is not a member of",
                                           "expected ';'",
                                           "expected ',' or ';'",
                                           "expected a \";\"",
                                           NULL};

static bool has_any(const char *text, const char *const *phrases) {
    for (; *phrases; phrases++)
        if (strstr(text, *phrases))
            return true;
    return false;
}

/* Compilers indent the source that they quote, or number it; gcc's margin is full from line 10000 on. */
static bool quotes_source(const char *line) {
    return line[0] == ' ' || strncmp(line + strspn(line, "0123456789"), " |", 2) == 0;
}

static LogLine classify(const char *text) {
    LogLine line = {LINE_OTHER, text};
    const char *earliest = NULL;
    for (size_t i = 0; i < sizeof markers / sizeof *markers && !quotes_source(text); i++) {
        const char *at = strstr(text, markers[i].marker);
        if (!at || (earliest && at > earliest))
            continue;
        const char *colon = markers[i].starts_text ? NULL : strstr(at + 1, ": ");
        line = (LogLine){markers[i].kind, colon ? colon + 2 : at};
        earliest = at;
    }
    return line;
}

/* Reads the number in FILE:12:3, FILE(12) or "line 12 of FILE", where FILE lies from `name` to `end` in `text`. */
static Message position_around(const char *text, const char *name, const char *end) {
    Message at = {0};
    if (*end == ':' || *end == '(') {
        char *rest;
        at.line = (int)strtol(end + 1, &rest, 10);
        at.column = *rest == ':' && isdigit((unsigned char)rest[1]) ? (int)strtol(rest + 1, NULL, 10) : 0;
    } else if (name - text > 4 && strncmp(name - 4, " of ", 4) == 0) {
        const char *digits = name - 4;
        while (digits > text && isdigit((unsigned char)digits[-1]))
            digits--;
        at.line = (int)strtol(digits, NULL, 10);
    }
    return at;
}

/* Returns `said`, at the line of the example that `text` names. */
static Message locate(const char *text, const Program *program, const char *said) {
    size_t length = strlen(program->file);
    for (const char *name = text; length && (name = strstr(name, program->file)); name++) {
        Message at = position_around(text, name, name + length);
        bool whole_name = name == text || strchr(" /", name[-1]);
        if (whole_name && at.line >= program->line && at.line <= program->last_line)
            return (Message){said, at.line, at.column ? at.column + program->column - 1 : 0};
    }
    return (Message){.text = said};
}

Message messages_error_in(const char *log, const Program *program) {
    Words lines = words_from_lines(log);
    const char *error = NULL;
    Message cause = {0}; /* gcc names the instantiation before the error, and the others after it. */
    for (size_t i = 0; i < lines.count; i++) {
        LogLine line = classify(lines.items[i]);
        Message at = locate(lines.items[i], program, line.kind == LINE_ERROR ? line.text : error);
        if (line.kind == LINE_WARNING) {
            error = NULL;
            cause = (Message){0};
        } else if (line.kind == LINE_ERROR) {
            error = line.text;
            if (!at.line && cause.line)
                return (Message){error, cause.line, cause.column};
        } else if (at.line && strstr(line.text, "required from here")) {
            cause = at;
            continue;
        }
        if (at.line && error)
            return at;
    }
    return (Message){0};
}

Message messages_first_error(const char *log) {
    Words lines = words_from_lines(log);
    for (size_t i = 0; i < lines.count; i++) {
        LogLine line = classify(lines.items[i]);
        if (line.kind == LINE_ERROR)
            return (Message){.text = line.text};
    }
    return (Message){0};
}

bool messages_start_in(const char *log, const Program *program) {
    Message own = messages_error_in(log, program), first = messages_first_error(log);
    return own.text && first.text && strcmp(own.text, first.text) == 0;
}

Message messages_mention(const char *log, const Program *program) {
    Words lines = words_from_lines(log);
    for (size_t i = 0; i < lines.count; i++) {
        Message at = locate(lines.items[i], program, lines.items[i]);
        if (at.line) {
            const char *name = strstr(at.text, program->file), *after = name ? strstr(name, ": ") : NULL;
            at.text = after ? after + 2 : at.text;
            return at;
        }
    }
    return (Message){0};
}

Message messages_unset_variable(const char *log, const Program *program) {
    Words lines = words_from_lines(log);
    const char *warning = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        LogLine line = classify(lines.items[i]);
        if (line.kind == LINE_WARNING)
            warning = has_any(line.text, unset_phrases) ? line.text : NULL;
        /* After inlining, the warning is in the library and only the note on the declaration is in the example. */
        Message at = locate(lines.items[i], program, warning);
        if (warning && at.line && line.kind != LINE_OTHER)
            return at;
    }
    return (Message){0};
}

bool messages_say(const char *log, const char *text) {
    Words lines = words_from_lines(log);
    bool in_error = false;
    for (size_t i = 0; i < lines.count; i++) {
        LogLine line = classify(lines.items[i]);
        if (line.kind >= LINE_WARNING)
            in_error = line.kind == LINE_ERROR;
        const char *found = in_error && line.kind != LINE_OTHER ? strstr(line.text, text) : NULL;
        /* A suggestion names what a typo was meant to be, which is no sign that it was rejected. */
        const char *suggestion = strstr(line.text, "did you mean");
        if (found && (!suggestion || found <= suggestion))
            return true;
    }
    return false;
}

Message messages_typo(const char *log, const Program *program, const char *expected) {
    Words lines = words_from_lines(log);
    for (size_t i = 0; i < lines.count; i++) {
        LogLine line = classify(lines.items[i]);
        if (line.kind == LINE_ERROR && has_any(line.text, typo_phrases) && !strstr(line.text, expected)) {
            Message at = locate(lines.items[i], program, line.text);
            if (at.line)
                return at;
        }
    }
    return (Message){0};
}

bool messages_blame_source(const char *log) {
    return messages_first_error(log).text && !has_any(log, (const char *[]){"fatal", "catastrophic", "signal", NULL});
}

const char *messages_about(const char *log, const Program *program) {
    Words lines = words_from_lines(log), kept = {0};
    bool is_own = false;
    for (size_t i = 0; i < lines.count; i++) {
        LineKind kind = classify(lines.items[i]).kind;
        if (kind != LINE_NOTE && !quotes_source(lines.items[i]))
            is_own = kind == LINE_ERROR && locate(lines.items[i], program, "").line;
        if (is_own)
            words_add(&kept, lines.items[i]);
    }
    return words_join(kept, "\n");
}

const char *messages_excerpt(const char *log, const Program *program) {
    enum { MOST_LINES = 16 };
    Words lines = words_from_lines(log), kept = {0};
    bool is_wanted = !messages_first_error(log).text;
    for (size_t i = 0; i < lines.count && kept.count < MOST_LINES; i++) {
        const char *text = lines.items[i];
        LineKind kind = classify(text).kind;
        if (kind != LINE_OTHER)
            is_wanted = kind == LINE_ERROR || (kind == LINE_NOTE && is_wanted && strstr(text, program->file));
        /* The header's line is quoted with its comment marks, so a caret under it would be misplaced. */
        bool is_noise = !*text || (quotes_source(text) && strpbrk(text, "|^")) || strstr(text, "in the compilation of");
        if (is_wanted && !is_noise)
            words_add(&kept, pool_format("%.240s%s", text, strlen(text) > 240 ? "..." : ""));
    }
    return words_join(kept, "\n");
}
