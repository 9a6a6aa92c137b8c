/* Pieces of a declaration as lists of tokens, spaced as Doxygen spaces them. */
#pragma once

#include "output/xml/plan.h"

typedef struct {
    const char *text;
    bool after_space;     /* in the source */
    const Symbol *target; /* what it names, or NULL */
} CodeWord;

typedef LIST(CodeWord) CodeWordList;

/* These add to `words`. The first takes a part of a symbol's signature, with its links. */
void words_add_span(const XmlPlan *plan, CodeWordList *words, const Symbol *symbol, Span span);
void words_add_text(const XmlPlan *plan, CodeWordList *words, const char *text);
void words_add_list(const XmlPlan *plan, CodeWordList *words, const CodeWordList *more);

bool word_is(const CodeWordList *words, size_t index, const char *text);

/*   std::map<int,char*>const& m  ->  std::map< int, char * > const &m   */
const char *words_spell(const XmlPlan *plan, const CodeWordList *words);

/* The same as XML, with a <ref> around each name that has a target. */
void words_put(const XmlPlan *plan, GString *out, const CodeWordList *words);

/* The same for a name:  Vec<bool,1>  ->  Vec< bool, 1 >,  but operator< stays as it is. */
const char *words_respell_name(const XmlPlan *plan, const char *name);

/* ---- macros.c ---- */

/* The table for XmlPlan.predefined. */
GHashTable *macros_predefined(Arena *arena, const Settings *settings);

typedef enum {
    EXPAND_AS_ASKED,   /* the macros that the settings name */
    EXPAND_FOR_SPHINX, /* and those that it can't parse: any that takes arguments, or stands for nothing */
} MacroChoice;

CodeWordList macros_expand(const XmlPlan *plan, const CodeWordList *words, MacroChoice choice);

/* Whether NAME(type) is another type, as a span of it is, and doesn't only decorate it, as an export macro does. */
bool macros_is_type_around_argument(const XmlPlan *plan, const char *name);
