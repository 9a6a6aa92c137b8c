/* Every doc comment ends on a page, is hidden for its author's reason, or is reported by `build`. */

#include "support/comments.h"

#include <string.h>

/* The pages but those that show the source, as one text. */
static const char *build_pages(Sandbox *box, const char *arguments) {
    sandbox_run(box, "build %s -o site --set output.source_pages=false", arguments);
    assert_status(box, 0);
    const char *warnings = box->err;
    sandbox_shell(box, "find site -name '*.html' -exec cat {} +");
    box->err = warnings;
    return box->out;
}

/* Code with a `$` wherever a comment can stand. */
static const char *const places[] = {
    "$#include <stddef.h>\n",
    "$int f#($int a$, $int$)$;$\n",
    "$struct S# {$ $int a;$ $int b, $c;$ $}$;\n",
    "$enum {$ $A#,$ $B#$ $};\n",
    "$enum class E# {$ $a$ };\n",
    "$namespace n# {$ $void g();$ $}$\n",
    "$namespace e# {$}\n",
    "inline int h#() {$ int a = $1;$ return a;$ }\n",
    "$#define M#(a) ((a) + 1)$\n",
    "$static_assert(true, \"\");$\n",
    "$extern \"C\" {$ $void c#();$ $}\n",
    "$template <$class T$> $struct T# { $friend struct F; $T t; };\n",
    "$typedef struct {$ int a; } $A#;$\n",
    "$const int table#[] = {$1, $2$};\n",
    "$using namespace std_#;\n",
    "struct U# { $union {$ $int a;$ }; $U#() $: $a(0) {$} $public:$ };\n",
    "$#if 1\n$int v#;\n$#else\n$long v#;\n$#endif\n$",
    "$namespace { $int local#; }\n",
    "$struct Forward#;\n",
    "namespace p# { int a; } namespace q# { $using p#::a; }\n",
};

/* Comments with a `$` for the word that must not vanish. */
static const char *const comments[] = {
    "/** $ */",
    "/** $ */",
    "/// $",
    "/**< $ */",
    "//!< $",
    "/** @param a $ */",
    "/** @return $ */",
    "/** @class Gone $ */",
    "/** @name Part\n$ */",
    "/** @name\n$ */",
    "/** @name Other\n@param a $ */",
    "/** @name More\n@see $ */",
    "/** @defgroup g G\n$ */",
    "/** @file other.h\n$ */",
    "/** @page p\n$ */",
    "/** @dir nowhere\n$ */",
    "/** @{ $ */",
    "/** @} The word is $. */",
    "/** @fn void gone()\n$ */",
    "/** @unknown{$} */",
    "/** @deprecated $ */",
    "/** @see $ */",
    "/** | a |\n|---|\n| b | $ | */",
    "/** @copydoc $ */",
    "/** x() - $ */",
    "/** @param\n\n$ */",
    "/** <!-- $ */",
    "/** @file $ is here */",
};

typedef struct {
    int first_line, last_line;
    size_t offset;
} Lines;

static int count_lines(const GString *text) {
    int lines = 1;
    for (const char *at = text->str; (at = strchr(at, '\n')); at++)
        lines++;
    return lines;
}

static void append_comment(GString *header, GArray *words, GRand *random) {
    g_autoptr(GString) comment = g_string_new(comments[g_rand_int_range(random, 0, G_N_ELEMENTS(comments))]);
    g_autofree char *word = g_strdup_printf("zq%uqz", words->len);
    g_string_replace(comment, "$", word, 1);
    Lines lines = {.first_line = count_lines(header), .offset = header->len};
    lines.last_line = count_lines(g_string_append(header, comment->str));
    g_string_append(header, "\n\n");
    g_array_append_val(words, lines);
}

static void test_random_comments_are_shown_or_reported(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(Lines));
    g_autoptr(GString) header = g_string_new(NULL);
    for (size_t i = 0; i < 20 * G_N_ELEMENTS(places); i++) {
        g_string_append_printf(header, "namespace std_%zu {}\n", i);
        for (const char *at = places[i % G_N_ELEMENTS(places)]; *at; at++) {
            if (*at == '#' && (g_ascii_isalnum(at[-1]) || at[-1] == '_'))
                g_string_append_printf(header, "%zu", i);
            else if (*at != '$')
                g_string_append_c(header, *at);
            else if (g_rand_int_range(random, 0, 3) == 0)
                append_comment(header, words, random);
        }
    }
    sandbox_write(box, "a.hpp", header->str);
    const char *pages = build_pages(box, "a.hpp --set check.disable=duplicate-group");
    g_autoptr(GString) lost = g_string_new(NULL);
    guint shown = 0;
    for (guint i = 0; i < words->len; i++) {
        Lines lines = g_array_index(words, Lines, i);
        bool is_shown = strstr(pages, arena_printf(box->arena, "zq%uqz", i)), is_reported = false;
        for (int line = lines.first_line; line <= lines.last_line; line++)
            is_reported |= strstr(box->err, arena_printf(box->arena, "a.hpp:%d:", line)) != NULL;
        shown += is_shown;
        if (!is_shown && !is_reported)
            g_string_append_printf(lost, "zq%uqz in %.80s; ", i, header->str + lines.offset);
    }
    g_assert_cmpstr(lost->str, ==, "");
    g_assert_cmpuint(shown, >, words->len / 2);
}

