/* A scratch project for one test: write files into it, run gantrydoc there, and look at what came out. */
#pragma once

#include "base/json.h"
#include "model/model.h"
#include "settings/settings.h"

typedef struct {
    Arena *arena;     /* holds all that the functions below return */
    const char *root; /* has a space in it */

    /* Of the last run. */
    int status; /* 128 plus the signal, if one ended it */
    const char *out, *err;

    Settings *settings; /* of the last sandbox_model() */
} Sandbox;

Sandbox *sandbox_new(void);
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

/* Paths are relative to the sandbox. Writing makes the folders; reading a missing file gives NULL. */
const char *sandbox_path(Sandbox *sandbox, const char *path);
void sandbox_write(Sandbox *sandbox, const char *path, const char *text);
const char *sandbox_read(Sandbox *sandbox, const char *path);
json_t *sandbox_json(Sandbox *sandbox, const char *path);

/* Runs gantrydoc in the sandbox, with a cache there, and returns its status. The arguments are split as a shell would. */
int sandbox_run(Sandbox *sandbox, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same for a shell command, which finds gantrydoc on its PATH. */
int sandbox_shell(Sandbox *sandbox, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Runs the passes in this process, on the sandbox's gantrydoc.ini, or else on all its headers. */
Model *sandbox_model(Sandbox *sandbox);

/* The first symbol with this qualified name in an api.json, or NULL. */
json_t *api_symbol(const json_t *api, const char *qualified_name);

/* A string member of an object, or NULL. */
const char *api_text(const json_t *object, const char *key);

/* Fails the test, and shows the output, unless the last run ended with `status`. */
#define assert_status(sandbox, expected) sandbox_check_status(sandbox, expected, __FILE__, __LINE__)
#define assert_has(text, part) sandbox_check_text(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) sandbox_check_text(text, part, false, __FILE__, __LINE__)

void sandbox_check_status(const Sandbox *sandbox, int expected, const char *file, int line);
void sandbox_check_text(const char *text, const char *part, bool wanted, const char *file, int line);
