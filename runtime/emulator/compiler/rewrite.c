/* Four things need more than a macro:
 *
 *     __global__ void name(...) { ... }   gains an entry after it, so that it can be launched without being asked for
 *     extern __shared__ T name[];         becomes a reference to the block's dynamic shared memory
 *     __launch_bounds__(n) ... {          leaves n in a static variable of the body, where machine/module.c finds it
 *     asm("ptx" ...)                      becomes a call that stops the kernel, so the rest of its module can run
 *
 * By now the preprocessor has removed comments and expanded macros: __shared__ reads thread_local. The prelude's own
 * assembly is spelled __gantry_asm__. */
#include "rewrite.h"

#include "token.h"

#include <ctype.h>
#include <string.h>

/* A kernel's definition, or the explicit instantiation of a template. */
typedef struct Kernel {
    Token name, parameters, end;
} Kernel;

typedef struct Rewriter {
    FILE *out;
    const char *copied; /* everything before this has been written or dropped */
    Token statement;    /* the first token of the current one */
    Kernel kernel;      /* the latest */
    unsigned kernel_count;
    unsigned body_depth; /* the open braces, but for those of namespaces and extern "C" */
    Token bounds;        /* the bracket after the latest __launch_bounds__ */
    const char *bounded_body;
} Rewriter;

static void copy_to(Rewriter *rewriter, const char *end) {
    fwrite(rewriter->copied, 1, (size_t)(end - rewriter->copied), rewriter->out);
    rewriter->copied = end;
}

/* Drops the tokens, and keeps the line breaks and line markers between them. */
static void replace(Rewriter *rewriter, Token first, Token last, const char *text) {
    copy_to(rewriter, first.start);
    fputs(text, rewriter->out);
    for (Token token = first; token.start <= last.start && *token.start; token = token_next(token)) {
        copy_to(rewriter, token.start);
        rewriter->copied = token.end;
    }
}

static void write_token(Rewriter *rewriter, const char *before, Token token, const char *after) {
    fprintf(rewriter->out, "%s%.*s%s", before, (int)(token.end - token.start), token.start, after);
}

/* Writes the tokens that start before `end` again, on one line. */
static void repeat(Rewriter *rewriter, Token first, const char *end) {
    for (const char *c = first.start; token_at(c).start < end; c = token_at(c).end)
        write_token(rewriter, isspace((unsigned char)*c) ? " " : "", token_at(c), "");
}

static bool is_attribute(Token token) {
    return token_is(token, "__attribute__") || token_is(token, "__gantry_bounds__");
}

/* Leaves out templates, mere declarations, and any form that isn't plain, such as a qualified name. Those can still be
 * asked for. */
static Kernel find_kernel(Token token) {
    Token second = token_next(token);
    bool is_template = token_is(token, "template"), is_instance = is_template && !token_is(second, "<");
    if (is_template && !is_instance && !token_is(token_next(second), ">"))
        return (Kernel){0};
    while (*token.start && !token_is(token, "void") && !token_is_one_of(token, ";{"))
        token = token_next(token_closing(token));
    Token name = token_next(token);
    while (is_attribute(name) || token_is(name, "__gantry_global__"))
        name = token_next(is_attribute(name) ? token_closing(token_next(name)) : name);
    Token parameters = token_find(name, "(;{"), body = token_find(parameters, ";{");
    bool is_plain = token_is(token, "void") && gt_is_word_character(*name.start) &&
                    token_is_one_of(token_next(name), is_template ? "(<" : "(");
    if (!is_plain || !token_is(parameters, "(") || !token_is(body, is_instance ? ";" : "{"))
        return (Kernel){0};
    return (Kernel){name, parameters, token_closing(body)};
}

/* A function that is declared with the same parameters gives the kernel's type, even if its name is overloaded. */
static void write_entry(Rewriter *rewriter) {
    const Kernel *kernel = &rewriter->kernel;
    unsigned n = rewriter->kernel_count++;
    copy_to(rewriter, kernel->end.end);
    fprintf(rewriter->out, " void __gantry_like_%u", n);
    repeat(rewriter, kernel->parameters, token_closing(kernel->parameters).end);
    fprintf(rewriter->out, "; __attribute__((used)) static const ::__gantry::entry<decltype(&__gantry_like_%u), &", n);
    repeat(rewriter, kernel->name, kernel->parameters.start);
    fprintf(rewriter->out, " > __gantry_found_%u __asm__(\"__gantry_kernel_found_%u\"){};", n, n);
}

static bool declares_dynamic_shared(Token token) {
    bool is_extern = false, is_shared = false;
    for (; *token.start && !token_is_one_of(token, ";{}="); token = token_next(token_closing(token))) {
        is_extern |= token_is(token, "extern");
        is_shared |= token_is(token, "thread_local");
    }
    return is_extern && is_shared;
}

/* Each host thread has its own reference. The tag tells it from a __shared__ variable, and needs C++ linkage.
 *
 *   extern thread_local float tile[];  ->  static thread_local TAG float (&tile)[] = the dynamic shared memory;
 */
