/* Tells from an error whether parsing again, in another way, could make it go away. Mostly nothing could. */
#include "parse/session.h"

#include <string.h>

bool message_has_any(const char *message, const char *const *parts) {
    for (; *parts; parts++)
        if (strstr(message, *parts))
            return true;
    return false;
}

/* ---- A newer standard ---- */

/*   no template named 'expected' in namespace 'std'
 *   'auto' not allowed in function prototype */
static bool speaks_of_newer_standard(const char *message) {
    static const char *const signs[] = {"C++2",
                                        "c++2",
                                        "C++ 2",
                                        "C23",
                                        "C2x",
                                        "in namespace 'std",
                                        "'auto' not allowed",
                                        "constexpr",
                                        "constant expression",
                                        "lambda expression",
                                        "non-type template parameter",
                                        "deduction",
                                        "overloaded 'operator",
                                        NULL};
    return message_has_any(message, signs);
}

/*   consteval int f();        #if __cplusplus < 202002L
 *                             #error too old */
static bool stands_near_newer_word(Session *session, CXFile file, unsigned offset) {
    enum { TOKENS_EACH_WAY = 16 };
    static const char *const c_words[] = {
        "bool",    "true",          "false",        "nullptr",          "constexpr", "static_assert", "alignas",
        "alignof", "typeof_unqual", "thread_local", "__STDC_VERSION__", "auto",      "202311L",       NULL};
    static const char *const cxx_words[] = {"concept",  "requires",    "consteval", "constinit", "char8_t", "<=>",
                                            "co_await", "__cplusplus", "__cpp_*",   "202002*",   "202302*", NULL};
    const char *text = session_text(session, file);
    if (!text)
        return false;
    g_autoptr(GArray) all = lex_all(text, strlen(text));
    const Token *tokens = (const Token *)all->data;
    uint32_t at = tokens_search(tokens, all->len, offset);
    for (uint32_t i = at - MIN(at, TOKENS_EACH_WAY); i < MIN(all->len, at + TOKENS_EACH_WAY); i++) {
        g_autofree char *word = g_strndup(text + tokens[i].offset, tokens[i].length);
        for (const char *const *sign = session->unit->language == LANGUAGE_C ? c_words : cxx_words; *sign; sign++)
            if (g_pattern_match_simple(*sign, word))
                return true;
    }
    return false;
}

/* ---- Other headers ---- */

static bool is_clash(const char *message) {
    static const char *const signs[] = {"redefinition",
                                        "redeclar",
                                        "out-of-line definition of",
                                        "conflict",
                                        "differ only",
                                        "ambiguous",
                                        "does not match previous",
                                        "follows non-",
                                        NULL};
    return message_has_any(message, signs);
}

static bool includes_directly_or_not(const Header *from, const Header *wanted) {
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_ptr_array_add(work, (Header *)from);
    while (work->len > 0) {
        Header *header = g_ptr_array_steal_index_fast(work, work->len - 1);
        if (!header || !g_hash_table_add(reached, header))
            continue;
        for (size_t i = 0; i < header->includes.count; i++)
            g_ptr_array_add(work, header->includes.items[i].header);
    }
    return g_hash_table_contains(reached, wanted);
}

/* An error's notes point at what else it involves: the earlier definition, or the macro that was expanded. */
static Remedy remedy_by_note(Session *session, CXDiagnostic note, const char *message, CXFile file) {
    CXFile other_file = NULL;
    clang.getExpansionLocation(clang.getDiagnosticLocation(note), &other_file, NULL, NULL, NULL);
    const Header *header = session_header(session, file), *other = session_header(session, other_file);
    g_autofree char *remark = libclang_take_string(clang.getDiagnosticSpelling(note));
    if (!other_file || g_str_has_prefix(remark, "in file included from"))
        return REMEDY_NONE;
    /* A member's definition is meant to follow its class, which may be in a header that it doesn't include. */
    if (strstr(message, "out-of-line definition"))
        return REMEDY_NONE;
    if (header && other && !includes_directly_or_not(header, other))
        return REMEDY_APART;
    bool is_macro = g_str_has_prefix(remark, "expanded from") || g_str_has_prefix(remark, "macro '");
    bool is_from_outside = header && !other && (is_clash(message) || (is_macro && header->includes.count == 0));
    return is_from_outside ? REMEDY_APART : REMEDY_NONE;
}

Remedy remedy_for(Session *session, CXDiagnostic error) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang.getExpansionLocation(clang.getDiagnosticLocation(error), &file, NULL, NULL, &offset);
    g_autofree char *message = libclang_take_string(clang.getDiagnosticSpelling(error));
    CXDiagnosticSet notes = clang.getChildDiagnostics(error);
    for (unsigned i = 0; i < clang.getNumDiagnosticsInSet(notes); i++) {
        Remedy remedy = remedy_by_note(session, clang.getDiagnosticInSet(notes, i), message, file);
        if (remedy != REMEDY_NONE)
            return remedy;
    }
    bool is_newer =
        !is_clash(message) && (speaks_of_newer_standard(message) || stands_near_newer_word(session, file, offset));
    return is_newer ? REMEDY_NEWER_STANDARD : REMEDY_NONE;
}
