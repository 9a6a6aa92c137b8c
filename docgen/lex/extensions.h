/* Finds the syntax that clang isn't given to read: Qt's labels and properties, and the lines that make a module. */
#pragma once

#include "lex/lexed.h"

/* Whether the text has one of the macros that every class with signals, slots or properties has. */
bool qt_may_be_used(const Lexed *lexed);

/* "Signals" or "Slots" if the token is the word before the colon of `Q_SIGNALS:` or `public slots:`; else NULL. */
const char *qt_section_at(const Lexed *lexed, uint32_t at);

/* The `level` of `Q_PROPERTY(int level READ level)`, if the macro's name is at this token; else NO_TOKEN. */
uint32_t qt_property_name(const Lexed *lexed, uint32_t at);

/* The `module` of `export module a.b;` or `module a.b;`; NO_TOKEN if the file is no module unit. */
uint32_t module_declaration(const Lexed *lexed);
