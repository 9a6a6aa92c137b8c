/* Gives comments to declarations by where they stand. The compiler's own attachment misses too many. */

#include "passes/declare/declarer.h"

#include <string.h>

/* In tokens. Each comment within a declaration has its parameters searched, so past this they are left alone. */
enum { LONGEST_COMMENTED_HEAD = 4096 };

/* A sweep through one header's comments and placements, both of which are in the order of the source. */
typedef struct {
    Declarer *declarer;
    const Header *header;
    const Lexed *lexed;
    const PlacementList *placements;
    size_t next;             /* the first placement that starts after the comment */
    uint32_t reach;          /* the earliest token from which a comment reaches it, once known */
    PlacementList open;      /* those around the comment, outermost first */
    const Placement *closed; /* the last that ended before it */
    PlacementList targets;   /* those that the comment is for */
    GHashTable *listed;      /* the texts of the comments that the file had before the sweep */
} Sweep;

static bool has_members(const Placement *placement) {
    return placement->close > 0;
}

/* Of those that start together, as in `struct a {} b, c;`, a trailing comment is for the last that has a name. */
static bool replaces_closed(const Placement *placement, const Placement *closed) {
    if (closed->first != placement->first || !closed->symbol)
        return true;
    return placement->symbol && placement->name > closed->name;
}

static void close_until(Sweep *sweep, uint32_t token) {
    while (sweep->open.count > 0 && sweep->open.items[sweep->open.count - 1]->end <= token) {
        const Placement *placement = sweep->open.items[--sweep->open.count];
        if (!sweep->closed || replaces_closed(placement, sweep->closed))
            sweep->closed = placement;
    }
}

static void advance(Sweep *sweep, uint32_t token) {
    for (; sweep->next < sweep->placements->count && sweep->placements->items[sweep->next]->first < token;
         sweep->next++) {
        Placement *placement = sweep->placements->items[sweep->next];
        close_until(sweep, placement->first);
        LIST_PUSH(sweep->declarer->scratch, sweep->open, placement);
        sweep->reach = NO_TOKEN;
    }
    close_until(sweep, token);
}

static void add_target(Sweep *sweep, const Placement *placement) {
    LIST_PUSH(sweep->declarer->scratch, sweep->targets, (Placement *)placement);
}

/* ---- Above a declaration ---- */

/* A comment reaches over labels, macros and conditionals, but not over a statement or the top of the file. */
static bool is_barrier(const Lexed *lexed, uint32_t at) {
    if (!lexed->tokens[at].in_directive)
        return lexed_is(lexed, at, ";") || lexed_is(lexed, at, "{") || lexed_is(lexed, at, "}");
    return at == lexed->guard_name || (lexed_is(lexed, at - 1, "pragma") && lexed_is(lexed, at, "once"));
}

static bool is_include(const Lexed *lexed, uint32_t at) {
    return lexed->tokens[at].in_directive && lexed_is(lexed, at, "#") && lexed_is(lexed, at + 1, "include");
}

/* The earliest token from which a comment reaches the next placement. An #include belongs to the top of the file,
 * unless it is not the first, and no line is empty between it and the declaration:
 *
 *   #include "pack_begin.h"
 *   struct packet { */
static uint32_t find_reach(const Sweep *sweep) {
    const Lexed *lexed = sweep->lexed;
    const IncludeList *includes = &sweep->header->includes;
    uint32_t first_include = includes->count > 0 ? includes->items[0].token : NO_TOKEN;
    uint32_t floor = sweep->next > 0 ? sweep->placements->items[sweep->next - 1]->first : 0;
    uint32_t reach = sweep->placements->items[sweep->next]->first;
    for (bool has_gap = false; reach > floor && !is_barrier(lexed, reach - 1); reach--) {
        uint32_t at = reach - 1;
        has_gap |= lexed->tokens[reach].line > lexed->tokens[at].line + 1;
        if (is_include(lexed, at) && (has_gap || at <= first_include))
            break;
    }
    return reach;
}

