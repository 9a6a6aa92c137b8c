/* Reads the signs of a language in one header: its name, and what it says outside tests of the language. */

#include "parse/project.h"

#include <string.h>

/* Only C++ has headers with no extension. */
static Language language_of_name(const char *path) {
    static const char *const cuda[] = {"cu", "cuh", NULL};
    static const char *const cxx[] = {"hh",  "hpp", "hxx", "h++", "cppm", "ixx", "cxxm", "ccm",
                                      "mpp", "cc",  "cpp", "cxx", "ipp",  "tpp", "tcc",  NULL};
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    if (path_has_extension(name, cuda))
        return LANGUAGE_CUDA;
    return !strchr(name, '.') || path_has_extension(name, cxx) ? LANGUAGE_CXX : LANGUAGE_C;
}

static bool is_identifier(const Lexed *lexed, uint32_t at) {
    return at < lexed->token_count && lexed->tokens[at].kind == TOKEN_IDENTIFIER;
}

/* `geo::Grid`, but not C23's `[[gnu::pure]]`, nor the `"" :: x` of inline assembly. */
static bool is_scope_operator(const Lexed *lexed, uint32_t at) {
    if (!lexed_is(lexed, at, "::") || lexed->tokens[at].after_space)
        return false;
    bool is_in_attribute = lexed_is(lexed, at - 2, "[") && lexed_is(lexed, at - 3, "[");
    return is_identifier(lexed, at - 1) && is_identifier(lexed, at + 1) && !is_in_attribute;
}

/* Whether the token is a sign of C++. C allows `class` and the like as names, but not with another name after them. */
static bool shows_cxx(const Lexed *lexed, uint32_t at) {
    static const char *const before_names[] = {"namespace", "class", "typename", "using", "virtual", "operator"};
    static const char *const pairs[][2] = {{"namespace", "{"}, {"template", "<"}, {"public", ":"}};
    for (size_t i = 0; i < G_N_ELEMENTS(before_names); i++)
        if (lexed_is(lexed, at, before_names[i]) && is_identifier(lexed, at + 1))
            return true;
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (lexed_is(lexed, at, pairs[i][0]) && lexed_is(lexed, at + 1, pairs[i][1]))
            return true;
    bool is_reference = lexed_is(lexed, at, "&") && lexed_is(lexed, at - 2, "const") && is_identifier(lexed, at - 1);
    bool is_linkage = lexed_is(lexed, at, "extern") && lexed_is(lexed, at + 1, "\"C\"");
    return is_reference || is_scope_operator(lexed, at) || lexed_is(lexed, at, "constexpr") ||
           (is_linkage && !lexed_is_conditional(lexed, at));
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
    for (uint32_t i = 0; i < lexed->token_count; i++) {
        bool is_typedef_struct = lexed_is(lexed, i, "typedef") && lexed_is(lexed, i + 1, "struct");
        bool takes_void = lexed_is(lexed, i, "void") && lexed_is(lexed, i - 1, "(") && lexed_is(lexed, i + 1, ")");
        if (is_typedef_struct || (takes_void && lexed_is(lexed, i + 2, ";")) || lexed_is(lexed, i, "restrict"))
            return true;
    }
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
        bool is_being_defined = lexed_is(lexed, i - 1, "define");
        bool counts_for_cuda = !is_being_defined && (ignores_tests || !lexed_is_conditional(lexed, i));
        bool counts_for_cxx = !lexed->tokens[i].in_directive && (ignores_tests || !is_tested[lexed->branch_of[i]]);
        if (counts_for_cuda && shows_cuda(lexed, i))
            language = LANGUAGE_CUDA;
        else if (language == LANGUAGE_C && counts_for_cxx && shows_cxx(lexed, i))
            language = LANGUAGE_CXX;
    }
    for (size_t i = 0; i < header->includes.count; i++) {
        const Include *include = &header->includes.items[i];
        if (!include->is_conditional)
            language = MAX(language, language_of_name(include->name));
    }
    *shows_c = language == LANGUAGE_C && (*shows_c || declares_as_c(lexed));
    return language;
}
