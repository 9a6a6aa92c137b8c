/* Reads the lines that give a kernel-doc or GTK-Doc comment its structure: the first, `@name:` and `Returns:`. */

#include "comment/openings.h"

static bool is_word(const char *start, const char *end, const char *word) {
    return strlen(word) == (size_t)(end - start) && g_ascii_strncasecmp(start, word, strlen(word)) == 0;
}

/* `(nullable) (transfer full):`, without the colon; or NULL. */
static const char *take_annotations(Reader *reader) {
    const char *end = scan_annotations(reader->at);
    const char *text = end > reader->at ? strip_markup(reader->arena, reader->at, end) : NULL;
    reader_move_to(reader, skip_spaces(end));
    if (text && *reader->at == ':')
        reader->at = skip_spaces(reader->at + 1);
    return text;
}

static void put_annotations(Reader *reader, const char *annotations) {
    if (!annotations)
        return;
    reader_add(reader, reader_node(reader, DOC_CODE, annotations));
    g_string_append_c(reader->markdown.text, ' ');
}

/* Those of the first line come after the description. */
void add_annotations(Reader *reader) {
    begin_titled(reader, "Annotations");
    put_annotations(reader, g_steal_pointer(&reader->annotations));
    end_parts(reader);
}

/* "DOC: Theory of use" in grid.h gives "grid-theory-of-use". */
static const char *overview_label(Reader *reader, const char *title) {
    g_autofree char *file = g_path_get_basename(reader->command.file->path);
    g_autofree char *words = g_strdup_printf("%.*s %s", (int)strcspn(file, "."), file, title);
    return g_strdelimit(arena_take(reader->arena, g_utf8_strdown(words, -1)), " \t/.:", '-');
}

/* No header declares a signal or a property, so each is a section of its type's description. */
static void begin_supplement(Reader *reader, const Opening *opening, const char *full_name) {
    const char *colon = strchr(full_name, ':');
    name_topic(reader, TOPIC_DECLARATION)->name = arena_strndup(reader->arena, full_name, (size_t)(colon - full_name));
    reader->is_supplement = reader->past_parameters = true;
    begin_description(reader);
    add_plain_heading(reader, full_name,
                      arena_printf(reader->arena, "The “%s” %s", colon + strspn(colon, ":"),
                                   opening->kind == OPENING_SIGNAL ? "signal" : "property"));
}

static void read_opening(Reader *reader, const Opening *opening) {
    const char *name =
        g_strchomp(arena_strndup(reader->arena, opening->name, (size_t)(opening->name_end - opening->name)));
    reader->at = opening->rest;
    if (opening->kind == OPENING_SIGNAL || opening->kind == OPENING_PROPERTY) {
        begin_supplement(reader, opening, name);
    } else if (opening->kind == OPENING_SYMBOL || opening->kind == OPENING_MEMBER) {
        name_topic(reader, TOPIC_DECLARATION)->name = name;
        reader->describes_members = opening->kind == OPENING_MEMBER;
    } else {
        Topic *topic = name_topic(reader, opening->kind == OPENING_SECTION ? TOPIC_GROUP : TOPIC_PAGE);
        topic->name = opening->kind == OPENING_OVERVIEW ? overview_label(reader, name) : name;
        topic->title = name;
    }
    if (reader->style == STYLE_GTK_DOC)
        reader->annotations = take_annotations(reader);
    reader->at = skip_spaces(reader->at);
    if (opening->kind == OPENING_SYMBOL && opening->style == STYLE_KERNEL_DOC)
        read_part(reader, &(Command){.value = PART_BRIEF});
}

static const char *direction_in(const char *annotations) {
    if (!annotations)
        return NULL;
    if (strstr(annotations, "(inout"))
        return "in,out";
    if (strstr(annotations, "(out"))
        return "out";
    return strstr(annotations, "(in)") ? "in" : NULL;
}

/* The fields of SECTION and PROGRAM. Returns whether `name` is one. */
static bool read_section_field(Reader *reader, const char *name) {
    static const char *const titled[][2] = {
        {"stability", "Stability"}, {"include", "Include"}, {"synopsis", "Synopsis"}};
    for (size_t i = 0; i < G_N_ELEMENTS(titled); i++) {
        if (g_ascii_strcasecmp(name, titled[i][0]) != 0)
            continue;
        if (!is_blank_line(reader->at))
            begin_titled(reader, titled[i][1]);
        return true;
    }
    if (g_ascii_strcasecmp(name, "short_description") == 0) {
        read_part(reader, &(Command){.value = PART_BRIEF});
    } else if (g_ascii_strcasecmp(name, "see_also") == 0) {
        read_part(reader, &(Command){.value = PART_SEE_ALSO});
    } else if (g_ascii_strcasecmp(name, "title") == 0) {
        const char *title = reader_take(reader, line_end(reader->at));
        reader->topic->title = *title ? title : reader->topic->title;
    } else if (g_ascii_strcasecmp(name, "section_id") == 0) {
        end_parts(reader);
        if (!is_blank_line(reader->at))
            read_anchor(reader, &(Command){.name = name});
    } else if (g_ascii_strcasecmp(name, "image") == 0) {
        end_parts(reader);
        const char *path = reader_take_word(reader);
        if (*path)
            reader_add(reader, image_from_destination(reader->arena, path, "", reader->command));
    } else {
        return false;
    }
    return true;
}

