/* One thing that the site documents. Strings are NULL where there is nothing to say. */
#pragma once

#include "model/example.h"
#include "model/history.h"
#include "model/mention.h"
#include "model/source.h"
#include "model/type.h"

typedef struct Symbol Symbol;
typedef LIST(Symbol *) SymbolList;

typedef enum {
    KIND_NAMESPACE,
    KIND_GROUP,
    KIND_FILE,
    KIND_PAGE,
    KIND_CLASS,
    KIND_STRUCT,
    KIND_UNION,
    KIND_ENUM,
    KIND_ENUMERATOR,
    KIND_FUNCTION,
    KIND_METHOD,
    KIND_CONSTRUCTOR,
    KIND_DESTRUCTOR,
    KIND_FIELD,
    KIND_VARIABLE,
    KIND_ALIAS,
    KIND_MACRO,
    KIND_CONCEPT,
    KIND_COUNT,
} SymbolKind;

/* What made a page: a comment or gantrydoc itself, a Markdown file, or @example. */
typedef enum { PAGE_OF_COMMENT, PAGE_OF_FILE, PAGE_OF_EXAMPLE } PageOrigin;

typedef enum { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE } Access;

/* Where CUDA code runs. Plain host code has none of these. */
typedef enum { SPACE_HOST = 1, SPACE_DEVICE = 2, SPACE_KERNEL = 4 } Space;

/* The graphs that a comment can turn on or off for its symbol. */
typedef enum {
    GRAPH_INCLUDES = 1,
    GRAPH_INCLUDED_BY = 2,
    GRAPH_COLLABORATION = 4,
    GRAPH_INHERITANCE = 8,
} GraphKind;

/* What a C function does with the type that it belongs to. */
typedef enum { ROLE_NONE, ROLE_MAKES, ROLE_USES, ROLE_FREES } Role;

typedef struct {
    Symbol *by;
    UseKind as;
} Use;

typedef struct {
    const char *name;          /* "" if it has none */
    Type type;                 /* its text is "" for `...` and for a macro's parameter */
    const char *default_value; /* as written */
    Span span, name_span;      /* the whole parameter, and its name */
    bool is_object;            /* `this Self &&self`, which no caller passes */
} Parameter;

typedef LIST(Parameter) ParameterList;

typedef struct {
    Type type; /* without `public` or `virtual` */
    Access access;
    bool is_virtual;
    bool is_computed; /* by a template, as in `base_of<T>::type` */
    Symbol *symbol;   /* the class, through any aliases; NULL if it is outside the project */
} Base;

/* A base, or a base's base. */
typedef struct {
    Symbol *symbol;
    Access access;   /* the narrowest on the way to it */
    bool is_certain; /* false if it is a base only for some template arguments */
} Ancestor;

struct Symbol {
    SymbolKind kind;
    PageOrigin page_origin;
    const char *name;
    const char *qualified_name; /* a group's or page's label; a file's path */
    const char *label;          /* what the author called a page, with @page or {#label} */
    const char *title;          /* of a group or page */
    const char *last_title;     /* of a group that is defined again: that of the last @defgroup, which links may use */
    Location location;
    LIST(Location) declarations; /* of each, `location` among them */
    Location definition;         /* of the one that has a body, if any */
    int last_line;               /* of that body */
    bool hidden;                 /* private, internal or excluded; see model_drop_hidden() */
    bool is_withheld;            /* hidden as its author asks: by @internal or @cond, or as local to a source file */
    bool yields_address;         /* where it wants the same address as another, that one keeps it */
    Symbol *parent;              /* the scope whose page lists it */
    Symbol *scope;               /* the one that declares it, which differs for a C type's functions */
    SymbolList members;          /* in the order of the source; for a group or file, what it holds */

