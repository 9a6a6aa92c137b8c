/*
 * Puts a declaration together from the model's fields, in the parts that Doxygen's XML has.
 *
 * Breathe joins the template parameters, `type`, the name and `argsstring`, and Sphinx parses the result. So none of
 * them has an attribute, an export macro or one of CUDA's qualifiers in it.
 */
#pragma once

#include "output/xml/words.h"

/* What stands before the name, and what stands after it:  void (*  and  )(int) */
CodeWordList declaration_type(const XmlPlan *plan, const Member *member);
const char *declaration_arguments(const XmlPlan *plan, const Member *member);

/* All but a function's parameters, with the qualified name:  static int geo::Grid< T >::count */
const char *declaration_definition(const XmlPlan *plan, const Member *member);

/* A class template's name has its parameters here:  geo::Vec< T, N >::size */
const char *declaration_scoped_name(const XmlPlan *plan, const Member *member);

/* Whether it is `using name = type`, which has no name inside its type. */
bool declaration_is_using(const Member *member);

/* Its Specifier flags, with those that only the settings' macros spell. */
unsigned declaration_specifiers(const XmlPlan *plan, const Symbol *symbol);

/* The text whose hash is in the member's id. */
const char *declaration_identity(const XmlPlan *plan, const Member *member);

/* The same for an enumerator. */
const char *declaration_value_identity(const XmlPlan *plan, const Member *enumeration, const Symbol *value);

/* A parameter of `symbol`:  int (*)(int), f  or  int, a, [4] */
typedef struct {
    CodeWordList type, array, default_value;
    const char *name;
} SplitParameter;

SplitParameter declaration_parameter(const XmlPlan *plan, const Symbol *symbol, const Parameter *param);

/* Whether a function with no parameters is written `f(void)`. */
bool declaration_says_void(const XmlPlan *plan, const Symbol *function);

/* The halves of one of the symbol's types, with their macros expanded. */
CodeWordList type_before(const XmlPlan *plan, const Symbol *symbol, const Type *type);
CodeWordList type_after(const XmlPlan *plan, const Symbol *symbol, const Type *type);

/* A type with no name in it, such as a base's. */
CodeWordList declaration_bare_type(const XmlPlan *plan, const Symbol *symbol, const Type *type);

/* A default value, an initializer or a constraint, with its macros expanded. */
CodeWordList declaration_expression(const XmlPlan *plan, const char *text);
