/* What a block of code is good for. */

#include "examples/worth.h"

#include <string.h>

static bool restates(const Piece *piece, GHashTable *declared) {
    if (piece->kind == PIECE_PROTOTYPE || piece->kind == PIECE_CONDITIONAL)
        return true;
    if (piece->kind == PIECE_INCLUDE || piece->kind >= PIECE_VARIABLE)
        return false;
    for (size_t i = 0; i < piece->names.count; i++)
        if (g_hash_table_contains(declared, piece->names.items[i]))
            return true;
    return piece->kind == PIECE_TYPE && piece->names.count == 0;
}

/* Whether it is a bare list of the library's names, such as some of an enum's values. */
static bool lists_names(const Phrase *code, GHashTable *declared) {
    for (uint32_t at = 0; at < code->count; at++) {
        const Token *token = &code->tokens[at];
        g_autofree char *word = g_strndup(code->text + token->offset, token->length);
        if (token->kind != TOKEN_NUMBER && !phrase_is_any(code, at, ", =") && !g_hash_table_contains(declared, word))
            return false;
    }
    return true;
}

bool worth_is_listing(const Fragment *fragment, GHashTable *declared) {
    if (lists_names(&fragment->code, declared))
        return true;
    size_t includes = fragment->includes.count, restated = 0;
    for (size_t i = 0; i < fragment->pieces.count; i++)
        restated += restates(&fragment->pieces.items[i], declared);
    /* A synopsis may start with the header to include. */
    return !fragment->has_main && restated + includes == fragment->pieces.count && (restated > 0 || includes == 0);
}

static bool acts(const Piece *piece, const Phrase *code, bool has_constructors) {
    if (piece->kind == PIECE_ACTION)
        return !phrase_is(code, piece->first, ";");
    if (piece->kind != PIECE_VARIABLE)
        return false;
    bool is_plain = piece_has(piece, code, "int char float double long") && !piece_has(piece, code, "< ::");
    return piece_has(piece, code, "(") || (has_constructors && !is_plain && piece_has(piece, code, "= {"));
}

static bool is_named_outside(const Fragment *fragment, const Piece *piece) {
    const Phrase *code = &fragment->code;
    for (uint32_t at = 0; at < code->count && piece->names.count; at++)
        if ((at < piece->first || at >= piece->end) && phrase_is(code, at, piece->names.items[0]))
            return true;
    return false;
}

const char *worth_why_not_run(const Fragment *fragment, bool has_constructors) {
    bool does_something = fragment->has_main, has_kernel = false, uses_kernel = fragment_has(fragment, "<<<");
    for (size_t i = 0; i < fragment->pieces.count; i++) {
        const Piece *piece = &fragment->pieces.items[i];
        does_something |= acts(piece, &fragment->code, has_constructors);
        if (!uses_kernel && piece->kind == PIECE_FUNCTION && piece_has(piece, &fragment->code, "__global__")) {
            has_kernel = true;
            uses_kernel = is_named_outside(fragment, piece);
        }
    }
    if (has_kernel && !uses_kernel)
        return "it never launches its kernel";
    return does_something ? NULL : "it only defines things";
}

bool worth_calls_cuda(const Fragment *fragment) {
    const Phrase *code = &fragment->code;
    for (uint32_t at = 0; at < code->count; at++) {
        const char *name = code->text + code->tokens[at].offset;
        size_t prefix = strncmp(name, "cuda", 4) == 0 ? 4 : strncmp(name, "cu", 2) == 0 ? 2 : 0;
        if (prefix && g_ascii_isupper(name[prefix]) && phrase_is(code, at + 1, "("))
            return true;
    }
    return false;
}

bool worth_is_kernel_body(const Fragment *fragment) {
    for (size_t i = 0; i < fragment->pieces.count; i++) {
        const Piece *piece = &fragment->pieces.items[i];
        if (piece->parts == PART_STATEMENTS && !piece_has(piece, &fragment->code, "__device__") &&
            piece_has(piece, &fragment->code, "threadIdx blockIdx blockDim __shared__ __syncthreads __syncwarp"))
            return !fragment_has(fragment, "<<<");
    }
    return false;
}
