/* The lexer, and the shapes that are told from its tokens. */
#include "syntax/outline.h"

#include <string.h>

static void assert_tokens(const char *text, const char *expected) {
    g_autoptr(GArray) tokens = lex_all(text, strlen(text));
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < tokens->len; i++) {
        Token token = g_array_index(tokens, Token, i);
        g_string_append_len(g_string_append(joined, i ? "|" : ""), text + token.offset, token.length);
    }
    g_assert_cmpstr(joined->str, ==, expected);
}

static void test_literals_hide_what_is_in_them(void) {
    assert_tokens("a \"/* \\\" */\" '\"' b", "a|\"/* \\\" */\"|'\"'|b");
    assert_tokens("u8R\"x(a )\" // b\n)x\" c", "u8R\"x(a )\" // b\n)x\"|c");
    assert_tokens("1'000 0x1p-3 .5e+2f", "1'000|0x1p-3|.5e+2f");
    assert_tokens("#include <a//b.h>\na<b", "#|include|<a//b.h>|a|<|b");
}

static void test_unclosed_tokens_end(void) {
    assert_tokens("#error don't\nint a;", "#|error|don|'t|int|a|;");
    assert_tokens("a /* b", "a|/* b");
}

static void test_closing_angles_stand_alone(void) {
    assert_tokens("a<b<c>>::d <=> e->f ...", "a|<|b|<|c|>|>|::|d|<=>|e|->|f|...");
}

static void test_a_spliced_line_stays_in_its_directive(void) {
    const char *text = "\xEF\xBB\xBF#define A \\\r\n 1\r\nb";
    g_autoptr(GArray) tokens = lex_all(text, strlen(text));
    g_assert_cmpuint(tokens->len, ==, 5);
    g_assert_true(g_array_index(tokens, Token, 3).in_directive);
    g_assert_false(g_array_index(tokens, Token, 4).in_directive);
    g_assert_cmpuint(g_array_index(tokens, Token, 4).line, ==, 3);
}

static void test_keywords_are_whole_words(void) {
    g_assert_true(lex_is_keyword("const", 5) && lex_is_keyword("_Alignas", 8) && lex_is_keyword("while", 5));
    g_assert_false(lex_is_keyword("cons", 4) || lex_is_keyword("constant", 8) || lex_is_type_keyword("const", 5));
}

static uint64_t hash_of(const char *text) {
    g_autoptr(Lexed) lexed = lexed_new(text, strlen(text));
    return lexed->hash;
}

static void test_hash_sees_tokens_and_no_comments(void) {
    g_assert_true(hash_of("/** A. */\nint a;\n") == hash_of("/// B,\n/// at length.\n\nint   a; // c\n"));
    g_assert_true(hash_of("#define A(x) x") != hash_of("#define A (x) x"));
    g_assert_true(hash_of("#define A\nint a;") != hash_of("#define A int a;"));
}

static void test_declared_names(void) {
    static const char *const table[][2] = {
        {"const struct a *b", "b"},
        {"const size_t", NULL},
        {"unsigned n", "n"},
        {"std::map<K, V> &items", "items"},
        {"int (*done)(int code)", "done"},
        {"int (*)(int code)", NULL},
        {"T (&values)[N]", "values"},
        {"int (Grid::*get)() const", "get"},
        {"API(int) open(void)", "open"},
        {"API size_t MAX_SIZE = 3", "MAX_SIZE"},
        {"FILE *file UNUSED", "file"},
        {"int MAX(int a, int b)", "MAX"},
        {"REGISTER(a, b)", NULL},
        {"API _Acquires_(m) lock take(int a)", "take"},
        {"HRESULT take(int a) NOEXCEPT _Acquires_(m)", "take"},
        {"void (*done UNUSED)(int code)", "done"},
        {"using __wide NO_DEBUG = long", "__wide"},
        {"Sum (operator+)(Sum other)", "operator"},
        {"template <int N, enable_if_t<N < 3, int> = 0> decltype(N) a::b<N>::c()", "c"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_auto(Phrase) phrase = {0};
        phrase_lex(&phrase, table[i][0]);
        uint32_t name = phrase_declared_name(&phrase, 0, phrase.count, false);
        g_autofree char *found =
            name == NO_TOKEN ? NULL : g_strndup(phrase.text + phrase.tokens[name].offset, phrase.tokens[name].length);
        g_assert_cmpstr(found, ==, table[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lexer/literals_hide_what_is_in_them", test_literals_hide_what_is_in_them);
    g_test_add_func("/lexer/unclosed_tokens_end", test_unclosed_tokens_end);
    g_test_add_func("/lexer/closing_angles_stand_alone", test_closing_angles_stand_alone);
    g_test_add_func("/lexer/a_spliced_line_stays_in_its_directive", test_a_spliced_line_stays_in_its_directive);
    g_test_add_func("/lexer/keywords_are_whole_words", test_keywords_are_whole_words);
    g_test_add_func("/lexer/hash_sees_tokens_and_no_comments", test_hash_sees_tokens_and_no_comments);
    g_test_add_func("/lexer/declared_names", test_declared_names);
    return g_test_run();
}
