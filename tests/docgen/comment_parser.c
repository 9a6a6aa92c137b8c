/* The comment parser alone: each case is a comment, and its tree in a short notation. */

#include "comment/comment.h"

#include <string.h>

static const SourceFile file = {.path = "test.h"};

static const char *const kind_names[] = {
    [DOC_BLOCKS] = "",         [DOC_PARAGRAPH] = "p",     [DOC_HEADING] = "h",   [DOC_CODE_BLOCK] = "pre",
    [DOC_MATH_BLOCK] = "MATH", [DOC_QUOTE] = "quote",     [DOC_ASIDE] = "aside", [DOC_LIST] = "ul",
    [DOC_NUMBERED] = "ol",     [DOC_ITEM] = "li",         [DOC_TABLE] = "table", [DOC_ROW] = "tr",
    [DOC_CELL] = "td",         [DOC_HEADER_CELL] = "th",  [DOC_RULE] = "hr",     [DOC_EMBED] = "embed",
    [DOC_TEXT] = "",           [DOC_CODE] = "c",          [DOC_MATH] = "math",   [DOC_BREAK] = "br",
    [DOC_EMPHASIS] = "i",      [DOC_STRONG] = "b",        [DOC_STRIKE] = "s",    [DOC_SUBSCRIPT] = "sub",
    [DOC_SUPERSCRIPT] = "sup", [DOC_LINK] = "a",          [DOC_IMAGE] = "img",   [DOC_ANCHOR] = "anchor",
    [DOC_COPY] = "copy",       [DOC_DIAGRAM] = "diagram", [DOC_CITE] = "cite",   [DOC_GAP] = "gap",
};

/* {kind=target text children}; text and guessed links are bare. */
static void show(GString *out, const DocNode *node) {
    if (node->kind == DOC_RAW)
        return;
    bool bare = !*kind_names[node->kind] || (node->kind == DOC_LINK && node->number == LINK_GUESSED);
    if (!bare) {
        g_string_append_printf(out, "{%s", kind_names[node->kind]);
        if (node->target || doc_url(node))
            g_string_append_printf(out, "=%s", doc_url(node) ? node->url : node->target);
        if (node->kind == DOC_CODE_BLOCK)
            g_string_append_printf(out, "=%s|%s", node->code->language, node->code->marks);
        if (node->kind == DOC_DIAGRAM)
            g_string_append_printf(out, "=%s|%s|%s", node->diagram->language,
                                   node->diagram->path ? node->diagram->path : "", node->diagram->caption);
        if (node->kind == DOC_ASIDE && node->aside->list_title)
            g_string_append_printf(out, "=%s|%s", node->aside->key, node->aside->list_title);
        bool is_cell = node->kind == DOC_CELL || node->kind == DOC_HEADER_CELL;
        if (is_cell && (node->span.extra_rows || node->span.extra_columns))
            g_string_append_printf(out, "=%dx%d", node->span.extra_rows + 1, node->span.extra_columns + 1);
        g_string_append(out, node->text || node->first ? " " : "");
    }
    size_t start = out->len;
    g_string_append(out, node->text ? node->text : "");
    if (node->kind == DOC_TEXT)
        g_strdelimit(out->str + start, "\n", ' ');
    for (const DocNode *child = node->first; child; child = child->next)
        show(out, child);
    g_string_append(out, bare ? "" : "}");
}

static void show_part(GString *out, const char *label, const DocNode *node) {
    if (!node)
        return;
    g_string_append_printf(out, "%s%s:", out->len ? " " : "", label);
    show(out, node);
}

static void show_entries(GString *out, const char *label, const DocEntryList *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        const DocEntry *entry = &entries->items[i];
        g_autofree char *name = g_strdup_printf("%s(%s%s%s)", label, entry->name, entry->direction ? " " : "",
                                                entry->direction ? entry->direction : "");
        show_part(out, name, entry->text);
    }
}

static char *show_doc(const Doc *doc) {
    GString *out = g_string_new(NULL);
    show_part(out, "brief", doc->brief);
    show_part(out, "deprecated", doc->deprecated);
    show_part(out, "body", doc->body);
    show_entries(out, "tparam", &doc->template_params);
    show_entries(out, "param", &doc->params);
    show_part(out, "returns", doc->returns);
    show_entries(out, "retval", &doc->return_values);
    show_entries(out, "throws", &doc->throws);
    show_part(out, "closing", doc->closing);
    show_part(out, "see", doc->see_also);
    return g_string_free(out, FALSE);
}

