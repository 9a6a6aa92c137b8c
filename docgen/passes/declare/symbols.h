/* Gives a record its symbol. */
#pragma once

#include "passes/declare/declarer.h"

/* Where a declaration belongs. */
typedef struct {
    Symbol *parent;
    const char *prefix; /* what goes before its name: "geo::Grid::" */
} Home;

/* The kind that an item's symbol will most likely have, going by the records alone. */
SymbolKind expected_kind(const Item *item);

/* Makes or finds the item's symbol, and places the item. Its parent must have been placed. */
void declare_item(Declarer *declarer, Item *item);

/* The symbol that an item declares again, or NULL. May move `home` to the scope that a qualifier names, and sets its
 * prefix to NULL if the item belongs in none of the project's. */
Symbol *redeclared_symbol(Declarer *declarer, const Item *item, const Draft *draft, Home *home);

/* Lets redeclared_symbol() find the placement's symbol, by its name or by another. */
void remember_identity(Declarer *declarer, Placement *placement, const char *name);

/* The struct, union or enum with this tag in the scope, or NULL. */
Symbol *find_tagged(Declarer *declarer, const Symbol *scope, const char *tag);

/* The namespace that a scope is or lies in, as a home. */
Home namespace_around(Declarer *declarer, Symbol *scope);
