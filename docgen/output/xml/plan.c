/* Makes the compounds of namespaces, classes and concepts, and puts all compounds inside each other. */
#include "output/xml/plan.h"

#include "output/xml/ids.h"
#include "output/xml/words.h"

#include <string.h>

static GHashTable *pointer_table(Arena *arena) {
    return arena_own(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

const LinkTarget *plan_target(const XmlPlan *plan, const Symbol *symbol) {
    const LinkTarget *target = g_hash_table_lookup(plan->targets, symbol);
    return target || !symbol || !symbol->original ? target : g_hash_table_lookup(plan->targets, symbol->original);
}

void plan_add_target(XmlPlan *plan, const Symbol *symbol, LinkTarget target) {
    LinkTarget *kept = ARENA_NEW(plan->arena, LinkTarget);
    *kept = target;
    g_hash_table_insert(plan->targets, (Symbol *)symbol, kept);
}

Compound *plan_add_compound(XmlPlan *plan, CompoundKind kind, const Symbol *symbol, const char *name, const char *id) {
    Compound *compound = ARENA_NEW(plan->arena, Compound);
    *compound = (Compound){.kind = kind, .name = name, .id = id_claim(plan, id), .symbol = symbol};
    LIST_PUSH(plan->arena, plan->compounds, compound);
    if (symbol)
        plan_add_target(plan, symbol, (LinkTarget){compound->id, compound, NULL});
    return compound;
}

void plan_nest(XmlPlan *plan, Compound *outer, Compound *inner) {
    if (outer && inner && g_hash_table_add(plan->listed, arena_printf(plan->arena, "%s %s", outer->id, inner->id)))
        LIST_PUSH(plan->arena, outer->inner, inner);
}

const char *compound_kind_name(const Compound *compound) {
    static const char *const names[] = {
        [COMPOUND_FOLDER] = "dir",          [COMPOUND_FILE] = "file", [COMPOUND_CONCEPT] = "concept",
        [COMPOUND_NAMESPACE] = "namespace", [COMPOUND_PAGE] = "page", [COMPOUND_GROUP] = "group",
        [COMPOUND_EXAMPLE] = "example",
    };
    if (compound->kind != COMPOUND_RECORD)
        return names[compound->kind];
    if (symbol_is_record(compound->symbol))
        return symbol_kind_name(compound->symbol->kind);
    return compound->symbol->type.text && strstr(compound->symbol->type.text, "union") ? "union" : "struct";
}

/* The site repeats in a class what it inherits from a base in a detail namespace. Here that base is listed itself. */
bool plan_wants(const Symbol *symbol) {
    const Symbol *original = symbol->original;
    bool is_inherited = original && original->is_detail && symbol->parent && symbol_is_record(symbol->parent);
    return !symbol->is_using && !is_inherited && (!symbol->parent || plan_wants(symbol->parent));
}

const char *plan_tag_of(const XmlPlan *plan, const Symbol *symbol) {
    return symbol->tag && !plan->settings->xml.typedef_hides_struct ? symbol->tag : symbol->name;
}

static const char *qualify(XmlPlan *plan, const Compound *scope, const char *name) {
    return scope ? arena_printf(plan->arena, "%s::%s", scope->name, name) : name;
}

/* Two namespaces of the XML are one in the model if they differ only by an inline namespace. */
static Compound *namespace_in(XmlPlan *plan, Compound *outer, const char *own_name, const Symbol *symbol) {
    const char *name = qualify(plan, outer, own_name);
    Compound *compound = g_hash_table_lookup(plan->by_name, name);
    if (compound)
        return compound;
    compound = plan_add_compound(plan, COMPOUND_NAMESPACE, symbol, name, id_escaped(plan, "namespace", name));
    compound->is_inline = !symbol;
    compound->outer = outer;
    g_hash_table_insert(plan->by_name, (char *)name, compound);
    plan_nest(plan, outer, compound);
    return compound;
}

static Compound *compound_of(XmlPlan *plan, const Symbol *symbol);

Compound *plan_scope_of(XmlPlan *plan, const Symbol *symbol) {
    bool is_in_parent = symbol->original || (symbol->specifiers & SPECIFIER_FRIEND);
    const Symbol *scope = is_in_parent ? symbol->parent : symbol->scope;
    Compound *compound = NULL;
    while (scope && !(compound = compound_of(plan, scope)))
        scope = scope->scope;
    g_auto(GStrv) names =
        g_strsplit(symbol->inline_namespaces && !is_in_parent ? symbol->inline_namespaces : "", "::", -1);
    for (char **name = names; *name; name++)
        compound = namespace_in(plan, compound, arena_strdup(plan->arena, *name), NULL);
    return compound;
}

/* A file lists all its classes, the nested ones too. */
static Compound *add_declared(XmlPlan *plan, CompoundKind kind, const Symbol *symbol, const char *own_name) {
    Compound *scope = plan_scope_of(plan, symbol);
    const char *name = qualify(plan, scope, own_name);
    const char *prefix = compound_kind_name(&(Compound){.kind = kind, .symbol = symbol});
    Compound *compound = plan_add_compound(plan, kind, symbol, name, id_escaped(plan, prefix, name));
    plan_nest(plan, scope, compound);
    plan_nest(plan, g_hash_table_lookup(plan->files, symbol->location.file), compound);
    return compound;
}

/* To Doxygen, `typedef struct db db;` is only a typedef. @memberof needs a struct all the same. */
static bool is_only_typedef(const Symbol *record) {
    if (!record->is_opaque || !(record->specifiers & SPECIFIER_TYPEDEF))
        return false;
    for (size_t i = 0; i < record->members.count; i++)
        if (record->members.items[i]->member_of)
            return false;
    return true;
}

/* A specialisation's arguments are spaced from the source's text, which the model's name has evened out. */
static const char *record_name(const XmlPlan *plan, const Symbol *record) {
    const char *name = plan_tag_of(plan, record), *arguments = strchr(name, '<');
    if (!arguments)
        return name;
    g_autofree char *written = g_strndup(record->signature + record->name_span.start, record->name_span.length);
    bool is_whole = strncmp(written, name, (size_t)(arguments + 1 - name)) == 0 && g_str_has_suffix(written, ">");
    return words_respell_name(plan, is_whole ? written : name);
}

static bool repeats_a_name(const Symbol *holder, GHashTable *names) {
    for (size_t i = 0; i < holder->members.count; i++) {
        const Symbol *member = holder->members.items[i];
        if (member->kind == KIND_FIELD &&
            (!g_hash_table_add(names, (char *)member->name) || repeats_a_name(member, names)))
            return true;
    }
    return false;
}

/* The members of `struct {...} size` are listed with those of the type around it, unless two would then have one name. */
static bool needs_own_compound(const Symbol *field) {
    if (field->kind != KIND_FIELD || field->members.count == 0)
        return false;
    const Symbol *record = field;
    while (record->kind == KIND_FIELD && record->scope)
        record = record->scope;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    return repeats_a_name(record, names);
}

/* Makes a scope's compound the first time that it is asked for. Returns NULL for a symbol that is to have none. */
static Compound *compound_of(XmlPlan *plan, const Symbol *symbol) {
    const LinkTarget *known = g_hash_table_lookup(plan->targets, symbol);
    if (known && !known->member)
        return known->compound;
    if (known || symbol->hidden || !plan_wants(symbol))
        return NULL;
    if (symbol->kind == KIND_NAMESPACE)
        return namespace_in(plan, plan_scope_of(plan, symbol), symbol->name, symbol);
    if (symbol->kind == KIND_CONCEPT)
        return add_declared(plan, COMPOUND_CONCEPT, symbol, symbol->name);
    if (symbol_is_record(symbol) && !is_only_typedef(symbol))
        return add_declared(plan, COMPOUND_RECORD, symbol, record_name(plan, symbol));
    if (needs_own_compound(symbol))
        return add_declared(plan, COMPOUND_RECORD, symbol, arena_printf(plan->arena, "@%s", symbol->name));
    return NULL;
}

static Compound *own_compound(const XmlPlan *plan, const Symbol *symbol) {
    const LinkTarget *target = g_hash_table_lookup(plan->targets, symbol);
    return target && !target->member ? target->compound : NULL;
}

static void nest(XmlPlan *plan, const Symbol *symbol) {
    Compound *compound = own_compound(plan, symbol);
    for (size_t i = 0; i < symbol->groups.count; i++)
        plan_nest(plan, own_compound(plan, symbol->groups.items[i]), compound);
    for (size_t i = 0; compound && compound->kind == COMPOUND_PAGE && i < symbol->members.count; i++)
        plan_nest(plan, compound, own_compound(plan, symbol->members.items[i]));
    for (size_t i = 0; symbol->kind == KIND_NAMESPACE && i < symbol->declarations.count; i++)
        plan_nest(plan, g_hash_table_lookup(plan->files, symbol->declarations.items[i].file), compound);
}

XmlPlan *plan_make(Arena *arena, const Model *model, const Settings *settings) {
    XmlPlan *plan = ARENA_NEW(arena, XmlPlan);
    *plan = (XmlPlan){.model = model,
                      .settings = settings,
                      .arena = arena,
                      .targets = pointer_table(arena),
                      .files = pointer_table(arena),
                      .item_ids = pointer_table(arena),
                      .by_name = arena_table(arena),
                      .ids = arena_table(arena),
                      .anchors = arena_table(arena),
                      .images = arena_table(arena),
                      .listed = arena_table(arena),
                      .predefined = macros_predefined(arena, settings)};
    id_claim(plan, "index");
    plan_files(plan);
    plan_includes(plan);
    plan_pages(plan);
    for (size_t i = 0; i < model->symbols.count; i++) {
        compound_of(plan, model->symbols.items[i]);
    }
    for (size_t i = 0; i < model->symbols.count; i++)
        nest(plan, model->symbols.items[i]);
    plan_members(plan);
    plan_lists(plan);
    return plan;
}