static ParsedComment parse(Arena *arena, const char *text, GHashTable *aliases) {
    RawComment raw = {.text = text, .length = strlen(text), .location = {&file, 10, 1}};
    return comment_parse(arena, arena, &raw, *text == '/' ? SYNTAX_COMMENT : SYNTAX_PAGE,
                         &(CommentDialect){.aliases = aliases});
}

typedef struct {
    const char *name, *comment, *tree;
} Case;

static const Case cases[] = {
    {"brief_is_the_first_sentence", "/** Adds, e.g. two (or more. Or less) values. Then rests. */",
     "brief:{p Adds, e.g. two (or more. Or less) values.} body:{p Then rests.}"},
    {"brief_command_takes_its_paragraph", "/*! \\brief One. Two.\n *\n *  Three. */",
     "brief:{p One. Two.} body:{p Three.}"},
    {"result_alone_gives_a_brief", "/** \\returns the size */", "brief:{p Returns the size} returns:{p the size}"},
    {"line_comments_lose_their_markers", "//!< One\n  //!< two.", "brief:{p One two.}"},
    {"banners_are_not_text", "/*************//**\n * One.\n *************/", "brief:{p One.}"},
    {"macro_continuations_are_not_text", "/** One \\\n   * two. */", "brief:{p One two.}"},
    {"stars_without_a_column_are_bullets", "/**\n  One:\n  * a\n  More\n  text.\n*/",
     "brief:{p One:} body:{ul {li {p a More text.}}}"},
    {"parameters_have_directions_and_lose_dashes",
     "/// @param[in, out] a - The a.\n/// @param b,c Both.\n/// @tparam T... Types.",
     "tparam(T):{p Types.} param(a in,out):{p The a.} param(b):{p Both.} param(c):{p Both.}"},
    {"indented_paragraph_continues_a_parameter",
     "/// @param a One\n///          two.\n///\n///          Three.\n///\n/// Four.",
     "brief:{p Four.} param(a):{p One two.}{p Three.}"},
    {"text_after_parameters_is_the_closing", "/// A.\n/// @return > 0 if so\n///\n/// B.\n/// @see f()",
     "brief:{p A.} returns:{p > 0 if so} closing:{p B.} see:{p f()}"},
    {"values_and_exceptions", "/// @retval -1 Bad.\n/// @throws std::bad_alloc If full.\n/// @deprecated Use g().",
     "deprecated:{p Use g().} retval(-1):{p Bad.} throws(std::bad_alloc):{p If full.}"},
    {"asides_end_at_a_blank_line", "/// A.\n/// @note B.\n/// @par The <b>end</b>\n/// C.\n///\n/// D.",
     "brief:{p A.} body:{aside Note{p B.}}{aside The end{p C.}}{p D.}"},
    {"parblock_holds_paragraphs", "/// @param a\n/// @parblock\n/// One.\n///\n/// Two.\n/// @endparblock",
     "param(a):{p One.}{p Two.}"},
    {"styled_words_leave_punctuation_outside", "/// Is (\\c Matrix<int, 2>), \\p *out's, @b #Big or \\e f(x).",
     "brief:{p Is ({c Matrix<int, 2>}), {c *out}'s, {b #Big} or {i f(x)}.}"},
    {"code_is_not_markup", "/// A vector<int>, span<S>, __global__ f(a*b*c, int *p), t[i](x) & *this*",
     "brief:{p A vector<int>, span<S>, __global__ f(a*b*c, int *p), t[i](x) & {i this}}"},
    {"escapes_and_look_alikes_stay_text", "/// Mail me@host.org \\@ C:\\Users, \"\\n\" or \\r\\n, 5% \\%d %Matrix &lt;",
     "brief:{p Mail me@host.org @ C:\\Users, \"\\n\" or \\r\\n, 5% %d Matrix <}"},
    {"markdown_inlines", "/// **Bold `a*b`**, _so_, ~~no~~, [it](https://x.org/a_(b)) and https://y.org/z.",
     "brief:{p {b Bold {c a*b}}, {i so}, {s no}, {a=https://x.org/a_(b) it} and {a=https://y.org/z https://y.org/z}.}"},
    {"references", "/// \\ref a::b(int) const, \\ref c \"the c\", \\link d the d \\endlink, [e](@ref f).",
     "brief:{p {a=a::b(int) const a::b(int) const}, {a=c the c}, {a=d the d}, {a=f e}.}"},
    {"lists_nest_by_any_indentation",
     "/// A:\n///       - b\n///                -# c\n///                -# d\n///       - e\n///\n/// F.",
     "brief:{p A:} body:{ul {li {p b}{ol {li {p c}}{li {p d}}}}{li {p e}}}{p F.}"},
    {"item_commands_make_a_list", "/// A:\n/// \\li b\n/// \\li c", "brief:{p A:} body:{ul {li {p b}}{li {p c}}}"},
    {"markdown_table", "/// | a | b |\n/// |---|--:|\n/// | `x\\|y` | \\c z |",
     "body:{table {tr {th {p a}}{th {p b}}}{tr {td {p {c x|y}}}{td {p {c z}}}}}"},
    {"html_need_not_be_closed",
     "/// <ul><li>a\n///\n///       <li><strong>b</ul><table><tr><td>c<td>\\code d \\endcode</table>",
     "body:{ul {li {p a}}{li {p {b b}}}}{table {tr {td {p c}}{td {p {c d}}}}}"},
    {"html_code_is_flattened", "/// <TT>*(\\p a + <i>n</i>) &lt; v<T></TT><br>x<sup>2</sup>",
     "brief:{p {c *(a + n) < v<T>}{br}x{sup 2}}"},
    {"harmful_html_stays_text", "/// <script>x</script><b onclick=\"y\">z</b><!-- gone -->",
     "brief:{p <script>x</script>{b z}}"},
    {"remote_image_is_a_link", "/// ![a b](https://x.org/i.png) ![c](d.png)",
     "brief:{p {a=https://x.org/i.png a b} {img=d.png c}}"},
    {"fence_keeps_language_and_marks", "/// ```C++ ignore=\"a, b\"\n/// int *a; // @p x\n///\n///   b;\n/// ```",
     "body:{pre=cpp|ignore=\"a, b\" int *a; // @p x\n\n  b;\n}"},
    {"code_command_takes_marks", "/** @code{.c,no_run}\n *   f();\n * @endcode\n * @verbatim\n * v\n * @endverbatim */",
     "body:{pre=c|no_run f();\n}{pre=text| v\n}"},
    {"fence_in_a_list", "- a\n\n  ```\n  b\n  ```\n- c", "body:{ul {li {p a}{pre=| b\n}}{li {p c}}}"},
    {"fence_in_a_quote", "> a\n> ```sh\n> b\n> ```", "body:{quote {p a}{pre=sh| b\n}}"},
    {"indented_code", "/// A:\n///\n///     b @c c\n///\n/// D.", "brief:{p A:} body:{pre=text| b @c c\n}{p D.}"},
    {"aligned_paragraph_is_not_code", "/// @brief A.\n///\n///        B \\c c.", "brief:{p A.} body:{p B {c c}.}"},
    {"wrapped_sum_is_not_a_list", "/// Is *a*\n/// + b, in\n/// 2020. C:\n/// + d",
     "brief:{p Is {i a} + b, in 2020.} body:{p C:}{ul {li {p d}}}"},
    {"link_definition_serves_every_part", "/// @param a **[b]** [c d]\n///\n/// [c d]: https://e.org",
     "param(a):{p {b [b]} {a=https://e.org c d}}"},
    {"unfilled_placeholders_are_dropped", "/// ___BEGIN___ A (___THE_FILE___) b", "brief:{p A b}"},
    {"pasted_code_needs_no_stars", "/**\n * @code\n   a;\n   *b;\n   c;\n   d;\n * @endcode\n */",
     "body:{pre=| a;\n*b;\nc;\nd;\n}"},
    {"javadoc_braces", "/// {@code a{b}} {@link c the c} \\c \"d e\"", "brief:{p {c a{b}} {a=c the c} {c \"d e\"}}"},
    {"xml_tags",
     "/// <summary>A <paramref name=\"b\"/>.</summary>\n/// <param name=\"b\">B <c>c</c>.</param>\n/// "
     "<returns>D.</returns>",
     "brief:{p A {c b}.} param(b):{p B {c c}.} returns:{p D.}"},
    {"unknown_pair_is_one_gap", "/// Is \\tex \\pm 1\\end_tex.", "brief:{p Is {gap \\tex \\pm 1\\end_tex}.}"},
    {"formulas", "/// \\f$a_1 * b_2\\f$\n/// \\f[ x \\f]\n/// \\f{align}{ y \\f}",
     "brief:{p {math a_1 * b_2}} body:{MATH x}{MATH \\begin{align}y\\end{align}}"},
    {"headings", "# A {#a}\n\n@section b The `b`\nText\n\nC\n---", "body:{h=a A}{h=b The {c b}}{p Text}{h C}"},
    {"unknown_command_leaves_a_gap", "/// \\preamble\n/// A @frob thing.\n/// - \\boilerplate\n/// - @safe{Always}",
     "brief:{p A {gap @frob} thing.} body:{p {gap \\preamble}}{ul {li {p {gap \\boilerplate}}}{li {p {gap "
     "@safe{Always}}}}}"},
    {"diagrams",
     "/// @dot \"A\" width=2cm\n/// a -> b\n/// @enddot\n/// @mscfile c.msc \"C\"\n/// @startuml{d.png}\n/// d\n"
     "/// @enduml\n/// ```mermaid\n/// e\n/// ```",
     "body:{diagram=dot||A a -> b\n}{diagram=msc|c.msc|C }{diagram=plantuml|| d\n}{diagram=mermaid|| e\n}"},
    {"listed_asides", "/// @todo A.\n/// @xrefitem risk \"Risk\" \"All risks\" B.",
     "body:{aside=todo|To do To do{p A.}}{aside=risk|All risks Risk{p B.}}"},
    {"citation", "/// By \\cite knuth:1984, or @cite{year} b.",
     "brief:{p By {cite=knuth:1984 [knuth:1984]}, or {cite=b [b]}.}"},
    {"unsupported_command_leaves_a_gap", "/// On \\showdate \"%Y\"\n/// by \\doxyconfig PROJECT_NAME now.",
     "brief:{p On {gap \\showdate \"%Y\"} by {gap \\doxyconfig PROJECT_NAME} now.}"},
    {"quoted_paths_stay_text", "/// \"C:\\My Games\\file.dat\", \"D:\\Logs\\\", 'saves\\page' and \"\\\\host\\dir\\a\"",
     "brief:{p \"C:\\My Games\\file.dat\", \"D:\\Logs\\\", 'saves\\page' and \"\\\\host\\dir\\a\"}"},
    {"bare_paths_stay_text", "/// C:\\dir\\page, saves\\file.dat, ..\\include\\a.h, %TEMP%\\note or \\c D:\\b\\c",
     "brief:{p C:\\dir\\page, saves\\file.dat, ..\\include\\a.h, %TEMP%\\note or {c D:\\b\\c}}"},
    {"commands_work_in_quotes", "/// \"see \\c a\", \"\\b b\", \"C:\\\\c\" and \"*d*\"",
     "brief:{p \"see {c a}\", \"{b b}\", \"C:\\c\" and \"{i d}\"}"},
    {"at_sign_in_a_word_stays_text", "/// name@version or me@page for git@b.org, \"@file\" and café@note too",
     "brief:{p name@version or me@page for git@b.org, \"@file\" and café@note too}"},
    {"quoted_stars_stay_text", "/// \"*\" or '*', \"*.c\" and \"a*\", (*) (*), *p is a char* and '_' or '_'",
     "brief:{p \"*\" or '*', \"*.c\" and \"a*\", (*) (*), *p is a char* and '_' or '_'}"},
    {"unclosed_tags_stay_text", "/// #include <span>, <list>, copy <source> to a <table> or <var>; <!-- a",
     "brief:{p #include <span>, <list>, copy <source> to a <table> or <var>; <!-- a}"},
    {"escaped_space_keeps_the_brief_going", "/// Weighs in kg.\\ or g. Then a \\ b.",
     "brief:{p Weighs in kg. or g.} body:{p Then a \\ b.}"},
    {"frames_are_not_rules", "/*!*********\n * One. Two.\n **********/", "brief:{p One.} body:{p Two.}"},
    {"frames_underline_nothing", "//!-------\n//! One.\n//!-------", "brief:{p One.}"},
    {"alerts", "> [!TIP]\n> a\n>\n> b\n\n> [!caution]\n> c\n\n> [!OTHER] d",
     "body:{aside Tip{p a}{p b}}{aside Caution{p c}}{quote {p [!OTHER] d}}"},
    {"tasks_and_footnotes", "- [x] a[^1] [^b-c]\n- [ ] d\n\n[^1]: e",
     "body:{ul {li {p ☑ a{sup {a=#footnote-1 1}} [^b-c]}}{li {p ☐ d}}}{p {sup {anchor=footnote-1}1} e}"},
    {"dollar_formulas", "$a_1$, $`b`$, $5 or $6, $HOME/$USER\n\n$$\nc\n$$\n\n```math\nd\n```",
     "body:{p {math a_1}, {math b}, $5 or $6, $HOME/$USER}{MATH c}{MATH d\n}"},
    {"github_links_breaks_and_emoji", "www.a.org <b@c.org> :tada: a:x:b  \nd",
     "body:{p {a=http://www.a.org www.a.org} {a=mailto:b@c.org b@c.org} 🎉 a:x:b{br}d}"},
    {"markdown_spans", "| a || b |\n|-|-|-|\n| c | d | e |\n| ^ | f ||\n| ^ | `^` | |\n\nx || y",
     "body:{table {tr {th=1x2 {p a}}{th {p b}}}{tr {td=3x1 {p c}}{td {p d}}{td {p e}}}{tr {td=1x2 {p f}}}"
     "{tr {td {p {c ^}}}{td}}}{p x || y}"},
    {"html_spans_and_caption", "<table><caption>a</caption><tr><td rowspan=2>b<td colspan=\"2\">c<tr><td>d</table>",
     "body:{table {tr {th=1x3 {p a}}}{tr {td=2x1 {p b}}{td=1x2 {p c}}}{tr {td {p d}}}}"},
    {"embedded_video_is_a_link", "<iframe\n src=\"https://a.org\" title=\"A\" allowfullscreen>\n</iframe>",
     "body:{p {a=https://a.org A}}"},
    {"titles_are_plain", "/// @par %With `N` == **1**\n/// A.", "body:{aside With N == 1{p A.}}"},
    {"escaped_braces_are_no_group", "/// Of \\{1, 2\\} only", "brief:{p Of {1, 2} only}"},
    {"unused_definition_is_text",
     "/// See [a]: it, and [b].\n/// [a]: https://a.org\n/// [b]: @ref c\n///\n/// [1]: Knuth",
     "brief:{p See {a=https://a.org a}: it, and {a=c b}.} body:{p [1]: Knuth}"},
    {"at_sign_escapes_little_in_a_word", "/// %s@%d, me@$HOST, v@<T@> and @$a",
     "brief:{p %s@%d, me@$HOST, v<T> and $a}"},
    {"csharp_lists", "/// <list type=\"number\"><item><term>a</term><description>b</description></item></list>",
     "body:{ol {li {p {b a} b}}}"},
    {"operators_in_references",
     "/// @ref a::operator bool, @ref operator const char *() const, @ref operator<=>, @ref a::operator new[] and\n"
     "/// @ref operator()(int) const && \"b\", [c](@ref a<1>::operator<<), the operator - if any",
     "brief:{p {a=a::operator bool a::operator bool}, {a=operator const char *() const operator const char *() const}, "
     "{a=operator<=> operator<=>}, {a=a::operator new[] a::operator new[]} and {a=operator()(int) const && b}, "
     "{a=a<1>::operator<< c}, the operator - if any}"},
    {"languages", "/// \\~english Tea \\~dutch Thee \\~ for \\~Pot", "brief:{p Tea for ~Pot}"},
    {"bare_deprecation_finds_its_reason", "/// @brief A.\n///\n/// @deprecated\n///\n/// Use b() instead.\n///\n/// C.",
     "brief:{p A.} deprecated:{p Use b() instead.} body:{p C.}"},
    {"kernel_doc",
     "/**\n * f() - Does\n * it.\n * @a: For &struct s, &t->u, %-EIO, $HOME,\n *     \"\\n\" and @b.\n * @...: More.\n "
     "*\n"
     " * Like so::\n *\n *   f(@a);\n *\n * .. note:: N.\n *\n * Context: Any.\n * Return:\n * * %0 - good\n *\n * Or "
     "not.\n */",
     "brief:{p Does it.} body:{p Like so:}{pre=text| f(@a);\n}{aside Note{p N.}}{aside Context{p Any.}} "
     "param(a):{p For {c struct s}, {c &t->u}, {c -EIO}, {c $HOME}, \"\\n\" and {c b}.} param(...):{p More.} "
     "returns:{ul {li {p {c 0} - good}}}{p Or not.}"},
    {"gtk_doc",
     "/**\n * a_b: (skip)\n *   (constructor)\n * @c: (out) (optional): A #D or \\@\n * @Varargs: E\n *\n * For "
     "#D:e-f, <literal>g</literal>.\n *\n"
     " * # H # {#h}\n *\n * [i][h]\n * |[<!-- language=\"C\" -->\n * j(@c);\n * ]|\n *\n * Returns: %TRUE\n * "
     "Stability: Stable\n */",
     "brief:{p For {c D:e-f}, {c g}.} body:{h=h H}{p {a=#h i}}{pre=c| j(@c);\n}{aside Stability{p Stable}}"
     "{aside Annotations{p {c (skip) (constructor)}}} param(c out):{p {c (out) (optional)} A {c D} or @} param(...):{p "
     "E} "
     "returns:{p {c TRUE}}"},
    {"page_keeps_unknown_commands", "---\ntitle: x\n---\nAsk @someone.\n\n@embed a::b",
     "body:{p Ask @someone.}{embed=a::b}"},
    {"internal_text_is_dropped",
     "/// A. \\internal B. \\endinternal C. \\if X D. \\else E. \\endif \\latexonly F \\endlatexonly",
     "brief:{p A.} body:{p C. E.}"},
    {"rst_blocks",
     "//! @rst\n//! Title\n//! +++++\n//!\n//! A ``b``. See `c\n//! <https://d.org>`_, :sub:`e`, :math:`f`.\n//!\n//! "
     "#. g\n//! #. h\n//!\n"
     "//! .. note::\n//!\n//!    I.\n//!\n//!    J::\n//!\n//!       k\n//!\n//! .. code-block:: c++\n//!    "
     ":linenos:\n//!\n//!    l();\n//!\n//! @endrst",
     "brief:{p A {c b}.} body:{h Title}{p See {a=https://d.org c} , {sub e}, {math f}.}{ol {li {p g}}{li {p h}}}"
     "{aside Note{p I.}{p J:}{pre=text| k\n}}{pre=cpp| l();\n}"},
};

