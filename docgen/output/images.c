/* Copies the pictures that comments and pages show, to beside each kind of page that shows them. */

#include "base/files.h"
#include "output/markdown/writer.h"
#include "output/outputs.h"

bool write_images(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    for (size_t i = 0; i < model->images.count; i++) {
        const Image *image = &model->images.items[i];
        g_autofree char *beside_markdown = g_strconcat(md_folder(settings), image->url, NULL);
        size_t size = 0;
        g_autofree char *bytes = file_read(image->absolute, FILE_SIZE_LIMIT, &size, error);
        if (!bytes)
            return false;
        if (settings->output.formats & FORMAT_HTML)
            folder_write(folder, image->url, bytes, size);
        if (settings->output.formats & FORMAT_MARKDOWN)
            folder_write(folder, beside_markdown, bytes, size);
    }
    return true;
}
