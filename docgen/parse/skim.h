/* Reads declarations from tokens alone, where the compiler can't help: in the branches of an #if that it skipped, in
 * headers that it never reached, and in what it rejected for want of an include. */
#pragma once

#include "parse/session.h"
#include "syntax/outline.h"

typedef struct {
    uint32_t record; /* NO_RECORD at file scope. */
    uint16_t access; /* RECORD_PRIVATE, RECORD_PROTECTED or 0, as the last label left it. */
} SkimScope;

/* Records the declarations in [first, end) of the header, which stand directly in the scope. */
void skim(Session *session, const Header *header, uint32_t first, uint32_t end, SkimScope *scope);

/* The head of one statement: its tokens up to the `;` or the first `{`. */
typedef struct {
    Session *session;
    const Header *header;
    SkimScope scope;
    Phrase phrase;
    uint32_t first, end; /* The tokens of the whole statement. */
} Statement;

/* Records what the statement declares, provided that it opens no scope. `has_type` is for the declarators that follow
 * the body of a struct. */
void skim_declarators(const Statement *statement, bool has_type);

/* Adds a record of the statement, named by a token of its phrase unless that is NO_TOKEN. Returns its index. */
uint32_t skim_add(const Statement *statement, RecordKind kind, uint32_t name, uint16_t flags);

/* The kind that `class`, `struct`, `union` or `enum` declares. */
RecordKind skim_class_kind(const Phrase *phrase, uint32_t key);
