/* Gives each picture a place in the site. */

#include "passes/docs/images.h"

#include "base/files.h"
#include "passes/docs/nearby.h"

#include <string.h>

enum { HASH_DIGITS = 8 };

static bool is_picture(const char *path) {
    return path_has_extension(path, (const char *const[]){"png", "jpg", "jpeg", "gif", "svg", "webp", "avif", NULL});
}

/* Two folders may each have a logo.png, so the name also holds a hash of the path. */
static const char *add_image(Model *model, const Settings *settings, const char *absolute) {
    for (size_t i = 0; i < model->images.count; i++)
        if (strcmp(model->images.items[i].absolute, absolute) == 0)
            return model->images.items[i].url;
    const char *relative = path_relative(model->arena, settings->root, absolute);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, relative, -1);
    g_autofree char *name =
        g_strcanon(g_path_get_basename(absolute), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-", '-');
    const char *url = arena_printf(model->arena, "images/%.*s-%s", HASH_DIGITS, hash, name);
    LIST_PUSH(model->arena, model->images, (Image){absolute, url});
    return url;
}

static const char *find_picture(Model *model, const Settings *settings, const DocNode *image) {
    g_autofree char *name = g_uri_unescape_string(image->target, NULL);
    if (!name || !is_picture(name))
        return NULL;
    const char *path = find_nearby_file(model, settings, &settings->input.images, image->location.file, name);
    return path ? path : find_extra_file(settings, name);
}

static bool check_readable(const char *path, GError **error) {
    size_t size = 0;
    g_autofree char *start = file_read_start(path, 1, &size, error);
    return start != NULL;
}

void image_resolve(Model *model, const Settings *settings, DocNode *image) {
    const char *path = find_picture(model, settings, image);
    g_autoptr(GError) unreadable = NULL;
    if (path && check_readable(path, &unreadable)) {
        image->url = add_image(model, settings, path);
        return;
    }
    if (unreadable)
        model_warn(model, image->location, "unreadable", "left out: %s", unreadable->message);
    else
        model_warn(model, image->location, "missing-file", "can't find the picture '%s' in the project", image->target);
    image->kind = DOC_TEXT;
}
