/* Every command, tag and escape in Doxygen's manual is either honoured or reported. */

#include "support/comments.h"

#include <string.h>

typedef enum {
    SHOWN,     /* The comment shows `text`. */
    DIAGRAM,   /* It has a diagram of the word zebra. */
    CITED,     /* It cites zebra. */
    ELSEWHERE, /* The word zebra is in the comment of something else. */
    SILENT,    /* It adds no text: it hides some, or asks for what is always so. */
    REPORTED,
} Outcome;

/* All but those that the next two tests have. */
static const struct {
    const char *name, *use;
    Outcome outcome;
    const char *text;
} commands[] = {
    {"a", "@a zebra", SHOWN, "zebra"},
    {"addindex", "@addindex zebra", REPORTED, NULL},
    {"addtogroup", "@addtogroup label_addtogroup Title\nzebra", ELSEWHERE, NULL},
    {"anchor", "@anchor label", SILENT, NULL},
    {"arg", "@arg zebra", SHOWN, "zebra"},
    {"attention", "@attention zebra", SHOWN, "zebra"},
    {"author", "@author zebra", SHOWN, "zebra"},
    {"authors", "@authors zebra", SHOWN, "zebra"},
    {"b", "@b zebra", SHOWN, "zebra"},
    {"brief", "@brief zebra", SHOWN, "zebra"},
    {"bug", "@bug zebra", SHOWN, "zebra"},
    {"c", "@c zebra", SHOWN, "zebra"},
    {"callergraph", "@callergraph", REPORTED, NULL},
    {"callgraph", "@callgraph", REPORTED, NULL},
    {"category", "@category Target\nzebra", ELSEWHERE, NULL},
    {"cite", "@cite zebra", CITED, NULL},
    {"class", "@class Target\nzebra", ELSEWHERE, NULL},
    {"code", "@code{.py}\nzebra\n@endcode", SHOWN, "zebra"},
    {"concept", "@concept Target\nzebra", ELSEWHERE, NULL},
    {"cond", "@cond zebra @endcond", SILENT, NULL},
    {"copybrief", "@copybrief Target", SHOWN, "Briefly"},
    {"copydetails", "@copydetails Target", SHOWN, "Detailed"},
    {"copydoc", "@copydoc Target", SHOWN, "Detailed"},
    {"copyright", "@copyright zebra", SHOWN, "zebra"},
    {"date", "@date zebra", SHOWN, "zebra"},
    {"def", "@def Target\nzebra", ELSEWHERE, NULL},
    {"defgroup", "@defgroup label_defgroup Title\nzebra", ELSEWHERE, NULL},
    {"deprecated", "@deprecated zebra", SHOWN, "zebra"},
    {"details", "@details zebra", SHOWN, "zebra"},
    {"diafile", "@diafile zebra", REPORTED, NULL},
    {"dir", "@dir nowhere\nzebra", ELSEWHERE, NULL},
    {"directorygraph", "@directorygraph", REPORTED, NULL},
    {"docbookinclude", "@docbookinclude zebra.txt", SILENT, NULL},
    {"docbookonly", "@docbookonly zebra @enddocbookonly", SILENT, NULL},
    {"dontinclude", "@dontinclude shared.txt\n@skip zebra\n@line zebra", SHOWN, "zebra"},
    {"dot", "@dot\nzebra\n@enddot", DIAGRAM, NULL},
    {"dotfile", "@dotfile shared.txt", DIAGRAM, NULL},
    {"doxyconfig", "@doxyconfig zebra", REPORTED, NULL},
    {"e", "@e zebra", SHOWN, "zebra"},
    {"else", "@if OFF a @else zebra @endif", SHOWN, "zebra"},
    {"elseif", "@if OFF a @elseif !OFF zebra @endif", SHOWN, "zebra"},
    {"em", "@em zebra", SHOWN, "zebra"},
    {"emoji", "@emoji smile", SHOWN, "😄"},
    {"endcode", "@code{.py}\nzebra\n@endcode", SHOWN, "zebra"},
    {"endcond", "@cond zebra @endcond", SILENT, NULL},
    {"enddocbookonly", "@docbookonly zebra @enddocbookonly", SILENT, NULL},
    {"enddot", "@dot\nzebra\n@enddot", DIAGRAM, NULL},
    {"endhtmlonly", "@htmlonly[block] <b>zebra</b> @endhtmlonly", SHOWN, "zebra"},
    {"endif", "@if OFF zebra @endif", SILENT, NULL},
    {"endinternal", "@internal zebra @endinternal", SILENT, NULL},
    {"endlatexonly", "@latexonly zebra @endlatexonly", SILENT, NULL},
    {"endlink", "@link Target zebra @endlink", SHOWN, "zebra"},
    {"endmanonly", "@manonly zebra @endmanonly", SILENT, NULL},
    {"endmermaid", "@mermaid\nzebra\n@endmermaid", DIAGRAM, NULL},
    {"endmsc", "@msc\nzebra\n@endmsc", DIAGRAM, NULL},
    {"endparblock", "@note @parblock a\n\nzebra @endparblock", SHOWN, "zebra"},
    {"endrtfonly", "@rtfonly zebra @endrtfonly", SILENT, NULL},
    {"endsecreflist", "@secreflist @refitem Target @endsecreflist", SHOWN, "Target"},
    {"enduml", "@startuml\nzebra\n@enduml", DIAGRAM, NULL},
    {"endverbatim", "@verbatim\nzebra\n@endverbatim", SHOWN, "zebra"},
    {"endxmlonly", "@xmlonly zebra @endxmlonly", SILENT, NULL},
    {"enum", "@enum Target\nzebra", ELSEWHERE, NULL},
    {"example", "@file\n@example shared.txt", ELSEWHERE, NULL},
    {"exception", "@exception n zebra", SHOWN, "zebra"},
    {"file", "@file\nzebra", ELSEWHERE, NULL},
    {"fileinfo", "@fileinfo{extension}", SHOWN, "hpp"},
    {"fn", "@fn Target\nzebra", ELSEWHERE, NULL},
    {"groupgraph", "@groupgraph", REPORTED, NULL},
    {"hidecallergraph", "@hidecallergraph", SILENT, NULL},
    {"hidecallgraph", "@hidecallgraph", SILENT, NULL},
    {"hidedirectorygraph", "@hidedirectorygraph", SILENT, NULL},
    {"hideenumvalues", "@hideenumvalues", REPORTED, NULL},
    {"hidegroupgraph", "@hidegroupgraph", SILENT, NULL},
    {"hideinlinesource", "@hideinlinesource", SILENT, NULL},
    {"hiderefby", "@hiderefby", SILENT, NULL},
    {"hiderefs", "@hiderefs", SILENT, NULL},
    {"htmlinclude", "@htmlinclude shared.txt", SHOWN, "zebra"},
    {"htmlonly", "@htmlonly[block] <b>zebra</b> @endhtmlonly", SHOWN, "zebra"},
    {"idlexcept", "@idlexcept Target\nzebra", ELSEWHERE, NULL},
    {"if", "@if OFF zebra @endif", SILENT, NULL},
    {"ifnot", "@ifnot OFF zebra @endif", SHOWN, "zebra"},
    {"image", "@image html logo.svg \"zebra\"", SHOWN, "zebra"},
    {"important", "@important zebra", SHOWN, "zebra"},
    {"include", "@include shared.txt", SHOWN, "zebra"},
    {"includedoc", "@includedoc shared.txt", SHOWN, "zebra"},
    {"includelineno", "@includelineno shared.txt", SHOWN, "zebra"},
    {"interface", "@interface Target\nzebra", ELSEWHERE, NULL},
    {"internal", "@internal zebra @endinternal", SILENT, NULL},
    {"invariant", "@invariant zebra", SHOWN, "zebra"},
    {"latexinclude", "@latexinclude zebra.txt", SILENT, NULL},
    {"latexonly", "@latexonly zebra @endlatexonly", SILENT, NULL},
    {"li", "@li zebra", SHOWN, "zebra"},
    {"line", "@dontinclude shared.txt\n@skip zebra\n@line zebra", SHOWN, "zebra"},
    {"lineinfo", "@lineinfo", SHOWN, "4"},
    {"link", "@link Target zebra @endlink", SHOWN, "zebra"},
    {"mainpage", "@mainpage Title\nzebra", ELSEWHERE, NULL},
    {"maninclude", "@maninclude zebra.txt", SILENT, NULL},
    {"manonly", "@manonly zebra @endmanonly", SILENT, NULL},
    {"mermaid", "@mermaid\nzebra\n@endmermaid", DIAGRAM, NULL},
    {"mermaidfile", "@mermaidfile shared.txt", DIAGRAM, NULL},
    {"module", "@module Target\nzebra", SHOWN, "zebra"},
    {"msc", "@msc\nzebra\n@endmsc", DIAGRAM, NULL},
    {"mscfile", "@mscfile shared.txt", DIAGRAM, NULL},
    {"n", "a@n\nb", SHOWN, "a\n"},
    {"name", "@name Title\nzebra", ELSEWHERE, NULL},
    {"namespace", "@namespace Target\nzebra", ELSEWHERE, NULL},
    {"noop", "@noop zebra", SILENT, NULL},
    {"nosubgrouping", "@nosubgrouping", SILENT, NULL},
    {"note", "@note zebra", SHOWN, "zebra"},
    {"overload", "@overload zebra", SHOWN, "zebra"},
    {"p", "@p zebra", SHOWN, "zebra"},
    {"package", "@package Target\nzebra", ELSEWHERE, NULL},
    {"page", "@page label_page Title\nzebra", ELSEWHERE, NULL},
    {"par", "@par zebra", SHOWN, "zebra"},
    {"paragraph", "@paragraph label_paragraph zebra", SHOWN, "zebra"},
    {"param", "@param n zebra", SHOWN, "zebra"},
    {"parblock", "@note @parblock a\n\nzebra @endparblock", SHOWN, "zebra"},
    {"plantumlfile", "@plantumlfile shared.txt", DIAGRAM, NULL},
    {"post", "@post zebra", SHOWN, "zebra"},
    {"pre", "@pre zebra", SHOWN, "zebra"},
    {"property", "@property Target\nzebra", ELSEWHERE, NULL},
    {"protocol", "@protocol Target\nzebra", ELSEWHERE, NULL},
    {"public", "@public", SILENT, NULL},
    {"publicsection", "@publicsection", SILENT, NULL},
    {"qualifier", "@qualifier zebra", SHOWN, "zebra"},
    {"raisewarning", "@raisewarning zebra", REPORTED, NULL},
    {"ref", "@ref Target", SHOWN, "Target"},
    {"refitem", "@refitem Target", SHOWN, "Target"},
    {"remark", "@remark zebra", SHOWN, "zebra"},
    {"remarks", "@remarks zebra", SHOWN, "zebra"},
    {"requirement", "@requirement label_requirement Title\nzebra", ELSEWHERE, NULL},
    {"result", "@result zebra", SHOWN, "zebra"},
    {"return", "@return zebra", SHOWN, "zebra"},
    {"returns", "@returns zebra", SHOWN, "zebra"},
    {"retval", "@retval n zebra", SHOWN, "zebra"},
    {"rtfinclude", "@rtfinclude zebra.txt", SILENT, NULL},
    {"rtfonly", "@rtfonly zebra @endrtfonly", SILENT, NULL},
    {"sa", "@sa zebra", SHOWN, "zebra"},
    {"satisfies", "@satisfies Target", SHOWN, "Target"},
    {"secreflist", "@secreflist @refitem Target @endsecreflist", SHOWN, "Target"},
    {"section", "@section label_section zebra", SHOWN, "zebra"},
    {"see", "@see zebra", SHOWN, "zebra"},
    {"short", "@short zebra", SHOWN, "zebra"},
    {"showdate", "@showdate zebra", REPORTED, NULL},
    {"showenumvalues", "@showenumvalues", SILENT, NULL},
    {"showinitializer", "@showinitializer", SILENT, NULL},
    {"showinlinesource", "@showinlinesource", REPORTED, NULL},
    {"showrefby", "@showrefby", REPORTED, NULL},
    {"showrefs", "@showrefs", REPORTED, NULL},
    {"since", "@since zebra", SHOWN, "zebra"},
    {"skip", "@dontinclude shared.txt\n@skip zebra\n@line zebra", SHOWN, "zebra"},
    {"skipline", "@dontinclude shared.txt\n@skipline zebra", SHOWN, "zebra"},
    {"snippet", "@snippet shared.txt part", SHOWN, "zebra"},
    {"snippetdoc", "@snippetdoc shared.txt part", SHOWN, "zebra"},
    {"snippetlineno", "@snippetlineno shared.txt part", SHOWN, "zebra"},
    {"startuml", "@startuml\nzebra\n@enduml", DIAGRAM, NULL},
    {"struct", "@struct Target\nzebra", ELSEWHERE, NULL},
    {"subpage", "@subpage a_page", SHOWN, "A page"},
    {"subparagraph", "@subparagraph label_subparagraph zebra", SHOWN, "zebra"},
    {"subsection", "@subsection label_subsection zebra", SHOWN, "zebra"},
    {"subsubparagraph", "@subsubparagraph label_subsubparagraph zebra", SHOWN, "zebra"},
    {"subsubsection", "@subsubsection label_subsubsection zebra", SHOWN, "zebra"},
    {"tableofcontents", "@tableofcontents{html:2}", SILENT, NULL},
    {"test", "@test zebra", SHOWN, "zebra"},
    {"throw", "@throw n zebra", SHOWN, "zebra"},
    {"throws", "@throws n zebra", SHOWN, "zebra"},
    {"todo", "@todo zebra", SHOWN, "zebra"},
    {"tparam", "@tparam n zebra", SHOWN, "zebra"},
    {"typedef", "@typedef Target\nzebra", ELSEWHERE, NULL},
    {"union", "@union Target\nzebra", ELSEWHERE, NULL},
    {"until", "@dontinclude shared.txt\n@until zebra", SHOWN, "zebra"},
    {"var", "@var Target\nzebra", ELSEWHERE, NULL},
    {"verbatim", "@verbatim\nzebra\n@endverbatim", SHOWN, "zebra"},
    {"verbinclude", "@verbinclude shared.txt", SHOWN, "zebra"},
    {"verifies", "@verifies Target", SHOWN, "Target"},
    {"version", "@version zebra", SHOWN, "zebra"},
    {"vhdlflow", "@vhdlflow zebra", REPORTED, NULL},
    {"warning", "@warning zebra", SHOWN, "zebra"},
    {"weakgroup", "@weakgroup label_weakgroup Title\nzebra", ELSEWHERE, NULL},
    {"xmlinclude", "@xmlinclude zebra.txt", SILENT, NULL},
    {"xmlonly", "@xmlonly zebra @endxmlonly", SILENT, NULL},
    {"xrefitem", "@xrefitem key \"Heading\" \"List\" zebra", SHOWN, "Heading: zebra"},
};

