/* Puts what came of an example into words: for a person, and for a report. */

#include "outcome.h"

#include "launcher.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>

const char *const result_names[RESULT_KINDS] = {[RESULT_FAILED] = "failed",
                                                [RESULT_PASSED] = "passed",
                                                [RESULT_COMPILED] = "compiled",
                                                [RESULT_SKIPPED] = "skipped"};
const char *const place_names[PLACE_KINDS] = {
    [PLACE_HOST] = "host", [PLACE_EMULATOR] = "emulator", [PLACE_GPU] = "gpu"};

static bool is_printable(wchar_t c) {
    return c == '\n' || c == '\t' || (c >= ' ' && c < 0x7f) || (c >= 0xa0 && c < 0xfffe) ||
           (c > 0xffff && c <= 0x10ffff);
}

/* An example may print anything, and this text goes on to terminals, JSON and XML. */
static void copy_printable(char *target, size_t size, const char *text) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), usual = uselocale(utf8);
    const char *last = target + size - sizeof "1234...";
    while (*text && target < last) {
        wchar_t c = 0;
        size_t length = mbrtowc(&c, text, strnlen(text, 4), &(mbstate_t){0});
        bool good = length <= 4 && is_printable(c);
        target = good ? mempcpy(target, text, length) : stpcpy(target, "?");
        text += good ? length : 1;
    }
    stpcpy(target, *text ? "..." : "");
    uselocale(usual);
    if (utf8)
        freelocale(utf8);
}

void outcome_set(Outcome *outcome, Result result, const char *reason, const char *detail) {
    outcome->result = result;
    copy_printable(outcome->reason, sizeof outcome->reason, reason);
    copy_printable(outcome->detail, sizeof outcome->detail, detail);
}

void outcome_set_subject(Outcome *outcome, const char *subject) {
    copy_printable(outcome->subject, sizeof outcome->subject, subject);
}

const char *outcome_summary(const Runner *runner, const Outcome *outcome) {
    const char *result = result_names[outcome->result];
    if (outcome->result != RESULT_PASSED && outcome->place == PLACE_HOST)
        return result;
    return outcome->place == PLACE_GPU ? pool_format("%s on %s", result, runner->gpu.name)
                                       : pool_format("%s on the %s", result, place_names[outcome->place]);
}

const char *outcome_finding(const Program *program, const Outcome *outcome) {
    Words lines = {0}, detail = words_from_lines(program->known_failure ? "" : outcome->detail);
    words_add(&lines, pool_format("%s:%d:%d: %s: example %s %s [%s]", program->file,
                                  outcome->line ? outcome->line : program->line,
                                  outcome->column ? outcome->column : program->column,
                                  program->known_failure ? "warning" : "error", program->id, outcome->reason,
                                  program->known_failure ? "known-failure" : "example"));
    for (size_t i = 0; i < detail.count; i++)
        words_add(&lines, pool_format("    %s", detail.items[i]));
    return words_join(lines, "\n");
}

static void add_member(Words *members, const char *key, const char *text) {
    char *escaped = pool_alloc(6 * strlen(text) + 1), *end = escaped;
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            *end++ = '\\';
        if ((unsigned char)*text < ' ')
            end = stpcpy(end, pool_format("\\u%04X", (unsigned)*text));
        else
            *end++ = *text;
    }
    words_add(members, pool_format("\"%s\": \"%s\"", key, escaped));
}

const char *outcome_entry(const Runner *runner, const Program *program, const Outcome *outcome) {
    Words members = {0};
    add_member(&members, "id", program->id);
    add_member(&members, "symbol", program->symbol);
    add_member(&members, "file", program->file);
    words_add(&members, pool_format("\"line\": %d", program->line));
    add_member(&members, "example_hash", program->hash);
    add_member(&members, "library_hash", runner->library_hash);
    add_member(&members, "result", result_names[outcome->result]);
    add_member(&members, "on", place_names[outcome->place]);
    if (outcome->place == PLACE_GPU)
        add_member(&members, "device", runner->gpu.name);
    if (outcome->was_launched)
        add_member(&members, "launcher", launcher_name(runner->plan));
    if (outcome->result != RESULT_PASSED)
        add_member(&members, "reason", outcome->reason);
    if (outcome->result == RESULT_FAILED)
        words_add(&members, pool_format("\"failed_line\": %d", outcome->line ? outcome->line : program->line));
    return pool_format("{%s}", words_join(members, ", "));
}

const char *outcome_report(Words entries) {
    return pool_format("{\"format\": 1, \"examples\": [\n%s\n]}\n", words_join(entries, ",\n"));
}
