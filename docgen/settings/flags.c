/* The table of the flags that gantrydoc has to understand. */
#include "settings/flags.h"

#include "base/files.h"
#include "settings/readers.h"

#include <string.h>

typedef enum {
    FORM_JOINED,   /* -Ia, -I a */
    FORM_SEPARATE, /* --std=a, --std a */
    FORM_ONE_WORD, /* -Wall: any word that starts so */
} FlagForm;

typedef struct {
    const char *start;
    FlagForm form;
    FlagKind kind;
    const char *name; /* the usual spelling, if that is another */
    bool takes_path;
} KnownFlag;

/* The first that fits counts. */
static const KnownFlag known_flags[] = {
    {"-I", FORM_JOINED, FLAG_INCLUDE_FOLDER, NULL, true},
    {"--include-path", FORM_SEPARATE, FLAG_INCLUDE_FOLDER, "-I", true},
    {"-isystem", FORM_JOINED, FLAG_SYSTEM_FOLDER, NULL, true},
    {"--system-include", FORM_SEPARATE, FLAG_SYSTEM_FOLDER, "-isystem", true},
    {"-iquote", FORM_JOINED, FLAG_QUOTE_FOLDER, NULL, true},
    {"-idirafter", FORM_JOINED, FLAG_LATE_FOLDER, NULL, true},
    {"-include-pch", FORM_JOINED, FLAG_CLANG, NULL, true},
    {"-include", FORM_JOINED, FLAG_FORCED_INCLUDE, NULL, true},
    {"--pre-include", FORM_SEPARATE, FLAG_FORCED_INCLUDE, "-include", true},
    {"-imacros", FORM_JOINED, FLAG_FORCED_INCLUDE, NULL, true},
    {"-D", FORM_JOINED, FLAG_DEFINE, NULL, false},
    {"--define-macro", FORM_SEPARATE, FLAG_DEFINE, "-D", false},
    {"-U", FORM_JOINED, FLAG_UNDEFINE, NULL, false},
    {"--undefine-macro", FORM_SEPARATE, FLAG_UNDEFINE, "-U", false},
    {"-std", FORM_SEPARATE, FLAG_STANDARD, "-std=", false},
    {"--std", FORM_SEPARATE, FLAG_STANDARD, "-std=", false},
    {"-x", FORM_JOINED, FLAG_LANGUAGE, NULL, false},
    {"-isysroot", FORM_JOINED, FLAG_SYSROOT, NULL, true},
    {"--sysroot", FORM_SEPARATE, FLAG_SYSROOT, "--sysroot=", true},
    {"--cuda-path", FORM_SEPARATE, FLAG_TOOLKIT, "--cuda-path=", true},
    {"@", FORM_ONE_WORD, FLAG_OPTIONS_FILE, NULL, true},
    {"--options-file", FORM_SEPARATE, FLAG_OPTIONS_FILE, "@", false},
    {"-optf", FORM_SEPARATE, FLAG_OPTIONS_FILE, "@", false},

    {"-Xcompiler", FORM_SEPARATE, FLAG_NVCC, NULL, false},
    {"--compiler-options", FORM_SEPARATE, FLAG_NVCC, NULL, false},
    {"-Xptxas", FORM_SEPARATE, FLAG_NVCC, NULL, false},
    {"-Xcudafe", FORM_SEPARATE, FLAG_NVCC, NULL, false},
    {"-ccbin", FORM_SEPARATE, FLAG_NVCC, NULL, false},
    {"-arch", FORM_SEPARATE, FLAG_NVCC, NULL, false},
    {"-gencode", FORM_SEPARATE, FLAG_NVCC, NULL, false},
    {"--gpu-architecture", FORM_SEPARATE, FLAG_NVCC, NULL, false},
    {"--generate-code", FORM_SEPARATE, FLAG_NVCC, NULL, false},
    {"-rdc", FORM_SEPARATE, FLAG_NVCC, NULL, false},
    {"--expt-", FORM_ONE_WORD, FLAG_NVCC, NULL, false},
    {"--extended-lambda", FORM_ONE_WORD, FLAG_NVCC, NULL, false},
    {"--use_fast_math", FORM_ONE_WORD, FLAG_NVCC, NULL, false},
    {"-lineinfo", FORM_ONE_WORD, FLAG_NVCC, NULL, false},

    {"-l", FORM_JOINED, FLAG_LINK, NULL, false},
    {"-L", FORM_JOINED, FLAG_LINK, NULL, true},
    {"-Wl,-rpath,", FORM_ONE_WORD, FLAG_LINK, NULL, true},
    {"-Wl,", FORM_ONE_WORD, FLAG_LINK, NULL, false},
    {"-Xlinker", FORM_SEPARATE, FLAG_LINK, NULL, false},

    {"-Xclang", FORM_SEPARATE, FLAG_CLANG, NULL, false},
    {"-resource-dir", FORM_SEPARATE, FLAG_CLANG, NULL, false},
    {"--cuda-", FORM_ONE_WORD, FLAG_CLANG, NULL, false},
    {"-nocuda", FORM_ONE_WORD, FLAG_CLANG, NULL, false},
    {"-fparse-", FORM_ONE_WORD, FLAG_CLANG, NULL, false},
    {"-ferror-limit", FORM_ONE_WORD, FLAG_CLANG, NULL, false},
    {"-W", FORM_ONE_WORD, FLAG_WARNING, NULL, false},
    {"-w", FORM_ONE_WORD, FLAG_WARNING, NULL, false},
};

