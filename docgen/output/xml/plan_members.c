/* Makes the members, gives them Doxygen's ids, and lists each in its compounds. */
#include "output/xml/declaration.h"
#include "output/xml/ids.h"
#include "settings/readers.h"

#include <string.h>

const char *member_kind_name(MemberKind kind) {
    static const char *const names[] = {
        [MEMBER_MACRO] = "define",      [MEMBER_ENUM] = "enum",         [MEMBER_TYPEDEF] = "typedef",
        [MEMBER_VARIABLE] = "variable", [MEMBER_FUNCTION] = "function", [MEMBER_FRIEND] = "friend",
    };
    return names[kind];
}

bool member_is_function(const Member *member) {
    return member->kind == MEMBER_FUNCTION || member->kind == MEMBER_FRIEND;
}

static void list_in(XmlPlan *plan, Compound *compound, Member *member) {
    if (!compound)
        return;
    MemberList *members = &compound->members;
    if (members->count == 0 || members->items[members->count - 1] != member)
        LIST_PUSH(plan->arena, *members, member);
}

static Compound *compound_for(const XmlPlan *plan, const Symbol *symbol) {
    const LinkTarget *target = plan_target(plan, symbol);
    return target && !target->member ? target->compound : NULL;
}

/* The class that @relates or @memberof names. One that a C function only seems to belong to is no part of the XML. */
static Compound *related_class(const XmlPlan *plan, const Symbol *symbol) {
    bool is_related = symbol->member_of && symbol->parent && symbol->parent != symbol->scope;
    return is_related ? compound_for(plan, symbol->parent) : NULL;
}

static const char *claim_id(XmlPlan *plan, const Member *member) {
    const char *letters = member->home->kind == COMPOUND_GROUP ? "ga" : "a";
    const char *prefix = arena_printf(plan->arena, "%s%s", id_stem(plan, member->home), letters);
    return id_claim(plan, id_hashed(plan, prefix, declaration_identity(plan, member)));
}

/* A function that a header declares and a source file defines is listed in both, as is a macro that two define. */
static void repeat_in_other_files(XmlPlan *plan, const Member *member) {
    const Symbol *symbol = member->symbol;
    for (size_t i = 0; i < symbol->declarations.count; i++) {
        Compound *file = g_hash_table_lookup(plan->files, symbol->declarations.items[i].file);
        if (!file || file->file == member->location.file)
            continue;
        if (file->members.count > 0 && file->members.items[file->members.count - 1]->symbol == symbol)
            continue;
        Member *repeat = ARENA_NEW(plan->arena, Member);
        *repeat = *member;
        repeat->is_repeat = true;
        repeat->location = symbol->declarations.items[i];
        if (member->home->kind == COMPOUND_FILE) {
            repeat->home = file;
            repeat->id = claim_id(plan, repeat);
        }
        list_in(plan, file, repeat);
    }
}

/* Breathe doesn't look for a member in a source file, so one that a header declares too is that header's. */
static Location main_declaration(const Symbol *symbol) {
    if (inputs_is_header(symbol->location.file->absolute))
        return symbol->location;
    for (size_t i = 0; i < symbol->declarations.count; i++)
        if (inputs_is_header(symbol->declarations.items[i].file->absolute))
            return symbol->declarations.items[i];
    return symbol->location;
}

/* Doxygen has no page for a namespace that has no comment. Its members' ids are then those of the nearest namespace
 * around it that has one, or else their files'. */
static Compound *documented_scope(const XmlPlan *plan, Compound *scope) {
    if (!scope || scope->kind != COMPOUND_NAMESPACE || plan->settings->xml.undocumented_namespaces)
        return scope;
    while (scope && !(scope->symbol && scope->symbol->doc))
        scope = scope->outer;
    return scope;
}

/* Returns NULL for a member that has no compound to be in. */
static Member *add_member(XmlPlan *plan, MemberKind kind, const Symbol *symbol, const char *name, Compound *scope) {
    Location location = main_declaration(symbol);
    Compound *file = g_hash_table_lookup(plan->files, location.file);
    Compound *related = related_class(plan, symbol);
    Compound *group = symbol->groups.count > 0 ? compound_for(plan, symbol->groups.items[0]) : NULL;
    Compound *const homes[] = {group, related, documented_scope(plan, scope), file};
    Member *member = ARENA_NEW(plan->arena, Member);
    *member = (Member){.kind = kind, .symbol = symbol, .name = name, .scope = scope, .location = location};
    member->specifiers = kind == MEMBER_MACRO ? 0 : declaration_specifiers(plan, symbol);
    if (kind == MEMBER_FUNCTION && (member->specifiers & SPECIFIER_FRIEND))
        member->kind = MEMBER_FRIEND;
    for (size_t i = 0; i < G_N_ELEMENTS(homes) && !member->home; i++)
        member->home = homes[i];
    if (!member->home)
        return NULL;
    member->id = claim_id(plan, member);

    list_in(plan, scope, member);
    list_in(plan, related, member);
    for (size_t i = 0; i < symbol->groups.count; i++)
        list_in(plan, compound_for(plan, symbol->groups.items[i]), member);
    bool is_in_namespace = scope && scope->kind == COMPOUND_NAMESPACE;
    if (!scope || (is_in_namespace && plan->settings->xml.namespace_members_in_files))
        list_in(plan, file, member);
    if (is_in_namespace)
        plan_nest(plan, file, scope);
    if (!scope && (kind == MEMBER_FUNCTION || kind == MEMBER_VARIABLE || kind == MEMBER_MACRO))
        repeat_in_other_files(plan, member);
    return member;
}

