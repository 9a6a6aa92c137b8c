/* Doxygen's commands, in one table. */

#include "comment/reader.h"

enum { MAX_NAME_BYTES = 100 };

static void read_nothing(Reader *reader, const Command *command) {
    (void)command;
    reader_take_options(reader);
}

static void skip_line(Reader *reader, const Command *command) {
    (void)command;
    reader_take_line(reader);
}

/* Skips what is meant for another output format, up to the command `text`. */
static void skip_block(Reader *reader, const Command *command) {
    const char *end = reader_find_command(reader->at, command->text);
    if (!*end)
        reader_flaw(reader, FLAW_SYNTAX, reader->command, "@%s has no @%s", command->name, command->text);
    reader_move_to(reader, *end ? skip_word(end + 1) : end);
}

/* Sorted by name. */
static const Command commands[] = {
    {"a", read_styled_word, DOC_EMPHASIS, NULL},
    {"addindex", skip_line, 0, NULL},
    {"addtogroup", read_topic, TOPIC_GROUP_ADDITION, NULL},
    {"anchor", read_anchor, 0, NULL},
    {"arg", read_item, 0, "-"},
    {"attention", read_aside, ASIDE_WARNING, "Attention"},
    {"author", read_aside, ASIDE_TOPIC, "Author"},
    {"authors", read_aside, ASIDE_TOPIC, "Authors"},
    {"b", read_styled_word, DOC_STRONG, NULL},
    {"brief", read_part, PART_BRIEF, NULL},
    {"bug", read_aside, ASIDE_WARNING, "Bug"},
    {"c", read_styled_word, DOC_CODE, NULL},
    {"callergraph", read_nothing, 0, NULL},
    {"callgraph", read_nothing, 0, NULL},
    {"cite", read_citation, 0, NULL},
    {"class", read_topic, TOPIC_DECLARATION, NULL},
    {"code", read_code, true, "endcode"},
    {"collaborationgraph", read_nothing, 0, NULL},
    {"concept", read_topic, TOPIC_DECLARATION, NULL},
    {"cond", read_condition, TOPIC_HIDE, NULL},
    {"copybrief", read_copy, COPY_BRIEF, NULL},
    {"copydetails", read_copy, COPY_DETAILS, NULL},
    {"copydoc", read_copy, COPY_ALL, NULL},
    {"copyright", read_aside, ASIDE_TOPIC, "Copyright"},
    {"date", read_aside, ASIDE_TOPIC, "Date"},
    {"def", read_declaration, TOPIC_DECLARATION, NULL},
    {"defgroup", read_topic, TOPIC_GROUP, NULL},
    {"deprecated", read_part, PART_DEPRECATED, NULL},
    {"details", read_details, 0, NULL},
    {"diafile", skip_line, 0, NULL},
    {"dir", read_topic, TOPIC_FOLDER, NULL},
    {"docbookonly", skip_block, 0, "enddocbookonly"},
    {"dontinclude", read_walk, WALK_START, NULL},
    {"dot", read_diagram, 0, "enddot"},
    {"dotfile", read_diagram_file, 0, NULL},
    {"e", read_styled_word, DOC_EMPHASIS, NULL},
    {"else", read_branch_end, 0, NULL},
    {"elseif", read_branch_end, 0, NULL},
    {"em", read_styled_word, DOC_EMPHASIS, NULL},
    {"embed", read_embed, 0, NULL},
    {"endcode", read_nothing, 0, NULL},
    {"endcond", read_condition, TOPIC_SHOW, NULL},
    {"endhtmlonly", read_nothing, 0, NULL},
    {"endif", read_branch_end, 0, NULL},
    {"endinternal", read_nothing, 0, NULL},
    {"endlink", read_link, STEP_CLOSE, NULL},
    {"endparblock", read_parblock, -1, NULL},
    {"endrst", read_nothing, 0, NULL},
    {"endverbatim", read_nothing, 0, NULL},
    {"enum", read_topic, TOPIC_DECLARATION, NULL},
    {"example", read_example, ASIDE_TOPIC, "Example"},
    {"exception", read_entry, PART_THROWS, NULL},
    {"excerpt", read_excerpt, 0, NULL},
    {"extends", skip_line, 0, NULL},
    {"f", read_formula, 0, NULL},
    {"file", read_topic, TOPIC_FILE, NULL},
    {"fn", read_declaration, TOPIC_DECLARATION, NULL},
    {"headerfile", skip_line, 0, NULL},
    {"hidecallergraph", read_nothing, 0, NULL},
    {"hidecallgraph", read_nothing, 0, NULL},
    {"hideinitializer", read_nothing, 0, NULL},
    {"hiderefby", read_nothing, 0, NULL},
    {"hiderefs", read_nothing, 0, NULL},
    {"htmlinclude", skip_line, 0, NULL},
    {"htmlonly", read_nothing, 0, NULL},
    {"if", read_if, false, NULL},
    {"ifnot", read_if, true, NULL},
    {"image", read_image, 0, NULL},
    {"implements", skip_line, 0, NULL},
    {"important", read_aside, ASIDE_WARNING, "Important"},
    {"include", read_include, true, NULL},
    {"includelineno", read_include, true, NULL},
    {"ingroup", read_ingroup, 0, NULL},
    {"inheritDoc", read_nothing, 0, NULL},
    {"inheritancegraph", read_nothing, 0, NULL},
    {"inheritdoc", read_nothing, 0, NULL},
    {"interface", read_topic, TOPIC_DECLARATION, NULL},
    {"internal", read_internal, 0, NULL},
    {"invariant", read_aside, ASIDE_TOPIC, "Invariant"},
    {"latexonly", skip_block, 0, "endlatexonly"},
    {"li", read_item, 0, "-"},
    {"line", read_walk, WALK_LINE, NULL},
    {"link", read_link, STEP_OPEN, NULL},
    {"mainpage", read_topic, TOPIC_MAIN_PAGE, NULL},
    {"manonly", skip_block, 0, "endmanonly"},
    {"memberof", read_member_of, 0, NULL},
    {"mermaid", read_diagram, 0, "endmermaid"},
    {"mermaidfile", read_diagram_file, 0, NULL},
    {"msc", read_diagram, 0, "endmsc"},
    {"mscfile", read_diagram_file, 0, NULL},
    {"n", read_break, 0, NULL},
    {"name", read_topic, TOPIC_SECTION, NULL},
    {"namespace", read_topic, TOPIC_DECLARATION, NULL},
    {"noop", skip_line, 0, NULL},
    {"nosubgrouping", read_nothing, 0, NULL},
    {"note", read_aside, ASIDE_NOTE, "Note"},
    {"overload", read_overload, 0, NULL},
    {"p", read_styled_word, DOC_CODE, NULL},
    {"page", read_topic, TOPIC_PAGE, NULL},
    {"par", read_paragraph_title, 0, NULL},
    {"paragraph", read_heading, 5, NULL},
    {"param", read_entry, PART_PARAM, NULL},
    {"parblock", read_parblock, 1, NULL},
    {"plantumlfile", read_diagram_file, 0, NULL},
    {"post", read_aside, ASIDE_TOPIC, "Postcondition"},
    {"pre", read_aside, ASIDE_TOPIC, "Precondition"},
    {"private", read_private, 0, NULL},
    {"property", read_declaration, TOPIC_DECLARATION, NULL},
    {"protected", read_nothing, 0, NULL},
    {"public", read_nothing, 0, NULL},
    {"publicsection", read_nothing, 0, NULL},
    {"pure", read_nothing, 0, NULL},
    {"qualifier", skip_line, 0, NULL},
    {"ref", read_reference, LINK_EXPLICIT, NULL},
    {"refitem", read_reference, LINK_EXPLICIT, NULL},
    {"related", read_member_of, 0, NULL},
    {"relatedalso", read_member_of, 0, NULL},
    {"relates", read_member_of, 0, NULL},
    {"relatesalso", read_member_of, 0, NULL},
    {"remark", read_aside, ASIDE_NOTE, "Remark"},
    {"remarks", read_aside, ASIDE_NOTE, "Remarks"},
    {"result", read_part, PART_RETURNS, NULL},
    {"return", read_part, PART_RETURNS, NULL},
    {"returns", read_part, PART_RETURNS, NULL},
    {"retval", read_entry, PART_RETURN_VALUE, NULL},
    {"rst", read_nothing, 0, NULL},
    {"rtfonly", skip_block, 0, "endrtfonly"},
    {"sa", read_part, PART_SEE_ALSO, NULL},
    {"section", read_heading, 2, NULL},
    {"see", read_part, PART_SEE_ALSO, NULL},
    {"short", read_part, PART_BRIEF, NULL},
    {"showinitializer", read_nothing, 0, NULL},
    {"showrefby", read_nothing, 0, NULL},
    {"showrefs", read_nothing, 0, NULL},
    {"since", read_aside, ASIDE_TOPIC, "Since"},
    {"skip", read_walk, WALK_SKIP, NULL},
    {"skipline", read_walk, WALK_SKIP_AND_SHOW, NULL},
    {"snippet", read_snippet, 0, NULL},
    {"snippetlineno", read_snippet, 0, NULL},
    {"startuml", read_diagram, 0, "enduml"},
    {"static", read_nothing, 0, NULL},
    {"struct", read_topic, TOPIC_DECLARATION, NULL},
    {"subpage", read_reference, LINK_SUBPAGE, NULL},
    {"subsection", read_heading, 3, NULL},
    {"subsubsection", read_heading, 4, NULL},
    {"tableofcontents", read_nothing, 0, NULL},
    {"test", read_aside, ASIDE_TOPIC, "Test"},
    {"throw", read_entry, PART_THROWS, NULL},
    {"throws", read_entry, PART_THROWS, NULL},
    {"todo", read_aside, ASIDE_NOTE, "To do"},
    {"tparam", read_entry, PART_TEMPLATE_PARAM, NULL},
    {"typedef", read_declaration, TOPIC_DECLARATION, NULL},
    {"union", read_topic, TOPIC_DECLARATION, NULL},
    {"until", read_walk, WALK_UNTIL, NULL},
    {"var", read_declaration, TOPIC_DECLARATION, NULL},
    {"verbatim", read_code, false, "endverbatim"},
    {"verbinclude", read_include, false, NULL},
    {"version", read_aside, ASIDE_TOPIC, "Version"},
    {"warning", read_aside, ASIDE_WARNING, "Warning"},
    {"weakgroup", read_topic, TOPIC_GROUP_ADDITION, NULL},
    {"xmlonly", skip_block, 0, "endxmlonly"},
    {"xrefitem", read_cross_reference, 0, NULL},
    {"{", read_brace, TOPIC_OPEN, NULL},
    {"}", read_brace, TOPIC_CLOSE, NULL},
};

const char *comment_command_name(size_t index) {
    return index < G_N_ELEMENTS(commands) ? commands[index].name : NULL;
}

static int compare_command(const void *name, const void *command) {
    return strcmp(name, ((const Command *)command)->name);
}

const Command *find_command(const char *start, const char *end) {
    char name[MAX_NAME_BYTES + 1] = {0};
    memcpy(name, start, (size_t)MIN(end - start, MAX_NAME_BYTES));
    return bsearch(name, commands, G_N_ELEMENTS(commands), sizeof *commands, compare_command);
}
