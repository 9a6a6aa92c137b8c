/* The properties that a drawing's shapes may have. */
#include "model/drawing.h"

#include <string.h>

struct ShapeProperty {
    const char *name;
};

static const ShapeProperty properties[] = {
    {"width"},
    {"height"},
    {"viewBox"},
    {"transform"},
    {"points"},
    {"d"},
    {"x"},
    {"y"},
    {"cx"},
    {"cy"},
    {"rx"},
    {"ry"},
    {"fill"},
    {"fill-opacity"},
    {"stroke"},
    {"stroke-width"},
    {"stroke-opacity"},
    {"stroke-dasharray"},
    {"font-family"},
    {"font-size"},
    {"font-style"},
    {"font-weight"},
    {"text-anchor"},
    {"text-decoration"},
    {"baseline-shift"},
};

const ShapeProperty *drawing_property(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        if (strcmp(properties[i].name, name) == 0)
            return &properties[i];
    return NULL;
}

const char *drawing_property_name(const ShapeProperty *property) {
    return property->name;
}