/* What isn't a function has no table of parameters, so they are a list. */
static void begin_listed_entry(Reader *reader, const char *name) {
    if (reader->part.kind != PART_BODY)
        end_part(reader);
    read_item(reader, &(Command){.text = "-"});
    reader_add(reader, reader_node(reader, DOC_CODE, name));
    g_string_append(reader->markdown.text, ": ");
}

static void begin_returns(Reader *reader) {
    if (reader->is_supplement)
        begin_titled(reader, "Returns");
    else
        read_part(reader, &(Command){.value = PART_RETURNS});
}

static void read_parameter(Reader *reader, const char *colon) {
    reader->at++;
    const char *name = reader_take(reader, colon);
    reader->at = skip_spaces(colon + 1);
    bool is_declaration = reader->topic->kind == TOPIC_DECLARATION || reader->topic->kind == TOPIC_ATTACHED;
    if (reader->describes_members) {
        begin_topic(reader, TOPIC_DECLARATION);
        reader->topic->name = name;
        return;
    }
    if (!is_declaration && read_section_field(reader, name))
        return;
    const char *annotations = reader->style == STYLE_GTK_DOC ? take_annotations(reader) : NULL;
    bool is_parameter = names_parameter(reader, name, name + strlen(name));
    if (g_str_has_suffix(name, "...") && name[0] != '.')
        name = arena_strndup(reader->arena, name, strlen(name) - strlen("..."));
    bool is_in_type = reader->raw->symbols.count > 0 && !reader->raw->symbols.items[0]->is_callable;
    if (!is_parameter && !is_in_type &&
        (g_ascii_strcasecmp(name, "returns") == 0 || g_ascii_strcasecmp(name, "return") == 0))
        begin_returns(reader);
    else if (!is_declaration || reader->is_supplement)
        begin_listed_entry(reader, name);
    else
        begin_entry(reader, PART_PARAM, strcmp(name, "Varargs") == 0 ? "..." : name, direction_in(annotations));
    put_annotations(reader, annotations);
}

/* Returns whether the label that ends at `colon` starts a section. */
static bool read_section(Reader *reader, const char *colon) {
    static const struct {
        const char *label;
        const char *command; /* That does the same; NULL for a mere title. */
        bool is_kernels_alone;
    } sections[] = {
        {"Since", "since", false},         {"Stability", NULL, false}, {"Deprecated", "deprecated", false},
        {"Description", "details", false}, {"Context", NULL, true},    {"Note", "note", true},
        {"Notes", "note", true},           {"Example", NULL, true},    {"Examples", NULL, true},
    };
    const char *label = reader->at;
    bool is_kernels = reader->style == STYLE_KERNEL_DOC;
    if (is_word(label, colon, "Return") || is_word(label, colon, "Returns") || is_word(label, colon, "Return value")) {
        reader->at = colon + 1;
        const char *annotations = is_kernels ? NULL : take_annotations(reader);
        begin_returns(reader);
        put_annotations(reader, annotations);
        reader->open_blocks += is_kernels; /* There it lasts until the next section. */
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        const char *name = sections[i].command;
        if (!is_word(label, colon, sections[i].label) || (sections[i].is_kernels_alone && !is_kernels))
            continue;
        reader->at = colon + 1;
        end_parts(reader);
        const Command *command = name ? find_command(name, name + strlen(name)) : NULL;
        if (!command || (reader->is_supplement && command->read == read_part))
            begin_titled(reader, sections[i].label);
        else
            command->read(reader, command);
        return true;
    }
    return false;
}

bool read_field(Reader *reader) {
    Opening opening;
    reader->command = reader_location(reader);
    if (!reader->has_opened) {
        reader->has_opened = true;
        if (!scan_opening(reader->at, &opening))
            return false;
        read_opening(reader, &opening);
        return true;
    }
    const char *colon = entry_colon(reader->at);
    if (colon) {
        read_parameter(reader, colon);
        return true;
    }
    colon = reader->at + strcspn(reader->at, ":\n");
    bool may_start_section = *colon == ':' && colon[1] != ':' && (reader->indent < CODE_INDENT || !reader->after_blank);
    return may_start_section && read_section(reader, colon);
}
