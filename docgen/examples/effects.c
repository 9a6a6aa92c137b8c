/* What an example would do if it ran. */

#include "examples/effects.h"

#include <string.h>

static bool acts(const Construct *construct, const Phrase *code, bool has_constructors) {
    if (construct->kind == CONSTRUCT_ACTION)
        return !phrase_is(code, construct->first, ";");
    if (construct->kind != CONSTRUCT_VARIABLE)
        return false;
    bool is_plain =
        construct_has(construct, code, "int char float double long") && !construct_has(construct, code, "< ::");
    return construct_has(construct, code, "(") ||
           (has_constructors && !is_plain && construct_has(construct, code, "= {"));
}

static bool is_named_outside(const Fragment *fragment, const Construct *construct) {
    const Phrase *code = &fragment->code;
    for (uint32_t at = 0; at < code->count && construct->names.count; at++)
        if ((at < construct->first || at >= construct->end) && phrase_is(code, at, construct->names.items[0]))
            return true;
    return false;
}

const char *fragment_why_not_run(const Fragment *fragment, bool has_constructors) {
    bool does_something = fragment->has_main, has_kernel = false, uses_kernel = fragment_has(fragment, "<<<");
    for (size_t i = 0; i < fragment->constructs.count; i++) {
        const Construct *construct = &fragment->constructs.items[i];
        does_something |= acts(construct, &fragment->code, has_constructors);
        if (!uses_kernel && construct->kind == CONSTRUCT_FUNCTION &&
            construct_has(construct, &fragment->code, "__global__")) {
            has_kernel = true;
            uses_kernel = is_named_outside(fragment, construct);
        }
    }
    if (has_kernel && !uses_kernel)
        return "it never launches its kernel";
    return does_something ? NULL : "it only defines things";
}

bool fragment_calls_cuda(const Fragment *fragment) {
    const Phrase *code = &fragment->code;
    for (uint32_t at = 0; at < code->count; at++) {
        const char *name = code->text + code->tokens[at].offset;
        size_t prefix = strncmp(name, "cuda", 4) == 0 ? 4 : strncmp(name, "cu", 2) == 0 ? 2 : 0;
        if (prefix && g_ascii_isupper(name[prefix]) && phrase_is(code, at + 1, "("))
            return true;
    }
    return false;
}

bool fragment_is_kernel_body(const Fragment *fragment) {
    for (size_t i = 0; i < fragment->constructs.count; i++) {
        const Construct *construct = &fragment->constructs.items[i];
        if (construct->parts == PART_STATEMENTS && !construct_has(construct, &fragment->code, "__device__") &&
            construct_has(construct, &fragment->code,
                          "threadIdx blockIdx blockDim __shared__ __syncthreads __syncwarp"))
            return !fragment_has(fragment, "<<<");
    }
    return false;
}
