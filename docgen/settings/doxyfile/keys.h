/* The keys of a Doxyfile. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    DOXY_SWITCH, /* YES or NO */
    DOXY_TEXT,
    DOXY_PATH,
    DOXY_FILE, /* a path that is passed over, with a warning, if nothing is there */
    /* The lists. */
    DOXY_WORDS,
    DOXY_MACROS, /* words that commas don't part */
    DOXY_PATHS,
    DOXY_FILES,
} DoxyKind;

typedef enum {
    DOXY_HONOURED,
    DOXY_COMMAND_ONLY, /* honoured by gantrydoc-doxygen, and missed by gantrydoc's own commands */
    DOXY_MISSED,       /* has no effect, and whoever changes it would notice */
} DoxySupport;

typedef struct {
    const char *name;
    DoxyKind kind;
    const char *default_value; /* as a Doxyfile would write it */
    const char *help;          /* what it does; for one that is missed, what happens instead */
    const char *setting;       /* "section.key" of gantrydoc.ini, if that means just the same */
    DoxySupport support;
    const char *matters_if; /* the switch without which it isn't missed */
} DoxyKey;

/* The keys that have an effect or would be missed, ended by one with no name. */
extern const DoxyKey doxy_keys[];

/* NULL if it isn't among them. */
const DoxyKey *doxy_key_find(const char *name);

bool doxy_key_is_list(const DoxyKey *key);

/* Whether Doxygen has, or once had, such a key beside those above. */
bool doxy_key_is_idle(const char *name);
