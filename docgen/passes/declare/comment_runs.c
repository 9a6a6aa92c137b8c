/* Tells doc comments from the others by their markers, and joins consecutive line comments. */

#include "passes/declare/declarer.h"

#include <string.h>

static const char *text_of(const Lexed *lexed, const Token *comment) {
    return lexed->text + comment->offset;
}

static bool is_line_comment(const Lexed *lexed, const Token *comment) {
    return text_of(lexed, comment)[1] == '/';
}

/* A row of slashes or stars is a banner. `//@{` and its like open and close groups although they have no marker. */
static bool is_doc(const Lexed *lexed, const Token *comment) {
    const char *text = text_of(lexed, comment);
    if (comment->length < 3)
        return false;
    if (text[2] == '@')
        return text[3] == '{' || text[3] == '}';
    return text[2] == '!' || (text[2] == text[1] && text[3] != text[1] && text[3] != '/');
}

static bool is_banner(const Lexed *lexed, const Token *comment) {
    const char *text = text_of(lexed, comment);
    return strncmp(text, "/***", 4) == 0 && strspn(text, "/* \t\n") < comment->length;
}

/* `private:` or `< private >` right after the opener of a block comment, and likewise `public`. */
static bool is_access_label(const Lexed *lexed, const Token *comment) {
    if (is_line_comment(lexed, comment))
        return false;
    const char *word = text_of(lexed, comment) + strlen("/*");
    bool is_bracketed = *word == '<';
    if (is_bracketed)
        word++;
    word += strspn(word, " \t");
    if (!g_str_has_prefix(word, "private") && !g_str_has_prefix(word, "public"))
        return false;
    const char *after = word + strspn(word, G_CSET_a_2_z);
    return is_bracketed ? after[strspn(after, " ")] == '>' : *after == ':';
}

static bool is_marked(const Lexed *lexed, const Token *comment, const InputSettings *input) {
    return is_doc(lexed, comment) || (input && input->banner_comments && is_banner(lexed, comment));
}

static bool points_back(const Lexed *lexed, const Token *comment) {
    return is_doc(lexed, comment) && text_of(lexed, comment)[3] == '<';
}

static size_t column_of(const Lexed *lexed, const Token *comment) {
    const char *line_end = memrchr(lexed->text, '\n', comment->offset);
    return text_of(lexed, comment) - (line_end ? line_end + 1 : lexed->text);
}

/* With no `<`, a comment still trails when it is the last thing on a line that ends a declaration or a #define. */
static bool ends_declaring_line(const Lexed *lexed, const Token *comment, uint32_t before) {
    if (comment->starts_line || before == 0 || (before < lexed->token_count && !lexed->tokens[before].starts_line))
        return false;
    return !lexed_is(lexed, before - 1, "{") && !lexed_is(lexed, before - 1, ":") &&
           !lexed_is(lexed, before - 1, "(") && !lexed_is(lexed, before - 1, "<");
}

/* A trailing comment goes on in lines that point back too, or that start no further left than it does. */
static bool continues(const Lexed *lexed, const CommentRun *run, const Token *comment) {
    bool is_next_line = comment->line == run->last->line + 1 && comment->starts_line;
    bool is_same_kind = is_line_comment(lexed, comment) && is_line_comment(lexed, run->last) &&
                        is_doc(lexed, comment) == !run->is_plain;
    if (!is_next_line || !is_same_kind)
        return false;
    if (points_back(lexed, comment))
        return run->is_trailing;
    if (!run->is_trailing)
        return true;
    return !run->first->starts_line && column_of(lexed, comment) >= column_of(lexed, run->first);
}

bool comment_run_next(const Lexed *lexed, uint32_t *next, const InputSettings *input, CommentRun *run) {
    bool plain_too = input && input->plain_comments;
    for (; *next < lexed->comment_count && !plain_too; ++*next) {
        const Token *comment = &lexed->comments[*next];
        if (is_marked(lexed, comment, input) || (input && is_access_label(lexed, comment)))
            break;
    }
    if (*next == lexed->comment_count)
        return false;
    const Token *first = &lexed->comments[(*next)++];
    *run =
        (CommentRun){first, first, lexed_token_at(lexed, first->offset), .is_plain = !is_marked(lexed, first, input)};
    run->is_access_label = is_access_label(lexed, first);
    run->is_trailing = points_back(lexed, first) || ends_declaring_line(lexed, first, run->before);
    while (*next < lexed->comment_count && continues(lexed, run, &lexed->comments[*next]))
        run->last = &lexed->comments[(*next)++];
    return true;
}

RawComment *comment_add(Declarer *declarer, const Header *header, const CommentRun *run) {
    RawComment *comment = ARENA_NEW(declarer->model->arena, RawComment);
    *comment = (RawComment){.text = text_of(header->lexed, run->first),
                            .length = run->last->offset + run->last->length - run->first->offset,
                            .location = token_location(header, run->first),
                            .in_macro = run->first->in_directive,
                            .is_access_label = run->is_access_label};
    const Lexed *lexed = header->lexed;
    comment->is_dead =
        run->before < lexed->token_count && condition_is_private(declarer, lexed, lexed->branch_of[run->before]);
    LIST_PUSH(declarer->model->arena, header->file->comments, comment);
    return comment;
}

void comment_give(Declarer *declarer, RawComment *comment, Symbol *symbol) {
    if (symbol->comments.count > 0 && symbol->comments.items[symbol->comments.count - 1] == comment)
        return;
    LIST_PUSH(declarer->model->arena, comment->symbols, symbol);
    LIST_PUSH(declarer->model->arena, symbol->comments, comment);
}
