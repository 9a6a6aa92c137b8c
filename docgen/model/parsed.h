/* What the parse hands on: the headers as tokens, and the translation units with their records. */
#pragma once

#include "model/records.h"
#include "model/source.h"

typedef struct Header Header;
typedef LIST(Header *) HeaderList;

/* One #include line. */
typedef struct {
    const char *name; /* without its quotes or angle brackets */
    uint32_t token;
    bool is_quoted, is_conditional;
    Header *header; /* the project's header that it seems to mean, if any */
} Include;

typedef LIST(Include) IncludeList;

typedef struct {
    Language language;
    HeaderList headers;   /* those that its records cover */
    HeaderList roots;     /* those that the umbrella includes; they bring in the rest */
    const char *umbrella; /* the text of its main file */
    const char *entry;    /* the path of a header outside the project that includes the others, if one was found */
    bool wants_newest;    /* standard of its language, unless the flags name one */
    StringList arguments;
    bool is_shared;   /* it is one of the umbrellas, and not a header that is parsed apart */
    Records *records; /* once it is parsed */
} Unit;

typedef LIST(Unit *) UnitList;

static inline const Problem *unit_problem(const Unit *unit, guint index) {
    return &g_array_index(unit->records->problems, Problem, index);
}

struct Header {
    uint32_t index;
    SourceFile *file;
    const char *real_path;
    bool is_source; /* a .c, .cpp or .cu file, which nothing is meant to include */
    struct Lexed *lexed;
    IncludeList includes;
    HeaderList includers;
    Unit *unit; /* the one whose records of it count */
};

typedef struct {
    Arena *arena;       /* holds all of it, and the passes may use it for what they need no longer than that */
    HeaderList headers; /* one for each of the model's files, in their order */
    UnitList units;
} Parsed;
