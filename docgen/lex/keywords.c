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
    int order = strncmp(word->text, keyword, word->length);
    return order ? order : -(strlen(keyword) != word->length);
}

bool lex_is_type_keyword(const char *word, size_t length) {
    return bsearch(&(Word){word, length}, type_keywords, G_N_ELEMENTS(type_keywords), sizeof(char *), compare_word);
}

bool lex_is_keyword(const char *word, size_t length) {
    return lex_is_type_keyword(word, length) ||
           bsearch(&(Word){word, length}, other_keywords, G_N_ELEMENTS(other_keywords), sizeof(char *), compare_word);
}
