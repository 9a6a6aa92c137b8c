/* One unit, parsed, while its records are being made. All of this runs in the child process. */
#pragma once

#include "parse/child.h"
#include "parse/libclang.h"

typedef struct {
    const Project *project;
    const Job *job;
    const Unit *unit;
    gint64 started;         /* By file_log_now(). */
    GBytes *read_by_parent; /* The file log as this process found it. */
    CXTranslationUnit parsed;
    Records *records;
    MemoryFileList converted;        /* Files outside the project that aren't UTF-8, as UTF-8. */
    GHashTable *headers_by_identity; /* A device and inode -> Header. */
    GHashTable *headers_by_file;     /* CXFile -> Header, or NULL for another file; filled as files are met. */
    GHashTable *definitions;         /* A macro's name -> the CXCursor of its last definition. */
    GHashTable *written;    /* The same -> the text of its first #define in the project or the prefix, active or not. */
    GHashTable *contents;   /* CXFile -> its text, which clang is slow to find. */
    GHashTable *summaries;  /* A macro's name -> MacroSummary, for those asked about. */
    GHashTable *entities;   /* A canonical CXCursor -> its first record; there during the walk. */
    GHashTable *type_names; /* A canonical type -> its StringRef; likewise. */
    GHashTable *includers;  /* the CXFiles through which one of the project's headers was included */
} Session;

/* What the expansion of a macro amounts to, for code that the compiler did not read. */
typedef struct {
    uint16_t spaces;       /* RECORD_HOST, RECORD_DEVICE and RECORD_KERNEL. */
    GPtrArray *namespaces; /* The names of those that it opens; "" for an inline one. */
    bool has_parameters;
    bool uses_line;      /* __LINE__ */
    bool ends_statement; /* So that it needs no `;` after it. */
    int braces;          /* How many more it opens than it closes. */
} MacroSummary;

/* Returns NULL if clang refuses its arguments, or can't save a prefix. libclang must be loaded. */
Records *session_run(const Project *project, const Job *job);

/* A file's text as clang has it, or NULL. */
const char *session_text(Session *session, CXFile file);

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

/* Whether one of the parts, which end in a NULL, is in one of clang's messages. */
bool message_has_any(const char *message, const char *const *parts);

/* How another parse might do without the error. */
Remedy remedy_for(Session *session, CXDiagnostic error);

/* Notes in the file log the files that clang read or looked for, and adds to `converted` those that need it. */
void dependencies_note(Session *session);

/* Notes there, too, the headers whose records would change if their lines moved. */
void dependencies_note_lines(Session *session);

/* Adds the #define lines of a file in a prefix to its records' strings. That costs much less than having clang keep
 * them, which it does only together with every expansion. */
void macros_save_written(Session *session, const char *text);

/* Fills `written`. */
void macros_note_written(Session *session);

/* A macro's definition from its name on, to be freed with g_free(); NULL if there is none. */
char *macro_definition(Session *session, const char *name);

/* Returns NULL if the identifier is no macro. */
const MacroSummary *macro_summary(Session *session, const char *text, const Token *token);

bool macro_is_object_like(Session *session, const char *text, const Token *token);

/* The execution space that an identifier gives, whether it is a keyword or a macro. */
uint16_t spaces_given_by(Session *session, const char *text, const Token *token);

/* Where a function in [first, end) ends if a macro gives it its body, as in `auto f() RETURNS(1)`; else `end`. */
uint32_t end_at_macro(Session *session, const Lexed *lexed, uint32_t first, uint32_t end);