static void test_case(const void *data) {
    const Case *test = data;
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *tree = show_doc(parse(arena, test->comment, NULL).topics.items[0]->doc);
    g_assert_cmpstr(tree, ==, test->tree);
}

static void test_nodes_keep_their_lines(void) {
    g_autoptr(Arena) arena = arena_new();
    const Doc *doc =
        parse(arena, "/**\n * A\n * \\ref b.\n *\n * @code\n *\n * c();\n * @endcode\n * @param d D.\n */", NULL)
            .topics.items[0]
            ->doc;
    g_assert_cmpint(doc->brief->first->next->location.line, ==, 12);
    g_assert_cmpint(doc->brief->first->next->location.column, ==, 4);
    g_assert_cmpint(doc->body->first->code->location.line, ==, 16);
    g_assert_cmpint(doc->params.items[0].location.line, ==, 18);

    doc = parse(arena, "//! @rst\n//! T\n//! ===\n//!\n//! .. code:: c\n//!\n//!    e();\n//! @endrst", NULL)
              .topics.items[0]
              ->doc;
    g_assert_cmpint(doc->body->last->code->location.line, ==, 16);
}

static void test_one_comment_has_many_topics(void) {
    g_autoptr(Arena) arena = arena_new();
    ParsedComment parsed = parse(arena, "/** @file a.h\n@brief A.\n@defgroup g The G\n@ingroup h i\n@{ */", NULL);
    g_assert_cmpuint(parsed.topics.count, ==, 3);
    g_assert_cmpint(parsed.topics.items[0]->kind, ==, TOPIC_FILE);
    g_assert_nonnull(parsed.topics.items[0]->doc->brief);
    g_assert_cmpstr(parsed.topics.items[1]->title, ==, "The G");
    g_assert_cmpuint(parsed.topics.items[1]->groups.count, ==, 2);
    g_assert_cmpint(parsed.topics.items[2]->kind, ==, TOPIC_OPEN);
}

