/* Writes each output that a Doxyfile asks for, to a folder of its own. */
#include "base/progress.h"
#include "cli/doxygen/doxygen.h"
#include "cli/stages.h"
#include "output/outputs.h"
#include "settings/readers.h"

#include <stdio.h>

typedef struct {
    const char *wanted_by, *folder; /* the Doxyfile's keys */
    unsigned formats;
    const char *name;
} DoxygenOutput;

static const DoxygenOutput xml = {"GENERATE_XML", "XML_OUTPUT", FORMAT_XML, "XML"};
static const DoxygenOutput site = {"GENERATE_HTML", "HTML_OUTPUT", FORMAT_HTML | FORMAT_JSON, "the site"};
static const DoxygenOutput man = {"GENERATE_MAN", "MAN_OUTPUT", FORMAT_MAN, "man pages"};

static bool write_output(const Model *model, const Doxyfile *doxyfile, const DoxygenOutput *output, bool is_quiet,
                         GError **error) {
    if (!doxyfile_is_on(doxyfile, output->wanted_by))
        return true;
    Settings settings = *doxyfile->settings;
    settings.output.directory = doxyfile_output_folder(doxyfile, output->folder);
    settings.output.formats = output->formats;
    settings.output.has_one_format = true;
    /* A tag file has the addresses of one site: ours, or else the one that is made from the XML. */
    if (output != &site && doxyfile_is_on(doxyfile, site.wanted_by))
        settings.output.tagfile = NULL;
    g_autoptr(Folder) folder = folder_open(settings.output.directory, error);
    if (!folder)
        return false;
    doxygen_adopt_files(folder, settings.output.directory);
    bool is_written = outputs_write_to(model, &settings, folder, error);
    progress_clear();
    if (is_written && !is_quiet)
        printf("gantrydoc wrote %s for %u symbols to %s\n", output->name, model->symbols.count,
               settings.output.directory);
    return is_written;
}

/* The XML has private, static and undocumented members whatever the site shows, and its consumers choose among them. */
static Model *write_xml_output(const Doxyfile *doxyfile, Settings *everything, bool is_quiet, GError **error) {
    *everything = *doxyfile->settings;
    everything->input.private_members = everything->input.undocumented = everything->input.static_symbols = true;
    g_autoptr(Model) model = stages_run(everything, error);
    return model && write_output(model, doxyfile, &xml, is_quiet, error) ? g_steal_pointer(&model) : NULL;
}

bool doxygen_run(const Doxyfile *doxyfile, bool is_quiet, GError **error) {
    Settings *settings = doxyfile->settings;
    settings->input.may_be_empty = true;
    if (doxyfile_is_on(doxyfile, "WARNINGS"))
        doxyfile_note_ignored(doxyfile, true);
    if (!doxyfile_apply(doxyfile, error) || !settings_complete(settings, error))
        return false;
    bool wants_xml = doxyfile_is_on(doxyfile, xml.wanted_by);
    bool wants_pages = doxyfile_is_on(doxyfile, site.wanted_by) || doxyfile_is_on(doxyfile, man.wanted_by);
    if (!wants_xml && !wants_pages)
        fputs("gantrydoc-doxygen: warning: nothing is written without GENERATE_XML, GENERATE_HTML or GENERATE_MAN\n",
              stderr);
    if (settings->input.headers.count == 0 && settings->input.pages.count == 0)
        fputs("gantrydoc-doxygen: warning: INPUT, FILE_PATTERNS and EXCLUDE leave no file to read\n", stderr);

    Settings everything;
    g_autoptr(Model) model = wants_xml ? write_xml_output(doxyfile, &everything, is_quiet, error) : NULL;
    if (wants_xml && !model)
        return false;
    if (!model || wants_pages) {
        model_free(model);
        settings->output.formats = doxyfile_is_on(doxyfile, site.wanted_by) ? site.formats : man.formats;
        model = stages_run_for_site(settings, error);
    }
    return model && write_output(model, doxyfile, &site, is_quiet, error) &&
           write_output(model, doxyfile, &man, is_quiet, error) && doxygen_report(model, doxyfile, is_quiet, error);
}
