/* Finishes a Doc that has been read: finds its brief, and drops its empty parts. */

#include "comment/reader.h"

static bool ends_abbreviation(const char *text, const char *dot) {
    static const char *const words[] = {"e.g",    "i.e",   "etc",   "vs", "cf", "resp",
                                        "approx", "w.r.t", "a.k.a", "al", ".."};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        const char *start = dot - strlen(words[i]);
        if (dot - text < (ptrdiff_t)strlen(words[i]) || g_ascii_strncasecmp(start, words[i], strlen(words[i])) != 0)
            continue;
        bool may_end_sentence = strcmp(words[i], "etc") == 0 && g_ascii_isupper(dot[1 + strspn(dot + 1, " \n")]);
        if ((start == text || !g_ascii_isalnum(start[-1])) && !may_end_sentence)
            return true;
    }
    return false;
}

/* Just past the full stop that ends the first sentence in `text`, or NULL. One inside parentheses doesn't count. */
static const char *find_sentence_end(const char *text, int *depth) {
    for (const char *at = text; *(at += strcspn(at, ".?!()")); at++) {
        if (*at == '(' || *at == ')')
            *depth = MAX(0, *depth + (*at == '(' ? 1 : -1));
        else if (*depth == 0 && g_ascii_isspace(at[1]) && !(at > text && at[-1] == ' ') && !ends_abbreviation(text, at))
            return at + 1;
    }
    return NULL;
}

/* Cuts a text node at `end`. Any text after the spaces there goes to a new node, which follows it. */
static void split_text(Arena *arena, DocNode *node, const char *end) {
    const char *rest = end + strspn(end, " \t\n");
    if (*rest) {
        DocNode *tail = doc_node_new(arena, DOC_TEXT, node->location);
        tail->text = rest;
        tail->next = node->next;
        node->next = tail;
    }
    node->text = arena_strndup(arena, node->text, (size_t)(end - node->text));
}

/* Ends `paragraph` after its first sentence. Returns a new one with what followed, or NULL if nothing did. */
static DocNode *cut_after_sentence(Arena *arena, DocNode *paragraph) {
    int depth = 0;
    DocNode *rest = NULL;
    for (DocNode *node = paragraph->first; node; node = node->next) {
        const char *end = node->kind == DOC_TEXT ? find_sentence_end(node->text, &depth) : NULL;
        if (end) {
            split_text(arena, node, end);
            paragraph->last = node;
            rest = g_steal_pointer(&node->next);
        }
    }
    while (rest && rest->kind == DOC_BREAK)
        rest = rest->next;
    if (!rest)
        return NULL;
    DocNode *second = doc_node_new(arena, DOC_PARAGRAPH, paragraph->location);
    second->first = second->last = rest;
    while (second->last->next)
        second->last = second->last->next;
    return second;
}

/* Whether it has nothing but anchors, pictures and gaps. */
static bool lacks_words(const DocNode *paragraph) {
    for (const DocNode *node = paragraph->first; node; node = node->next) {
        bool is_space = node->kind == DOC_TEXT && !node->text[strspn(node->text, " \t\n")];
        if (!is_space && node->kind != DOC_ANCHOR && node->kind != DOC_IMAGE && node->kind != DOC_GAP &&
            node->kind != DOC_XML)
            return false;
    }
    return true;
}

static bool precedes_opening(const DocNode *block) {
    return block->kind == DOC_HEADING || block->kind == DOC_RULE || block->kind == DOC_RAW ||
           (block->kind == DOC_PARAGRAPH && lacks_words(block));
}

/* The paragraph that opens `blocks`, perhaps under a heading such as "Overview"; or NULL. */
static DocNode *opening_paragraph(const DocNode *blocks) {
    DocNode *block = blocks ? blocks->first : NULL;
    while (block && precedes_opening(block))
        block = block->next;
    return block && block->kind == DOC_PARAGRAPH ? block : NULL;
}

DocNode *comment_first_sentence(Arena *arena, const DocNode *blocks) {
    DocNode *paragraph = comment_clone(arena, opening_paragraph(blocks), DOC_MAX_DEPTH);
    if (paragraph)
        cut_after_sentence(arena, paragraph);
    return paragraph;
}

