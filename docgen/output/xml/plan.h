/*
 * The model, sorted into the units of Doxygen's XML.
 *
 * A compound is a class, namespace, file, folder, group, page or concept, and has a file of its own. Anything else is a
 * member, which is written in full in each compound that lists it, always with the same id.
 */
#pragma once

#include "model/doc.h"
#include "model/model.h"
#include "settings/settings.h"

/* In the order in which a compound lists those inside it. */
typedef enum {
    COMPOUND_FOLDER,
    COMPOUND_FILE,
    COMPOUND_RECORD,
    COMPOUND_CONCEPT,
    COMPOUND_NAMESPACE,
    COMPOUND_PAGE,
    COMPOUND_GROUP,
    COMPOUND_EXAMPLE, /* which none lists */
} CompoundKind;

typedef enum { MEMBER_MACRO, MEMBER_ENUM, MEMBER_TYPEDEF, MEMBER_VARIABLE, MEMBER_FUNCTION, MEMBER_FRIEND } MemberKind;

typedef struct Compound Compound;
typedef LIST(Compound *) CompoundList;

typedef struct {
    MemberKind kind;
    const Symbol *symbol; /* for an enum with no name, its first enumerator */
    const char *name, *id;
    unsigned specifiers;   /* see declaration_specifiers() */
    const Compound *scope; /* the class or namespace that qualifies its name, if any */
    Compound *home;        /* the one that its id starts with */
    SymbolList values;     /* an enum's */
    Location location;
    bool is_repeat; /* the entry of a second file that declares it, which index.xml leaves out */
} Member;

typedef LIST(Member *) MemberList;

/* An aside such as @todo, on the page that lists them. */
typedef struct {
    const char *id;
    const Symbol *owner;
    const DocNode *blocks;
} ListItem;

/* An #include line, seen from either end. */
typedef struct {
    const char *name;
    const Compound *file; /* the other one; NULL if it is outside the project */
    bool is_quoted;
} FileInclusion;

typedef LIST(FileInclusion) InclusionList;

struct Compound {
    CompoundKind kind;
    const char *name, *title, *id;
    const Symbol *symbol;   /* NULL for a list, a Markdown file, and a folder that has no comment */
    const SourceFile *file; /* of a file */
    const char *path;       /* of a file or folder, as the XML shows it */
    bool is_inline;         /* of a namespace */
    Compound *outer;        /* the same */
    CompoundList inner;
    MemberList members;
    InclusionList includes, included_by;
    LIST(ListItem) items;
};

/* Where a link to a symbol leads. */
typedef struct {
    const char *id;
    Compound *compound; /* its own, or else its member's home */
    Member *member;     /* NULL for a compound; for an enumerator, the enum */
} LinkTarget;

typedef struct {
    const Model *model;
    const Settings *settings;
    Arena *arena;
    CompoundList compounds;
    GHashTable *targets;    /* Symbol -> LinkTarget */
    GHashTable *files;      /* SourceFile -> Compound */
    GHashTable *by_name;    /* a namespace's qualified name, or a folder's path -> Compound */
    GHashTable *ids;        /* those that are taken */
    GHashTable *anchors;    /* an owner's id, a space and an anchor's name -> the anchor's id */
    GHashTable *item_ids;   /* the DocNode of a list's item -> its id */
    GHashTable *images;     /* an image's URL in the model -> its name here */
    GHashTable *predefined; /* a macro's name -> its definition in the settings */
    GHashTable *listed;     /* the id of a compound, a space, and that of one inside it */
} XmlPlan;

XmlPlan *plan_make(Arena *arena, const Model *model, const Settings *settings);

/* NULL for a symbol that the XML doesn't have. */
const LinkTarget *plan_target(const XmlPlan *plan, const Symbol *symbol);

/* ---- The steps of plan_make(), and what they share ---- */

void plan_files(XmlPlan *plan);
void plan_includes(XmlPlan *plan);
void plan_pages(XmlPlan *plan);
void plan_members(XmlPlan *plan);
void plan_lists(XmlPlan *plan);

/* `id` is made unique. `symbol` may be NULL. */
Compound *plan_add_compound(XmlPlan *plan, CompoundKind kind, const Symbol *symbol, const char *name, const char *id);
void plan_add_target(XmlPlan *plan, const Symbol *symbol, LinkTarget target);

/* Lists `inner` in `outer`, once. Either may be NULL. */
void plan_nest(XmlPlan *plan, Compound *outer, Compound *inner);

/* The class or namespace that declares a symbol; NULL at file scope. */
Compound *plan_scope_of(XmlPlan *plan, const Symbol *symbol);

/* Whether the XML has a symbol at all. */
bool plan_wants(const Symbol *symbol);

/* The name that a class or enum has after `struct` or `enum`, which a typedef may hide. */
const char *plan_tag_of(const XmlPlan *plan, const Symbol *symbol);

/* A path without the longest of `folders` that it is in, or else without the root. */
const char *plan_shown_path(const XmlPlan *plan, const StringList *folders, const char *absolute);

/* Doxygen's word for each kind. */
const char *compound_kind_name(const Compound *compound);
const char *member_kind_name(MemberKind kind);

bool member_is_function(const Member *member);
