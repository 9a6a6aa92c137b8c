/* Reads the signs of a language in one header: its name, and what it says outside tests of the language. */

#include "parse/project.h"

#include <string.h>

static const struct {
    const char *extensions;
    Language language;
} by_extension[] = {
    {" cu cuh ", LANGUAGE_CUDA},
    {" hh hpp hxx h++ cppm ixx cxxm ccm mpp cc cpp cxx ipp tpp tcc ", LANGUAGE_CXX},
};

static Language language_of_name(const char *path) {
    const char *dot = strrchr(strrchr(path, '/'), '.');
    if (!dot)
        return LANGUAGE_CXX;
    g_autofree char *lower = g_ascii_strdown(dot + 1, -1);
    g_autofree char *word = g_strconcat(" ", lower, " ", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(by_extension); i++)
        if (strstr(by_extension[i].extensions, word))
            return by_extension[i].language;
    return LANGUAGE_C;
}

static bool is_identifier(const Lexed *lexed, uint32_t at) {
    return at < lexed->token_count && lexed->tokens[at].kind == TOKEN_IDENTIFIER;
}

/* C allows `class` and the like as names, but not with another name after them. */
static bool shows_cxx(const Lexed *lexed, uint32_t at) {
    static const char *const keywords[] = {"namespace", "class", "typename", "using", "virtual", "operator"};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (lexed_is(lexed, at, keywords[i]))
            return is_identifier(lexed, at + 1) || (i == 0 && lexed_is(lexed, at + 1, "{"));
    bool is_attribute = lexed_is(lexed, at - 2, "[") && lexed_is(lexed, at - 3, "[");
    bool is_reference = lexed_is(lexed, at, "&") && lexed_is(lexed, at - 2, "const") && is_identifier(lexed, at - 1);
    return (lexed_is(lexed, at, "template") && lexed_is(lexed, at + 1, "<")) || is_reference ||
           (lexed_is(lexed, at, "::") && is_identifier(lexed, at - 1) && is_identifier(lexed, at + 1) &&
            !is_attribute && !lexed->tokens[at].after_space) ||
           (lexed_is(lexed, at, "public") && lexed_is(lexed, at + 1, ":")) || lexed_is(lexed, at, "constexpr") ||
           (lexed_is(lexed, at, "extern") && lexed_is(lexed, at + 1, "\"C\"") && !lexed_is_conditional(lexed, at));
}

static bool shows_cuda(const Lexed *lexed, uint32_t at) {
    return lexed_is(lexed, at, "__global__") || lexed_is(lexed, at, "__device__") || lexed_is(lexed, at, "__host__") ||
           lexed_is(lexed, at, "__constant__");
}

static bool mentions(const Lexed *lexed, uint32_t first, uint32_t end, const char *part) {
    for (uint32_t i = first; i < end; i++)
        if (memmem(lexed->text + lexed->tokens[i].offset, lexed->tokens[i].length, part, strlen(part)))
            return true;
    return false;
}

/* `#ifdef __cplusplus` expects to meet C, which `#if __cplusplus >= 201703L` doesn't. */
static bool asks_only_whether(const Lexed *lexed, Directive test) {
    for (uint32_t i = test.first; i < test.end; i++)
        if (lexed_is(lexed, i, "<") || lexed_is(lexed, i, ">") || lexed_is(lexed, i, "<=") || lexed_is(lexed, i, "=="))
            return false;
    return true;
}

/* A conditional is about the language if it tests __cplusplus or some macro of CUDA's. */
static bool *find_language_tests(Arena *arena, const Lexed *lexed, bool *tests_cplusplus) {
    bool *is_tested = arena_alloc(arena, lexed->branch_count * sizeof(bool));
    for (uint32_t i = 1; i < lexed->branch_count; i++) {
        const Branch *branch = &lexed->branches[i];
        bool is_cplusplus = mentions(lexed, branch->opener.first, branch->opener.end, "cplusplus");
        bool is_cuda = !branch->is_guard && mentions(lexed, branch->opener.first, branch->opener.end, "__CUDA");
        is_tested[i] = is_cplusplus || is_cuda || is_tested[branch->parent] || is_tested[branch->previous];
        *tests_cplusplus |= is_cplusplus && asks_only_whether(lexed, branch->opener);
    }
    return is_tested;
}

/* Only C needs `typedef struct` and `(void)`. */
static bool declares_as_c(const Lexed *lexed) {
    for (uint32_t i = 0; i < lexed->token_count; i++)
        if ((lexed_is(lexed, i, "typedef") && lexed_is(lexed, i + 1, "struct")) || lexed_is(lexed, i, "restrict") ||
            (lexed_is(lexed, i, "void") && lexed_is(lexed, i - 1, "(") && lexed_is(lexed, i + 1, ")") &&
             lexed_is(lexed, i + 2, ";")))
            return true;
    return false;
}

/* A header that is nearly all under `#ifdef __CUDACC__`, and that none includes, is no use in another language. */
static bool is_mostly_tested(const Header *header, const bool *is_tested) {
    const Lexed *lexed = header->lexed;
    size_t code = 0;
    size_t tested = 0;
    for (uint32_t i = 0; i < lexed->token_count && header->includers.count == 0; i++) {
        code += !lexed->tokens[i].in_directive;
        tested += !lexed->tokens[i].in_directive && is_tested[lexed->branch_of[i]];
    }
    return 10 * tested > 9 * code;
}

Language language_of_header(Arena *arena, const Header *header, bool *shows_c) {
    const Lexed *lexed = header->lexed;
    const bool *is_tested = find_language_tests(arena, lexed, shows_c);
    bool ignores_tests = is_mostly_tested(header, is_tested);
    Language language = language_of_name(header->file->absolute);
    for (uint32_t i = 0; i < lexed->token_count && language != LANGUAGE_CUDA; i++) {
        bool is_code = !lexed->tokens[i].in_directive;
        if (shows_cuda(lexed, i) && (ignores_tests || !lexed_is_conditional(lexed, i)) &&
            !lexed_is(lexed, i - 1, "define"))
            language = LANGUAGE_CUDA;
        else if (language == LANGUAGE_C && is_code && (ignores_tests || !is_tested[lexed->branch_of[i]]) &&
                 shows_cxx(lexed, i))
            language = LANGUAGE_CXX;
    }
    for (size_t i = 0; i < header->includes.count; i++) {
        const Include *include = &header->includes.items[i];
        g_autofree char *path = g_strconcat("/", include->name, NULL);
        if (!include->is_conditional)
            language = MAX(language, language_of_name(path));
    }
    *shows_c = language == LANGUAGE_C && (*shows_c || declares_as_c(lexed));
    return language;
}
