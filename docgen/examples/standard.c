/* The standard headers that an example with no includes takes for granted. The tables hold the common names only; an
 * example that needs more says what it includes. */

#include "examples/standard.h"

static const struct {
    const char *in_c, *in_cxx; /* NULL where the language needs no header. */
    const char *names;
} c_headers[] = {
    {"assert.h", "cassert", "assert"},
    {"errno.h", "cerrno", "errno"},
    {"fcntl.h", "fcntl.h", "O_RDONLY O_WRONLY O_RDWR O_CREAT O_NONBLOCK O_CLOEXEC"},
    {"float.h", "cfloat", "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON"},
    {"limits.h", "climits", "INT_MAX INT_MIN UINT_MAX LONG_MAX CHAR_BIT"},
    {"math.h", "cmath", "sqrt sqrtf fabs fabsf pow powf sin sinf cos cosf exp expf floor ceil isnan INFINITY NAN M_PI"},
    {"poll.h", "poll.h", "poll pollfd"},
    {"pthread.h", "pthread.h", "pthread_t pthread_create pthread_join pthread_mutex_t pthread_mutex_lock"},
    {"stdbool.h", NULL, "bool true false"},
    {"stddef.h", "cstddef", "NULL size_t offsetof"},
    {"stdint.h", "cstdint", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t uintptr_t"},
    {"stdio.h", "cstdio",
     "printf fprintf sprintf snprintf puts fputs putchar perror fopen fclose fread fwrite FILE stdin stdout stderr"},
    {"stdlib.h", "cstdlib", "malloc calloc realloc free abort exit qsort rand atoi getenv EXIT_FAILURE EXIT_SUCCESS"},
    {"string.h", "cstring", "strcmp strncmp strlen strcpy strstr strerror memcpy memcmp memset"},
    {"unistd.h", "unistd.h", "usleep ssize_t STDIN_FILENO STDOUT_FILENO"},
};

/* These count only after `std::`, or `using namespace std`. */
static const struct {
    const char *header, *names;
} cxx_headers[] = {
    {"algorithm", "sort find find_if copy fill min max min_element max_element for_each transform is_sorted generate"},
    {"array", "array"},
    {"atomic", "atomic"},
    {"chrono", "chrono"},
    {"fstream", "ifstream ofstream"},
    {"functional", "function ref plus less greater"},
    {"future", "future async promise"},
    {"iostream", "cout cerr endl"},
    {"limits", "numeric_limits"},
    {"list", "list"},
    {"map", "map"},
    {"memory", "unique_ptr shared_ptr make_unique make_shared"},
    {"mutex", "mutex lock_guard"},
    {"numeric", "iota accumulate"},
    {"optional", "optional nullopt"},
    {"set", "set"},
    {"sstream", "stringstream istringstream ostringstream"},
    {"stdexcept", "runtime_error logic_error"},
    {"string", "string to_string"},
    {"thread", "thread this_thread"},
    {"tuple", "tuple make_tuple tie"},
    {"unordered_map", "unordered_map"},
    {"utility", "move pair make_pair"},
    {"vector", "vector"},
};

static bool is_declared(const Model *model, const Fragment *fragment, uint32_t at) {
    const Token *token = &fragment->code.tokens[at];
    g_autofree char *name = g_strndup(fragment->code.text + token->offset, token->length);
    return fragment_declares(fragment, name) || model_find(model, name)->count > 0;
}

static bool imports_std(const Phrase *code) {
    for (uint32_t at = 0; at < code->count; at++)
        if (phrase_is(code, at, "namespace") && phrase_is(code, at + 1, "std"))
            return true;
    return false;
}

static bool uses(const Model *model, const Fragment *fragment, const char *names, bool needs_std) {
    const Phrase *code = &fragment->code;
    uint32_t unqualified = NO_TOKEN;
    for (uint32_t at = 0; at < code->count; at++) {
        if (code->tokens[at].kind != TOKEN_IDENTIFIER)
            continue;
        bool is_in_std = phrase_is(code, at - 1, "::") && phrase_is(code, at - 2, "std");
        if ((needs_std && !is_in_std) || !phrase_is_any(code, at, names))
            continue;
        if (is_in_std)
            return true;
        if (!phrase_is_any(code, at - 1, ". -> ::"))
            unqualified = MIN(unqualified, at);
    }
    return unqualified != NO_TOKEN && !is_declared(model, fragment, unqualified);
}

StringList standard_headers(Arena *arena, const Model *model, const Fragment *fragment, ExampleLanguage language) {
    StringList headers = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(c_headers); i++) {
        const char *header = language == EXAMPLE_C ? c_headers[i].in_c : c_headers[i].in_cxx;
        if (header && uses(model, fragment, c_headers[i].names, false))
            LIST_PUSH(arena, headers, header);
    }
    bool needs_std = !imports_std(&fragment->code);
    for (size_t i = 0; i < G_N_ELEMENTS(cxx_headers) && language != EXAMPLE_C; i++)
        if (uses(model, fragment, cxx_headers[i].names, needs_std))
            LIST_PUSH(arena, headers, cxx_headers[i].header);
    return headers;
}
