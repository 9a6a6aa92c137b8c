/* One unit, parsed, while its records are being made. All of this runs in the child process. */
#pragma once

#include "parse/libclang.h"
#include "parse/project.h"

typedef struct {
    const Project *project;
    const Unit *unit;
    gint64 started; /* By file_log_now(). */
    CXTranslationUnit parsed;
    Records *records;
    GHashTable *headers_by_file; /* CXFile -> Header, or NULL for another file; filled as files are met. */
    GHashTable *definitions;     /* A macro's name -> the CXCursor of its last definition. */
    GHashTable *written;         /* The same -> the text of its first #define in the project, active or not. */
    GHashTable *contents;        /* CXFile -> its text, which clang is slow to find. */
    GHashTable *summaries;           /* A macro's name -> MacroSummary, for those asked about. */
    GHashTable *entities;        /* A canonical CXCursor -> its first record; there during the walk. */
    GHashTable *type_names;      /* A canonical type -> its StringRef; likewise. */
} Session;

/* What the expansion of a macro amounts to, for code that the compiler did not read. */
typedef struct {
    uint16_t spaces;       /* RECORD_HOST, RECORD_DEVICE and RECORD_KERNEL. */
    GPtrArray *namespaces; /* The names of those that it opens; "" for an inline one. */
    bool has_parameters;
    bool ends_statement; /* So that it needs no `;` after it. */
    int braces;          /* How many more it opens than it closes. */
} MacroSummary;

/* Parses the unit. Returns NULL if clang refuses its arguments. libclang must be loaded. */
Records *session_run(const Project *project, Unit *unit);

/* The project's header that the file is, or NULL. */
const Header *session_header(Session *session, CXFile file);

/* Records the declarations that clang found in the unit's headers, and notes the macros. */
void walk_declarations(Session *session);

/* Records the declarations in the code that no record covers. */
void skim_gaps(Session *session);

/* The `,` or `}` after an enumerator, looking from a token in it. A directive ends one too. */
uint32_t enumerator_end(const Lexed *lexed, uint32_t from, uint32_t limit);

/* Records the branches that were skipped, and marks them in the headers. */
void record_branches(Session *session);

/* Records clang's errors. */
void record_problems(Session *session);

/* Fills `written`. */
void macros_note_written(Session *session);

/* Returns NULL if the identifier is no macro. */
const MacroSummary *macro_summary(Session *session, const char *text, const Token *token);

bool macro_is_object_like(Session *session, const char *text, const Token *token);

/* The execution space that an identifier gives, whether it is a keyword or a macro. */
uint16_t spaces_given_by(Session *session, const char *text, const Token *token);

/* Where a function in [first, end) ends if a macro gives it its body, as in `auto f() RETURNS(1)`; else `end`. */
uint32_t end_at_macro(Session *session, const Lexed *lexed, uint32_t first, uint32_t end);
