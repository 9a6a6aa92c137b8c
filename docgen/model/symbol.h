/* One thing that the site documents. Strings are NULL where there is nothing to say. */
#pragma once

#include "model/example.h"
#include "model/source.h"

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

typedef enum { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE } Access;

/* Where CUDA code runs. Plain host code has none of these. */
typedef enum { SPACE_HOST = 1, SPACE_DEVICE = 2, SPACE_KERNEL = 4 } Space;

/* What a C function does with the type that it belongs to. */
typedef enum { ROLE_NONE, ROLE_MAKES, ROLE_USES, ROLE_FREES } Role;

typedef enum {
    USE_RESULT,
    USE_PARAMETER,
    USE_FIELD,
    USE_VARIABLE,
    USE_BASE,
    USE_ALIAS,
    USE_TEMPLATE_ARGUMENT,
} UseKind;

typedef struct {
    Symbol *by;
    UseKind as;
} Use;

/* A range of bytes in a signature. */
typedef struct {
    unsigned start, length;
} Span;

/* A name in a signature that stands for a symbol. */
typedef struct {
    Span span;
    Symbol *target; /* for another project's, a stand-in that has only a name and a URL */
    bool is_use;    /* whether it is the type of something, and no mere qualifier or value */
    UseKind as;
} SignatureLink;

typedef struct {
    const char *name;          /* "" if it has none */
    const char *type;          /* as written, without the name or the default */
    const char *default_value; /* as written */
    Span span;                 /* the whole parameter, in the signature */
} Parameter;

typedef LIST(Parameter) ParameterList;

typedef struct {
    const char *text; /* as written, without `public` or `virtual` */
    Span span;
    Access access;
    Symbol *symbol; /* NULL if it is outside the project */
} Base;

struct Symbol {
    SymbolKind kind;
    const char *name;
    const char *qualified_name; /* a group's or page's label; a file's path */
    const char *title;          /* of a group or page */
    Location location;
    LIST(Location) declarations; /* of each, `location` among them */
    Symbol *parent;              /* the scope whose page lists it */
    SymbolList members;          /* in the order of the source; for a group or file, what it holds */
    bool hidden;                 /* private, internal or excluded; see model_drop_hidden() */

    /* The declaration. */
    const char *signature;
    Span template_span, type_span, name_span; /* the template line, the specifiers and type, the name */
    LIST(SignatureLink) signature_links;      /* in order */
    ParameterList params, template_params;
    const char *result_type;  /* as written; NULL if it isn't callable or has no result type */
    const char *overload_key; /* what tells it from others of its name; has no parameter's name in it */
    const char *value;        /* an enumerator's, in decimal, if the compiler could tell */
    Access access;
    unsigned spaces; /* Space flags */
    Role role;
    bool is_callable, is_static, is_virtual, is_pure, is_deleted, is_defaulted, is_opaque;
    bool is_friend;  /* a function that is declared in a class and is no member of it */
    bool is_using;   /* `using a::b;` or `using namespace a;`, whose kind is that of an alias */
    bool is_pointer; /* a handle or alias that stands for a pointer */
    bool is_detail;  /* is, or is inside, a namespace of implementation details */
    const char *condition;
    const char *deprecated; /* the reason, or "" */
    LIST(Base) bases;
    SymbolList derived;
    Symbol *overrides;
    Symbol *original;   /* what this is a copy of, from a detail base or through `using`; they share `doc` */
    Symbol *aliased;    /* for an alias, the type that it names, whether or not through a pointer */
    SymbolList imports; /* the namespaces that a `using namespace` brings into this one */
    LIST(Use) uses;

    /* The documentation. */
    RawCommentList comments; /* those of all its declarations; each is also in its file's list */
    struct Doc *doc;
    SymbolList groups;
    const char *section; /* the title of its @name section */
    struct Doc *section_doc;
    const char *member_of;   /* the name after @memberof or @relates */
    SymbolList mentioned_in; /* the manual's pages that link to it */
    ExampleList examples;
    ExampleList example_uses; /* for a type, the examples that name it */

    /* The address, from pass_addresses(). */
    const char *id;
    const char *page;   /* the page that it is on, from the site's root and with no extension: geo/Grid */
    const char *anchor; /* NULL when the page is its own */
    const char *url;    /* geo/Grid.html#resize */
};

/* The names that api.json uses. */
const char *symbol_kind_name(SymbolKind kind);
const char *use_kind_name(UseKind kind);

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

/* The parameter with this name, or NULL. */
const Parameter *parameter_find(const ParameterList *params, const char *name);