/* Parses one header for each use, in which that follows the sentence "Start." on line 4. */
static Model *model_of_uses(Sandbox *box, const char *const *uses, size_t count) {
    sandbox_write(box, "shared.txt", "[part]\nzebra\n[part]\n");
    sandbox_write(box, "logo.svg", "<svg/>");
    sandbox_write(box, "target.hpp", "/** @page a_page A page */\n/** Briefly. Detailed. */\nstruct Target {};\n");
    for (size_t i = 0; i < count; i++)
        sandbox_write(
            box, arena_printf(box->arena, "use%zu.hpp", i),
            arena_printf(box->arena, "/** @file */\n/** @var v%zu\nStart.\n%s\n*/\nextern int v%zu;\n", i, uses[i], i));
    return sandbox_model(box);
}

typedef struct {
    const char *path;
    GString *text;
    DocKind kind;
} Gathering;

static void gather(DocNode *node, void *context) {
    Gathering *gathering = context;
    if (node->kind == gathering->kind && node->text &&
        (!gathering->path || strcmp(node->location.file->path, gathering->path) == 0))
        g_string_append(gathering->text, node->text);
}

static void gather_part(DocNode *node, void *out) {
    g_autofree char *text = node->kind == DOC_BLOCKS ? doc_plain_text(node) : NULL;
    g_string_append(out, text ? text : "");
}