static bool reaches_next(Sweep *sweep, uint32_t token) {
    if (sweep->next == sweep->placements->count)
        return false;
    if (sweep->reach == NO_TOKEN)
        sweep->reach = find_reach(sweep);
    return token >= sweep->reach;
}

static bool is_namespace(const Placement *placement) {
    return placement->record && placement->record->kind == RECORD_NAMESPACE;
}

/* An inline namespace has no symbol, and what is said of it is said of the one around it. */
static Symbol *namespace_of(const Placement *placement) {
    return placement->symbol || !(placement->record->flags & RECORD_TRANSPARENT) ? placement->symbol : placement->scope;
}

/* As the members do of a class that one macro makes. */
static bool starts_with_its_class(const Placement *member) {
    const Placement *outer = member->outer;
    return outer && !is_namespace(outer) && outer->header == member->header && outer->first == member->first;
}

/* Of `namespace a::b` only b takes the comment, and a namespace that a macro opens takes none. */
static bool takes_comment(const Sweep *sweep, const Placement *placement) {
    if (is_namespace(placement))
        return !placement->record->printed && namespace_of(placement) && placement->name > placement->first &&
               !lexed_is(sweep->lexed, placement->name + 1, "::");
    return !placement->takes_no_comment && !starts_with_its_class(placement);
}

/* Targets all that start with the placement at `index`; of those that one macro makes, at the first without a comment. */
static void target_statement(Sweep *sweep, size_t index) {
    Placement *const *items = sweep->placements->items;
    for (size_t i = index; i < sweep->placements->count && items[i]->first == items[index]->first; i++) {
        const Symbol *symbol = items[i]->symbol;
        bool is_from_macro = items[i]->record && items[i]->record->printed;
        bool has_macros_comment =
            is_from_macro && symbol && symbol->comments.count > 0 && symbol->comments.items[0]->in_macro;
        if (has_macros_comment || !takes_comment(sweep, items[i]))
            continue;
        add_target(sweep, items[i]);
        if (is_from_macro)
            return;
    }
}

