/* A compiler quotes a line by opening the file, but most of a request is text in memory, under #line marks.
 *
 *   main.c:12:8: error: 'z' was not declared   ->   main.c:12:8: error: 'z' was not declared
 *                                                       y[i] = z;
 */
#include "quote.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/lexer.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 240 };

typedef struct Place {
    GtSpan file;
    long line;
} Place;

static GtSpan line_at(const char *text) {
    return (GtSpan){text, strcspn(text, "\n")};
}

static const char *after_line(GtSpan line) {
    return line.start + line.length + (line.start[line.length] == '\n');
}

/* Reads the place from "FILE:LINE: error" or "FILE:LINE:COLUMN: fatal error". */
static bool read_error(GtSpan message, Place *place) {
    const char *error = memmem(message.start, message.length, " error", strlen(" error"));
    for (const char *colon = message.start; error && (colon = memchr(colon, ':', (size_t)(error - colon))); colon++) {
        char *end;
        *place = (Place){{message.start, (size_t)(colon - message.start)}, strtol(colon + 1, &end, 10)};
        if (colon[1] != ' ' && place->line > 0 && *end == ':')
            return true;
    }
    return false;
}

/* Reads a mark as gt_text_line_mark() writes it. */
static bool read_mark(GtSpan line, Place *place) {
    char *end;
    if (strncmp(line.start, "#line ", strlen("#line ")) != 0)
        return false;
    place->line = strtol(line.start + strlen("#line "), &end, 10);
    if (end[0] == ' ' && end[1] == '"')
        place->file = (GtSpan){end + 2, strcspn(end + 2, "\"\n")};
    return true;
}

/* The line of the text that the compiler counts as this place. It has no start if there is none, or there are several. */
static GtSpan find_line(const char *text, GtSpan name, Place wanted) {
    GtSpan found = {0};
    Place here = {name, 1};
    for (GtSpan line; *text; text = after_line(line)) {
        line = line_at(text);
        if (read_mark(line, &here))
            continue;
        bool is_blank = strspn(line.start, " \t\r") == line.length;
        if (here.line++ != wanted.line || is_blank || !gt_span_equals(here.file, wanted.file))
            continue;
        if (found.start)
            return (GtSpan){0};
        found = line;
    }
    return found;
}

static bool add_quote(GtText *out, GtSpan line) {
    if (!line.start)
        return false;
    size_t indent = strspn(line.start, " \t"), length = strcspn(line.start + indent, "\r\n");
    bool is_long = length > LONGEST_QUOTE;
    gt_text_format(out, "\n    %.*s%s", is_long ? LONGEST_QUOTE : (int)length, line.start + indent,
                   is_long ? "..." : "");
    return true;
}

static void quote_from_disk(GtText *out, Place place) {
    char *path = gt_duplicate(place.file.start, place.file.length), *text = NULL;
    size_t size;
    out->failed |= !path || gt_file_try(path, &text, &size);
    if (text)
        add_quote(out, find_line(gt_without_bom(text), place.file, place));
    gt_free(text);
    gt_free(path);
}

static void quote(GtText *out, const GtCompileRequest *request, Place place) {
    if (add_quote(out, find_line(request->source, (GtSpan){0}, place)))
        return;
    for (const GtHeader *header = request->headers; header < request->headers + request->header_count; header++)
        if (gt_span_is(place.file, header->name) && add_quote(out, find_line(header->text, place.file, place)))
            return;
    quote_from_disk(out, place);
}

gantry_status gt_quote_source_lines(const GtCompileRequest *request) {
    GtError log;
    gt_error_save(&log);
    GtText out = {0};
    for (const char *next = log.message; *next;) {
        GtSpan message = line_at(next);
        next = after_line(message);
        gt_text_bytes(&out, message.start, message.length);
        Place place;
        bool is_quoted = *next == ' ' || *next == '\t';
        if (!is_quoted && read_error(message, &place))
            quote(&out, request, place);
        gt_text_add(&out, *next ? "\n" : "");
    }
    char *quoted = gt_text_finish(&out);
    gantry_status status = quoted ? gantry_fail(log.status, "%s", quoted) : GANTRY_ERROR_MEMORY;
    gt_free(quoted);
    return status;
}