static const char *text_after_brief(Sandbox *box, const Symbol *symbol) {
    GString *out = g_string_new(brief_of(box, symbol));
    doc_walk(symbol->doc, gather_part, out);
    g_string_replace(out, "Start.", "", 1);
    return g_strstrip(arena_take(box->arena, g_string_free(out, FALSE)));
}

static const char *texts_of_kind(Sandbox *box, const Doc *doc, DocKind kind, const char *path) {
    Gathering gathering = {path, g_string_new(NULL), kind};
    doc_walk(doc, gather, &gathering);
    return arena_take(box->arena, g_string_free(gathering.text, FALSE));
}

static bool is_elsewhere(Sandbox *box, const Model *model, const Symbol *own) {
    const char *path = own->location.file->path;
    bool found = strstr(texts_of_kind(box, own->section_doc, DOC_TEXT, path), "zebra");
    for (size_t i = 0; i < model->symbols.count; i++) {
        const Doc *doc = model->symbols.items[i] == own ? NULL : model->symbols.items[i]->doc;
        found |= strstr(texts_of_kind(box, doc, DOC_TEXT, path), "zebra") ||
                 strstr(texts_of_kind(box, doc, DOC_CODE_BLOCK, path), "zebra");
    }
    return found;
}

/* What `build` would say of this symbol's header. */
static const char *warning_for(const Model *model, const Symbol *symbol) {
    for (size_t i = 0; i < model->diagnostics.count; i++) {
        const Diagnostic *found = &model->diagnostics.items[i];
        if (found->severity == SEVERITY_WARNING && g_strcmp0(found->path, symbol->location.file->path) == 0)
            return found->check;
    }
    return NULL;
}

