/* Tags in angle brackets: HTML's, and those that C# and DocBook have in its place. */

#pragma once

#include "comment/reader.h"

typedef enum {
    TAG_CONTAINER,
    TAG_HOLDING, /* A container in which blank lines end no part and indentation makes no code. */
    TAG_TERM,
    TAG_CAPTION,
    TAG_ASIDE,
    TAG_LEAF,
    TAG_PARAGRAPH,
    TAG_IGNORED,
    TAG_LINK,
    TAG_IMAGE,
    TAG_EMBEDDED, /* Becomes a link to what it would show. */
    TAG_CODE,
    TAG_LISTING,
    TAG_UNSUPPORTED, /* Reported, and shown as text. */
} TagRole;

typedef struct {
    const char *name;
    TagRole role;
    DocKind kind;
    int number;
    bool must_close; /* Without attributes or a closing tag it is text, as in `#include <span>` or "copy <source>". */
} TagRule;

typedef struct {
    const TagRule *rule;
    bool closes;
    const char *attributes, *end;
} Tag;

typedef enum { TAGS_HTML, TAGS_DOCBOOK } TagSet;

const TagRule *find_tag_rule(const char *name, TagSet set);

/* Whether a tag of this set starts at `at`. */
bool scan_tag(const char *at, TagSet set, Tag *tag);

/* The closing tag for `tag`, within `limit` bytes; or NULL. */
const char *find_closing_tag(const Tag *tag, size_t limit, Tag *closing);

/* The value of an attribute, or NULL. */
const char *tag_attribute(Arena *arena, const Tag *tag, const char *name);
