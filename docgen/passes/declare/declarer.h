/* What the steps of pass_declarations() share while they turn records into symbols. */
#pragma once

#include "lex/header.h"
#include "model/model.h"
#include "settings/settings.h"
#include "signature/signature.h"
#include "syntax/outline.h"

/* One declaration of a symbol, placed among its header's tokens. */
typedef struct Placement {
    const Header *header;
    const Record *record;             /* NULL for a macro */
    const struct Placement *outer;    /* the scope that it is written in */
    Symbol *symbol;                   /* NULL for a scope that has none, such as an unnamed union */
    Symbol *scope;                    /* the parent of what is declared within it */
    const char *prefix;               /* and what goes before their names: "geo::Grid::" */
    uint32_t first, name, end;        /* `first` takes in leading macros and attributes */
    uint32_t head_end;                /* the end of what the signature shows */
    uint32_t body, close;             /* both 0 unless it has members */
    SpanList params, template_params; /* the bytes of the header that each covers, with the sign after it */
    bool takes_no_comment;            /* one above it is meant for another declaration that starts there */
    const Symbol *defined_type;       /* the `Config` of the variable `struct Config {...} config` */
    bool is_secondary;  /* a forward or out-of-line declaration, whose #if says nothing about the symbol */
    bool needs_comment; /* it alone is no reason to list the symbol, unless that is documented */
} Placement;

typedef LIST(Placement *) PlacementList;

/* A symbol, and another declaration of it. */
typedef struct {
    Symbol *symbol;
    const Symbol *again;
} Redeclaration;

typedef struct {
    Model *model;
    const Settings *settings;
    const Parsed *parsed;
    Arena *scratch;
    PlacementList *placements;    /* for each header */
    GHashTable *by_identity;      /* a symbol's scope, name and overload key -> its first Placement */
    GHashTable *macros;           /* a macro's name -> PlacementList, the definition in force first */
    LIST(Redeclaration) defaults; /* those that have default arguments */
} Declarer;

/* A record, and its relations. */
typedef struct Item {
    const Records *records;
    const Record *record;
    const Header *header;
    struct Item *parent, *entity;
    struct Item *declarator; /* the `x` of `struct {...} x`, whether a typedef or a variable */
    struct Item *type;       /* the reverse, for each such `x` */
    const char *given_name;  /* the `Name` of a separate `typedef struct _Name Name;` */
    uint32_t floor;          /* where the declaration before it ends */
    Placement *placement;
    Symbol *entity_symbol;
    const struct Draft *draft; /* if one was read ahead */
    struct Item *all;          /* the items of its unit, which records refer to by index */
    Symbol *made;              /* the symbol that has its signature, if any */
    NameAnswerList references; /* into that signature */
} Item;

/* A declaration as the site shows it, before it is known whether its symbol is new. */
typedef struct Draft {
    Symbol symbol; /* its name, signature, parameters and the like */
    SignatureNames names;
    NameAnswerList references;
    uint32_t first, head_end;
    SpanList params, template_params; /* as in Placement */
} Draft;

void declare_macros(Declarer *declarer);

/* Hides the macros that only rename a declaration, and finds the spaces that macros give when CUDA is compiled. */
void finish_macros(Declarer *declarer);

void declare_records(Declarer *declarer);

/* Writes the signature of an item, and reads its parts. It changes nothing but the arena, so any thread may call it. */
Draft draft_read(const Declarer *declarer, Arena *arena, const Item *item, SymbolKind kind);

/* Lays the compiler's answers over what the item's signature seemed to say. All items must have been declared. */
void answers_apply(Declarer *declarer, const Item *item);

/* Puts signals, slots and properties in sections of their own. */
void qt_sections_assign(Declarer *declarer);

/* The token at which an item's declaration starts for a reader, which a compiler doesn't always see. */
uint32_t extent_start(const Declarer *declarer, const Item *item);

Placement *placement_add(Declarer *declarer, Placement placement);

/* Gives each symbol the condition under which it is declared. */
void conditions_assign(Declarer *declarer);

/* Whether a branch holds what no user is meant to turn on: dead code, or a library's own implementation. */
bool condition_is_private(const Declarer *declarer, const Lexed *lexed, uint32_t branch);

/* Lists each file's doc comments, and gives them to the symbols that they go with. */
void comments_attach(Declarer *declarer);

/* A doc comment, or a run of line comments. */
typedef struct {
    const Token *first, *last;
    uint32_t before; /* the token that follows it */
    bool is_trailing, is_plain;
    bool is_access_label; /* see RawComment */
} CommentRun;

/* Reads the next run, from the comment at `*next` on. Returns false when there is none. With no `input`, only comments
 * with a marker count. */
bool comment_run_next(const Lexed *lexed, uint32_t *next, const InputSettings *input, CommentRun *run);

/* Adds a run to its file's comments. */
RawComment *comment_add(Declarer *declarer, const Header *header, const CommentRun *run);

void comment_give(Declarer *declarer, RawComment *comment, Symbol *symbol);

/* Gives the comment on an unnamed type to the members that have none. If all have one, an enum gets a symbol to
 * hold it, and a struct or union adds it to its first member's. */
void unnamed_give_comment(Declarer *declarer, RawComment *comment, Placement *unnamed, const SymbolList *members);

/* Gives the comments inside a #define to the declarations that the macro makes. */
void macro_comments_attach(Declarer *declarer);
