/* Makes the symbol for a record, with the kind, name and scope by which a caller knows it. */

#include "passes/declare/symbols.h"

#include <string.h>

static const SymbolKind kinds_outside_classes[] = {
    [RECORD_NAMESPACE] = KIND_NAMESPACE, [RECORD_CLASS] = KIND_CLASS,       [RECORD_STRUCT] = KIND_STRUCT,
    [RECORD_UNION] = KIND_UNION,         [RECORD_ENUM] = KIND_ENUM,         [RECORD_ENUMERATOR] = KIND_ENUMERATOR,
    [RECORD_FUNCTION] = KIND_FUNCTION,   [RECORD_VARIABLE] = KIND_VARIABLE, [RECORD_ALIAS] = KIND_ALIAS,
    [RECORD_CONCEPT] = KIND_CONCEPT,     [RECORD_USING] = KIND_ALIAS,       [RECORD_USING_NAMESPACE] = KIND_ALIAS,
};

/* `class_name` is NULL outside a class. */
static SymbolKind kind_in_class(const char *class_name, const Item *item) {
    const Record *record = item->record;
    bool is_member = class_name && !(record->flags & (RECORD_FRIEND | RECORD_GUIDE));
    if (is_member && record->kind == RECORD_VARIABLE && !(record->flags & RECORD_STATIC))
        return KIND_FIELD;
    if (!is_member || record->kind != RECORD_FUNCTION)
        return kinds_outside_classes[record->kind];
    const char *name = records_string(item->records, record->name);
    if (name[0] == '~')
        return KIND_DESTRUCTOR;
    size_t length = strcspn(class_name, "<");
    bool has_name_of_class = strncmp(name, class_name, length) == 0 && name[length] == '\0';
    return has_name_of_class ? KIND_CONSTRUCTOR : KIND_METHOD;
}

static SymbolKind kind_in(const Symbol *parent, const Item *item) {
    return kind_in_class(parent && parent->kind != KIND_NAMESPACE ? parent->name : NULL, item);
}

SymbolKind expected_kind(const Item *item) {
    const Record *parent = item->parent ? item->parent->record : NULL;
    if (!parent || parent->kind == RECORD_NAMESPACE)
        return kind_in_class(NULL, item);
    return kind_in_class(parent->name ? records_string(item->records, parent->name) : "", item);
}

static Draft draft_of(const Declarer *declarer, const Item *item, SymbolKind kind) {
    if (item->draft && item->draft->symbol.kind == kind)
        return *item->draft;
    return draft_read(declarer, declarer->model->arena, item, kind);
}

/* The members of an unnamed union are as private as it is. */
static Access access_of(const Item *item) {
    const Item *parent = item->parent;
    Access outer = parent && !parent->placement->symbol ? access_of(parent) : ACCESS_PUBLIC;
    if (item->record->flags & RECORD_PRIVATE)
        return ACCESS_PRIVATE;
    return item->record->flags & RECORD_PROTECTED ? MAX(ACCESS_PROTECTED, outer) : outer;
}

static unsigned spaces_of(uint16_t flags) {
    if (flags & RECORD_KERNEL)
        return SPACE_KERNEL;
    if (!(flags & RECORD_DEVICE))
        return 0;
    return flags & RECORD_HOST ? SPACE_HOST | SPACE_DEVICE : SPACE_DEVICE;
}

static unsigned specifiers_of(uint16_t flags) {
    unsigned specifiers = 0;
    if (flags & RECORD_STATIC)
        specifiers |= SPECIFIER_STATIC;
    if (flags & RECORD_VIRTUAL)
        specifiers |= SPECIFIER_VIRTUAL;
    if (flags & RECORD_FRIEND)
        specifiers |= SPECIFIER_FRIEND;
    return specifiers;
}

/* In C, a struct is the scope of its fields alone, and not of the types and enumerators that are declared in it. */
static bool escapes_c_struct(const Item *item) {
    const Record *record = item->record;
    bool is_named_outside = record->kind == RECORD_ENUM || (record->kind < RECORD_ENUM && record->name);
    return is_named_outside && item->header->unit->language == LANGUAGE_C && item->parent &&
           !(item->parent->record->flags & RECORD_SKIMMED);
}

/* No caller can name what has internal linkage in a source file, though one may launch such a kernel. */
static bool is_file_local(const Declarer *declarer, const Item *item, const Symbol *symbol) {
    if (!item->header->is_source || (item->record->flags & RECORD_KERNEL))
        return false;
    for (const Item *outer = item->parent; outer; outer = outer->parent)
        if (outer->record->kind == RECORD_NAMESPACE && !outer->record->name &&
            !(outer->record->flags & RECORD_TRANSPARENT))
            return true;
    return !declarer->settings->input.static_symbols && !(item->record->flags & RECORD_STATIC) &&
           (symbol->specifiers & SPECIFIER_STATIC);
}

