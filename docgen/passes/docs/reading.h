/* What the files of pass_comments() share, while they put each comment where it belongs. */

#pragma once

#include "comment/comment.h"
#include "passes/passes.h"

/* A @name, with the comments of all its namesakes in one scope. */
typedef struct {
    const char *title;
    Doc *doc;
    Location location;
    Symbol *member; /* Any one; NULL while it has none. */
} Section;

/* What is open at a place in a file, from there to the next such place. */
typedef struct {
    Location start;
    Symbol *group;
    const Symbol *group_scope; /* The scope in which the group's brace stands. */
    const char *member_of;     /* From a @memberof before the brace. */
    Section *section;
    const Symbol *section_scope;
    bool hides;          /* Between @cond and @endcond. */
    const Topic *access; /* The latest @privatesection or its like. */
    const Symbol *access_scope;
} Region;

typedef LIST(Region) RegionList;

typedef struct {
    Symbol *symbol;
    Mention group;
} Joining;

typedef struct {
    Symbol *symbol;
    Doc *doc;
} InternalDoc;

typedef struct {
    Model *model;
    const Settings *settings;
    Arena *scratch;
    CommentDialect dialect;
    GHashTable *reported_commands; /* Those that are unknown or not supported. */
    GHashTable *regions;           /* SourceFile -> RegionList */
    GHashTable *included;          /* Absolute path -> SourceFile */
    GHashTable *page_files;        /* The absolute paths of those that have been read as pages. */
    bool missed_a_file;
    const SourceFile *walked; /* The file of the latest @dontinclude. */
    const char *walk_at;      /* The line of it that the walk has reached; NULL before any @dontinclude. */
    LIST(Joining) joinings;   /* From @ingroup, which may name a group that a later file defines. */
    LIST(InternalDoc) internals;
    LIST(Section *) sections;
    GHashTable *sections_by_key; /* Its scope's address and its title -> Section */
    GHashTable *defined_groups;  /* Those that a @defgroup has defined. */
    GHashTable *kernel_types;    /* Those that have a kernel-doc comment. */
    SymbolList gtk_sections;     /* The groups that GTK-Doc's SECTION has defined. */
    GHashTable *hints;           /* For lookup_hint(). */

    /* In the file that is being read. */
    size_t topic_count; /* Of the comment at hand. */
    Region region;
    RegionList outer; /* What each open brace will return to. */
    RegionList *file_regions;
    Symbol *named_group; /* The group that a following @{ would open. */
    bool names_section;
    int hiding;
    Location hiding_start; /* Of the outermost @cond. */
} Reading;

/* comments.c */
bool reading_place(Reading *reading, const RawComment *raw, CommentSyntax syntax, GError **error);

/* describe.c */
void reading_describe(Reading *reading, Symbol *symbol, const Topic *topic);
void reading_describe_attached(Reading *reading, const RawComment *raw, const Topic *topic);
void reading_hide_internals(Reading *reading);
void reading_set_access(Reading *reading, Symbol *symbol, Access access);

/* parsing.c */
/* One result for each comment of each header, in their order. */
ParsedComment *reading_parse_headers(Reading *reading);
bool reading_report_flaws(Reading *reading, const ParsedComment *parsed, GError **error);

/* inclusions.c */
void reading_include(Reading *reading, const ParsedComment *parsed);
const char *reading_load_text(const Inclusion *inclusion, Location *start, void *reading);

/* folders.c */
Symbol *folders_find_or_add(Reading *reading, const Topic *topic);

/* groups.c */
void group_join(Model *model, Symbol *symbol, Symbol *group);
Symbol *group_find_or_add(Model *model, Mention mention);
void groups_begin_file(Reading *reading, const SourceFile *file);
void groups_end_file(Reading *reading);
void groups_follow(Reading *reading, const RawComment *raw, const Topic *topic);

/* regions.c */
void regions_apply(Reading *reading);

/* pages.c */
Symbol *pages_find_or_add(Reading *reading, const Topic *topic);
Symbol *pages_add_example(Reading *reading, const Topic *topic);
bool pages_read(Reading *reading, GError **error);
void pages_arrange(Reading *reading);
