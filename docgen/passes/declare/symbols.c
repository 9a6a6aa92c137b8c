/* Makes the symbol for a record, with the kind, name and scope by which a caller knows it. */

#include "passes/declare/symbols.h"

#include <string.h>

static const char *const detail_names[] = {"detail", "details", "internal", "impl", NULL};

static SymbolKind kind_of(const Item *item, const Symbol *parent, const char *name) {
    static const SymbolKind kinds[] = {
        [RECORD_NAMESPACE] = KIND_NAMESPACE, [RECORD_CLASS] = KIND_CLASS,       [RECORD_STRUCT] = KIND_STRUCT,
        [RECORD_UNION] = KIND_UNION,         [RECORD_ENUM] = KIND_ENUM,         [RECORD_ENUMERATOR] = KIND_ENUMERATOR,
        [RECORD_FUNCTION] = KIND_FUNCTION,   [RECORD_VARIABLE] = KIND_VARIABLE, [RECORD_ALIAS] = KIND_ALIAS,
        [RECORD_CONCEPT] = KIND_CONCEPT,     [RECORD_USING] = KIND_ALIAS,       [RECORD_USING_NAMESPACE] = KIND_ALIAS,
    };
    SymbolKind kind = kinds[item->record->kind];
    if (!parent || parent->kind == KIND_NAMESPACE || (item->record->flags & RECORD_FRIEND))
        return kind;
    if (kind == KIND_VARIABLE)
        return item->record->flags & RECORD_STATIC ? KIND_VARIABLE : KIND_FIELD;
    if (kind != KIND_FUNCTION)
        return kind;
    size_t length = strcspn(parent->name, "<");
    bool is_constructor = strncmp(name, parent->name, length) == 0 && name[length] == '\0';
    return is_constructor ? KIND_CONSTRUCTOR : name[0] == '~' ? KIND_DESTRUCTOR : KIND_METHOD;
}

static Access access_of(const Item *item) {
    Access access = item->record->flags & RECORD_PRIVATE     ? ACCESS_PRIVATE
                    : item->record->flags & RECORD_PROTECTED ? ACCESS_PROTECTED
                                                             : ACCESS_PUBLIC;
    const Item *parent = item->parent;
    Access outer = parent && !parent->placement->symbol ? access_of(parent) : ACCESS_PUBLIC;
    return MAX(access, outer);
}

static unsigned spaces_of(uint16_t flags) {
    if (flags & RECORD_KERNEL)
        return SPACE_KERNEL;
    return !(flags & RECORD_DEVICE) ? 0 : flags & RECORD_HOST ? SPACE_HOST | SPACE_DEVICE : SPACE_DEVICE;
}

/* In C, a struct is the scope of its fields alone, and not of the types and enumerators that are declared in it. */
static bool escapes_c_struct(const Item *item) {
    const Record *record = item->record;
    bool is_named_outside = record->kind == RECORD_ENUM || (record->kind < RECORD_ENUM && record->name);
    return is_named_outside && item->header->unit->language == LANGUAGE_C && item->parent &&
           !(item->parent->record->flags & RECORD_SKIMMED);
}

/* No caller can name what has internal linkage in a source file, though one may launch such a kernel. */
static bool is_file_local(const Item *item, const Symbol *symbol) {
    if (!item->header->is_source || (item->record->flags & RECORD_KERNEL))
        return false;
    for (const Item *outer = item->parent; outer; outer = outer->parent)
        if (outer->record->kind == RECORD_NAMESPACE && !outer->record->name &&
            !(outer->record->flags & RECORD_TRANSPARENT))
            return true;
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, symbol->signature);
    return !(item->record->flags & RECORD_STATIC) && phrase_find(&phrase, 0, phrase.count, "static") < phrase.count;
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

static Symbol *create(Declarer *declarer, const Item *item, const Draft *draft, Home home) {
    const Symbol *drafted = &draft->symbol;
    Symbol *symbol = model_add(declarer->model, drafted->kind, home.parent, drafted->name,
                               qualify(declarer, home.prefix, drafted->name));
    const char *qualified_name = symbol->qualified_name;
    uint16_t flags = item->record->flags;
    *symbol = *drafted;
    symbol->parent = home.parent;
    symbol->qualified_name = qualified_name;
    symbol->location = header_location(item->header, item->record->name_token);
    symbol->value = arena_strdup(declarer->model->arena, records_string(item->records, item->record->value));
    symbol->hidden = is_file_local(item, symbol);
    if (symbol->kind == KIND_ALIAS && item->type && item->type->placement)
        symbol->aliased = item->type->placement->symbol; /* which may have no tag to look up */
    symbol->is_static = flags & RECORD_STATIC;
    symbol->is_virtual |= (flags & RECORD_VIRTUAL) != 0;

    symbol->is_friend = flags & RECORD_FRIEND;
    symbol->is_detail = (home.parent && home.parent->is_detail) ||
                        (symbol->kind == KIND_NAMESPACE && g_strv_contains(detail_names, symbol->name));
    if (symbol->kind == KIND_ENUMERATOR && home.parent && home.parent->kind == KIND_ENUM &&
        !g_str_has_prefix(home.prefix, home.parent->qualified_name))
        model_add_name(declarer->model, symbol,
                       arena_printf(declarer->model->arena, "%s::%s", home.parent->qualified_name, symbol->name));
    return symbol;
}

