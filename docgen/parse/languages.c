/* Tells each header's language from its name, from what it always says, and from the company that it keeps. */

#include "parse/project.h"

#include <string.h>

static const struct {
    const char *extensions;
    Language language;
} by_extension[] = {
    {" cu cuh ", LANGUAGE_CUDA},
    {" hh hpp hxx h++ cc cpp cxx ipp tpp tcc ", LANGUAGE_CXX},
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
           (lexed_is(lexed, at, "extern") && lexed_is(lexed, at + 1, "\"C\""));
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
static bool *find_language_tests(const Lexed *lexed, bool *tests_cplusplus) {
    bool *is_tested = g_new0(bool, lexed->branch_count);
    for (uint32_t i = 1; i < lexed->branch_count; i++) {
        const Branch *branch = &lexed->branches[i];
        bool is_cplusplus = mentions(lexed, branch->opener.first, branch->opener.end, "cplusplus");
        bool is_cuda = !branch->is_guard && mentions(lexed, branch->opener.first, branch->opener.end, "__CUDA");
        is_tested[i] = is_cplusplus || is_cuda || is_tested[branch->parent] || is_tested[branch->previous];
        *tests_cplusplus |= is_cplusplus && asks_only_whether(lexed, branch->opener);
    }
    return is_tested;
}

/* Sets `is_bilingual` for a header that is written to be read as both C and C++. */
static Language language_of_text(const Header *header, bool *is_bilingual) {
    const Lexed *lexed = header->lexed;
    g_autofree bool *is_tested = find_language_tests(lexed, is_bilingual);
    Language language = language_of_name(header->file->absolute);
    for (uint32_t i = 0; i < lexed->token_count && language != LANGUAGE_CUDA; i++) {
        if (shows_cuda(lexed, i) && !lexed_is_conditional(lexed, i) && !lexed_is(lexed, i - 1, "define"))
            language = LANGUAGE_CUDA;
        else if (language == LANGUAGE_C && !lexed->tokens[i].in_directive && !is_tested[lexed->branch_of[i]] &&
                 shows_cxx(lexed, i))
            language = LANGUAGE_CXX;
    }
    for (size_t i = 0; i < header->includes.count; i++) {
        const Include *include = &header->includes.items[i];
        g_autofree char *path = g_strconcat("/", include->name, NULL);
        if (!include->is_conditional)
            language = MAX(language, language_of_name(path));
    }
    return language;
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

/* What includes C++ is C++, and so is what C++ includes, unless it is meant for both. CUDA spreads only upwards. */
static void spread(Project *project, Header *start, const bool *is_bilingual) {
    HeaderList work = {0};
    LIST_PUSH(project->arena, work, start);
    while (work.count > 0) {
        Header *header = work.items[--work.count];
        Language language = header->file->language;
        for (size_t i = 0; i < header->includers.count + header->includes.count; i++) {
            bool is_includer = i < header->includers.count;
            Header *other =
                is_includer ? header->includers.items[i] : header->includes.items[i - header->includers.count].header;
            Language implied = is_includer ? language : LANGUAGE_CXX;
            if (!other || other->file->language >= implied ||
                (other->file->language == LANGUAGE_C && is_bilingual[other->index]))
                continue;
            other->file->language = implied;
            LIST_PUSH(project->arena, work, other);
        }
    }
}

/* `-x c++` decides for every header, and a C++ standard for those that show no sign of being meant for C. */
static void apply_flags(const StringList *flags, SourceFile *file, bool is_bilingual) {
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        const char *name = !g_str_has_prefix(flag, "-x")      ? ""
                           : flag[2] || i + 1 == flags->count ? flag + 2
                                                              : flags->items[i + 1];
        if (g_str_has_prefix(flag, "-std=") && strstr(flag, "++") && !is_bilingual)
            file->language = MAX(file->language, LANGUAGE_CXX);
        if (*name)
            file->language = g_str_has_prefix(name, "cu")    ? LANGUAGE_CUDA
                             : g_str_has_prefix(name, "c++") ? LANGUAGE_CXX
                                                             : LANGUAGE_C;
    }
}

static void mark_for_nvcc(Project *project, Header *start) {
    HeaderList work = {0};
    LIST_PUSH(project->arena, work, start);
    while (work.count > 0) {
        Header *header = work.items[--work.count];
        for (size_t i = 0; !header->file->needs_nvcc && i < header->includers.count; i++)
            LIST_PUSH(project->arena, work, header->includers.items[i]);
        header->file->needs_nvcc = true;
    }
}

/* Where most headers are C++, or most are CUDA, those that give no sign either way are the same. */
static void follow_majority(const HeaderList *headers, const bool *is_bilingual) {
    size_t at_least[LANGUAGE_CUDA + 1] = {0};
    for (size_t i = 0; i < headers->count; i++)
        for (Language language = LANGUAGE_C; language <= headers->items[i]->file->language; language++)
            at_least[language]++;
    Language usual = LANGUAGE_CUDA;
    while (2 * at_least[usual] <= headers->count && usual > LANGUAGE_C)
        usual--;
    for (size_t i = 0; i < headers->count; i++) {
        SourceFile *file = headers->items[i]->file;
        if (file->language != LANGUAGE_C || (!is_bilingual[i] && !declares_as_c(headers->items[i]->lexed)))
            file->language = MAX(file->language, usual);
    }
}

void languages_detect(Project *project) {
    const HeaderList *headers = &project->headers;
    g_autofree bool *is_bilingual = g_new0(bool, headers->count);
    for (size_t i = 0; i < headers->count; i++)
        headers->items[i]->file->language = language_of_text(headers->items[i], &is_bilingual[i]);
    /* A C header's companions are C as well, though the C++ in the project may include them. */
    for (size_t i = 0; i < headers->count; i++)
        for (size_t j = 0; j < headers->items[i]->includers.count; j++)
            is_bilingual[i] |= is_bilingual[headers->items[i]->includers.items[j]->index] &&
                               headers->items[i]->includers.items[j]->file->language == LANGUAGE_C;
    for (size_t i = 0; i < headers->count; i++)
        if (headers->items[i]->file->language != LANGUAGE_C)
            spread(project, headers->items[i], is_bilingual);
    follow_majority(headers, is_bilingual);
    for (size_t i = 0; i < headers->count; i++)
        apply_flags(&project->settings->input.flags, headers->items[i]->file, is_bilingual[i]);
    for (size_t i = 0; i < headers->count; i++) {
        const IncludeList *includes = &headers->items[i]->includes;
        for (size_t j = 0; j < includes->count; j++)
            if (!includes->items[j].is_conditional && source_is_cuda_include(includes->items[j].name))
                mark_for_nvcc(project, headers->items[i]);
    }
}
