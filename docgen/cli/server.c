/* Serves the files of a site, and nothing else, through libmicrohttpd. */
#include "cli/server.h"

#include "base/error.h"
#include "base/path.h"
#include "theme_files.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>

/* No file of a site has these paths, as none that starts with a dot is served. */
#define RELOAD_SCRIPT "/.gantrydoc/reload.js"
#define EDITION "/.gantrydoc/edition"

/* It reloads like any other, so a page that an edit has removed comes back with the next. */
static const char missing_page[] =
    "<!doctype html>\n<html lang=\"en\"><title>No such page</title>\n"
    "<link rel=\"stylesheet\" href=\"/assets/gantrydoc.css\">\n"
    "<link rel=\"icon\" href=\"data:,\">\n"
    "<main><h1>The site has no such page</h1>\n"
    "<p>If a later build has it, it will appear here. <a href=\"/\">Home</a></p></main>\n";

struct Server {
    struct MHD_Daemon *daemon;
    const char *folder;
    int port;
    gint64 edition; /* changes with each build, and differs from that of an earlier server */
    char *problem;  /* why the latest build failed, or NULL */
};

static const char *type_of(const char *path) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css"},
        {".js", "text/javascript"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".jpeg", "image/jpeg"},
        {".gif", "image/gif"},
        {".webp", "image/webp"},
        {".woff2", "font/woff2"},
        {".txt", "text/plain; charset=utf-8"},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(types); i++)
        if (g_ascii_strcasecmp(extension, types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

static enum MHD_Result reply(struct MHD_Connection *connection, unsigned status, const char *name, const char *body,
                             size_t size) {
    struct MHD_Response *response = MHD_create_response_from_buffer(size, (void *)body, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type_of(name));
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    MHD_add_response_header(response, MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff");
    enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

static enum MHD_Result reply_with_text(struct MHD_Connection *connection, unsigned status, const char *text) {
    return reply(connection, status, ".txt", text, strlen(text));
}

/* The file that a request's path names, or NULL if there is none inside the folder. */
static char *find_file(const char *folder, const char *path) {
    if (path[0] != '/' || strstr(path, "/."))
        return NULL;
    g_autofree char *wanted = g_strconcat(folder, path, g_str_has_suffix(path, "/") ? "index.html" : "", NULL);
    char *file = realpath(wanted, NULL);
    if (file && path_within(folder, file))
        return file;
    free(file);
    return NULL;
}

static enum MHD_Result send_page(const Server *server, struct MHD_Connection *connection, unsigned status,
                                 const char *html) {
    g_autofree char *script = g_markup_printf_escaped(
        "<script src=\"" RELOAD_SCRIPT "\" data-edition=\"%" G_GINT64_FORMAT "\" data-problem=\"%s\"></script>\n",
        server->edition, server->problem ? server->problem : "");
    g_autofree char *page = g_strconcat(html, script, NULL);
    return reply(connection, status, ".html", page, strlen(page));
}

static enum MHD_Result send_file(const Server *server, struct MHD_Connection *connection, const char *path) {
    g_autofree char *file = find_file(server->folder, path), *body = NULL;
    size_t size = 0;
    if (!file || !g_file_get_contents(file, &body, &size, NULL))
        return send_page(server, connection, MHD_HTTP_NOT_FOUND, missing_page);
    if (g_str_has_suffix(file, ".html"))
        return send_page(server, connection, MHD_HTTP_OK, body);
    return reply(connection, MHD_HTTP_OK, file, body, size);
}

/* Another name means that some web page has pointed its own domain at this machine, to read the site. */
static bool is_addressed_locally(struct MHD_Connection *connection) {
    const char *host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST);
    return !host || g_regex_match_simple("^(localhost|127\\.0\\.0\\.1)(:\\d+)?$", host, G_REGEX_CASELESS, 0);
}

static enum MHD_Result answer(void *data, struct MHD_Connection *connection, const char *path, const char *method,
                              const char *version, const char *upload, size_t *upload_size, void **state) {
    (void)version, (void)upload, (void)upload_size, (void)state;
    const Server *server = data;
    if (!is_addressed_locally(connection))
        return reply_with_text(connection, MHD_HTTP_FORBIDDEN,
                               "This server answers only to localhost and 127.0.0.1.\n");
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return reply_with_text(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "The site can only be read.\n");
    if (strcmp(path, EDITION) == 0) {
        g_autofree char *edition = g_strdup_printf("%" G_GINT64_FORMAT, server->edition);
        return reply_with_text(connection, MHD_HTTP_OK, edition);
    }
    for (const struct theme_files_file *file = theme_files; file->path; file++)
        if (strcmp(path, RELOAD_SCRIPT) == 0 && strcmp(file->path, "reload.js") == 0)
            return reply(connection, MHD_HTTP_OK, path, file->text, file->size);
    return send_file(server, connection, path);
}

Server *server_start(const char *folder, int port, GError **error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    Server *server = g_new(Server, 1);
    *server = (Server){.folder = folder, .edition = g_get_real_time()};
    server->daemon = MHD_start_daemon(MHD_USE_AUTO, (uint16_t)port, NULL, NULL, answer, server, MHD_OPTION_SOCK_ADDR,
                                      &address, MHD_OPTION_END);
    if (!server->daemon) {
        fail(error, "can't listen on 127.0.0.1:%d: %s; choose another port with --port", port, g_strerror(errno));
        g_free(server);
        return NULL;
    }
    server->port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return server;
}

void server_stop(Server *server) {
    MHD_stop_daemon(server->daemon);
    g_free(server->problem);
    g_free(server);
}

int server_port(const Server *server) {
    return server->port;
}

void server_run(Server *server, int milliseconds) {
    gint64 end = g_get_monotonic_time() / 1000 + milliseconds;
    for (gint64 left = milliseconds; left > 0; left = end - g_get_monotonic_time() / 1000)
        MHD_run_wait(server->daemon, (int32_t)left);
}

void server_reload_pages(Server *server, const char *problem) {
    g_free(server->problem);
    server->problem = problem ? g_utf8_make_valid(problem, -1) : NULL;
    server->edition++;
}
