/* Keeps each unit's records on disk, so that libclang is not loaded while the headers' tokens stay the same.
 *
 * A unit has one file, named by what it is, which starts with a fingerprint of all that its records came from. The
 * files outside the project that it read are among the records, and are checked one by one.
 */

#include "parse/project.h"

#include <glib/gstdio.h>
#include <string.h>

static void digest_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)(text ? text : ""), text ? (gssize)strlen(text) + 1 : 1);
}

/* Another build of either program may make other records. */
static void digest_program(GChecksum *sum, const char *path) {
    FileState state = file_log_before_read(path);
    g_checksum_update(sum, (const guchar *)&state.size, sizeof state.size);
    g_checksum_update(sum, (const guchar *)&state.changed, sizeof state.changed);
}

static char *cache_path(const Project *project, const Unit *unit) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    digest_text(sum, project->settings->root);
    digest_text(sum, unit->umbrella);
    for (size_t i = 0; i < unit->arguments.count; i++)
        digest_text(sum, unit->arguments.items[i]);
    return g_build_filename(project->settings->cache, "parse", g_checksum_get_string(sum), NULL);
}

static char *fingerprint(const Project *project, const Unit *unit) {
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    digest_program(sum, "/proc/self/exe");
    digest_program(sum, GANTRYDOC_LIBCLANG);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        digest_text(sum, g_getenv(variables[i]));
    for (size_t i = 0; i < project->headers.count; i++) {
        const Header *header = project->headers.items[i];
        digest_text(sum, header->real_path);
        g_checksum_update(sum, (const guchar *)&header->lexed->hash, sizeof header->lexed->hash);
    }
    for (size_t i = 0; i < unit->headers.count; i++)
        g_checksum_update(sum, (const guchar *)&unit->headers.items[i]->index, sizeof(uint32_t));
    return g_strdup(g_checksum_get_string(sum));
}

Records *cache_load(const Project *project, const Unit *unit) {
    g_autofree char *path = cache_path(project, unit);
    g_autofree char *expected = fingerprint(project, unit);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL) || !g_str_has_prefix(bytes, expected))
        return NULL;
    g_autoptr(Records) records = records_decode(bytes + strlen(expected), size - strlen(expected));
    g_autoptr(GBytes) files = records ? records_files(records) : NULL;
    return files && file_log_is_current(files) ? g_steal_pointer(&records) : NULL;
}

void cache_store(const Project *project, const Unit *unit) {
    g_autofree char *path = cache_path(project, unit);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *start = fingerprint(project, unit);
    g_autoptr(GByteArray) bytes = records_encode(unit->records);
    g_byte_array_prepend(bytes, (const guint8 *)start, (guint)strlen(start));
    g_mkdir_with_parents(folder, 0777);
    /* The checksum catches a write that was cut short or raced with another, so none need be atomic or synced. */
    g_unlink(path);
    g_file_set_contents_full(path, (const char *)bytes->data, bytes->len, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
}