static bool holds(Sandbox *box, const Model *model, size_t index, Outcome outcome, const char *wanted) {
    const Symbol *symbol = named(model, arena_printf(box->arena, "v%zu", index));
    const char *text = text_after_brief(box, symbol), *warning = warning_for(model, symbol);
    if (outcome == REPORTED)
        return warning && strcmp(warning, "unknown-command") != 0;
    if (outcome == CITED)
        return strcmp(texts_of_kind(box, symbol->doc, DOC_CITE, NULL), "[zebra]") == 0;
    if (outcome == DIAGRAM)
        return strstr(texts_of_kind(box, symbol->doc, DOC_DIAGRAM, NULL), "zebra");
    if (warning || *texts_of_kind(box, symbol->doc, DOC_GAP, NULL))
        return false;
    if (outcome == ELSEWHERE)
        return !*text && is_elsewhere(box, model, symbol);
    return outcome == SILENT ? !*text : strstr(text, wanted) && (strchr(wanted, '<') || !strchr(text, '<'));
}

static void test_every_command_is_honoured_or_reported(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    const char *uses[G_N_ELEMENTS(commands)];
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        uses[i] = commands[i].use;
    const Model *model = model_of_uses(box, uses, G_N_ELEMENTS(uses));
    g_autoptr(GString) failed = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (!holds(box, model, i, commands[i].outcome, commands[i].text))
            g_string_append_printf(failed, "%s ", commands[i].name);
    g_assert_cmpstr(failed->str, ==, "");
}