static const KnownFlag *find_known(const char *word) {
    for (const KnownFlag *known = known_flags; known < known_flags + G_N_ELEMENTS(known_flags); known++) {
        if (!g_str_has_prefix(word, known->start))
            continue;
        /* -stdlib=libc++ is no -std. */
        char after = word[strlen(known->start)];
        if (known->form != FORM_SEPARATE || after == '=' || after == '\0')
            return known;
    }
    return NULL;
}

/* `next` is the word after this one, or NULL. */
static Flag read_flag(const char *word, const char *next) {
    const KnownFlag *known = find_known(word);
    if (!known)
        return (Flag){word[0] == '-' ? FLAG_OTHER : FLAG_OPERAND, word, "", word, NULL};
    Flag flag = {known->kind, known->name ? known->name : known->start, word + strlen(known->start), word, NULL};
    if (known->form == FORM_ONE_WORD)
        return flag;
    if (*flag.value == '=')
        flag.value++;
    else if (!*flag.value && next)
        flag.value = flag.next_word = next;
    return flag;
}

FlagList flags_read(Arena *arena, const StringList *words) {
    FlagList flags = {0};
    for (size_t i = 0; i < words->count; i++) {
        Flag flag = read_flag(words->items[i], i + 1 < words->count ? words->items[i + 1] : NULL);
        LIST_PUSH(arena, flags, flag);
        if (flag.next_word)
            i++;
    }
    return flags;
}

void flag_add(Arena *arena, StringList *words, Flag flag) {
    LIST_PUSH(arena, *words, arena_strdup(arena, flag.word));
    if (flag.next_word)
        LIST_PUSH(arena, *words, arena_strdup(arena, flag.next_word));
}

bool flag_names_include_folder(Flag flag) {
    return flag.kind == FLAG_INCLUDE_FOLDER || flag.kind == FLAG_SYSTEM_FOLDER || flag.kind == FLAG_QUOTE_FOLDER ||
           flag.kind == FLAG_LATE_FOLDER;
}

StringList flags_include_folders(Arena *arena, const StringList *words) {
    StringList folders = {0};
    FlagList flags = flags_read(arena, words);
    for (size_t i = 0; i < flags.count; i++)
        if (flag_names_include_folder(flags.items[i]))
            LIST_PUSH(arena, folders, arena_take(arena, g_canonicalize_filename(flags.items[i].value, NULL)));
    return folders;
}

const char *flags_last_value(const StringList *words, FlagKind kind) {
    g_autoptr(Arena) scratch = arena_new();
    FlagList flags = flags_read(scratch, words);
    for (size_t i = flags.count; i-- > 0;)
        if (flags.items[i].kind == kind)
            return flags.items[i].value;
    return NULL;
}

/* ---- Paths in flags ---- */

/* A source, object or library that is named outright. */
static bool names_file(Flag flag, const char *folder) {
    g_autofree char *path = g_canonicalize_filename(flag.word, folder);
    return flag.kind == FLAG_OPERAND && strchr(flag.word, '.') && file_is_regular(path);
}

static const char *absolute_value(Arena *arena, Flag flag, const char *folder) {
    const char *absolute = arena_take(arena, g_canonicalize_filename(flag.value, folder));
    bool is_linkers_variable = flag.value[0] == '$';
    bool is_searched_for = flag.kind == FLAG_FORCED_INCLUDE && !file_exists(absolute);
    return is_linkers_variable || is_searched_for ? arena_strdup(arena, flag.value) : absolute;
}

void flag_add_absolute(Arena *arena, StringList *words, Flag flag, const char *folder) {
    const KnownFlag *known = find_known(flag.word);
    if (names_file(flag, folder)) {
        LIST_PUSH(arena, *words, arena_take(arena, g_canonicalize_filename(flag.word, folder)));
    } else if (!known || !known->takes_path || !*flag.value) {
        flag_add(arena, words, flag);
    } else if (g_str_has_prefix(flag.name, "-i")) {
        /* nvcc takes -isystem and -include only as two words. */
        LIST_PUSH(arena, *words, flag.name);
        const char *path = absolute_value(arena, flag, folder);
        LIST_PUSH(arena, *words, path);
    } else {
        const char *path = absolute_value(arena, flag, folder);
        LIST_PUSH(arena, *words, arena_printf(arena, "%s%s", flag.name, path));
    }
}

void flags_append(Settings *settings, StringList *list, const char *folder, const char *const *words) {
    StringList given = {(const char **)words, words ? g_strv_length((char **)words) : 0, 0};
    FlagList flags = flags_read(settings->arena, &given);
    for (size_t i = 0; i < flags.count; i++)
        flag_add_absolute(settings->arena, list, flags.items[i], folder);
}