static Home home_of(Declarer *declarer, const Item *item) {
    const Placement *outer = item->parent ? item->parent->placement : NULL;
    Home home = outer ? (Home){outer->scope, outer->prefix} : (Home){NULL, ""};
    if (item->record->flags & RECORD_FRIEND)
        home.prefix = namespace_around(declarer, home.parent).prefix;
    if (escapes_c_struct(item))
        home.prefix = "";
    return home;
}

static const char *qualify(Declarer *declarer, const char *prefix, const char *name) {
    return *prefix ? arena_printf(declarer->model->arena, "%s%s", prefix, name) : name;
}

/* Those that are written between the item and the scope that it is listed in: `v1` for `geo::v1::Grid`. */
static const char *inline_namespaces_of(Declarer *declarer, const Item *item) {
    const char *path = NULL;
    for (const Item *outer = item->parent; outer && !outer->placement->symbol; outer = outer->parent) {
        const char *name = records_string(outer->records, outer->record->name);
        if (outer->record->kind == RECORD_NAMESPACE && name && !outer->record->printed)
            path = arena_printf(declarer->model->arena, "%s%s%s", name, path ? "::" : "", path ? path : "");
    }
    return path;
}

/* `RED` of a plain `enum Colour` may also be written `Colour::RED`. */
static void add_name_within_enum(Model *model, Symbol *enumerator, Home home) {
    const Symbol *type = home.parent;
    if (type && type->kind == KIND_ENUM && !g_str_has_prefix(home.prefix, type->qualified_name))
        model_add_name(model, enumerator, arena_printf(model->arena, "%s::%s", type->qualified_name, enumerator->name));
}

static Symbol *create(Declarer *declarer, const Item *item, const Draft *draft, Home home) {
    const Symbol *drafted = &draft->symbol;
    Symbol *symbol = model_add(declarer->model, drafted->kind, home.parent, drafted->name,
                               qualify(declarer, home.prefix, drafted->name));
    const char *qualified_name = symbol->qualified_name;
    uint16_t flags = item->record->flags;
    *symbol = *drafted;
    symbol->parent = symbol->scope = home.parent;
    symbol->qualified_name = qualified_name;
    symbol->location = header_location(item->header, item->record->name_token);
    symbol->value = arena_strdup(declarer->model->arena, records_string(item->records, item->record->value));
    symbol->hidden = symbol->is_withheld = is_file_local(declarer, item, symbol);
    if (symbol->kind == KIND_ALIAS && item->type && item->type->placement)
        symbol->aliased = item->type->placement->symbol; /* which may have no tag to look up */
    symbol->specifiers |= specifiers_of(flags);
    symbol->is_parsed = !(flags & RECORD_SKIMMED);
    symbol->yields_address = (flags & RECORD_PROPERTY) || item->header->file->is_fragment;
    symbol->tag = draft->names.tag;
    symbol->inline_namespaces = inline_namespaces_of(declarer, item);
    symbol->is_detail = home.parent && home.parent->is_detail;
    if (symbol->kind == KIND_NAMESPACE)
        symbol->is_detail |= convention_holds(declarer->model->conventions, CONVENTION_DETAIL_NAMESPACE, symbol->name,
                                              strlen(symbol->name));
    if (symbol->kind == KIND_ENUMERATOR)
        add_name_within_enum(declarer->model, symbol, home);
    return symbol;
}

/* Any declaration may be the one that names the parameters, deprecates the symbol or makes it private. */
static void merge_declaration(Declarer *declarer, Symbol *symbol, const Item *item, const Draft *draft) {
    const Symbol *again = &draft->symbol;
    for (size_t i = 0; i < symbol->params.count && symbol->params.count == again->params.count; i++)
        if (!*symbol->params.items[i].name)
            symbol->params.items[i].name = again->params.items[i].name;
    bool is_skimmed_repeat = (item->record->flags & RECORD_SKIMMED) && symbol->declarations.count > 0;
    if (!symbol->deprecated && !is_skimmed_repeat)
        symbol->deprecated = again->deprecated;
    const char *reason = records_string(item->records, item->record->deprecated);
    if (reason && (*reason || !symbol->deprecated))
        symbol->deprecated = arena_strdup(declarer->model->arena, reason);
    if (!symbol->spaces)
        symbol->spaces = spaces_of(item->record->flags);
    if ((!is_skimmed_repeat || again->is_opaque) && !draft->names.qualifier)
        symbol->access = MAX(symbol->access, access_of(item));
}

