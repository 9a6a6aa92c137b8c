/* Finds the tokens that a cursor's declaration is written in. */
#pragma once

#include "parse/session.h"

/* Sets the record's tokens and names, given its kind and flags. `named` is the cursor that bears the name, which for
 * an alias template is not the whole. Returns false if the cursor is no declaration that a reader would look for. */
bool place_record(Session *session, const Header *header, CXCursor cursor, CXCursor named, Record *record);
