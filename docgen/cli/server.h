/* A web server for one folder, on the loopback address. It has no thread: it answers only inside server_run(). */
#pragma once

#include <glib.h>

typedef struct Server Server;

/* With port 0, the system picks a free one. The folder's path is canonical, and lasts as long as the server. */
Server *server_start(const char *folder, int port, GError **error);
void server_stop(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_stop)

int server_port(const Server *server);

/* Answers requests for about this long. */
void server_run(Server *server, int milliseconds);

/* Makes the pages that are open in a browser load again. They then show `problem`, unless it is NULL. */
void server_reload_pages(Server *server, const char *problem);
