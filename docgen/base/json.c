/* Reads JSON files. */
#include "base/json.h"

#include "base/error.h"
#include "base/files.h"

json_t *json_parse(const char *text, const char *path, GError **error) {
    json_error_t problem;
    json_t *json = json_loads(text, 0, &problem);
    if (!json)
        fail(error, "%s:%d: this is not JSON: %s", path, problem.line, problem.text);
    return json;
}

json_t *json_read_file(const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, FILE_SIZE_LIMIT, NULL, error);
    return text ? json_parse(text, path, error) : NULL;
}
