/* Tells what one construct of an example is. An example may not even compile, and its names are not known, so this goes by
 * shape. What has no clear shape is a statement. */

#include "examples/construct.h"

#include <string.h>

static const char block_starters[] = "{ if else for while do switch try catch";
static const char statement_starters[] = "return goto break continue case default throw delete new sizeof "
                                         "static_assert _Static_assert static_cast this asm";
static const char record_keywords[] = "struct class union enum";
static const char file_scope_keywords[] = "template extern inline __device__ __constant__ __managed__ __global__";

typedef struct {
    Arena *arena;
    const Phrase *code;
    Construct construct;
} ConstructReader;

bool construct_is_directive(const Construct *construct) {
    return construct->kind <= CONSTRUCT_PRAGMA;
}

bool construct_has_directive(const Construct *construct, const Phrase *code) {
    for (uint32_t at = construct->first; at < construct->end; at++)
        if (code->tokens[at].in_directive)
            return true;
    return false;
}

char *construct_text(const Construct *construct, const Phrase *code) {
    Token first = code->tokens[construct->first], last = code->tokens[construct->end - 1];
    return g_strndup(code->text + first.offset, last.offset + last.length - first.offset);
}

bool construct_is_balanced(const Construct *construct, const Phrase *code) {
    g_autoptr(GString) expected = g_string_new(NULL);
    for (uint32_t at = construct->first; at < construct->end; at++) {
        char bracket = code->text[code->tokens[at].offset];
        if (phrase_is_any(code, at, "( [ {")) {
            g_string_append_c(expected, strchr("()[]{}", bracket)[1]);
        } else if (phrase_is_any(code, at, ") ] }")) {
            if (expected->len == 0 || expected->str[expected->len - 1] != bracket)
                return false;
            g_string_truncate(expected, expected->len - 1);
        }
    }
    return expected->len == 0;
}

bool construct_is_plain_main(const Construct *construct, const Phrase *code) {
    if (construct->kind != CONSTRUCT_FUNCTION || !string_list_contains(&construct->names, "main"))
        return false;
    uint32_t open = tokens_find(code, construct->first, "("), comma = tokens_find(code, open + 1, ", )");
    bool has_third = phrase_is(code, comma, ",") && phrase_is(code, tokens_find(code, comma + 1, ", )"), ",");
    return !has_third && phrase_is(code, construct->first, "int") && phrase_is(code, construct->end - 1, "}");
}

bool construct_has(const Construct *construct, const Phrase *code, const char *spellings) {
    return tokens_have(code, construct->first, construct->end, spellings);
}

static void add_name(ConstructReader *reader, uint32_t at) {
    if (phrase_is_name(reader->code, at) || phrase_is(reader->code, at, "operator"))
        LIST_PUSH(reader->arena, reader->construct.names, token_text(reader->arena, reader->code, at));
}

/* Ends the construct with the first of the spellings from `at` on. */
static void end_with(ConstructReader *reader, ConstructKind kind, uint32_t at, const char *spellings) {
    reader->construct.kind = kind;
    reader->construct.end = tokens_skip(reader->code, tokens_find(reader->code, at, spellings));
}

static void read_directive(ConstructReader *reader) {
    Construct *construct = &reader->construct;
    g_auto(Phrase) words = {0};
    phrase_lex(&words, token_text(reader->arena, reader->code, construct->first) + 1);
    construct->end = construct->first + 1;
    construct->nesting = phrase_is_any(&words, 0, "if ifdef ifndef") - phrase_is(&words, 0, "endif");
    construct->kind = CONSTRUCT_PRAGMA;
    if (construct->nesting || phrase_is_any(&words, 0, "else elif elifdef elifndef")) {
        construct->kind = CONSTRUCT_CONDITIONAL;
    } else if (phrase_is(&words, 0, "define") && words.count > 1) {
        construct->kind = CONSTRUCT_DEFINE;
        LIST_PUSH(reader->arena, construct->names, token_text(reader->arena, &words, 1));
    } else if (phrase_is(&words, 0, "include") && words.count > 1) {
        const char *name = words.text + words.tokens[1].offset + 1;
        construct->kind = CONSTRUCT_INCLUDE;
        LIST_PUSH(reader->arena, construct->names, arena_strndup(reader->arena, name, strcspn(name, ">\"")));
    }
}

