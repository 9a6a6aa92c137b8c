/* What the files of pass_comments() share, while they put each comment where it belongs. */

#pragma once

#include "comment/comment.h"
#include "passes/passes.h"

/* What is open at a place in a file, from there to the next such place. */
typedef struct {
    Location start;
    Symbol *group;
    const Symbol *group_scope; /* The scope in which the group's brace stands. */
    const Topic *section;
    const Symbol *section_scope;
    bool hides; /* Between @cond and @endcond. */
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
    GHashTable *unknown_commands; /* Those that have been reported. */
    GHashTable *regions;          /* SourceFile -> RegionList */
    GHashTable *included;         /* Absolute path -> SourceFile */
    bool missed_a_file;
    const SourceFile *walked; /* The file of the latest @dontinclude. */
    const char *walk_at;      /* The line of it that the walk has reached; NULL before any @dontinclude. */
    LIST(Joining) joinings;   /* From @ingroup, which may name a group that a later file defines. */
    LIST(InternalDoc) internals;

    /* In the file that is being read. */
    Region region;
    RegionList outer; /* What each open brace will return to. */
    RegionList *file_regions;
    Symbol *named_group; /* The group or section that a following @{ would open. */
    const Topic *named_section;
    int hiding;
} Reading;

/* comments.c */
bool reading_place(Reading *reading, const RawComment *raw, CommentSyntax syntax, GError **error);
void reading_describe(Reading *reading, Symbol *symbol, const Topic *topic);

/* parsing.c */
/* One result for each comment of each header, in their order. */
ParsedComment *reading_parse_headers(Reading *reading);
bool reading_report_flaws(Reading *reading, const ParsedComment *parsed, GError **error);

/* inclusions.c */
void reading_include(Reading *reading, const ParsedComment *parsed);

/* groups.c */
void groups_begin_file(Reading *reading, const SourceFile *file);
void groups_follow(Reading *reading, const RawComment *raw, const Topic *topic);
void groups_assign(Reading *reading);

/* pages.c */
Symbol *pages_find_or_add(Reading *reading, const Topic *topic);
bool pages_read(Reading *reading, GError **error);
void pages_arrange(Reading *reading);
