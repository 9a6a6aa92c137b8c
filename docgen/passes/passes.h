/* The steps from the parse's records to a finished model. passes.c has their order. */
#pragma once

#include "model/model.h"
#include "settings/settings.h"

/* Runs every pass, on a model that has been parsed. */
bool passes_run(Model *model, const Settings *settings, GError **error);

/* A pass fails only when the command can't go on; what is wrong in the sources goes to model_warn(). */
typedef bool Pass(Model *model, const Settings *settings, GError **error);

/* Makes the symbols that the headers declare, with their raw comments. */
Pass pass_declarations;

/* Links the names in signatures, bases and aliases to their symbols. */
Pass pass_signature_links;

/* Puts C functions, and what has @memberof or @relates, with their types. */
Pass pass_membership;

/* Copies into each scope what its using-declarations name. */
Pass pass_imports;

/* Names the header that users include for a symbol, where its own doesn't compile alone. */
Pass pass_headers;

/* Lists each class's ancestors, with those that templates compute, and each template's specialisations. */
Pass pass_ancestors;

/* Finds the overrides that the compiler couldn't. */
Pass pass_overrides;

/* Notes derived classes, and copies in what comes from a base in a detail namespace. */
Pass pass_inheritance;

/* Notes on each type what mentions it. */
Pass pass_uses;

/* Drops what is private, internal, excluded or, if the settings say so, undocumented. */
Pass pass_visibility;

/* Reads the comments and the manual: gives symbols their docs, and makes the groups and pages. */
Pass pass_comments;

/* Drops the @todos, or the items of any other list, that the settings hide. */
Pass pass_hidden_lists;

/* Finds what each @copydoc names, while hidden symbols are still there to be found. */
Pass pass_copy_sources;
/* Loads other projects' names into model->outside. */
Pass pass_inventories;

/* Gives each symbol its id, page, anchor and URL. */
Pass pass_addresses;

/* Whether the site keeps this name, at its top, for a page or folder of its own. */
bool address_is_reserved(const char *name);

/* Moves each page that @dir describes to its folder's address. */
Pass pass_folder_addresses;

/* Gathers todos, bugs and the like into their lists. */
Pass pass_item_lists;

/* Finds the names that graphs link to. */
Pass pass_diagram_links;

/* Resolves the links, images and @embeds in comments and pages. */
Pass pass_links;

/* Carries out @copydoc, and lets overrides inherit comments. */
Pass pass_copies;

/* Reports each comment that has reached no page, unless its author meant that. */
Pass pass_losses;

/* Resolves each @cite, and makes the bibliography. */
Pass pass_citations;

/* Makes the graphs of includes and of classes that the settings ask for. */
Pass pass_graphs;

/* Has Graphviz draw the graphs. Only a build of HTML runs it. */
Pass pass_draw_diagrams;

/* Finds where the addresses of an earlier site have gone. Only a build of HTML runs it. */
Pass pass_redirects;

/* Finds comments that are missing or no longer fit the code. Only `check` runs it. */
Pass pass_lints;
