/* Reads diagrams: between commands such as @dot and @enddot, in a file, or in a fenced block. */

#include "comment/reader.h"

static const struct {
    const char *name; /* Of a command, or of a fence's language. */
    const char *language;
} languages[] = {
    {"dot", "dot"},         {"dotfile", "dot"},         {"graphviz", "dot"},
    {"mermaid", "mermaid"}, {"mermaidfile", "mermaid"}, {"msc", "msc"},
    {"mscfile", "msc"},     {"plantuml", "plantuml"},   {"plantumlfile", "plantuml"},
    {"puml", "plantuml"},   {"startuml", "plantuml"},
};

static const char *language_of(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        if (strcmp(name, languages[i].name) == 0)
            return languages[i].language;
    return NULL;
}

static void make_diagram(Arena *arena, DocNode *node, DocDiagram diagram) {
    node->kind = DOC_DIAGRAM;
    node->diagram = ARENA_NEW(arena, DocDiagram);
    *node->diagram = diagram;
}

void convert_if_diagram(Arena *arena, DocNode *block) {
    const char *language = language_of(block->code->language);
    if (language)
        make_diagram(arena, block, (DocDiagram){.language = language, .caption = ""});
}

/* "The caption" width=5cm */
const char *take_caption(Reader *reader) {
    const char *caption = reader_take_quoted(reader);
    while (starts_with(skip_spaces(reader->at), "width=") || starts_with(skip_spaces(reader->at), "height="))
        reader_take_word(reader);
    return caption ? strip_markup(reader->arena, caption, caption + strlen(caption)) : "";
}

void read_diagram(Reader *reader, const Command *command) {
    reader_take_options(reader);
    DocDiagram diagram = {.language = language_of(command->name), .caption = take_caption(reader)};
    DocNode *node = take_listing(reader, "text", reader_find_end(reader, command));
    reader_pass_end(reader, command);
    if (!node)
        return;
    make_diagram(reader->arena, node, diagram);
    reader_add(reader, node);
}

void read_diagram_file(Reader *reader, const Command *command) {
    DocDiagram diagram = {.language = language_of(command->name), .path = reader_take_word(reader)};
    diagram.caption = take_caption(reader);
    if (!*diagram.path) {
        reader_flaw(reader, FLAW_SYNTAX, reader->command, "@%s needs the name of a file", command->name);
        return;
    }
    DocNode *node = doc_node_new(reader->arena, DOC_DIAGRAM, reader->command);
    node->text = "";
    make_diagram(reader->arena, node, diagram);
    LIST_PUSH(reader->arena, reader->parsed->inclusions,
              ((Inclusion){.block = node, .path = diagram.path, .location = reader->command}));
    reader_add(reader, node);
}