/* Default arguments are given once, and for a class template that is mostly in a forward declaration. They go into
 * the signature when the compiler's references have been placed in it. */
static void note_defaults(Declarer *declarer, Symbol *symbol, const Symbol *again) {
    const ParameterList *lists[] = {&again->template_params, &again->params};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (lists[i]->count > 0 && lists[i]->items[lists[i]->count - 1].default_value) {
            Symbol *kept = ARENA_NEW(declarer->scratch, Symbol);
            *kept = *again;
            LIST_PUSH(declarer->scratch, declarer->defaults, (Redeclaration){symbol, kept});
            return;
        }
    }
}

/* A function's record ends in `}` if its body is there. */
static void note_definition(Symbol *symbol, const Item *item) {
    const Record *record = item->record;
    bool has_body = record->kind == RECORD_FUNCTION ? lexed_is(item->header->lexed, record->end - 1, "}")
                                                    : record->flags & RECORD_HAS_BODY;
    if (!has_body || record->kind == RECORD_NAMESPACE || symbol->definition.file)
        return;
    symbol->definition = header_location(item->header, record->name_token);
    symbol->last_line = header_location(item->header, record->end - 1).line;
}

static bool is_in_private_branch(const Declarer *declarer, const Item *item) {
    const Lexed *lexed = item->header->lexed;
    return (item->record->flags & RECORD_SKIMMED) &&
           condition_is_private(declarer, lexed, lexed->branch_of[item->record->name_token]);
}

static bool is_namespace_alias(const Item *item) {
    return item->record->kind == RECORD_ALIAS &&
           lexed_is(item->header->lexed, item->record->name_token - 1, "namespace");
}

static Placement *place(Declarer *declarer, Item *item, Symbol *symbol, const Draft *draft, Home home) {
    const Record *record = item->record;
    bool has_body = record->flags & RECORD_HAS_BODY;
    bool is_forward = record->kind <= RECORD_ENUM && !has_body;
    bool is_bare_forward =
        is_forward && item->header->file->language != LANGUAGE_C && draft->symbol.template_params.count == 0;
    Placement placement = {
        .header = item->header,
        .record = record,
        .outer = item->parent ? item->parent->placement : NULL,
        .symbol = symbol,
        .scope = symbol ? symbol : home.parent,
        .prefix = home.prefix,
        .first = draft->first,
        .name = record->name_token,
        .end = record->end,
        .head_end = draft->head_end,
        .params = draft->params,
        .template_params = draft->template_params,
        .body = has_body ? record->body : 0,
        .close = has_body ? record->close : 0,
        .takes_no_comment = item->type && item->type->record->name && record->kind == RECORD_VARIABLE,
        .defined_type = item->type && item->type->placement ? item->type->placement->symbol : NULL,
        .is_secondary = symbol && symbol->declarations.count > 0 && (is_forward || draft->names.qualifier),
        .needs_comment = is_bare_forward || record->kind >= RECORD_USING || is_namespace_alias(item) ||
                         is_in_private_branch(declarer, item)};
    if (symbol && has_body && !(record->flags & RECORD_TRANSPARENT))
        placement.prefix = arena_printf(declarer->scratch, "%s::", symbol->qualified_name);
    item->placement = placement_add(declarer, placement);
    return item->placement;
}

static void add_other_name(Declarer *declarer, Placement *placement, Home home, const char *name) {
    if (!name || strcmp(name, placement->symbol->name) == 0)
        return;
    const char *qualified_name = qualify(declarer, home.prefix, arena_strdup(declarer->model->arena, name));
    const SymbolList *named = model_find(declarer->model, qualified_name);
    if (named->count == 0 || named->items[named->count - 1] != placement->symbol)
        model_add_name(declarer->model, placement->symbol, qualified_name);
    remember_identity(declarer, placement, name);
}

/* `typedef struct tag *name;` is the struct itself when that has no body, or has that very name. */
static void name_handle(Declarer *declarer, const Item *item, Draft *draft, Home home) {
    const Symbol *tagged = find_tagged(declarer, home.parent, draft->names.tag);
    bool is_first_name = !tagged && !(item->record->flags & RECORD_NAMES_DEFINED) && draft->names.tag_kind != KIND_ENUM;
    if (tagged && strcmp(tagged->name, draft->symbol.name) == 0) {
        draft->symbol.kind = tagged->kind;
    } else if (is_first_name) {
        draft->symbol.kind = draft->names.tag_kind;
        draft->symbol.is_opaque = true;
    } else {
        draft->names.tag = NULL;
    }
}

