/* The text files that a project is made of, and places in them. */
#pragma once

#include "base/arena.h"

typedef enum { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CUDA, LANGUAGE_MARKDOWN } Language;

/* Lines and columns count from 1; 0 means the whole file or line. */
typedef struct {
    const struct SourceFile *file;
    int line, column;
} Location;

/* A doc comment as it stands in a file, delimiters included. A run of line comments is one. */
typedef struct {
    const char *text; /* points into the file's text, so it doesn't end in a NUL */
    size_t length;
    Location location;
    LIST(struct Symbol *) symbols; /* what it stands above or trails: mostly one, but two for `int a, b;`, or none */
    const char *param;             /* the parameter of symbols[0] that it goes with, if it is inside the list */
    struct Symbol *scope;          /* the namespace, class or enum around it; NULL at file scope */
    bool is_continuation;          /* whether it adds to the symbol's description, as a concept's requirement does */
    bool in_macro;                 /* whether it is inside a #define, so that its lines may end in a backslash */
    bool in_body;                  /* whether it is inside the body of symbols[0], which is a function or a macro */
    bool is_dead;                  /* whether it is under an #if that no user is meant to turn on, such as `#if 0` */
    bool is_access_label; /* an ordinary comment such as `private:`, by which kernel-doc and GTK-Doc hide members */
} RawComment;

typedef LIST(RawComment *) RawCommentList;

typedef struct SourceFile {
    const char *path;         /* as shown in messages and api.json: relative to the settings' root */
    const char *absolute;     /* to open it */
    const char *include_name; /* what a user writes between < and >; NULL if it is no header */
    const char *module;       /* what a user imports in place of that, if it is a module unit */
    const char *text;         /* UTF-8 with \n line ends and no byte-order mark; ends in a NUL */
    size_t size;
    Language language;
    bool is_fragment; /* no input names it, but one includes it into the body of a class */
    bool needs_nvcc;  /* it parses as C++, but includes a part of the CUDA toolkit that launches GPU work */
    const struct SourceFile *part_of; /* for a header that may not compile alone, the first that includes it */
    struct Symbol *symbol;            /* its `file` or `page` symbol */
    RawCommentList comments;          /* every doc comment, in order */
} SourceFile;

typedef LIST(SourceFile *) SourceFileList;