static void test_commands_change_their_symbol(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model = model_of(
        box,
        "/// @defgroup g G\n\nstruct Base {};\nstruct Face {};\n"
        "/// @ingroup g\n/// @extends Base\n/// @implements Face\n/// @headerfile a.hpp <lib/all.hpp>\nstruct S {\n"
        "/// @protected\nint a;\n/// @private\nint b;\n/// @static @pure\nvoid c();\n"
        "/// @protectedsection\nint d;\n/// @privatesection\nint e;\n/// @publicsection\nint f;\n};\n"
        "/// @struct T a.hpp \"lib/t.hpp\" Text.\nstruct T {};\n"
        "/// @hideinitializer\n#define SECRET (1 + 2)\n/// @hideinitializer\nconst int secret = 3;\n"
        "/// @memberof S\nvoid m1();\n/// @relates S\nvoid m2();\n/// @related S\nvoid m3();\n"
        "/// @relatesalso S\nvoid m4();\n/// @relatedalso S\nvoid m5();\n"
        "/** @memberof S\n@ingroup g\n@{ */\nvoid m6();\nvoid m7();\n/** @} */\nvoid m8();\n");
    const Symbol *type = named(model, "S");
    g_assert_true(type->groups.items[0] == named(model, "g") && named(model, "m7")->groups.count == 1);
    g_assert_true(type->bases.count == 2 && type->bases.items[1].symbol == named(model, "Face"));
    g_assert_true(named(model, "Base")->derived.items[0] == type);
    g_assert_cmpstr(type->header, ==, "lib/all.hpp");
    g_assert_cmpstr(named(model, "T")->header, ==, "lib/t.hpp");
    g_assert_cmpstr(brief_of(box, named(model, "T")), ==, "Text.");
    g_assert_true(named(model, "S::a")->access == ACCESS_PROTECTED && named(model, "S::d")->access == ACCESS_PROTECTED);
    g_assert_cmpuint(model_find(model, "S::b")->count + model_find(model, "S::e")->count, ==, 0);
    g_assert_true(named(model, "S::f")->access == ACCESS_PUBLIC);
    g_assert_true((named(model, "S::c")->specifiers & SPECIFIER_STATIC) &&
                  (named(model, "S::c")->qualifiers & QUALIFIER_PURE));
    g_assert_cmpstr(named(model, "SECRET")->signature, ==, "#define SECRET");
    g_assert_cmpstr(named(model, "secret")->signature, ==, "const int secret");
    for (int i = 1; i <= 7; i++)
        g_assert_true(named(model, arena_printf(box->arena, "m%d", i))->parent == type);
    g_assert_null(named(model, "m8")->parent);
    g_assert_cmpstr(findings(box, model), ==, "");
}

