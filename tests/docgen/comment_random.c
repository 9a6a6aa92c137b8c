/* Comments made of random pieces of markup: no word of one vanishes unless a flaw is reported, and its tree is sound. */

#include "comment/comment.h"

#include <string.h>

/* None of these asks for text to be hidden. A `$` stands for a word that is used once. */
static const char *const pieces[] = {
    " $ ",
    " $ ",
    " $. ",
    "\n",
    "\n",
    "\n\n",
    "\n    ",
    "\n- ",
    "\n1. ",
    "\n> ",
    "\n# ",
    "\n---\n",
    "\n| ",
    " | ",
    "||",
    "^",
    "\n|-|-|\n",
    "*",
    "**",
    "_",
    "~~",
    "`",
    "``",
    "\n```\n",
    "\"",
    "'",
    "\\",
    "@",
    "%",
    "&",
    "#",
    "::",
    ":",
    "<",
    ">",
    "[",
    "] ",
    "(",
    ")",
    "{",
    "a}",
    "é",
    "—",
    ".",
    "<b>",
    "</b>",
    "<ul><li>",
    "</ul>",
    "<table>",
    "<caption>",
    "</caption>",
    "<td colspan=3>",
    "</table>",
    "<pre>",
    "</pre>",
    "<code>",
    "</code>",
    "<h2>",
    "<a href=x>",
    "</a>",
    "<![CDATA[",
    "]]>",
    "<see cref=\"a\">",
    "</see>",
    "<param name=\"a\">",
    "<returns>",
    "<note>",
    "</note>",
    " @brief ",
    " @param ",
    " @return ",
    " @note ",
    " @par ",
    " @c ",
    " @b ",
    " @ref ",
    " @link a ",
    " @endlink ",
    " @code ",
    " @endcode ",
    " @li ",
    " @section a ",
    " @deprecated ",
    " @see ",
    " @copybrief ",
    " @cite ",
    " @unknown ",
    " @dot ",
    " @enddot ",
    " @{ ",
    " @class a ",
    " @fn ",
    " @page a ",
    " @name ",
    " @example ",
    " @parblock ",
    " @emoji ",
    " \\f$",
    " operator",
    " operator ",
    " C:\\a",
    "[!NOTE]",
    "[^a]",
    "\n[^a]: ",
    "[ ] ",
    "{@code ",
    "\n@rst\n",
    "\n@endrst\n",
    "\n.. note:: ",
    "::\n\n  ",
    "\n@a: ",
    "\n@...:",
    "\nReturn: ",
    "\nSince: ",
    " (out): ",
    " &struct ",
    " %A",
    " #A",
    "|[",
    "]|",
    " [func@A.b]",
};

static const char *const openings[] = {"/** ",         "/** ", "/**\nf() - ", "/**\nf_g:\n", "/**\nSECTION:a\n",
                                       "/**\nA::b:\n", ""};

static void add_text(GString *out, const char *text) {
    g_assert_true(!text || g_utf8_validate(text, -1, NULL));
    g_string_append(out, text ? text : "");
}

static void read_node(DocNode *node, void *out) {
    add_text(out, node->kind == DOC_RAW ? NULL : node->text);
    add_text(out, node->target);
    add_text(out, node->kind == DOC_DIAGRAM ? node->diagram->caption : NULL);
    if (node->kind == DOC_CELL || node->kind == DOC_HEADER_CELL)
        g_assert_cmpuint(node->span.extra_columns, <=, 100);
    for (const DocNode *child = node->first; child; child = child->next) {
        g_assert_true(child->next || child == node->last);
        g_assert_true((node->kind == DOC_TABLE) == (child->kind == DOC_ROW));
    }
}

static void read_topic(GString *out, const Topic *topic) {
    add_text(out, topic->name);
    add_text(out, topic->title);
    doc_walk(topic->doc, read_node, out);
    for (size_t i = 0; topic->doc && i < topic->doc->params.count; i++)
        add_text(out, topic->doc->params.items[i].name);
}

static bool has_syntax_flaw(const ParsedComment *parsed) {
    for (size_t i = 0; i < parsed->flaws.count; i++)
        if (parsed->flaws.items[i].kind == FLAW_SYNTAX)
            return true;
    return false;
}

static void check_comment(GRand *random) {
    static const SourceFile file = {.path = "a.h"};
    g_autoptr(GString) text = g_string_new(openings[g_rand_int_range(random, 0, G_N_ELEMENTS(openings))]);
    CommentSyntax syntax = text->len > 0 ? SYNTAX_COMMENT : SYNTAX_PAGE;
    int words = 0;
    for (int count = g_rand_int_range(random, 1, 25); count > 0; count--) {
        const char *piece =
            g_rand_int_range(random, 0, 4) ? pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))] : " $ ";
        if (piece[0] == ' ' && piece[1] == '$')
            g_string_append_printf(text, " zq%dqz%s", words++, piece + 2);
        else
            g_string_append(text, piece);
    }
    g_string_append(text, syntax == SYNTAX_COMMENT ? " */" : "");

    g_autoptr(Arena) arena = arena_new();
    RawComment raw = {.text = text->str, .length = text->len, .location = {&file, 1, 1}};
    ParsedComment parsed = comment_parse(arena, arena, &raw, syntax, &(CommentDialect){0});
    g_autoptr(GString) shown = g_string_new(NULL);
    for (size_t i = 0; i < parsed.topics.count; i++)
        read_topic(shown, parsed.topics.items[i]);
    for (int i = 0; i < words && !has_syntax_flaw(&parsed); i++) {
        if (!strstr(shown->str, arena_printf(arena, "zq%dqz", i))) {
            g_test_message("zq%dqz is lost from: %s", i, arena_take(arena, g_strescape(text->str, NULL)));
            g_test_fail();
        }
    }
}

static void test_no_word_vanishes(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    for (int i = 0; i < 20000 && !g_test_failed(); i++)
        check_comment(random);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/comment/no_word_of_random_markup_vanishes", test_no_word_vanishes);
    return g_test_run();
}