/* A guide is listed with its class, under a name that no lookup of the class can find. */
static void name_deduction_guide(Declarer *declarer, Draft *draft, Home *home) {
    Symbol *class = find_tagged(declarer, home->parent, draft->symbol.name);
    home->parent = class ? class : home->parent;
    draft->symbol.name = arena_printf(declarer->model->arena, "%s (deduction guide)", draft->symbol.name);
    draft->symbol.is_deduction_guide = true;
    draft->symbol.section = "Deduction guides";
}

static void declare_named(Declarer *declarer, Item *item, Draft *draft, Home home) {
    draft->symbol.is_opaque = item->record->kind <= RECORD_ENUM && !(item->record->flags & RECORD_HAS_BODY);
    if (item->record->flags & RECORD_GUIDE)
        name_deduction_guide(declarer, draft, &home);
    if (draft->names.tag && item->record->kind == RECORD_ALIAS)
        name_handle(declarer, item, draft, home);
    Symbol *symbol = redeclared_symbol(declarer, item, draft, &home);
    bool is_new = !symbol;
    if (is_new && !home.prefix)
        return;
    if (is_new) {
        symbol = item->made = create(declarer, item, draft, home);
        item->references = draft->references;
    }
    merge_declaration(declarer, symbol, item, draft);
    if (!is_new && !(item->record->flags & (RECORD_SKIMMED | RECORD_FRIEND)))
        note_defaults(declarer, symbol, &draft->symbol);
    note_definition(symbol, item);
    item->entity->entity_symbol = symbol;
    Placement *placement = place(declarer, item, symbol, draft, home);
    if (!is_new)
        return;
    remember_identity(declarer, placement, symbol->name);
    add_other_name(declarer, placement, home, draft->names.tag);
    add_other_name(declarer, placement, home, records_string(item->records, item->record->real_name));
}

/* `typedef struct tag {...} name;` is one struct, called `name`. */
static void declare_through_typedef(Declarer *declarer, Item *item, Home home) {
    Item *alias = item->declarator;
    Draft draft = draft_of(declarer, alias, KIND_ALIAS);
    draft.names.tag = arena_strdup(declarer->model->arena, records_string(item->records, item->record->name));
    Symbol type = draft_of(declarer, item, kind_in(home.parent, item)).symbol;
    draft.symbol.kind = type.kind;
    draft.symbol.type = (Type){0};
    for (size_t i = 0; i < type.bases.count; i++) {
        /* Its span is one in the struct's own signature, and has to be found again in the typedef's. */
        Base base = type.bases.items[i];
        const char *written = strstr(draft.symbol.signature, base.type.text);
        Span span = {0};
        if (written)
            span = (Span){(unsigned)(written - draft.symbol.signature), base.type.span.length};
        base.type = (Type){.text = base.type.text, .span = span};
        LIST_PUSH(declarer->model->arena, draft.symbol.bases, base);
    }
    draft.head_end = item->record->body;
    declare_named(declarer, item, &draft, home);
    if (!item->placement)
        return;
    item->placement->end = alias->record->end;
    alias->placement = item->placement;
    alias->entity->entity_symbol = item->placement->symbol;
    add_other_name(declarer, item->placement, home, records_string(alias->records, alias->record->real_name));
}

/* The fields of `struct {...} left;` are those of `left`. */
static void declare_through_variable(Declarer *declarer, Item *item, Home home) {
    declare_item(declarer, item->declarator);
    Placement *variable = item->declarator->placement;
    Draft draft = {.first = variable ? variable->first : item->record->first, .head_end = item->record->body};
    Placement *placement = place(declarer, item, NULL, &draft, home);
    placement->takes_no_comment = true;
    if (variable && item->record->kind != RECORD_ENUM) {
        placement->scope = variable->symbol;
        placement->prefix = arena_printf(declarer->scratch, "%s::", variable->symbol->qualified_name);
    }
}

void declare_item(Declarer *declarer, Item *item) {
    const Record *record = item->record;
    Home home = home_of(declarer, item);
    if (item->declarator && item->declarator->record->kind == RECORD_ALIAS) {
        declare_through_typedef(declarer, item, home);
    } else if (item->declarator) {
        declare_through_variable(declarer, item, home);
    } else if (record->name && !(record->kind == RECORD_NAMESPACE && (record->flags & RECORD_TRANSPARENT))) {
        Draft draft = draft_of(declarer, item, kind_in(home.parent, item));
        if (item->given_name) {
            draft.names.tag = draft.symbol.name;
            draft.symbol.name = arena_strdup(declarer->model->arena, item->given_name);
        }
        declare_named(declarer, item, &draft, home);
    } else if (record->flags & RECORD_HAS_BODY) {
        place(declarer, item, NULL, &(Draft){.first = extent_start(declarer, item), .head_end = record->body}, home);
    }
}
