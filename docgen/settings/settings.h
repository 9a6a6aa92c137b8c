/*
 * What the user asked for, gathered from gantrydoc.ini or a Doxyfile, compile_commands.json and the command line.
 *
 * Every path is absolute and canonical, those inside flags such as -I too. A string that wasn't set is NULL.
 */
#pragma once

#include "base/diagnostics.h"
#include "base/encoding.h"
#include "model/conventions.h"
#include "settings/toolkit.h"

typedef struct {
    const char *name, *value;
} Pair;

typedef LIST(Pair) PairList;

typedef enum { FORMAT_HTML = 1, FORMAT_JSON = 2, FORMAT_MARKDOWN = 4, FORMAT_MAN = 8, FORMAT_XML = 16 } Format;

typedef struct {
    const char *name; /* always set */
    const char *version;
    const char *repository; /* the URL that a file's path is added to, or one with {path} and {line} in it */
    const char *logo, *stylesheet;
    const char *accent; /* #rgb or #rrggbb */
    const char *footer;
} ProjectSettings;

typedef struct {
    StringList paths;            /* files and folders, as given */
    StringList patterns;         /* the names of the files to take from a folder; empty means every header */
    bool recursive;              /* whether to look in a folder's folders */
    StringList markdown_endings; /* of files that are Markdown, beside md and markdown */
    bool follow_links;           /* whether to take the symbolic links in a folder */
    bool may_be_empty;           /* whether to go on when there is nothing to read, as Doxygen does */
    StringList exclude;          /* paths, and patterns with * and ?; one with no slash is for names */
    StringList exclude_symbols;  /* patterns of qualified or plain names */
    StringList entry;            /* the headers that users include, as they write them: gantry/gantry.h */
    StringList flags;            /* clang's, for parsing; those of compile_commands and `--` are among them */
    StringList predefined;       /* a Doxyfile's PREDEFINED, which may not be safe to pass on */
    EncodingRuleList encodings;  /* of headers, pages and snippets that have no byte-order mark */
    const char *compile_commands;
    StringList pages;            /* Markdown files and folders of them, in the manual's order */
    const char *home;            /* the Markdown file that is the home page */
    PairList history;            /* an earlier release's name, or NULL to take the file's own, and its api.json */
    StringList snippets;         /* folders for @snippet and @include */
    StringList images;           /* folders for @image */
    StringList bibliography;     /* BibTeX files, for @cite */
    StringList enabled_sections; /* labels for @if and @cond */
    bool plain_comments;         /* whether ordinary comments document too */
    bool banner_comments;        /* whether those that open with a row of stars do */
    bool hide_body_comments;     /* whether to leave out the doc comments inside a function's body */
    bool static_symbols;         /* whether to list what is `static` in a source file */
    StringList hidden_lists;     /* the keys of the lists whose items are left out: todo, bug, test */
    bool internal;               /* whether to show what @internal hides */
    bool guess_links;            /* whether a name in a comment is a link without being marked as one */
    bool inherit_comments;       /* whether an override takes what its comment lacks from its base */
    bool undocumented;           /* whether to list symbols that have no comment */
    bool private_members;

    StringList found_pages;   /* those of `pages` that were found in an input folder, and not named */
    StringList special_files; /* the pipes and devices that were found with the name of a header */
    StringList headers;       /* what paths, patterns and exclude come to, sorted */
} InputSettings;

typedef struct {
    const char *directory;
    const char *release;    /* the name of `directory`, if it is one of a folder of releases */
    unsigned formats;       /* Format flags */
    bool has_one_format;    /* whether man pages or XML have `directory` to themselves, and need no folder in it */
    bool source_pages;      /* whether the site shows each header in full */
    PairList inventories;   /* another project's tag file or objects.inv, and the URL of its site */
    const char *tagfile;    /* where to write a second copy of the tag file */
    StringList extra_files; /* to copy to the top of the site */
    bool diagrams;          /* whether Graphviz draws the graphs that comments hold */
    StringList graphs;      /* any of include, included_by and collaboration */
    const char *redirects;  /* the tag file of an earlier site, whose addresses are to lead on to this one's */
} OutputSettings;

/* For Doxygen's XML. */
typedef struct {
    StringList strip_from_paths;    /* the folders that files' paths are shown from; empty means the root */
    StringList strip_from_includes; /* the same for the header that a class names */
    StringList expand_macros;       /* patterns of the macros that declarations show expanded */
    bool listings;                  /* whether each file's text is there */
    bool full_folder_names;         /* whether a folder is named by its path, and not its last part alone */
    bool case_in_ids;               /* whether an id, and so a file's name, may have capitals */
    bool typedef_hides_struct;      /* whether `typedef struct a {...} b` is one struct b */
    bool undocumented_namespaces; /* whether the ids of members start with such a namespace, and not with their file */
    bool namespace_members_in_files;
} XmlSettings;

typedef struct {
    StringList disable;
    double min_coverage; /* percent; negative when it isn't set */
} CheckSettings;

typedef struct {
    const char *default_mode;                           /* "run", "compile" or "ignore" */
    StringList c_compiler, cxx_compiler, cuda_compiler; /* each a command; empty means look for one */
    StringList compile_flags, link_flags;
    const char *setup; /* a name in `setups`, or else a file's path */
    double timeout;    /* seconds */
    bool needs_gpu;
    StringList without_gpu;       /* NAME=VALUE */
    StringList without_gpu_flags; /* those that build the library for its own CPU back end */
    StringList launcher;          /* a command */
    StringList sources;           /* files and folders */
    StringList results;
    const char *baseline;
} ExampleSettings;

typedef struct Settings {
    Arena *arena;
    const char *root;   /* the folder that shown paths are relative to */
    const char *cache;  /* a folder, which may not exist yet and is shared with other projects and processes */
    double cache_limit; /* MiB */
    int jobs;
    StringList files;           /* the settings' own files, as they were read */
    StringList environment;     /* the values of the variables that those files use */
    DiagnosticList diagnostics; /* what was wrong with them or with the input folders, short of an error */
    Toolkit toolkit;

    ProjectSettings project;
    InputSettings input;
    PairList aliases; /* `name` or `name{2}`, and its text */
    PairList members; /* a type, and patterns of the names that belong to it */
    PairList parts;   /* the title of a part of the manual, once with each of its files and folders */
    Conventions conventions;
    OutputSettings output;
    XmlSettings xml;
    CheckSettings check;
    ExampleSettings examples;
    PairList setups; /* a name, and its file */
    PairList marks;  /* a pattern of symbols or files, and its marks, in the file's order */
} Settings;

/* The defaults, rooted at the current folder. */
Settings *settings_new(void);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* Reads a file of settings or flags, which is UTF-8 or has a byte-order mark, and warns of bytes that don't fit.
 * The result is for g_free(). */
char *settings_read_text(Settings *settings, const char *path, size_t limit, GError **error);

/* Adds a warning about a file to `diagnostics`. */
void settings_warn(Settings *settings, const char *path, int line, const char *check, const char *text);

/* Makes `path`, which is relative to `folder`, absolute and canonical. */
const char *settings_path(Settings *settings, const char *folder, const char *path);