/* Any declaration may be the one that names the parameters, deprecates the symbol or makes it private. */
static void absorb(Symbol *symbol, const Item *item, const Draft *draft) {
    const Symbol *again = &draft->symbol;
    for (size_t i = 0; i < symbol->params.count && symbol->params.count == again->params.count; i++)
        if (!*symbol->params.items[i].name)
            symbol->params.items[i].name = again->params.items[i].name;
    bool is_skimmed_twin = (item->record->flags & RECORD_SKIMMED) && symbol->declarations.count > 0;
    if (!symbol->deprecated && !is_skimmed_twin)
        symbol->deprecated = again->deprecated;
    if (!symbol->spaces)
        symbol->spaces = spaces_of(item->record->flags);
    if ((!is_skimmed_twin || again->is_opaque) && !draft->qualifier)
        symbol->access = MAX(symbol->access, access_of(item));
}

static bool is_in_private_branch(const Item *item) {
    const Lexed *lexed = item->header->lexed;
    return (item->record->flags & RECORD_SKIMMED) &&
           condition_is_private(lexed, lexed->branch_of[item->record->name_token]);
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
        .body = has_body ? record->body : 0,
        .close = has_body ? record->close : 0,
        .declines_comments = item->type && item->type->record->name && record->kind == RECORD_VARIABLE,
        .is_afterthought = symbol && symbol->declarations.count > 0 && (is_forward || draft->qualifier),
        .needs_comment = is_bare_forward || record->kind >= RECORD_USING || is_in_private_branch(item)};
    if (symbol && has_body && !(record->flags & RECORD_TRANSPARENT))
        placement.prefix = arena_printf(declarer->scratch, "%s::", symbol->qualified_name);
    return item->placement = placement_add(declarer, placement);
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
static void consider_handle(Declarer *declarer, const Item *item, Draft *draft, Home home) {
    const Symbol *tagged = find_tagged(declarer, home.parent, draft->tag);
    bool is_first_name =
        !tagged && !(item->record->flags & RECORD_NAMES_DEFINED) && !strstr(draft->symbol.signature, "enum ");
    if (tagged && strcmp(tagged->name, draft->symbol.name) == 0) {
        draft->symbol.kind = tagged->kind;
    } else if (is_first_name) {
        draft->symbol.kind = strstr(draft->symbol.signature, "union ") ? KIND_UNION : KIND_STRUCT;
        draft->symbol.is_opaque = true;
    } else {
        draft->tag = NULL;
    }
}

static void declare_named(Declarer *declarer, Item *item, Draft *draft, Home home) {
    draft->symbol.kind = kind_of(item, home.parent, draft->symbol.name);
    draft->symbol.is_using = item->record->kind >= RECORD_USING;
    draft->symbol.is_opaque = item->record->kind <= RECORD_ENUM && !(item->record->flags & RECORD_HAS_BODY);
    if (draft->tag && item->record->kind == RECORD_ALIAS)
        consider_handle(declarer, item, draft, home);
    Symbol *symbol = redeclared_symbol(declarer, item, draft, &home);
    bool is_new = !symbol;
    if (is_new && !home.prefix)
        return;
    if (is_new)
        symbol = create(declarer, item, draft, home);
    absorb(symbol, item, draft);
    item->entity->entity_symbol = symbol;
    Placement *placement = place(declarer, item, symbol, draft, home);
    if (!is_new)
        return;
    remember_identity(declarer, placement, symbol->name);
    add_other_name(declarer, placement, home, draft->tag);
    add_other_name(declarer, placement, home, records_string(item->records, item->record->real_name));
}

/* `typedef struct tag {...} name;` is one struct, called `name`. */
static void declare_through_typedef(Declarer *declarer, Item *item, Home home) {
    Item *alias = item->declarator;
    Draft draft = draft_read(declarer, alias);
    draft.tag = records_string(item->records, item->record->name);
    draft.symbol.bases = draft_read(declarer, item).symbol.bases;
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
    placement->declines_comments = true;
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
        Draft draft = draft_read(declarer, item);
        if (item->given_name) {
            draft.tag = draft.symbol.name;
            draft.symbol.name = arena_strdup(declarer->model->arena, item->given_name);
        }
        declare_named(declarer, item, &draft, home);
    } else if (record->flags & RECORD_HAS_BODY) {
        place(declarer, item, NULL, &(Draft){.first = extent_start(item), .head_end = record->body}, home);
    }
}
