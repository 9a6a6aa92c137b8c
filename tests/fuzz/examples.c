/* A libFuzzer target for what reads an example: the first line is taken as its marks, and the rest as its code. */
#include "examples/effects.h"
#include "examples/join.h"
#include "examples/lines.h"
#include "examples/listing.h"
#include "examples/marks.h"
#include "runner/messages.h"
#include "runner/pool.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_that_nothing_is_lost(const Fragment *fragment) {
    size_t offset = 0;
    for (size_t i = 0; i < fragment->constructs.count; i++) {
        const Construct *construct = &fragment->constructs.items[i];
        g_assert_true(construct->start == offset && construct->stop >= offset && construct->parts);
        offset = construct->stop;
    }
    g_assert_true(fragment->constructs.count == 0 || offset == strlen(fragment->code.text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Arena) arena = arena_new();
    const char *text = arena_take(arena, g_strndup(size ? (const char *)data : "", size)),
               *code = strchrnul(text, '\n');
    Example example = {.location = {&(SourceFile){.path = "a.h"}, 1, 1}, .lines = lines_split(arena, code)};
    marks_apply(arena, &example.marks, arena_strndup(arena, text, code - text), false);
    lines_expected_output(arena, &example.lines);

    Fragment fragment = fragment_split(arena, lines_join(arena, &example.lines));
    check_that_nothing_is_lost(&fragment);
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    fragment_is_listing(&fragment, declared);
    fragment_why_not_run(&fragment, true);
    fragment_is_kernel_body(&fragment);
    fragment_calls_cuda(&fragment);

    Wrapping wrapping = {arena, &example, &fragment, .setup = fragment.has_main ? NULL : setup_plain(arena)};
    Program program = {.file = "a.h", .line = 1, .last_line = 9, .column = 1, .language = PROGRAM_CXX};
    wrap_for_reading(arena, &wrapping);
    wrap_for_compiling(arena, &wrapping);
    wrap_lead(arena, &wrapping);
    join_parts(arena, &wrapping, &program);

    /* An example can print anything, and can make a compiler do so. */
    messages_error_in(text, &program);
    messages_mention(text, &program);
    messages_about(text, &program);
    messages_excerpt(text, &program);
    pool_release_all();
    return 0;
}