static void test_commands_turn_graphs_on_and_off(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h",
                  "/** @file\n@includegraph @hideincludedbygraph */\n#pragma once\n#include \"b.h\"\n"
                  "/** @collaborationgraph @inheritancegraph */ struct On : Part { Part part; };\n");
    sandbox_write(box, "b.h",
                  "/** @file\n@includedbygraph @hideincludegraph */\n#pragma once\n#include \"c.h\"\n"
                  "/** @hidecollaborationgraph @hideinheritancegraph */ struct Part { Bit bit; };\n");
    sandbox_write(box, "c.h", "#pragma once\nstruct Bit {};\n");
    sandbox_write(box, "d.h", "#include \"a.h\"\n");
    const char *const settings[] = {"", "--set 'output.graphs=include included_by collaboration'"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        sandbox_run(box, "build . -o site %s -- -x c++", settings[i]);
        assert_lacks(box->err, "unsupported");
        assert_has(sandbox_read(box, "site/files/a-h.html"), "that it includes");
        assert_lacks(sandbox_read(box, "site/files/a-h.html"), "that include it");
        assert_has(sandbox_read(box, "site/files/b-h.html"), "that include it");
        assert_lacks(sandbox_read(box, "site/files/b-h.html"), "that it includes");
        assert_has(sandbox_read(box, "site/On.html"), "What it is built from");
        assert_has(sandbox_read(box, "site/On.html"), "class=\"diagram\"");
        assert_lacks(sandbox_read(box, "site/Part.html"), "What it is built from");
        assert_lacks(sandbox_read(box, "site/Part.html"), "class=\"diagram\"");
    }
}