/* A macro that wraps declarations, such as SHARE(typedef struct {...} point;), and not one that wraps a call. */
static bool read_declaring_macro(ConstructReader *reader, uint32_t at) {
    const Phrase *code = reader->code;
    if (!phrase_is_macro_like(code, at) || !phrase_is(code, at + 1, "("))
        return false;
    uint32_t end = tokens_skip(code, at + 1);
    bool declares = false;
    for (uint32_t i = at + 2; i < end; i = tokens_skip(code, i))
        declares |= phrase_is_any(code, i - 1, "( , ;") && phrase_is_any(code, i, "typedef __global__ __device__");
    bool stands_alone = end == code->count || (code->tokens[end].starts_line && !phrase_is_any(code, end, "; { ."));
    if (!declares && !(stands_alone && tokens_have(code, at, end, "struct class union enum static inline")))
        return false;
    reader->construct.kind = CONSTRUCT_GLOBAL;
    reader->construct.end = end + phrase_is(code, end, ";");
    return true;
}

/* Moves over specifiers, a type and a name, up to the first token that can be none of them. */
static uint32_t skip_type_and_name(const Phrase *code, uint32_t at) {
    while (at < code->count && !phrase_is(code, at, "operator")) {
        bool takes_arguments = phrase_is_any(code, at, "decltype alignas _Alignas typeof") ||
                               (phrase_is_macro_like(code, at) && phrase_is(code, at + 1, "(") &&
                                token_is_word(code, tokens_skip(code, at + 1)) &&
                                !phrase_is_any(code, tokens_skip(code, at + 1), block_starters));
        if (takes_arguments)
            at = tokens_skip(code, at + 1);
        else if (token_is_word(code, at) && phrase_is(code, at + 1, "<"))
            at = phrase_skip(code, at + 1);
        else if (token_is_word(code, at) || phrase_is_any(code, at, ":: * & && ~") ||
                 code->tokens[at].kind == TOKEN_STRING)
            at++;
        else if (phrase_is(code, at, "[") && phrase_is(code, at + 1, "["))
            at = tokens_skip(code, at);
        else
            break;
    }
    return at;
}

/* Adds the name of each declarator after the first: the `b` and `c` of `int a = 1, *b, c[2];`. */
static void add_later_names(ConstructReader *reader, uint32_t at) {
    const Phrase *code = reader->code;
    while (phrase_is(code, at = tokens_find(code, at, ", ;"), ",")) {
        for (at++; phrase_is_any(code, at, "* & const");)
            at++;
        add_name(reader, at);
    }
}

static void read_alias(ConstructReader *reader, uint32_t at) {
    const Phrase *code = reader->code;
    end_with(reader, CONSTRUCT_ALIAS, at, ";");
    if (phrase_is(code, at, "typedef") && phrase_is(code, at + 1, "...")) {
        add_name(reader, at + 2);
    } else if (phrase_is(code, at, "typedef")) {
        add_name(reader, phrase_declared_name(code, at, tokens_find(code, at, ";"), false));
        add_later_names(reader, at);
    } else if (!phrase_is(code, at + 1, "namespace")) {
        add_name(reader, tokens_find(code, at, "= ;") - 1);
    }
}

/*   auto [first, second] = split(); */
static void read_binding(ConstructReader *reader, uint32_t open) {
    end_with(reader, CONSTRUCT_VARIABLE, open, ";");
    for (uint32_t at = open; phrase_is_any(reader->code, at, "[ ,"); at += 2)
        add_name(reader, at + 1);
}

