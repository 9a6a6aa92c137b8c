/* Turns a file's bytes into text, so that the way it was saved makes no difference further on. */
#pragma once

#include "base/arena.h"

/* The encoding of the files whose name or path matches a pattern, or of all others if the pattern is NULL. */
typedef struct {
    const char *pattern, *encoding;
} EncodingRule;

typedef LIST(EncodingRule) EncodingRuleList;

/* What the first matching pattern says, or else the last rule that has none, or else NULL. */
const char *encoding_of(const EncodingRuleList *rules, const char *path);

typedef struct {
    char *text; /* UTF-8 with \n line ends and no byte-order mark, ending in a NUL; for g_free() */
    size_t size;
    const char *encoding; /* what it was read as */
    bool has_mark;
    bool is_converted;  /* from an encoding in which these bytes mean something else than in UTF-8 */
    int first_bad_line; /* of the bytes that don't fit the encoding, each of which became U+FFFD; 0 if all fit */
} DecodedText;

/* A byte-order mark decides the encoding, or else `declared`, or else it is UTF-8: nothing is guessed.
 * Fails on a binary file. `path` is only for the message. */
bool encoding_decode(const char *bytes, size_t size, const char *declared, const char *path, DecodedText *decoded,
                     GError **error);

/* Fails unless this system can convert from an encoding of this name. */
bool encoding_check(const char *name, GError **error);