static void test_every_tag_and_escape_is_honoured_or_reported(void) {
    static const char *const paired[] = {
        "b",       "blockquote", "c",    "caption",    "center", "cite",    "code",    "dd", "del",   "description",
        "details", "dfn",        "div",  "dl",         "dt",     "em",      "example", "h1", "h2",    "h3",
        "h4",      "h5",         "h6",   "i",          "ins",    "item",    "kbd",     "li", "list",  "listheader",
        "ol",      "p",          "para", "permission", "pre",    "remarks", "returns", "s",  "small", "span",
        "strike",  "strong",     "sub",  "summary",    "sup",    "table",   "tbody",   "td", "term",  "tfoot",
        "th",      "thead",      "tr",   "tt",         "u",      "ul",      "value",   "var"};
    static const char *const others[][2] = {
        {"<a href=\"https://a.org\">zebra</a>", "zebra"},
        {"<a id=\"x\"></a><a name=\"y\">zebra</a>", "zebra"},
        {"a<br>b<hr>", "a\nb"},
        {"<img src=\"logo.svg\">zebra", "zebra"},
        {"<![CDATA[a<b]]>", "a<b"},
        {"<exception cref=\"E\">zebra</exception>", "zebra"},
        {"<param name=\"n\">zebra</param>", "zebra"},
        {"<typeparam name=\"T\">zebra</typeparam>", "zebra"},
        {"<paramref name=\"zebra\"/>", "zebra"},
        {"<typeparamref name=\"zebra\"/>", "zebra"},
        {"<see cref=\"Target\">zebra</see>", "zebra"},
        {"<seealso cref=\"Target\"/>", "Target"},
        {"<inheritdoc/>", NULL},
        {"<include file=\"a.xml\"/>", NULL},
        {"&copy;&tm;&alpha;&thetasym;&#65;", "©™αϑA"},
        {"\\f$a\\f$\\f(b\\f)", "ab"},
        {"\\f[a\\f]", "a"},
        {"\\f{x}{a\\f}", "{x}a"},
        {"\\\\ \\@ \\& \\$ \\# \\< \\> \\% \\\" \\. \\? \\! \\= \\:: \\| \\-- \\---",
         "\\ @ & $ # < > % \" . ? ! = :: | -- ---"}};
    g_autoptr(Sandbox) box = sandbox_new();
    const char *uses[G_N_ELEMENTS(paired) + G_N_ELEMENTS(others)];
    for (size_t i = 0; i < G_N_ELEMENTS(paired); i++)
        uses[i] = arena_printf(box->arena, "<%s>zebra</%s>", paired[i], paired[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        uses[G_N_ELEMENTS(paired) + i] = others[i][0];
    const Model *model = model_of_uses(box, uses, G_N_ELEMENTS(uses));
    g_autoptr(GString) failed = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        const char *text = i < G_N_ELEMENTS(paired) ? "zebra" : others[i - G_N_ELEMENTS(paired)][1];
        if (!holds(box, model, i, text ? SHOWN : REPORTED, text))
            g_string_append_printf(failed, "%s ", uses[i]);
    }
    g_assert_cmpstr(failed->str, ==, "");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/commands/every_command_is_honoured_or_reported", test_every_command_is_honoured_or_reported);
    g_test_add_func("/commands/commands_change_their_symbol", test_commands_change_their_symbol);
    g_test_add_func("/commands/every_tag_and_escape_is_honoured_or_reported",
                    test_every_tag_and_escape_is_honoured_or_reported);
    g_test_add_func("/commands/commands_turn_graphs_on_and_off", test_commands_turn_graphs_on_and_off);
    return g_test_run();
}