    /* The declaration as written, and its parts; see signature/signature.h. */
    const char *signature;
    Span template_span, type_span, name_span; /* the template line, the specifiers and type, the name */
    Span params_span;                         /* the parentheses and all within them */
    Span deprecation_span;                    /* the attribute or macro that deprecates it */
    NameMentionList mentions;
    ParameterList params, template_params;
    Type result; /* of anything that can be called, a pointer to a function too */
    Type type;   /* of a variable or field; what an alias names; an enum's underlying type */
    LIST(Base) bases;
    unsigned specifiers; /* Specifier flags */
    unsigned qualifiers; /* Qualifier flags */
    Clause exceptions;   /* `noexcept`, with any condition, or `throw(...)` */
    Clause constraint;   /* after `requires`; the text joins two such clauses, and the span is the last one's */
    Clause initializer; /* after `=`, or in brackets; a concept's definition; a macro's value. A long one is left out */
    Clause bit_width;
    const char *replacement;  /* all that a macro's first definition stands for, which the signature may leave out */
    const char *overload_key; /* what tells it from others of its name; has no parameter's name in it */
    const char *value;        /* an enumerator's, in decimal, if the compiler could tell */
    Access access;
    unsigned spaces; /* Space flags */
    Role role;
    bool is_callable, is_opaque;
    bool is_parsed;  /* the compiler read it, and didn't skip or reject it */
    bool is_using;   /* `using a::b;` or `using namespace a;`, whose kind is that of an alias */
    bool is_pointer; /* a handle or alias that stands for a pointer */
    bool is_detail;  /* is, or is inside, a namespace of implementation details */
    bool is_deduction_guide;
    const char *tag;               /* the `t` of `typedef struct t {...} name` or `typedef struct t *name` */
    const char *inline_namespaces; /* those that `qualified_name` leaves out just before `name`: v1 */
    const char *condition;
    const char *deprecated; /* the reason, or "" */
    const char *header;     /* what users write between < and >, if that isn't its own file's name */

    /* How it relates to others. */
    LIST(SignatureLink) signature_links; /* in order */
    LIST(Ancestor) ancestors;            /* nearest first, and once each */
    StringList unknown_bases; /* those of it and of its ancestors whose members can't be listed, as written */
    SymbolList derived;
    Symbol *primary; /* the class template that this specialises */
    SymbolList specialisations;
    Symbol *overrides;
    Symbol *original;   /* what this is a copy of, from a detail base or through `using`; they share `doc` */
    Symbol *aliased;    /* for an alias, the type that it names, whether or not through a pointer */
    SymbolList imports; /* the namespaces that a `using namespace` brings into this one */
    LIST(Use) uses;
    EventList history; /* what releases did to it, from the newest event to the one that added it */
    SymbolList makers; /* the C functions that hand out one of this type, whichever type they belong to */

    /* The documentation. */
    RawCommentList comments; /* those of all its declarations; each is also in its file's list */
    struct Doc *doc;
    SymbolList groups;
    const char *section; /* the title of its @name section */
    struct Doc *section_doc;
    const char *member_of;                /* the name after @memberof or @relates */
    unsigned shown_graphs, hidden_graphs; /* GraphKind flags, which overrule the settings */
    SymbolList mentioned_in;              /* the manual's pages that link to it */
    LIST(struct DocNode *) graphs;        /* the DOC_DIAGRAMs of what it includes or is built from */
    const char *folder;                   /* for the page that @dir describes, the folder's absolute path */
    ExampleList examples;
    ExampleList example_uses; /* the examples that call or name it; see Example.mentions */

    /* The address, from pass_addresses(). */
    const char *using_name; /* the `Base` of `using Base::Base;`, on the constructor that has that line's address */
    const char *id;
    const char *page;   /* the page that it is on, from the site's root and with no extension: geo/Grid */
    const char *anchor; /* NULL when the page is its own */
    const char *url;    /* geo/Grid.html#resize */
};

/* The names that api.json uses. */
const char *symbol_kind_name(SymbolKind kind);
const char *use_kind_name(UseKind kind);
const char *access_name(Access access);
extern const char *const space_names[]; /* from the lowest flag up; ends in NULL */

/* Past this many aliases of aliases, a chain is taken for a loop. */
enum { LONGEST_ALIAS_CHAIN = 16 };

/* What an alias stands for in the end, as far as that is in the project; any other symbol is itself. */
Symbol *symbol_unaliased(Symbol *symbol);

/* Whether its name or its qualified name matches one of the patterns. */
bool symbol_is_excluded(const Symbol *symbol, const StringList *patterns);

/* A class, struct or union. */
bool symbol_is_record(const Symbol *symbol);

/* A record, enum or alias: what can have uses. */
bool symbol_is_type(const Symbol *symbol);

/* A function, method, constructor or destructor. */
bool symbol_is_function(const Symbol *symbol);

/* The parameter with this name, or NULL. */
const Parameter *parameter_find(const ParameterList *params, const char *name);