/* Whether the record keyword is followed by a body or by nothing, unlike that of `struct point p = {0};`. */
static bool defines_record(const Phrase *code, uint32_t keyword, uint32_t stop) {
    int names = 0;
    for (uint32_t at = keyword; at < stop; at = phrase_skip(code, at))
        names += phrase_is_name(code, at) && !phrase_is(code, at - 1, "::") &&
                 !(phrase_is_macro_like(code, at) && token_is_word(code, at + 1) && !phrase_is(code, stop, ";"));
    return names <= 1 && (stop == code->count || phrase_is_any(code, stop, "{ : ;"));
}

static void read_record(ConstructReader *reader, uint32_t keyword, uint32_t stop) {
    const Phrase *code = reader->code;
    add_name(reader, stop - 1 - phrase_is(code, stop - 1, "final"));
    uint32_t body = tokens_find(code, stop, "{ ;"), after = phrase_is(code, body, "{") ? tokens_skip(code, body) : body;
    for (uint32_t at = body + 1; phrase_is(code, keyword, "enum") && at < after; at++)
        if (phrase_is_any(code, at - 1, "{ ,"))
            add_name(reader, at);

    uint32_t declarator = skip_type_and_name(code, after);
    bool has_declarator = declarator > after && phrase_is_name(code, declarator - 1);
    if (has_declarator) {
        add_name(reader, declarator - 1);
        add_later_names(reader, declarator);
    }
    bool is_variable = has_declarator && !tokens_have(code, reader->construct.first, keyword, "typedef");
    end_with(reader, is_variable ? CONSTRUCT_VARIABLE : CONSTRUCT_TYPE, after, ";");
}

/*   int n, const T &t, kettle* which, Grid grid  ->  true          a * b, size, new T  ->  false */
static bool is_parameter(const Phrase *code, uint32_t first) {
    uint32_t stop = skip_type_and_name(code, first), last = stop - 1;
    if (phrase_is(code, first, "const"))
        return true;
    if (stop == first || phrase_is_any(code, first, "new * &") || !phrase_is_any(code, stop, ", ) [ = ..."))
        return false;
    if (token_is_type_keyword(code, first) || phrase_is_any(code, last, "* & &&"))
        return true;
    if (last == first || !token_is_word(code, last))
        return false;
    /* An operator has space on both sides or on neither, and the star of a pointer leans to one. */
    bool leans = code->tokens[last - 1].after_space != code->tokens[last].after_space;
    bool is_pointer = phrase_is_any(code, last - 1, "* & &&") && (leans || phrase_is(code, last - 2, "*"));
    return is_pointer || token_is_word(code, last - 1) || phrase_is(code, last - 1, ">");
}

bool construct_holds_parameters(const Phrase *code, uint32_t open) {
    for (uint32_t at = open; phrase_is_any(code, at, "( ,"); at = tokens_find(code, at + 1, ", )"))
        if (is_parameter(code, at + 1))
            return true;
    return phrase_is(code, open + 1, ")");
}

/* Returns the `{` of the body that follows these parameters, or else NO_TOKEN. */
static uint32_t find_body(const Phrase *code, uint32_t parameters) {
    bool in_initializers = false;
    for (uint32_t at = tokens_skip(code, parameters); at < code->count; at = tokens_skip(code, at)) {
        if (phrase_is(code, at, "{") && !(in_initializers && phrase_is_name(code, at - 1)))
            return at;
        if (phrase_is_any(code, at, "; = . <<") ||
            (phrase_is(code, at, ",") && !in_initializers && !token_is_word(code, at - 1)))
            break;
        in_initializers |= phrase_is(code, at, ":");
    }
    return NO_TOKEN;
}

/* No variable is void, and none is made from a bare `...`. */
static bool is_prototype(const Phrase *code, uint32_t name, uint32_t open) {
    return construct_holds_parameters(code, open) || phrase_is(code, name - 1, "void") ||
           phrase_is(code, open + 1, "...");
}

