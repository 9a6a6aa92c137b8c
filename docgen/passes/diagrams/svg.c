/* Reads the SVG that Graphviz writes. A graph can put much of its own into that, so only shapes and text are kept. */
#include "base/error.h"
#include "passes/diagrams/diagrams.h"

#include <string.h>

enum { DEEPEST_SHAPE = 64 };

static const char *const elements[SHAPE_KIND_COUNT] = {
    [SHAPE_PICTURE] = "svg",       [SHAPE_GROUP] = "g",         [SHAPE_LINK] = "a",    [SHAPE_POLYGON] = "polygon",
    [SHAPE_POLYLINE] = "polyline", [SHAPE_ELLIPSE] = "ellipse", [SHAPE_PATH] = "path", [SHAPE_TEXT] = "text",
};

typedef struct {
    Arena *arena;
    Shape *picture;
    LIST(Shape *) open; /* outermost first; NULL for an element that is dropped, with all in it */
} SvgReader;

static Shape *innermost(const SvgReader *reader) {
    return reader->open.count > 0 ? reader->open.items[reader->open.count - 1] : NULL;
}

/* A paint such as url(#gradient) would refer to something that is dropped, or to another document. */
static const char *plain_paint(const char *paint) {
    return strpbrk(paint, "(\\") ? "lightgrey" : paint;
}

static void read_attribute(Arena *arena, Shape *shape, const char *name, const char *value) {
    const ShapeProperty *property = drawing_property(name);
    if (strcmp(name, "fill") == 0 || strcmp(name, "stroke") == 0)
        value = plain_paint(value);
    else if (strcmp(name, "font-family") == 0 && !strchr(value, ','))
        value = arena_printf(arena, "%s,sans-serif", value);

    if (property)
        LIST_PUSH(arena, shape->settings, (ShapeSetting){property, arena_strdup(arena, value)});
    else if (shape->kind == SHAPE_LINK && strcmp(name, "xlink:href") == 0)
        shape->url = arena_strdup(arena, value);
    else if (shape->kind == SHAPE_LINK && strcmp(name, "xlink:title") == 0)
        shape->text = arena_strdup(arena, value);
}

static Shape *add_shape(SvgReader *reader, const char *element) {
    ShapeKind kind = 0;
    while (kind < SHAPE_KIND_COUNT && strcmp(elements[kind], element) != 0)
        kind++;
    Shape *parent = innermost(reader);
    bool is_root = kind == SHAPE_PICTURE && !reader->picture;
    bool is_child = parent && kind != SHAPE_PICTURE && kind != SHAPE_KIND_COUNT && reader->open.count < DEEPEST_SHAPE;
    if (!is_root && !is_child)
        return NULL;

    Shape *shape = ARENA_NEW(reader->arena, Shape);
    shape->kind = kind;
    if (is_root)
        reader->picture = shape;
    else
        LIST_PUSH(reader->arena, parent->children, shape);
    return shape;
}

static void open_element(GMarkupParseContext *parser, const char *element, const char **names, const char **values,
                         void *data, GError **error) {
    (void)parser, (void)error;
    SvgReader *reader = data;
    Shape *shape = add_shape(reader, element);
    for (size_t i = 0; shape && names[i]; i++)
        read_attribute(reader->arena, shape, names[i], values[i]);
    LIST_PUSH(reader->arena, reader->open, shape);
}

static void close_element(GMarkupParseContext *parser, const char *element, void *data, GError **error) {
    (void)parser, (void)element, (void)error;
    ((SvgReader *)data)->open.count--;
}

static void read_text(GMarkupParseContext *parser, const char *text, gsize length, void *data, GError **error) {
    (void)parser, (void)error;
    SvgReader *reader = data;
    Shape *shape = innermost(reader);
    if (shape && shape->kind == SHAPE_TEXT)
        shape->text = arena_strndup(reader->arena, text, length);
}

Shape *svg_read(Arena *arena, const char *svg, GError **error) {
    static const GMarkupParser handlers = {open_element, close_element, read_text, NULL, NULL};
    SvgReader reader = {.arena = arena};
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&handlers, 0, &reader, NULL);
    if (!g_markup_parse_context_parse(parser, svg, -1, error) || !g_markup_parse_context_end_parse(parser, error))
        return NULL;
    if (!reader.picture)
        fail(error, "dot wrote no picture");
    return reader.picture;
}
