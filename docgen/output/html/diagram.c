/* Draws a diagram: its picture if Graphviz made one, and otherwise its text. */

#include "model/drawing.h"
#include "output/html/page.h"

static const Tag tags[SHAPE_KIND_COUNT] = {
    [SHAPE_PICTURE] = TAG_SVG,     [SHAPE_GROUP] = TAG_G,           [SHAPE_LINK] = TAG_A,
    [SHAPE_POLYGON] = TAG_POLYGON, [SHAPE_POLYLINE] = TAG_POLYLINE, [SHAPE_ELLIPSE] = TAG_ELLIPSE,
    [SHAPE_PATH] = TAG_PATH,       [SHAPE_TEXT] = TAG_TEXT,
};

static void put_shape(Html *out, const Shape *shape) {
    bool is_link = shape->kind == SHAPE_LINK && shape->url;
    Tag tag = shape->kind == SHAPE_LINK && !is_link ? TAG_G : tags[shape->kind];
    html_open(out, tag, NULL);
    for (size_t i = 0; i < shape->settings.count; i++)
        html_shape_setting(out, shape->settings.items[i]);
    if (is_link)
        html_address(out, shape->url);
    if (shape->text && shape->kind == SHAPE_LINK)
        html_element(out, TAG_TITLE, NULL, shape->text);
    else if (shape->text)
        html_text(out, shape->text);
    for (size_t i = 0; i < shape->children.count; i++)
        put_shape(out, shape->children.items[i]);
    html_close(out, tag);
}

void put_diagram(Sheet *sheet, const DocNode *node) {
    Html *out = sheet->out;
    html_open(out, TAG_FIGURE, NULL);
    if (node->diagram->picture) {
        open_scrolling(out, TAG_DIV, "scroll picture");
        put_shape(out, node->diagram->picture);
        html_close(out, TAG_DIV);
    } else if (*node->text) {
        put_code_block(sheet, node);
    }
    if (*node->diagram->caption)
        html_element(out, TAG_FIGCAPTION, "caption", node->diagram->caption);
    html_close(out, TAG_FIGURE);
}
