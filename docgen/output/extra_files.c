/* Copies the files that the settings add to the site, to its top and beside the Markdown pages. */

#include "base/files.h"
#include "output/markdown/writer.h"
#include "output/outputs.h"

bool write_extra_files(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    (void)model;
    for (size_t i = 0; i < settings->output.extra_files.count; i++) {
        const char *path = settings->output.extra_files.items[i];
        size_t size = 0;
        g_autofree char *bytes = file_read(path, FILE_SIZE_LIMIT, &size, error);
        if (!bytes)
            return false;
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *beside_markdown = g_strconcat(md_folder(settings), name, NULL);
        if (settings->output.formats & FORMAT_HTML)
            folder_write(folder, name, bytes, size);
        if (settings->output.formats & FORMAT_MARKDOWN)
            folder_write(folder, beside_markdown, bytes, size);
    }
    return true;
}
