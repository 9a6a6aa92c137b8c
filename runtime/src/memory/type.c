/* Element types. Numbers are known by kind and size, and everything else by name and size. */
#include "type.h"

#include "device/device.h"

#include <stdio.h>
#include <string.h>

const char *gt_number_name(gantry_kind kind, size_t size) {
    static const char *const names[][9] = {
        [GANTRY_KIND_SIGNED] = {[1] = "signed char", [2] = "short", [4] = "int", [8] = "long long"},
        [GANTRY_KIND_UNSIGNED] = {[1] = "unsigned char",
                                  [2] = "unsigned short",
                                  [4] = "unsigned int",
                                  [8] = "unsigned long long"},
        [GANTRY_KIND_FLOAT] = {[4] = "float", [8] = "double"},
        [GANTRY_KIND_BOOL] = {[1] = "bool"},
    };
    return (size_t)kind <= GANTRY_KIND_BOOL && size <= 8 ? names[kind][size] : NULL;
}

/* C writes "struct point" where C++ writes "point". */
static const char *without_keyword(const char *name) {
    static const char *const keywords[] = {"struct ", "union ", "class "};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (strncmp(name, keywords[i], strlen(keywords[i])) == 0)
            return name + strlen(keywords[i]);
    return name;
}

static bool same_but_for_spaces(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

bool gantry_type_equal(gantry_type a, gantry_type b) {
    if (a.kind != b.kind || a.size != b.size)
        return false;
    if (a.kind != GANTRY_KIND_STRUCT || !a.name || !b.name || a.name == b.name)
        return true;
    if (gt_narrow_format(a) && gt_narrow_format(b))
        return gt_narrow_format(a) == gt_narrow_format(b);
    return same_but_for_spaces(without_keyword(a.name), without_keyword(b.name));
}

gantry_status gt_type_adopt(gantry_type *type, gantry_device *device) {
    if (type->size == 0)
        return gantry_fail(GANTRY_ERROR_TYPE, "the element type has a size of 0: use GANTRY_TYPE()");
    if (type->kind != GANTRY_KIND_STRUCT) {
        if (!(type->name = gt_number_name(type->kind, type->size)))
            return gantry_fail(GANTRY_ERROR_TYPE, "there is no number of kind %d with %zu bytes", (int)type->kind,
                               type->size);
    } else if (gt_is_host_narrow(*type)) {
        type->name = gt_narrow_format(*type)->name;
    } else if (type->name && !(type->name = gt_device_intern(device, type->name))) {
        return GANTRY_ERROR_MEMORY;
    }
    return GANTRY_OK;
}

const char *gt_type_describe(gantry_type type, GtLabel *label) {
    const char *number = gt_number_name(type.kind, type.size);
    if (number || (type.name && type.size == 0))
        return number ? number : type.name;
    if (gt_narrow_format(type))
        return type.name;
    if (type.name)
        snprintf(label->text, sizeof label->text, "%s (%zu bytes)", type.name, type.size);
    else
        snprintf(label->text, sizeof label->text, "a %zu-byte struct", type.size);
    return label->text;
}

size_t gt_type_alignment(gantry_type type) {
    if (type.kind != GANTRY_KIND_STRUCT)
        return type.size;
    return type.size % 4 == 0 ? 4 : type.size % 2 == 0 ? 2 : 1;
}
