/* The one reader of compilers' flags: gcc's, clang's and nvcc's. */
#pragma once

#include "base/arena.h"

typedef enum {
    FLAG_OTHER,          /* any that is not below, such as -O2 or -fopenmp */
    FLAG_OPERAND,        /* a word with no dash: a source, an object or a library */
    FLAG_INCLUDE_FOLDER, /* -I */
    FLAG_SYSTEM_FOLDER,  /* -isystem */
    FLAG_QUOTE_FOLDER,   /* -iquote */
    FLAG_LATE_FOLDER,    /* -idirafter */
    FLAG_FORCED_INCLUDE, /* -include, -imacros */
    FLAG_DEFINE,         /* -D */
    FLAG_UNDEFINE,       /* -U */
    FLAG_STANDARD,       /* -std= */
    FLAG_LANGUAGE,       /* -x */
    FLAG_SYSROOT,        /* --sysroot=, -isysroot */
    FLAG_TOOLKIT,        /* --cuda-path= */
    FLAG_OPTIONS_FILE,   /* @FILE, and nvcc's --options-file */
    FLAG_WARNING,        /* -W..., -w */
    FLAG_LINK,           /* -l, -L, -Wl, and -Xlinker */
    FLAG_NVCC,           /* those that only nvcc knows */
    FLAG_CLANG,          /* those that only clang knows */
} FlagKind;

/*   --include-path=a  ->  {FLAG_INCLUDE_FOLDER, "-I", "a"}
 *   -std c++20        ->  {FLAG_STANDARD, "-std=", "c++20"}
 *   -O2               ->  {FLAG_OTHER, "-O2", ""} */
typedef struct {
    FlagKind kind;
    const char *name, *value;     /* joined, they are the flag in its usual spelling */
    const char *word, *next_word; /* as it was written; `next_word` is NULL if it took only one */
} Flag;

typedef LIST(Flag) FlagList;

/* The flags point into `words`. */
FlagList flags_read(Arena *arena, const StringList *words);

/* Adds a flag to a command, as it was written. */
void flag_add(Arena *arena, StringList *words, Flag flag);

bool flag_names_include_folder(Flag flag);

/* The folders that -I and its like name, absolute and in the order given. */
StringList flags_include_folders(Arena *arena, const StringList *words);

/* The value of the last flag of a kind, which is the one that a compiler heeds; or NULL. */
const char *flags_last_value(const StringList *words, FlagKind kind);

/* Adds a flag to a command, with its path, if it has one, made absolute from `folder`, so that it means the same
 * wherever the compiler runs. */
void flag_add_absolute(Arena *arena, StringList *words, Flag flag, const char *folder);