static void test_harmful_scheme_is_no_url(void) {
    g_autoptr(Arena) arena = arena_new();
    const char *const links[] = {"/// [a](javascript:b)", "/// <a href=' JavaScript:b'>a</a>",
                                 "/// [a](data:text/html,b)", "/// [a](//b.org)"};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        const DocNode *link = parse(arena, links[i], NULL).topics.items[0]->doc->brief->first;
        g_assert_cmpint(link->kind, ==, DOC_LINK);
        g_assert_null(link->url);
    }
}

static void test_aliases(void) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) aliases = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(aliases, "safe", "@par Threads^^@pair{Safe,here}");
    g_hash_table_insert(aliases, "pair{2}", "\\1 \\b \\2");
    g_hash_table_insert(aliases, "loop", "a @loop");
    const Doc *doc = parse(arena, "/// A `@safe`.\n/// @safe\n/// @param b B.", aliases).topics.items[0]->doc;
    g_autofree char *tree = show_doc(doc);
    g_assert_cmpstr(tree, ==, "brief:{p A {c @safe}.} body:{aside Threads{p Safe {b here}}} param(b):{p B.}");
    g_assert_cmpint(doc->params.items[0].location.line, ==, 12);

    ParsedComment looped = parse(arena, "/// A.\n/// @loop", aliases);
    g_assert_cmpint(looped.flaws.items[0].kind, ==, FLAW_LIMIT);
    g_assert_cmpint(looped.flaws.items[0].location.line, ==, 11);
}

