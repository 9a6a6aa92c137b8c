/* Three things need more than a macro:
 *
 *     extern __shared__ T name[];         becomes a reference to the block's dynamic shared memory
 *     __launch_bounds__(n) ... {          leaves n in a static variable of the body, where function.c finds it
 *     asm("ptx" ...)                      becomes a call that stops the kernel, so the rest of its module can run
 *
 * By now the preprocessor has removed comments and expanded macros: __shared__ reads thread_local. The prelude's own
 * assembly is spelled __gantry_asm__. */
#include "rewrite.h"

#include <ctype.h>
#include <string.h>

typedef struct Token {
    const char *start, *end; /* equal at the end of the source */
} Token;

typedef struct Rewriter {
    FILE *out;
    const char *copied; /* everything before this has been written or dropped */
} Rewriter;

static bool is(Token token, const char *text) {
    return *token.start == *text && strlen(text) == (size_t)(token.end - token.start) &&
           memcmp(token.start, text, strlen(text)) == 0;
}

static bool is_one_of(Token token, const char *punctuation) {
    return *token.start && strchr(punctuation, *token.start);
}

static bool is_word_char(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c > 127;
}

static const char *skip_quoted(const char *c) {
    char quote = *c++;
    for (; *c && *c != quote && *c != '\n'; c++)
        c += *c == '\\' && c[1];
    return c + (*c == quote);
}

/* From the quote of R"delimiter( ... )delimiter". */
static const char *skip_raw_string(const char *quote) {
    size_t length = strcspn(quote + 1, "(");
    for (const char *c = quote + 1 + length; (c = strchr(c, ')')); c++)
        if (strncmp(c + 1, quote + 1, length) == 0 && c[1 + length] == '"')
            return c + length + 2;
    return quote + strlen(quote);
}

static const char *skip_word(const char *start) {
    const char *c = start;
    while (is_word_char(*c) || (*c == '\'' && isdigit((unsigned char)*start)))
        c++;
    return *c == '"' && c[-1] == 'R' ? skip_raw_string(c) : c;
}

/* Line markers and pragmas count as space. */
static Token token_at(const char *c) {
    while (isspace((unsigned char)*c) || *c == '#')
        c += *c == '#' ? strcspn(c, "\n") : 1;
    if (is_word_char(*c))
        return (Token){c, skip_word(c)};
    return (Token){c, *c == '"' || *c == '\'' ? skip_quoted(c) : c + (*c != '\0')};
}

static Token next(Token token) {
    return token_at(token.end);
}

/* The bracket that closes this one; any other token is its own end. */
static Token closing(Token token) {
    for (int depth = 0; *token.start; token = next(token)) {
        depth += is_one_of(token, "([{") - is_one_of(token, ")]}");
        if (depth <= 0)
            break;
    }
    return token;
}

/* The next token outside brackets that is one of these. */
static Token find(Token token, const char *punctuation) {
    while (*token.start && !is_one_of(token, punctuation))
        token = next(closing(token));
    return token;
}

static void copy_to(Rewriter *rewriter, const char *end) {
    fwrite(rewriter->copied, 1, (size_t)(end - rewriter->copied), rewriter->out);
    rewriter->copied = end;
}

/* Drops the tokens, and keeps the line breaks and line markers between them. */
static void replace(Rewriter *rewriter, Token first, Token last, const char *text) {
    copy_to(rewriter, first.start);
    fputs(text, rewriter->out);
    for (Token token = first; token.start <= last.start && *token.start; token = next(token)) {
        copy_to(rewriter, token.start);
        rewriter->copied = token.end;
    }
}

static void write_token(Rewriter *rewriter, const char *before, Token token, const char *after) {
    fprintf(rewriter->out, "%s%.*s%s", before, (int)(token.end - token.start), token.start, after);
}

static bool declares_dynamic_shared(Token token) {
    bool is_extern = false, is_shared = false;
    for (; *token.start && !is_one_of(token, ";{}="); token = next(closing(token))) {
        is_extern |= is(token, "extern");
        is_shared |= is(token, "thread_local");
    }
    return is_extern && is_shared;
}

static Token rewrite_dynamic_shared(Rewriter *rewriter, Token token) {
    Token name = {0};
    for (; *token.start; token = next(closing(token))) {
        if (is(token, "extern") || is(token, "thread_local")) {
            replace(rewriter, token, token, is(token, "extern") ? "static" : "");
        } else if (is_word_char(*token.start) && is_one_of(next(token), "[;")) {
            name = token;
            replace(rewriter, name, name, "");
            write_token(rewriter, "(&", name, ")");
        } else if (name.start && is_one_of(token, ",;")) {
            copy_to(rewriter, token.start);
            write_token(rewriter, " = reinterpret_cast<decltype(", name,
                        ")>(__gantry_dynamic_shared[EMU_SHARED_GUARD])");
            name.start = NULL;
        }
        if (is(token, ";"))
            break;
    }
    return token;
}

static Token rewrite_launch_bounds(Rewriter *rewriter, Token marker) {
    Token open = next(marker), close = closing(open), body = find(next(close), "{;");
    replace(rewriter, marker, close, "");
    if (!is(body, "{"))
        return close;
    copy_to(rewriter, body.end);
    fputs("__attribute__((used)) static constexpr unsigned __gantry_max_threads = __gantry::max_threads",
          rewriter->out);
    for (const char *c = open.start; c < close.end; c = token_at(c).end)
        write_token(rewriter, isspace((unsigned char)*c) ? " " : "", token_at(c), "");
    fputc(';', rewriter->out);
    return body;
}

static bool is_assembly(Token token) {
    return is(token, "asm") || is(token, "__asm__") || is(token, "__asm");
}

/* An empty statement only holds back the compiler, and stays. */
static Token rewrite_assembly(Rewriter *rewriter, Token keyword) {
    Token open = find(keyword, "(;"), close = closing(open);
    bool is_empty = is(next(open), "\"\"") && is_one_of(next(next(open)), ":)");
    if (is(open, "(") && !is_empty)
        replace(rewriter, keyword, close, "__gantry::stop(EMU_STOP_UNSUPPORTED, \"inline PTX\")");
    return close;
}

void gt_emu_rewrite(const char *source, FILE *out) {
    Rewriter rewriter = {out, source};
    for (Token token = token_at(source); *token.start; token = next(token)) {
        if ((is(token, "extern") || is(token, "thread_local")) && declares_dynamic_shared(token))
            token = rewrite_dynamic_shared(&rewriter, token);
        else if (is(token, "__gantry_bounds__"))
            token = rewrite_launch_bounds(&rewriter, token);
        else if (is_assembly(token))
            token = rewrite_assembly(&rewriter, token);
        else if (is(token, "__gantry_asm__"))
            replace(&rewriter, token, token, "__asm__");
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
    for (Token token = token_at(source); *token.start; token = next(token)) {
        if (is(token, "volatile") && !after_assembly && !is_in_system_header(source, token.start))
            return true;
        after_assembly = is_assembly(token);
    }
    return false;
}