static void add_value(XmlPlan *plan, Member *enumeration, Symbol *value) {
    LIST_PUSH(plan->arena, enumeration->values, value);
    const char *stem = id_stem(plan, enumeration->home);
    const char *in_group = enumeration->home->kind == COMPOUND_GROUP ? "g" : "";
    const char *prefix = arena_printf(plan->arena, "%s%s%sa", stem, in_group, enumeration->id + strlen(stem));
    const char *id = id_claim(plan, id_hashed(plan, prefix, declaration_value_identity(plan, enumeration, value)));
    plan_add_target(plan, value, (LinkTarget){id, enumeration->home, enumeration});
}

typedef struct {
    XmlPlan *plan;
    unsigned unnamed_count;
    Member *open_enum; /* the one with no name that the last symbol was an enumerator of */
} Sorter;

/* Sphinx takes a name that starts with @ for that of something unnamed. */
static const char *unnamed(Sorter *sorter) {
    return arena_printf(sorter->plan->arena, "@%u", sorter->unnamed_count++);
}

/* The enumerators of an enum with no name may stand directly in its scope, and a run of them is one enum. */
static void add_loose_enumerator(Sorter *sorter, Symbol *value) {
    Compound *scope = plan_scope_of(sorter->plan, value);
    Member *enumeration = sorter->open_enum;
    if (!enumeration || enumeration->scope != scope || enumeration->location.file != value->location.file)
        enumeration = add_member(sorter->plan, MEMBER_ENUM, value, unnamed(sorter), scope);
    if (enumeration)
        add_value(sorter->plan, enumeration, value);
    sorter->open_enum = enumeration;
}

static Member *add_symbol(XmlPlan *plan, MemberKind kind, const Symbol *symbol, const char *name) {
    Member *member = add_member(plan, kind, symbol, name, plan_scope_of(plan, symbol));
    if (member && !g_hash_table_contains(plan->targets, symbol))
        plan_add_target(plan, symbol, (LinkTarget){member->id, member->home, member});
    return member;
}

static void add_enum(Sorter *sorter, const Symbol *symbol) {
    const char *name = plan_tag_of(sorter->plan, symbol);
    bool is_named = g_ascii_isalpha(*name) || *name == '_' || (unsigned char)*name > 127;
    Member *member = add_symbol(sorter->plan, MEMBER_ENUM, symbol, is_named ? name : unnamed(sorter));
    for (size_t i = 0; member && i < symbol->members.count; i++)
        if (symbol->members.items[i]->kind == KIND_ENUMERATOR)
            add_value(sorter->plan, member, symbol->members.items[i]);
}

/* The model has one symbol for `typedef struct grid_s {...} grid`, where Doxygen has a struct and a typedef. */
static bool has_typedef_too(const XmlPlan *plan, const Symbol *symbol) {
    if (!(symbol->specifiers & SPECIFIER_TYPEDEF))
        return false;
    bool has_no_compound = symbol_is_record(symbol) && !compound_for(plan, symbol);
    return has_no_compound || (symbol->tag && !plan->settings->xml.typedef_hides_struct);
}

static void sort_symbol(Sorter *sorter, Symbol *symbol) {
    XmlPlan *plan = sorter->plan;
    if (symbol->kind == KIND_ENUMERATOR && (!symbol->parent || symbol->parent->kind != KIND_ENUM)) {
        add_loose_enumerator(sorter, symbol);
        return;
    }
    sorter->open_enum = NULL;
    if (symbol->kind == KIND_ENUM)
        add_enum(sorter, symbol);
    if (symbol->kind == KIND_ALIAS || has_typedef_too(plan, symbol))
        add_symbol(plan, MEMBER_TYPEDEF, symbol, symbol->name);
    else if (symbol->kind == KIND_MACRO)
        add_symbol(plan, MEMBER_MACRO, symbol, symbol->name);
    else if (symbol->kind == KIND_FIELD || symbol->kind == KIND_VARIABLE)
        add_symbol(plan, MEMBER_VARIABLE, symbol, words_respell_name(plan, symbol->name));
    else if (symbol->is_deduction_guide)
        add_symbol(plan, MEMBER_FUNCTION, symbol,
                   arena_strndup(plan->arena, symbol->signature + symbol->name_span.start, symbol->name_span.length));
    else if (symbol_is_function(symbol))
        add_symbol(plan, MEMBER_FUNCTION, symbol, words_respell_name(plan, symbol->name));
}

void plan_members(XmlPlan *plan) {
    Sorter sorter = {.plan = plan};
    for (size_t i = 0; i < plan->model->symbols.count; i++)
        if (plan_wants(plan->model->symbols.items[i]))
            sort_symbol(&sorter, plan->model->symbols.items[i]);
}
