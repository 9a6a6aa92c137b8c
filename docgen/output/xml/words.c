/* Spells tokens with Doxygen's spaces. Breathe matches a class's name by them, and a member's id is a hash of them. */
#include "output/xml/words.h"

#include "lex/lex.h"
#include "output/xml/writer.h"

#include <string.h>

static const Symbol *target_at(const Symbol *symbol, unsigned end) {
    for (size_t i = 0; symbol && i < symbol->signature_links.count; i++)
        if (span_end(symbol->signature_links.items[i].span) == end)
            return symbol->signature_links.items[i].target;
    return NULL;
}

static void add_tokens(const XmlPlan *plan, CodeWordList *words, const char *text, Span span, const Symbol *symbol) {
    Lexer lexer = lex_start(text + span.start, span.length);
    for (Token token; lex_next(&lexer, &token);) {
        if (token.kind == TOKEN_COMMENT)
            continue;
        unsigned start = span.start + token.offset;
        CodeWord word = {arena_strndup(plan->arena, text + start, token.length), token.after_space || token.offset == 0,
                         target_at(symbol, start + token.length)};
        LIST_PUSH(plan->arena, *words, word);
    }
}

void words_add_span(const XmlPlan *plan, CodeWordList *words, const Symbol *symbol, Span span) {
    if (span.length > 0)
        add_tokens(plan, words, symbol->signature, span, symbol);
}

void words_add_text(const XmlPlan *plan, CodeWordList *words, const char *text) {
    if (text)
        add_tokens(plan, words, text, (Span){0, (unsigned)strlen(text)}, NULL);
}

void words_add_list(const XmlPlan *plan, CodeWordList *words, const CodeWordList *more) {
    for (size_t i = 0; i < more->count; i++)
        LIST_PUSH(plan->arena, *words, more->items[i]);
}

bool word_is(const CodeWordList *words, size_t index, const char *text) {
    return index < words->count && strcmp(words->items[index].text, text) == 0;
}

static bool is_name(const CodeWord *word) {
    char first = word->text[0];
    return g_ascii_isalnum(first) || first == '_' || first == '$' || first == '@' || (unsigned char)first > 127;
}

static bool is_one_of(const CodeWord *word, const char *const *texts) {
    return g_strv_contains(texts, word->text);
}

#define IS(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

static bool space_between(const CodeWord *left, const CodeWord *right) {
    if (is_name(left) && is_name(right))
        return true;
    if (IS(left, "const") && IS(right, "="))
        return true;
    if (IS(left, ","))
        return !IS(right, "...");
    if (IS(left, "<"))
        return is_name(right) || IS(right, "::");
    if (IS(right, ">"))
        return is_name(left) || IS(left, "*", "&", "&&", "...") || (IS(left, ">") && right->after_space);
    if (IS(right, "*", "&", "&&"))
        return is_name(left) || IS(left, ">", ")");
    if (is_name(right))
        return IS(left, ">", ")", "]", "...") || (right->after_space && IS(left, "?", ":", "-", "/", "=="));
    if (IS(right, "::", "..."))
        return right->after_space && is_name(left);
    /* Two signs that would run into another, as in `a - -b`. */
    bool are_signs = strchr("+-=<>!|&/?:", left->text[0]) && strchr("+-=<>|&:", right->text[0]);
    return right->after_space && (are_signs || IS(right, "?", ":", "-", "/", "=="));
}

/* The lexer parts `>>`. After a template's argument those are two brackets, and in `a >> 1` they are one sign. */
static bool space_before(const CodeWordList *words, size_t i, int open_brackets) {
    if (i == 0)
        return false;
    const CodeWord *left = &words->items[i - 1], *right = &words->items[i];
    if (IS(left, "operator"))
        return is_name(right) || IS(right, "::");
    bool closes_two = IS(left, ">") && IS(right, ">") && open_brackets > 0;
    return closes_two || space_between(left, right);
}

/* The index of the last word of the qualified name that starts at `first`. */
static size_t end_of_name(const CodeWordList *words, size_t first) {
    size_t last = first;
    while (word_is(words, last + 1, "::") && last + 2 < words->count && is_name(&words->items[last + 2]))
        last += 2;
    return last;
}

/* A link covers the whole of a qualified name: MkDoxy puts spaces around one. */
static void spell(const XmlPlan *plan, GString *out, const CodeWordList *words, bool as_xml) {
    int open_brackets = 0;
    const LinkTarget *target = NULL;
    size_t link_end = 0;
    for (size_t i = 0; i < words->count; i++) {
        const CodeWord *word = &words->items[i];
        if (space_before(words, i, open_brackets))
            g_string_append_c(out, ' ');
        open_brackets = MAX(0, open_brackets + IS(word, "<") - IS(word, ">"));
        if (!as_xml) {
            g_string_append(out, word->text);
            continue;
        }
        if (!target && is_name(word)) {
            link_end = words->items[end_of_name(words, i)].target ? end_of_name(words, i) : i;
            target = plan_target(plan, words->items[link_end].target);
            if (target)
                xml_open(out, "ref", "refid", target->id, "kindref", target->member ? "member" : "compound", NULL);
        }
        xml_text(out, word->text);
        if (target && i == link_end) {
            xml_close(out, "ref");
            target = NULL;
        }
    }
}

const char *words_spell(const XmlPlan *plan, const CodeWordList *words) {
    GString *text = g_string_new(NULL);
    spell(plan, text, words, false);
    return arena_take(plan->arena, g_string_free(text, false));
}

void words_put(const XmlPlan *plan, GString *out, const CodeWordList *words) {
    spell(plan, out, words, true);
}

const char *words_respell_name(const XmlPlan *plan, const char *name) {
    bool is_sign = g_str_has_prefix(name, "operator") && name[strlen("operator")] != ' ' &&
                   !g_ascii_isalnum(name[strlen("operator")]) && name[strlen("operator")] != '_';
    if (is_sign || !strpbrk(name, "<*&"))
        return name;
    CodeWordList words = {0};
    words_add_text(plan, &words, name);
    return words_spell(plan, &words);
}