/* With no `replacement`, the block is only removed. */
static void replace_block(DocNode *blocks, DocNode *unwanted, DocNode *replacement) {
    DocNode *block = blocks->first;
    blocks->first = blocks->last = NULL;
    for (DocNode *next; block; block = next) {
        next = block->next;
        if (block != unwanted)
            doc_append(blocks, block);
        else if (replacement)
            doc_append(blocks, replacement);
    }
    unwanted->next = NULL;
}

static DocNode *take_first_sentence(Arena *arena, DocNode *blocks) {
    DocNode *paragraph = opening_paragraph(blocks);
    if (paragraph)
        replace_block(blocks, paragraph, cut_after_sentence(arena, paragraph));
    return paragraph;
}

/* Some libraries describe a function by its result alone. */
static DocNode *brief_from_result(Arena *arena, const DocNode *returns) {
    DocNode *sentence = comment_first_sentence(arena, returns);
    if (!sentence)
        return NULL;
    DocNode *brief = doc_node_new(arena, DOC_PARAGRAPH, sentence->location);
    doc_append(brief, doc_node_new(arena, DOC_TEXT, sentence->location))->text = "Returns ";
    doc_move_children(brief, sentence);
    return brief;
}

static DocNode *find_brief(Arena *arena, Doc *doc) {
    DocNode *brief = take_first_sentence(arena, doc->body);
    if (brief || (doc->body->first && doc->body->first->kind == DOC_COPY))
        return brief;
    if (doc->returns && !(doc->params.count && doc->params.items[0].location.line < doc->returns->location.line))
        return brief_from_result(arena, doc->returns);
    return take_first_sentence(arena, doc->closing);
}

/* While it is read, the brief is blocks like any other part. Those after its first paragraph open the body. */
static DocNode *split_brief(Doc *doc) {
    DocNode *blocks = doc->brief, *brief = opening_paragraph(blocks);
    if (brief)
        replace_block(blocks, brief, NULL);
    doc_move_children(blocks, doc->body);
    doc->body = blocks;
    return brief;
}

static void drop_if_empty(DocNode **part) {
    if (*part && !(*part)->first)
        *part = NULL;
}

/* Parameters that were described together each get a tree of their own. */
static void separate_entries(Arena *arena, DocEntryList *entries) {
    for (size_t i = entries->count; i > 1; i--)
        if (entries->items[i - 1].text == entries->items[i - 2].text)
            entries->items[i - 1].text = comment_clone(arena, entries->items[i - 1].text, DOC_MAX_DEPTH);
}

static bool speaks_of_deprecation(const DocNode *paragraph) {
    static const char *const words[] = {"deprecat", "supersed", "instead", "replace", "obsolete"};
    g_autofree char *text = doc_plain_text(paragraph), *lower = g_ascii_strdown(text, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (strstr(lower, words[i]))
            return true;
    return false;
}

/* A bare @deprecated often has its reason after a blank line: "This function was superseded by f()." */
static void find_reason(DocNode *deprecated, DocNode *blocks) {
    DocNode *next = blocks ? blocks->first : NULL;
    while (next && next->location.line <= deprecated->location.line)
        next = next->next;
    if (deprecated->first || !next || next->kind != DOC_PARAGRAPH || !speaks_of_deprecation(next))
        return;
    replace_block(blocks, next, NULL);
    doc_append(deprecated, next);
}

void settle_doc(Arena *arena, Doc *doc, bool wants_brief) {
    if (doc->brief)
        doc->brief = split_brief(doc);
    if (doc->deprecated && doc->brief)
        find_reason(doc->deprecated, doc->body);
    if (!doc->brief && wants_brief) {
        doc->brief = find_brief(arena, doc);
        doc->brief_is_implied = doc->brief != NULL;
    }
    separate_entries(arena, &doc->params);
    separate_entries(arena, &doc->template_params);
    drop_if_empty(&doc->body);
    drop_if_empty(&doc->returns);
    drop_if_empty(&doc->closing);
    drop_if_empty(&doc->see_also);
}

Doc *comment_from_blocks(Arena *arena, DocNode *blocks) {
    Doc *doc = ARENA_NEW(arena, Doc);
    *doc = (Doc){.body = blocks, .location = blocks->location};
    settle_doc(arena, doc, true);
    return doc;
}
