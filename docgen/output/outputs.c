/* Runs the writers of the chosen formats. */
#include "output/outputs.h"

static const struct {
    unsigned formats; /* it runs if any of these was chosen */
    Writer *write;
} writers[] = {
    {FORMAT_HTML | FORMAT_MARKDOWN, write_extra_files}, /* first, so that the user's file takes a name that both want */
    {FORMAT_HTML, write_html},
    {FORMAT_JSON, write_json},
    {FORMAT_MARKDOWN, write_markdown},
    {FORMAT_HTML | FORMAT_MARKDOWN, write_images},
    {FORMAT_HTML | FORMAT_MARKDOWN, write_llms},
    {FORMAT_MAN, write_man},
    {FORMAT_XML, write_xml},
    {FORMAT_HTML, write_inventory},
    {FORMAT_HTML, write_tagfile},
};

bool outputs_write(const Model *model, const Settings *settings, GError **error) {
    g_autoptr(Folder) folder = folder_open(settings->output.directory, error);
    return folder && outputs_write_to(model, settings, folder, error);
}

bool outputs_write_to(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++)
        if ((writers[i].formats & settings->output.formats) && !writers[i].write(model, settings, folder, error))
            return false;
    return folder_commit(folder, error);
}
