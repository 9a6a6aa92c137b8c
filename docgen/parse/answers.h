/* Asks clang what a declaration means: what tokens alone could only guess at. */
#pragma once

#include "parse/session.h"

/* The first record of what a cursor declares, or NO_RECORD if it has none yet. */
uint32_t answers_find_record(const Session *session, CXCursor cursor);

/* Fills in a placed record's types, references, attributes and the like. For an alias template, `named` is the alias. */
void answers_record(Session *session, const Header *header, CXCursor cursor, CXCursor named, Record *record);
