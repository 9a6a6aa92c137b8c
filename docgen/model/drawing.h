/* A picture that Graphviz laid out: the part of SVG that can neither run a script nor load anything. */
#pragma once

#include "base/arena.h"

typedef enum {
    SHAPE_PICTURE,
    SHAPE_GROUP,
    SHAPE_LINK,
    SHAPE_POLYGON,
    SHAPE_POLYLINE,
    SHAPE_ELLIPSE,
    SHAPE_PATH,
    SHAPE_TEXT,
    SHAPE_KIND_COUNT,
} ShapeKind;

/* One of SVG's attributes for geometry, colour or type. Only drawing_property() makes these. */
typedef struct ShapeProperty ShapeProperty;

typedef struct {
    const ShapeProperty *property;
    const char *value;
} ShapeSetting;

typedef struct Shape {
    ShapeKind kind;
    LIST(ShapeSetting) settings;
    const char *text; /* of a SHAPE_TEXT; a link's tooltip; or NULL */
    const char *url;  /* of a SHAPE_LINK, from the site's root or absolute; or NULL */
    LIST(struct Shape *) children;
} Shape;

/* The property that SVG knows by this name; NULL if a drawing may not have it. */
const ShapeProperty *drawing_property(const char *name);
const char *drawing_property_name(const ShapeProperty *property);
