/* Reads JSON files. */
#include "base/json.h"

#include "base/error.h"
#include "base/files.h"

json_t *json_read_file(const char *path, GError **error) {
    size_t size = 0;
    g_autofree char *text = file_read_text(path, FILE_SIZE_LIMIT, &size, error);
    if (!text)
        return NULL;
    json_error_t problem;
    json_t *json = json_loadb(text, size, 0, &problem);
    if (!json)
        fail(error, "%s:%d: this is not JSON: %s", path, problem.line, problem.text);
    return json;
}
