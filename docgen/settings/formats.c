/* Reads the list of output formats. */
#include "base/error.h"
#include "settings/readers.h"

static unsigned format_named(const char *name) {
    static const struct {
        const char *name;
        Format format;
    } formats[] = {
        {"html", FORMAT_HTML}, {"json", FORMAT_JSON}, {"markdown", FORMAT_MARKDOWN},
        {"man", FORMAT_MAN},   {"xml", FORMAT_XML},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(name, formats[i].name) == 0)
            return formats[i].format;
    return 0;
}

bool formats_parse(Settings *settings, const char *text, GError **error) {
    g_auto(GStrv) names = g_strsplit_set(text, ", \t", -1);
    unsigned chosen = 0;
    for (char **name = names; *name; name++) {
        if (**name && !format_named(*name))
            return fail(error, "there is no format '%s'; choose from html, json, markdown, man and xml", *name);
        chosen |= format_named(*name);
    }
    if (!chosen)
        return fail(error, "no format is named; choose from html, json, markdown, man and xml");
    settings->output.formats = chosen;
    return true;
}
