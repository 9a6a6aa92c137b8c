/* Runs the writers of the chosen formats. */
#include "output/outputs.h"

static const struct {
    unsigned formats; /* it runs if any of these was chosen */
    Writer *write;
} writers[] = {
    {FORMAT_HTML, write_html},
    {FORMAT_JSON, write_json},
};

bool outputs_write(const Model *model, const Settings *settings, GError **error) {
    g_autoptr(Folder) folder = folder_open(settings->output.directory, error);
    if (!folder)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++)
        if ((writers[i].formats & settings->output.formats) && !writers[i].write(model, settings, folder, error))
            return false;
    return folder_commit(folder, error);
}