static Token rewrite_dynamic_shared(Rewriter *rewriter, Token token) {
    Token name = {0};
    bool adds_linkage = rewriter->body_depth == 0 && rewriter->copied <= rewriter->statement.start;
    if (adds_linkage) {
        copy_to(rewriter, rewriter->statement.start);
        fputs("extern \"C++\" { ", rewriter->out);
    }
    for (; *token.start; token = token_next(token_closing(token))) {
        if (token_is(token, "extern")) {
            replace(rewriter, token, token, "static __attribute__((abi_tag(\"__gantry_extern\")))");
        } else if (gt_is_word_character(*token.start) && token_is_one_of(token_next(token), "[;")) {
            name = token;
            replace(rewriter, name, name, "");
            write_token(rewriter, "(&", name, ")");
        } else if (name.start && token_is_one_of(token, ",;")) {
            copy_to(rewriter, token.start);
            write_token(rewriter, " = reinterpret_cast<decltype(", name,
                        ")>(__gantry_dynamic_shared[2 * EMU_SHARED_GUARD])");
            name.start = NULL;
        }
        if (token_is(token, ";"))
            break;
    }
    if (adds_linkage) {
        copy_to(rewriter, token.end);
        fputs(" }", rewriter->out);
    }
    return token;
}

static void write_launch_bounds(Rewriter *rewriter, Token body) {
    copy_to(rewriter, body.end);
    fputs("__attribute__((used)) static constexpr unsigned __gantry_max_threads = ::__gantry::max_threads",
          rewriter->out);
    repeat(rewriter, rewriter->bounds, token_closing(rewriter->bounds).end);
    fputc(';', rewriter->out);
}

static Token rewrite_launch_bounds(Rewriter *rewriter, Token marker) {
    rewriter->bounds = token_next(marker);
    Token close = token_closing(rewriter->bounds), body = token_find(token_next(close), "{;");
    rewriter->bounded_body = token_is(body, "{") ? body.start : NULL;
    replace(rewriter, marker, close, "");
    return close;
}

static bool is_assembly(Token token) {
    return token_is(token, "asm") || token_is(token, "__asm__") || token_is(token, "__asm");
}

/* An empty statement only holds back the compiler, and stays. */
static Token rewrite_assembly(Rewriter *rewriter, Token keyword) {
    Token open = token_find(keyword, "(;"), close = token_closing(open);
    bool is_empty = token_is(token_next(open), "\"\"") && token_is_one_of(token_next(token_next(open)), ":)");
    if (token_is(open, "(") && !is_empty)
        replace(rewriter, keyword, close, "__gantry::stop(EMU_STOP_UNSUPPORTED, \"inline PTX\")");
    return close;
}

/* Returns the last token that it dealt with. */
static Token rewrite_at(Rewriter *rewriter, Token token) {
    if ((token_is(token, "extern") || token_is(token, "thread_local")) && declares_dynamic_shared(token))
        return rewrite_dynamic_shared(rewriter, token);
    if (token_is(token, "__gantry_bounds__"))
        return rewrite_launch_bounds(rewriter, token);
    if (is_assembly(token))
        return rewrite_assembly(rewriter, token);
    if (token_is(token, "__gantry_asm__"))
        replace(rewriter, token, token, "__asm__");
    if (token_is(token, "__gantry_global__")) {
        replace(rewriter, token, token, "");
        rewriter->kernel = find_kernel(rewriter->statement);
    }
    if (token.start == rewriter->bounded_body)
        write_launch_bounds(rewriter, token);
    if (token.start == rewriter->kernel.end.start)
        write_entry(rewriter);
    return token;
}

static bool opens_namespace(Token statement, Token brace) {
    if (token_is(statement, "extern"))
        return token_next(token_next(statement)).start == brace.start;
    return token_is(statement, "namespace") || token_is(token_next(statement), "namespace");
}

void gt_emu_rewrite(const char *source, FILE *out) {
    Rewriter rewriter = {.out = out, .copied = source, .statement = token_at(source)};
    for (Token token = rewriter.statement; *token.start; token = token_next(token)) {
        token = rewrite_at(&rewriter, token);
        if (token_is(token, "{") && (rewriter.body_depth || !opens_namespace(rewriter.statement, token)))
            rewriter.body_depth++;
        else if (token_is(token, "}") && rewriter.body_depth)
            rewriter.body_depth--;
        if (token_is_one_of(token, ";{}"))
            rewriter.statement = token_next(token);
    }
    fputs(rewriter.copied, out);
}

/* A line marker's flag 3 means that what follows is from a system header. */
static bool is_in_system_header(const char *source, const char *place) {
    for (const char *line = place; (line = memrchr(source, '#', (size_t)(line - source)));) {
        if ((line > source && line[-1] != '\n') || line[1] != ' ')
            continue;
        const char *end = strchrnul(line, '\n'), *flags = memrchr(line, '"', (size_t)(end - line));
        return flags && memchr(flags, '3', (size_t)(end - flags));
    }
    return false;
}

bool gt_emu_uses_volatile(const char *source) {
    bool after_assembly = false;
    for (Token token = token_at(source); *token.start; token = token_next(token)) {
        if (token_is(token, "volatile") && !after_assembly && !is_in_system_header(source, token.start))
            return true;
        after_assembly = is_assembly(token);
    }
    return false;
}

/* It errs towards yes.
 *
 *   (float4 *)p    static_cast<T *>(p)    (int &)x    using row = float *;    typedef float *row;    union
 */
static bool may_cast_pointer(Token token, bool in_typedef) {
    if (token_is(token, "reinterpret_cast") || token_is(token, "union") || token_is(token, "__builtin_bit_cast"))
        return true;
    if (!token_is_one_of(token, "*&"))
        return false;
    Token next = token_next(token);
    return in_typedef || token_is_one_of(token_is(next, "const") ? token_next(next) : next, ")>;");
}

bool gt_emu_casts_pointers(const char *source) {
    bool in_typedef = false;
    for (Token token = token_at(source); *token.start; token = token_next(token)) {
        in_typedef = token_is(token, "typedef") || (in_typedef && !token_is(token, ";"));
        if (may_cast_pointer(token, in_typedef) && !is_in_system_header(source, token.start))
            return true;
    }
    return false;
}
