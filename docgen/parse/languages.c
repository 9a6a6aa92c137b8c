/* Settles each header's language from its own signs and from those of the headers around it. */

#include "parse/project.h"
#include "settings/flags.h"

#include <string.h>

static bool always_includes(const Header *includer, const Header *header) {
    for (size_t i = 0; i < includer->includes.count; i++)
        if (includer->includes.items[i].header == header && !includer->includes.items[i].is_conditional)
            return true;
    return false;
}

static void raise_language(Project *project, HeaderList *work, Header *header, Language language) {
    if (header->file->language >= language)
        return;
    header->file->language = language;
    LIST_PUSH(project->arena, *work, header);
}

/* What includes C++ is C++, and so is what C++ includes, unless it is meant for C. CUDA spreads only upwards. */
static void spread(Project *project, Header *start, const bool *is_for_c) {
    HeaderList work = {0};
    LIST_PUSH(project->arena, work, start);
    while (work.count > 0) {
        const Header *header = work.items[--work.count];
        for (size_t i = 0; i < header->includers.count; i++) {
            Header *includer = header->includers.items[i];
            if (includer->file->language >= header->file->language)
                continue;
            if (!is_for_c[includer->index] || always_includes(includer, header))
                raise_language(project, &work, includer, header->file->language);
        }
        for (size_t i = 0; i < header->includes.count; i++) {
            Header *included = header->includes.items[i].header;
            if (included && !is_for_c[included->index])
                raise_language(project, &work, included, LANGUAGE_CXX);
        }
    }
}

/* The value of -x: c, c++-header, cu, cuda and the like. */
static Language language_named(const char *name) {
    if (g_str_has_prefix(name, "cu"))
        return LANGUAGE_CUDA;
    return g_str_has_prefix(name, "c++") ? LANGUAGE_CXX : LANGUAGE_C;
}

/* `-x c++` decides for every header, and a C++ standard for those that show no sign of being meant for C. */
static void apply_flags(const Project *project, const bool *is_for_c) {
    const char *named = flags_last_value(&project->settings->input.flags, FLAG_LANGUAGE);
    bool has_cxx_standard = arguments_given_standard(project, LANGUAGE_CXX);
    for (size_t i = 0; i < project->headers.count; i++) {
        SourceFile *file = project->headers.items[i]->file;
        if (named && *named)
            file->language = language_named(named);
        else if (has_cxx_standard && !is_for_c[i])
            file->language = MAX(file->language, LANGUAGE_CXX);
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
static void follow_majority(const HeaderList *headers, const bool *is_for_c) {
    size_t at_least[LANGUAGE_CUDA + 1] = {0};
    for (size_t i = 0; i < headers->count; i++)
        for (Language language = LANGUAGE_C; language <= headers->items[i]->file->language; language++)
            at_least[language]++;
    Language usual = LANGUAGE_CUDA;
    while (2 * at_least[usual] <= headers->count && usual > LANGUAGE_C)
        usual--;
    for (size_t i = 0; i < headers->count; i++) {
        SourceFile *file = headers->items[i]->file;
        if (file->language != LANGUAGE_C || !is_for_c[i])
            file->language = MAX(file->language, usual);
    }
}

/* A header that gives no sign itself is meant for C if one that includes it, or one that it includes, is. */
static bool has_c_neighbour(const Header *header, const bool *is_for_c) {
    for (size_t i = 0; i < header->includers.count; i++)
        if (is_for_c[header->includers.items[i]->index])
            return true;
    for (size_t i = 0; i < header->includes.count; i++)
        if (header->includes.items[i].header && is_for_c[header->includes.items[i].header->index])
            return true;
    return false;
}

static void mark_all_for_nvcc(Project *project) {
    for (size_t i = 0; i < project->headers.count; i++) {
        Header *header = project->headers.items[i];
        for (size_t j = 0; j < header->includes.count && !header->file->needs_nvcc; j++) {
            const Include *include = &header->includes.items[j];
            if (!include->is_conditional && toolkit_header_needs_nvcc(&project->settings->toolkit, include->name))
                mark_for_nvcc(project, header);
        }
    }
}

void languages_detect(Project *project) {
    const HeaderList *headers = &project->headers;
    bool *shows_c = arena_alloc(project->arena, headers->count * sizeof(bool));
    bool *is_for_c = arena_alloc(project->arena, headers->count * sizeof(bool));
    for (size_t i = 0; i < headers->count; i++)
        headers->items[i]->file->language = language_of_header(project->arena, headers->items[i], &shows_c[i]);
    for (size_t i = 0; i < headers->count; i++) {
        bool may_be_c = headers->items[i]->file->language == LANGUAGE_C;
        is_for_c[i] = shows_c[i] || (may_be_c && has_c_neighbour(headers->items[i], shows_c));
    }
    for (size_t i = 0; i < headers->count; i++)
        if (headers->items[i]->file->language != LANGUAGE_C)
            spread(project, headers->items[i], is_for_c);
    follow_majority(headers, is_for_c);
    apply_flags(project, is_for_c);
    mark_all_for_nvcc(project);
}