static void test_what_the_author_hid_is_not_reported(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(
        box, "a.hpp",
        "int first;\n/// @internal zebra\nvoid a();\n/// @cond\n/// zebra\nvoid b();\n/// zebra\n;\n/// @endcond\n"
        "class C { /** zebra */ int c; /** zebra */ struct In { /** zebra */ int d; }; };\n"
        "/// zebra\nvoid excluded();\n#if 0\n/// zebra\n;\n#endif\n/// @private zebra\nvoid e();\n"
        "inline void f() {\n//! [zebra]\n}\n/// ---------\n");
    assert_lacks(build_pages(box, "a.hpp --strict --set input.exclude_symbols=excluded"), "zebra");
}

static void test_misplaced_comments_are_reported(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.hpp",
                  "/** @class: Pot\nHolds soup. */\nclass Pot {};\n/** @class Ladel\nServes. */\nclass Ladle {};\n"
                  "struct S {\nint a;\n/// Stray.\n};\n/// @cond\n");
    assert_has(build_pages(box, "a.hpp"), "Holds soup.");
    assert_has(box->err,
               "a.hpp:4:5: warning: this comment describes 'Ladel', which is not declared; did you mean 'Ladle'?");
    assert_has(box->err, "a.hpp:9:1: warning: this comment is on no page");
    assert_has(box->err, "a.hpp:11:5: warning: this @cond has no @endcond");
}

static void test_comments_at_the_top_describe_the_file(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model = model_of(box, "/** Copyright the cooks. */\n/** For soups. */\n#include <stddef.h>\nint a;\n");
    const Symbol *file = model->files.items[0]->symbol;
    g_assert_cmpstr(brief_of(box, file), ==, "For soups.");
    g_assert_cmpstr(text_of(box, file->doc->closing), ==, "Notice: Copyright the cooks.");
}

static void test_comments_inside_a_declaration_add_to_it(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    const char *header =
        "/// Stirs.\ninline int stir(int turns, ///< [in,out] How many.\nint speed) {\n"
        "/// @param speed How fast.\nint done = turns;\n/** Never splashes. */\nreturn done; }\nvoid next();\n";
    Model *model = model_of(box, header);
    const Doc *doc = named(model, "stir")->doc;
    g_assert_cmpstr(doc->params.items[0].direction, ==, "in,out");
    g_assert_cmpstr(text_of(box, doc->params.items[0].text), ==, "How many.");
    g_assert_cmpstr(text_of(box, doc->params.items[1].text), ==, "How fast.");
    g_assert_cmpstr(text_of(box, doc->body), ==, "Never splashes.");
    g_assert_null(named(model, "next")->doc);
    assert_lacks(build_pages(box, "a.hpp --strict --set input.hide_body_comments=true"), "splashes");
}

static void test_trailing_comment_is_for_the_variable_after_a_type(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model =
        model_of(box, "/// Empty.\nstruct A {\n} a; ///< First.\n/// Full.\nstruct B { int n;\n} b; ///< Second.\n");
    g_assert_cmpstr(brief_of(box, named(model, "a")), ==, "First.");
    g_assert_cmpstr(brief_of(box, named(model, "b")), ==, "Second.");
    g_assert_cmpstr(findings(box, model), ==, "");
}

static void test_two_comments_on_a_parameter_are_both_kept(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model = model_of(box, "/// @param a One.\n/// @param b Same.\nvoid f(int a, int b);\n"
                                 "/// @param a Two.\n/// @param b Same.\ninline void f(int a, int b) {}\n");
    g_assert_cmpstr(text_of(box, named(model, "f")->doc->params.items[0].text), ==, "One.\n\nTwo.");
    g_assert_cmpstr(text_of(box, named(model, "f")->doc->params.items[1].text), ==, "Same.");
}

