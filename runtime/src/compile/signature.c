/* Reads what a kernel's parameters are, from the compiler's description or from their declarations. */
#include "signature.h"

#include "base/alloc.h"
#include "base/text.h"
#include "device/device.h"
#include "memory/type.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *intern_text(gantry_device *device, GtText *text) {
    char *string = gt_text_finish(text);
    const char *interned = string ? gt_device_intern(device, string) : NULL;
    gt_free(string);
    return interned;
}

/* With comments dropped, and each run of white space as one space. */
static const char *intern_span(gantry_device *device, GtSpan span) {
    GtText text = {0};
    for (const char *cursor = span.start; cursor < span.start + span.length;) {
        const char *before = cursor;
        GtSpan token = gt_next_token(&cursor);
        if (token.start > before && text.length)
            gt_text_add(&text, " ");
        gt_text_bytes(&text, token.start, token.length);
    }
    return intern_text(device, &text);
}

const char *gt_parameter_from_signature(GtParameter *parameter, gantry_device *device, const char *line) {
    char form = line[0], access = line[2], kind = line[4], *name;
    parameter->form = form == 'v' ? GT_FORM_VALUE : form == 'p' ? GT_FORM_POINTER : GT_FORM_VIEW;
    parameter->rank = parameter->form == GT_FORM_VIEW ? form - '0' : 0;
    parameter->written = access == 'w';
    parameter->untyped = kind == 'v';

    static const char kinds[] = {[GANTRY_KIND_STRUCT] = 's',
                                 [GANTRY_KIND_SIGNED] = 'i',
                                 [GANTRY_KIND_UNSIGNED] = 'u',
                                 [GANTRY_KIND_FLOAT] = 'f',
                                 [GANTRY_KIND_BOOL] = 'b'};
    const char *known = memchr(kinds, kind, sizeof kinds);
    gantry_type *type = &parameter->type;
    type->kind = known ? (gantry_kind)(known - kinds) : GANTRY_KIND_STRUCT;
    type->size = strtoul(line + 6, &name, 10);
    size_t length = strcspn(++name, "\n");
    type->name = parameter->untyped ? "void"
                 : length           ? intern_span(device, (GtSpan){name, length})
                                    : gt_number_name(type->kind, type->size);
    return type->name ? name + length + 1 : NULL;
}

/* Takes one word of a number's type, such as "unsigned" or "int32_t", into account. */
static bool read_number_word(GtSpan word, gantry_type *type) {
    enum { S = GANTRY_KIND_SIGNED, U = GANTRY_KIND_UNSIGNED, F = GANTRY_KIND_FLOAT, B = GANTRY_KIND_BOOL };
    static const struct {
        const char *word;
        unsigned char kind, size; /* 0 where the word doesn't say */
    } words[] = {
        {"int", 0, 0},       {"signed", S, 0},   {"unsigned", U, 0},  {"char", 0, 1},     {"short", 0, 2},
        {"long", 0, 8},      {"float", F, 4},    {"double", F, 8},    {"bool", B, 1},     {"size_t", U, 8},
        {"ptrdiff_t", S, 8}, {"intptr_t", S, 8}, {"uintptr_t", U, 8}, {"int8_t", S, 1},   {"int16_t", S, 2},
        {"int32_t", S, 4},   {"int64_t", S, 8},  {"uint8_t", U, 1},   {"uint16_t", U, 2}, {"uint32_t", U, 4},
        {"uint64_t", U, 8},
    };
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (gt_span_is(word, words[i].word)) {
            type->kind = words[i].kind ? (gantry_kind)words[i].kind : type->kind;
            type->size = words[i].size ? words[i].size : type->size;
            return true;
        }
    }
    return false;
}

static void complete_number(gantry_type *type) {
    if (type->kind == GANTRY_KIND_STRUCT)
        type->kind = type->size == 1 ? GANTRY_TYPE(char).kind : GANTRY_KIND_SIGNED;
    type->size = type->size ? type->size : sizeof(int);
    type->name = gt_number_name(type->kind, type->size);
}

static bool is_ignored(GtSpan word) {
    return gt_span_is(word, "volatile") || gt_span_is(word, "restrict") || gt_span_is(word, "__restrict__") ||
           gt_span_is(word, "__restrict") || gt_span_is(word, "struct") || gt_span_is(word, "union");
}

gantry_status gt_parameter_from_text(GtParameter *parameter, gantry_device *device) {
    const char *cursor = parameter->text;
    GtSpan name = gt_scan_parameter_name((GtSpan){cursor, strlen(cursor)}), other = {0};
    int stars = 0;
    bool constant = false, number = false, understood = true;
    for (GtSpan token; (token = gt_next_token(&cursor)).length;) {
        if (*token.start == '*')
            stars++;
        else if (gt_span_is(token, "const"))
            constant |= stars == 0;
        else if (read_number_word(token, &parameter->type))
            number = true;
        else if (!is_ignored(token) && !(name.length && token.start == name.start)) {
            understood &= !other.length && gt_is_word_character(*token.start);
            other = token;
        }
    }
    if (number)
        complete_number(&parameter->type);
    if (!understood || number == (other.length != 0) || (number && !parameter->type.name))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "\"%s\" is not a number, a struct or a pointer to one",
                           parameter->text);
    parameter->form = stars ? GT_FORM_POINTER : GT_FORM_VALUE;
    parameter->written = stars > 1 || (stars && !constant);
    parameter->untyped = stars > 1 || gt_span_is(other, "void");
    if (parameter->untyped)
        parameter->type = (gantry_type){"void", stars > 1 ? sizeof(void *) : 0, GANTRY_KIND_STRUCT};
    else if (!number)
        parameter->type = (gantry_type){intern_span(device, other), stars ? 0 : parameter->size, GANTRY_KIND_STRUCT};
    return parameter->type.name ? GANTRY_OK : GANTRY_ERROR_MEMORY;
}

static const char *spell_type(const GtParameter *parameter, gantry_device *device) {
    GtText text = {0};
    const char *qualifier = parameter->written ? "" : "const ";
    if (parameter->form == GT_FORM_UNKNOWN)
        gt_text_format(&text, "%zu bytes", parameter->size);
    else if (parameter->form == GT_FORM_VIEW)
        gt_text_format(&text, "gantry::view<%s%s, %d>", qualifier, parameter->type.name, parameter->rank);
    else if (parameter->form == GT_FORM_POINTER)
        gt_text_format(&text, "%s%s *", qualifier, parameter->type.name);
    else
        gt_text_add(&text, parameter->type.name);
    return intern_text(device, &text);
}

gantry_status gt_parameter_label(GtParameter *parameter, gantry_device *device, size_t index,
                                 const GtSpan *declaration) {
    GtSpan name = declaration ? gt_scan_parameter_name(*declaration) : (GtSpan){0};
    char position[32];
    snprintf(position, sizeof position, "argument %zu", index + 1);
    parameter->text = declaration ? intern_span(device, *declaration) : spell_type(parameter, device);
    parameter->name = name.length ? intern_span(device, name) : gt_device_intern(device, position);
    return parameter->text && parameter->name ? GANTRY_OK : GANTRY_ERROR_MEMORY;
}