static void test_commands_are_sorted(void) {
    for (size_t i = 1; comment_command_name(i); i++)
        g_assert_cmpstr(comment_command_name(i - 1), <, comment_command_name(i));
}

static int depth_of(const DocNode *node) {
    int deepest = 0;
    for (const DocNode *child = node ? node->first : NULL; child; child = child->next) {
        int depth = depth_of(child);
        deepest = MAX(deepest, depth);
    }
    return deepest + 1;
}

/* Each of these, repeated, is quadratic or worse for a plain parser; the test's time limit is the check on that. */
static void test_pathological_input_stays_shallow(void) {
    const char *const pieces[] = {
        "[",     "![[]()", "*a **b ", "> ",     "- ",   "<ul><li>", "<table>",   "<b>", "<i ", "`",
        "`` ` ", "|a",     "\\c (",   "\\f$",   "a::",  "<tt>",     "\\link a ", "~~a", "](",  "@note ",
        "{#",    "_a ",    "\"a ",    "<span>", "<!--", "[^a]",     "$$ ",       "](a", "|| ", "\\ref operator ",
        "C:\\a"};
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++) {
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(GString) text = g_string_new("/// A.\n///\n/// ");
        while (text->len < 20000)
            g_string_append(text, pieces[i]);
        g_assert_cmpint(depth_of(parse(arena, text->str, NULL).topics.items[0]->doc->body), <=, DOC_MAX_DEPTH);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/comment/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/comment/nodes_keep_their_lines", test_nodes_keep_their_lines);
    g_test_add_func("/comment/one_comment_has_many_topics", test_one_comment_has_many_topics);
    g_test_add_func("/comment/harmful_scheme_is_no_url", test_harmful_scheme_is_no_url);
    g_test_add_func("/comment/aliases_expand_and_cycles_are_refused", test_aliases);
    g_test_add_func("/comment/commands_are_sorted", test_commands_are_sorted);
    g_test_add_func("/comment/pathological_input_stays_shallow", test_pathological_input_stays_shallow);
    return g_test_run();
}