static void test_group_keeps_its_first_title(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model =
        model_of(box, "/** @addtogroup g Early */\n/** @defgroup g First\nOne. */\n/** @defgroup g Second\nTwo. */\n");
    g_assert_cmpstr(named(model, "g")->title, ==, "First");
    g_assert_cmpstr(text_of(box, named(model, "g")->doc->body), ==, "Two.");
    g_assert_cmpstr(findings(box, model), ==,
                    "4: the group 'g' is already defined at a.hpp:2, and keeps its title 'First' instead of 'Second' "
                    "[duplicate-group]\n");
}

static void test_example_file_gets_a_page_and_a_test(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "soup.c", "#include \"a.h\"\nint main(void) { boil(); }\n");
    sandbox_write(
        box, "a.h",
        "/// Boils.\nvoid boil(void);\n/** @example soup.c\nMakes soup. */\n\n/// Cools.\nvoid cool(void);\n");
    Model *model = sandbox_model(box);
    const Symbol *page = named(model, "soup.c");
    g_assert_cmpstr(text_of(box, page->doc->body->first), ==, "Makes soup.");
    g_assert_cmpstr(page->parent->title, ==, "Example programs");
    g_assert_null(named(model, "cool")->doc->body);
    sandbox_run(box, "test a.h --list");
    assert_has(box->out, "soup.c:1");
}

static void test_shared_text_is_read_as_comment(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "parts.txt", "[a]\n@param n **How many**.\n[a]\n//! [b]\n//! Nested.\n//! [b]\n");
    sandbox_write(box, "loop.txt", "Again. @includedoc loop.txt\n");
    Model *model = model_of(box, "/// F. @snippetdoc parts.txt b\n/// @snippet{doc} parts.txt a\nvoid f(int n);\n"
                                 "/// @include{doc} loop.txt\nvoid g();\n/// @includedoc gone.txt\nvoid h();\n");
    g_assert_cmpstr(text_of(box, named(model, "f")->doc->body), ==, "Nested.");
    g_assert_cmpstr(text_of(box, named(model, "f")->doc->params.items[0].text), ==, "How many.");
    assert_has(findings(box, model), "'loop.txt' includes itself");
    assert_has(findings(box, model), "6: can't find 'gone.txt'");
}

static void test_pages_mark_gaps_spans_and_long_links(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    const char *url = arena_printf(box->arena, "https://example.org/%09000d", 7);
    sandbox_write(
        box, "a.h",
        arena_printf(box->arena,
                     "/// A @own{b}. [c](%s1), <a href=\"%s2\">d</a>, [e]\n///\n/// [e]: %s3\n///\n"
                     "/// | a | b |\n/// |---|---|\n/// | c | d |\n/// | ^ | e |\n/// | f ||\nvoid f(void);\n",
                     url, url, url));
    const char *pages = build_pages(box, "a.h --format html,markdown,man");
    assert_has(pages, "\">@own{b}</span>");
    assert_has(pages, "<td rowspan=\"2\">c");
    assert_has(pages, "<td colspan=\"2\">f");
    for (int i = 1; i <= 3; i++)
        assert_has(pages, arena_printf(box->arena, "href=\"%s%d\"", url, i));
    sandbox_shell(box, "cat site/markdown/files/a-h.md site/man/*/f.3");
    assert_has(box->out, "| c | d |\n|  | e |\n| f |  |");
    assert_has(box->out, "<mark>`@own{b}`</mark>");
    assert_has(box->out, "[missing: @own{b}]");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/losses/random_comments_are_shown_or_reported", test_random_comments_are_shown_or_reported);
    g_test_add_func("/losses/what_the_author_hid_is_not_reported", test_what_the_author_hid_is_not_reported);
    g_test_add_func("/losses/misplaced_comments_are_reported", test_misplaced_comments_are_reported);
    g_test_add_func("/losses/comments_at_the_top_describe_the_file", test_comments_at_the_top_describe_the_file);
    g_test_add_func("/losses/comments_inside_a_declaration_add_to_it", test_comments_inside_a_declaration_add_to_it);
    g_test_add_func("/losses/two_comments_on_a_parameter_are_both_kept",
                    test_two_comments_on_a_parameter_are_both_kept);
    g_test_add_func("/losses/group_keeps_its_first_title", test_group_keeps_its_first_title);
    g_test_add_func("/losses/example_file_gets_a_page_and_a_test", test_example_file_gets_a_page_and_a_test);
    g_test_add_func("/losses/shared_text_is_read_as_comment", test_shared_text_is_read_as_comment);
    g_test_add_func("/losses/pages_mark_gaps_spans_and_long_links", test_pages_mark_gaps_spans_and_long_links);
    g_test_add_func("/losses/trailing_comment_is_for_the_variable_after_a_type",
                    test_trailing_comment_is_for_the_variable_after_a_type);
    return g_test_run();
}
