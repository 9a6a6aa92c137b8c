/* The reserved words of C, C++ and CUDA. Both tables are sorted by byte value. */

#include "lex/lex.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
static const char *const type_keywords[] = {
    "_Bool", "_Complex", "__int128", "auto", "bool", "char", "char16_t", "char32_t", "char8_t", "double", "float",
    "int", "long", "short", "signed", "unsigned", "void", "wchar_t",
};

static const char *const other_keywords[] = {
    "_Alignas", "_Alignof", "_Atomic", "_Generic", "_Noreturn", "_Static_assert", "_Thread_local", "__asm__",
    "__attribute__", "__constant__", "__declspec", "__device__", "__extension__", "__forceinline__", "__global__",
    "__grid_constant__", "__host__", "__inline", "__inline__", "__launch_bounds__", "__managed__", "__noinline__",
    "__restrict", "__restrict__", "__shared__", "__typeof__", "alignas", "alignof", "asm", "break", "case", "catch",
    "class", "co_await", "co_return", "co_yield", "concept", "const", "const_cast", "consteval", "constexpr",
    "constinit", "continue", "decltype", "default", "delete", "do", "dynamic_cast", "else", "enum", "explicit",
    "export", "extern", "false", "final", "for", "friend", "goto", "if", "inline", "mutable", "namespace", "new",
    "noexcept", "nullptr", "operator", "override", "private", "protected", "public", "register", "reinterpret_cast",
    "requires", "restrict", "return", "sizeof", "static", "static_assert", "static_cast", "struct", "switch",
    "template", "this", "thread_local", "throw", "true", "try", "typedef", "typeid", "typename", "typeof", "union",
    "using", "virtual", "volatile", "while",
};
// clang-format on

typedef struct {
    const char *text;
    size_t length;
} Word;

static int compare_word(const void *key, const void *entry) {
    const Word *word = key;
    const char *keyword = *(const char *const *)entry;
    for (size_t i = 0; i < word->length; i++)
        if (word->text[i] != keyword[i] || !keyword[i])
            return (unsigned char)word->text[i] < (unsigned char)keyword[i] ? -1 : 1;
    return keyword[word->length] ? -1 : 0;
}

/* No keyword starts with a capital, as many names do. */
static bool is_among(const char *const *keywords, size_t count, const char *word, size_t length) {
    return length > 1 && !g_ascii_isupper(*word) &&
           bsearch(&(Word){word, length}, (const void *)keywords, count, sizeof(char *), compare_word);
}

bool lex_is_type_keyword(const char *word, size_t length) {
    return is_among(type_keywords, G_N_ELEMENTS(type_keywords), word, length);
}

bool lex_is_keyword(const char *word, size_t length) {
    return lex_is_type_keyword(word, length) || is_among(other_keywords, G_N_ELEMENTS(other_keywords), word, length);
}