/* Signatures that are only shown often lack their `;`, so a line that starts with a word starts another construct. */
static void end_prototype(ConstructReader *reader, uint32_t parameters) {
    const Phrase *code = reader->code;
    uint32_t after = tokens_skip(code, parameters);
    end_with(reader, CONSTRUCT_PROTOTYPE, parameters, ";");
    bool goes_on = phrase_is_any(code, after, "const noexcept requires override") || phrase_is_macro_like(code, after);
    if (token_is_word(code, after) && code->tokens[after].starts_line && !goes_on)
        reader->construct.end = after;
}

/* Reads a function, a prototype, a variable or an expression, whose first words end before `stop`. */
static void read_declarator(ConstructReader *reader, uint32_t start, uint32_t stop) {
    const Phrase *code = reader->code;
    uint32_t name = stop - 1;
    if (phrase_is(code, stop, "operator"))
        stop = tokens_find(code, MIN((name = stop) + 2, code->count), "( ;");
    else if (phrase_is(code, name, ">"))
        name = phrase_find(code, start, stop, "<") - 1;
    bool has_type = name > start && name < stop &&
                    outline_read(code, (TokenRange){start, stop}, name).qualifier > start &&
                    !phrase_is_any(code, start, "* & ~");
    bool has_list = stop > start && phrase_is(code, stop, "(") && !phrase_is_any(code, stop + 1, "* &");
    uint32_t body = has_list ? find_body(code, stop) : NO_TOKEN;

    if (body != NO_TOKEN)
        end_with(reader, name > start ? CONSTRUCT_FUNCTION : CONSTRUCT_ACTION, body, "{");
    else if (has_type && has_list && is_prototype(code, name, stop))
        end_prototype(reader, stop);
    else if (tokens_have(code, reader->construct.first, stop, file_scope_keywords))
        end_with(reader, CONSTRUCT_GLOBAL, stop, ";");
    else
        end_with(reader, has_type && phrase_is_name(code, name) ? CONSTRUCT_VARIABLE : CONSTRUCT_ACTION, stop, ";");

    if (reader->construct.kind != CONSTRUCT_ACTION)
        add_name(reader, name);
    if (reader->construct.kind == CONSTRUCT_VARIABLE)
        add_later_names(reader, stop);
}

static uint32_t skip_template_lines(const Phrase *code, uint32_t at) {
    while (phrase_is(code, at, "template") && phrase_is(code, at + 1, "<"))
        at = phrase_skip(code, at + 1);
    return at;
}

static void read_code(ConstructReader *reader) {
    const Phrase *code = reader->code;
    uint32_t first = reader->construct.first, start = skip_template_lines(code, first);
    uint32_t stop = skip_type_and_name(code, start), keyword = phrase_find(code, start, stop, record_keywords);
    bool is_namespace = tokens_have(code, start, stop, "namespace") && !phrase_is(code, start, "using");

    if (phrase_is_any(code, start, block_starters))
        end_with(reader, CONSTRUCT_ACTION, start, "; {");
    else if (phrase_is_any(code, start, statement_starters))
        end_with(reader, CONSTRUCT_ACTION, start, ";");
    else if (is_namespace || (phrase_is(code, start, "extern") && stop == start + 2))
        end_with(reader, CONSTRUCT_GLOBAL, start, "; {");
    else if (keyword < stop && defines_record(code, keyword, stop))
        read_record(reader, keyword, stop);
    else if (phrase_is_any(code, start, "typedef using"))
        read_alias(reader, start);
    else if (phrase_is(code, stop, "[") && phrase_is(code, stop - 1 - phrase_is_any(code, stop - 1, "& &&"), "auto"))
        read_binding(reader, stop);
    else if (!read_declaring_macro(reader, start))
        read_declarator(reader, start, stop);

    if (start > first && reader->construct.kind > CONSTRUCT_GLOBAL)
        reader->construct.kind = CONSTRUCT_GLOBAL;
}

Construct construct_read(Arena *arena, const Phrase *code, uint32_t first) {
    ConstructReader reader = {arena, code, {.first = first}};
    if (code->tokens[first].in_directive)
        read_directive(&reader);
    else
        read_code(&reader);
    return reader.construct;
}
