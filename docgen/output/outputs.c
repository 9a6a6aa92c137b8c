/* Runs the writers of the chosen formats. */
#include "output/outputs.h"

#include "base/heap.h"

/* With fewer, the passes leave too little memory free for its release to be worth the time. */
enum { MANY_SYMBOLS = 20000 };

static const struct {
    unsigned formats; /* it runs if any of these was chosen */
    Writer *write;
} other_writers[] = {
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

typedef struct {
    const Model *model;
    const Settings *settings;
    Folder *folder;
    GError *error;
} OtherFormats;

static void *write_other_formats(void *data) {
    OtherFormats *job = data;
    for (size_t i = 0; i < G_N_ELEMENTS(other_writers) && !job->error; i++)
        if (other_writers[i].formats & job->settings->output.formats)
            other_writers[i].write(job->model, job->settings, job->folder, &job->error);
    return NULL;
}

/* HTML is planned on one thread before its pages are written on all, so the other formats are written meanwhile. */
bool outputs_write_to(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    unsigned formats = settings->output.formats;
    if (model->symbols.count > MANY_SYMBOLS)
        heap_release_unused();
    /* First, so that the user's file takes a name that both want. */
    if ((formats & (FORMAT_HTML | FORMAT_MARKDOWN)) && !write_extra_files(model, settings, folder, error))
        return false;

    OtherFormats others = {model, settings, folder, NULL};
    GThread *thread = settings->jobs > 1 ? g_thread_new("formats", write_other_formats, &others) : NULL;
    bool is_written = !(formats & FORMAT_HTML) || write_html(model, settings, folder, error);
    if (thread)
        g_thread_join(thread);
    else if (is_written)
        write_other_formats(&others);
    if (others.error)
        g_propagate_error(is_written ? error : NULL, others.error);
    return is_written && !others.error && folder_commit(folder, error);
}
