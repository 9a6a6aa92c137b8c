/* Reads one of the project's text files into the model. */
#include "base/encoding.h"
#include "base/files.h"
#include "model/model.h"

static void report_bad_bytes(Model *model, const SourceFile *file, const DecodedText *decoded) {
    Location location = {file, decoded->first_bad_line, 0};
    if (decoded->has_mark)
        model_warn(model, location, "encoding", "this line is not %s, which the file's byte-order mark says it is",
                   decoded->encoding);
    else
        model_warn(model, location, "encoding",
                   "this line is not %s; name the file's encoding in `[input] encoding` or INPUT_ENCODING",
                   decoded->encoding);
}

SourceFile *model_load_file(Model *model, const char *absolute, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(absolute, TEXT_SIZE_LIMIT, &size, error);
    DecodedText decoded = {0};
    if (!bytes || !encoding_decode(bytes, size, encoding_of(&model->encodings, absolute), absolute, &decoded, error))
        return NULL;
    SourceFile *file = ARENA_NEW(model->arena, SourceFile);
    *file = (SourceFile){.path = path_relative(model->arena, model->root, absolute),
                         .absolute = arena_strdup(model->arena, absolute),
                         .text = arena_own(model->arena, decoded.text, g_free),
                         .size = decoded.size};
    if (decoded.first_bad_line)
        report_bad_bytes(model, file, &decoded);
    return file;
}

void model_warn_left_out(Model *model, const char *absolute, const GError *reason) {
    SourceFile file = {.path = path_relative(model->arena, model->root, absolute)};
    model_warn(model, (Location){.file = &file}, "unreadable", "left out: %s", reason->message);
}