static size_t first_placement_from(const Sweep *sweep, size_t low, uint32_t token) {
    for (size_t high = sweep->placements->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sweep->placements->items[middle]->first < token)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A comment above an #if is also for the declaration of the same name that opens each later arm. */
static void target_other_arms(Sweep *sweep, uint32_t token) {
    const Branch *branches = sweep->lexed->branches;
    const Placement *first = sweep->placements->items[sweep->next];
    for (uint32_t own = sweep->lexed->branch_of[first->first]; own != 0 && branches[own].opener.first >= token;
         own = branches[own].parent) {
        for (uint32_t arm = branches[own].next; arm != 0 && first->symbol; arm = branches[arm].next) {
            size_t index = first_placement_from(sweep, sweep->next, branches[arm].opener.end);
            const Placement *other = index < sweep->placements->count ? sweep->placements->items[index] : NULL;
            if (other && other->first < branches[arm].end && other->symbol &&
                strcmp(other->symbol->name, first->symbol->name) == 0)
                add_target(sweep, other);
        }
    }
}

static bool has_line_between(const Lexed *lexed, const Token *comment, uint32_t token) {
    const char *start = lexed->text + comment->offset + comment->length;
    const char *end = lexed->text + lexed->tokens[token].offset;
    const char *line_end = memchr(start, '\n', (size_t)(end - start));
    return line_end && memchr(line_end + 1, '\n', (size_t)(end - line_end - 1));
}

/* An ordinary comment documents only what it touches. */
static void target_next(Sweep *sweep, const CommentRun *run) {
    if (!reaches_next(sweep, run->before))
        return;
    const Placement *next = sweep->placements->items[sweep->next];
    if (run->is_plain && (run->first->in_directive || has_line_between(sweep->lexed, run->last, next->first)))
        return;
    target_statement(sweep, sweep->next);
    target_other_arms(sweep, run->before);
}

/* ---- Within a declaration ---- */

/* `places` are those of one declaration of the symbol that has `params`. */
static const char *name_at(const SpanList *places, const ParameterList *params, unsigned offset) {
    for (size_t i = 0; i < places->count; i++)
        if (span_holds(places->items[i], offset))
            return i < params->count ? params->items[i].name : "";
    return NULL;
}

/* The name of the parameter or template parameter that a comment is beside; NULL if it is in neither list. */
static const char *parameter_beside(const Sweep *sweep, const Placement *placement, const CommentRun *run) {
    if (!placement->symbol || run->before > placement->head_end ||
        placement->head_end - placement->first > LONGEST_COMMENTED_HEAD)
        return NULL;
    uint32_t beside = run->is_trailing
                          ? run->before - 1
                          : lexed_next_visible(sweep->lexed, run->before, sweep->lexed->branch_of[placement->name]);
    if (beside >= sweep->lexed->token_count)
        return NULL;
    unsigned offset = sweep->lexed->tokens[beside].offset;
    const char *name = name_at(&placement->template_params, &placement->symbol->template_params, offset);
    return name ? name : name_at(&placement->params, &placement->symbol->params, offset);
}

/* Of `int a, b`, the one whose name a trailing comment follows, or a leading one precedes. */
static const Placement *declarator_beside(const Sweep *sweep, const CommentRun *run) {
    const Placement *best = sweep->open.items[sweep->open.count - 1];
    for (size_t i = sweep->open.count - 1; i > 0 && sweep->open.items[i - 1]->first == best->first; i--) {
        const Placement *sibling = sweep->open.items[i - 1];
        if (!best->symbol || (run->is_trailing ? best->name >= run->before : sibling->name >= run->before))
            best = sibling;
    }
    return best;
}

/* ---- The sweep ---- */

static Symbol *scope_around(const Sweep *sweep, uint32_t token) {
    for (size_t i = sweep->open.count; i-- > 0;) {
        const Placement *placement = sweep->open.items[i];
        if (has_members(placement) && placement->body <= token && token <= placement->close)
            return placement->scope;
        if (i == 0 && placement->outer)
            return placement->outer->scope;
    }
    const Placement *any = sweep->next < sweep->placements->count ? sweep->placements->items[sweep->next] : NULL;
    return any && any->outer && any->outer->header != sweep->header ? any->outer->scope : NULL;
}

/* A comment on an unnamed enum or union is placed once its members have theirs. */
typedef struct {
    RawComment *comment;
    const Placement *scope;
} DeferredComment;

typedef LIST(DeferredComment) DeferredCommentList;

static void give_to_targets(Sweep *sweep, RawComment *comment, DeferredCommentList *deferred) {
    for (size_t i = 0; i < sweep->targets.count; i++) {
        const Placement *target = sweep->targets.items[i];
        if (target->symbol)
            comment_give(sweep->declarer, comment, target->symbol);
        else if (is_namespace(target) && namespace_of(target))
            comment_give(sweep->declarer, comment, namespace_of(target));
        else if (!is_namespace(target))
            LIST_PUSH(sweep->declarer->scratch, *deferred, (DeferredComment){comment, target});
    }
}

/* What a comment is to the declarations that it is for. */
typedef struct {
    const char *parameter;
    bool is_continuation, in_body;
} CommentRole;

/* For a comment that is inside a declaration, and not among its members. */
static CommentRole target_enclosing(Sweep *sweep, const CommentRun *run) {
    uint32_t token = run->before;
    const Placement *around = declarator_beside(sweep, run);
    const char *parameter = parameter_beside(sweep, around, run);
    bool is_short = around->head_end - around->first <= LONGEST_COMMENTED_HEAD;
    bool is_in_head =
        token <= around->name || (run->is_trailing && (token <= around->head_end + 1 || has_members(around)));
    add_target(sweep, around);
    if (parameter && *parameter)
        return (CommentRole){.parameter = parameter};
    bool is_requirement = around->symbol && around->symbol->kind == KIND_CONCEPT && token > around->name;
    if (!parameter && !is_requirement && is_in_head && is_short)
        return (CommentRole){0};
    /* Beside a parameter that has no name, in a body, in an initializer or in a concept's requirements. */
    return (CommentRole){.is_continuation = true, .in_body = !parameter && !is_requirement};
}

/* An ordinary comment after a namespace only says which one has ended. */
static bool trails_closed(const Sweep *sweep, const CommentRun *run) {
    const Placement *closed = sweep->closed;
    return closed && closed->end + 1 >= run->before && !(run->is_plain && is_namespace(closed));
}

static CommentRole find_targets(Sweep *sweep, const CommentRun *run) {
    uint32_t token = run->before;
    const Placement *around = sweep->open.count > 0 ? sweep->open.items[sweep->open.count - 1] : NULL;
    bool is_among_members = !around || (has_members(around) && around->body <= token && token <= around->close);
    if (run->is_access_label)
        return (CommentRole){0};
    if (!is_among_members)
        return target_enclosing(sweep, run);
    if (!run->is_trailing)
        target_next(sweep, run);
    else if (around && token == around->body)
        add_target(sweep, around);
    else if (trails_closed(sweep, run))
        add_target(sweep, sweep->closed);
    return (CommentRole){0};
}

/* Every doc comment is listed with its file, whether or not it goes with a symbol, so that none is lost unseen. Those
 * that macro_comments_attach() has given to what a macro makes are listed already. */
static void attach_run(Sweep *sweep, const CommentRun *run, DeferredCommentList *deferred) {
    advance(sweep, run->before);
    sweep->targets.count = 0;
    CommentRole role = find_targets(sweep, run);
    Symbol *first = sweep->targets.count > 0 ? sweep->targets.items[0]->symbol : NULL;
    bool fills_a_gap = first && !role.in_body && (role.parameter || first->comments.count == 0);
    if (run->is_plain && !run->is_access_label && !fills_a_gap)
        return;
    if (role.in_body && g_hash_table_contains(sweep->listed, sweep->lexed->text + run->first->offset))
        return;
    RawComment *comment = comment_add(sweep->declarer, sweep->header, run);
    comment->param = role.parameter;
    comment->is_continuation = role.is_continuation;
    comment->in_body = role.in_body;
    comment->scope = scope_around(sweep, run->before);
    if (!role.in_body)
        give_to_targets(sweep, comment, deferred);
    else if (first) /* It is no reason to list the symbol. */
        LIST_PUSH(sweep->declarer->model->arena, comment->symbols, first);
}

static void attach_deferred(Sweep *sweep, DeferredComment deferred) {
    SymbolList members = {0};
    for (size_t i = first_placement_from(sweep, 0, deferred.scope->body); i < sweep->placements->count; i++) {
        const Placement *member = sweep->placements->items[i];
        if (member->first >= deferred.scope->close)
            break;
        bool is_repeat = members.count > 0 && members.items[members.count - 1] == member->symbol;
        if (member->outer == deferred.scope && member->symbol && !is_repeat)
            LIST_PUSH(sweep->declarer->model->arena, members, member->symbol);
    }
    unnamed_give_comment(sweep->declarer, deferred.comment, (Placement *)deferred.scope, &members);
}

static int compare_comments(const void *a, const void *b) {
    const RawComment *first = *(RawComment *const *)a;
    const RawComment *second = *(RawComment *const *)b;
    return (first->text > second->text) - (first->text < second->text);
}

void comments_attach(Declarer *declarer) {
    for (size_t i = 0; i < declarer->parsed->headers.count; i++) {
        const Header *header = declarer->parsed->headers.items[i];
        Sweep sweep = {declarer, header, header->lexed, &declarer->placements[i], .reach = NO_TOKEN};
        g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
        sweep.listed = listed;
        for (size_t j = 0; j < header->file->comments.count; j++)
            g_hash_table_add(listed, (char *)header->file->comments.items[j]->text);
        DeferredCommentList deferred = {0};
        CommentRun run;
        for (uint32_t next = 0; comment_run_next(header->lexed, &next, &declarer->settings->input, &run);)
            attach_run(&sweep, &run, &deferred);
        for (size_t j = 0; j < deferred.count; j++)
            attach_deferred(&sweep, deferred.items[j]);
        LIST_SORT(header->file->comments, compare_comments);
    }
}
