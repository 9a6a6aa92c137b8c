/* Records which headers the compiler never opened, and which branches it never took.
 *
 * A header may be read more than once, so each branch counts the times that it was skipped, to set against the times
 * that the branch around it was read.
 */

#include "parse/session.h"

typedef struct {
    Session *session;
    /* For each of the unit's headers: how often it was opened, then how often each branch was skipped. */
    uint32_t **counts;
} BranchCounts;

static uint32_t *counts_of(const BranchCounts *all, const Header *header) {
    return header ? all->counts[header->index] : NULL;
}

static void count_inclusion(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack, G_GNUC_UNUSED unsigned depth,
                            CXClientData data) {
    const BranchCounts *all = data;
    uint32_t *counts = counts_of(all, session_header(all->session, file));
    if (counts)
        counts[0]++;
}

/* A range runs from the directive that opens a skipped branch to the one that ends a run of them. */
static void count_range(const BranchCounts *all, CXSourceRange range) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang.getFileLocation(clang.getRangeStart(range), &file, NULL, NULL, &offset);
    const Header *header = session_header(all->session, file);
    uint32_t *counts = counts_of(all, header);
    if (!counts)
        return;
    const Lexed *lexed = header->lexed;
    uint32_t first = lexed_token_at(lexed, offset);
    clang.getFileLocation(clang.getRangeEnd(range), NULL, NULL, NULL, &offset);
    uint32_t end = lexed_token_at(lexed, offset);
    uint32_t branch = first < lexed->token_count ? lexed->branch_of[first] : 0;
    for (; branch != 0 && lexed->branches[branch].end < end; branch = lexed->branches[branch].next)
        counts[branch]++;
}

/* Turns each count into the times that the branch was read. Parents come first. */
static void record_unread(Session *session, const Header *header, uint32_t *counts) {
    Lexed *lexed = header->lexed;
    for (uint32_t i = 0; i < lexed->branch_count; i++) {
        bool is_file = i == 0;
        uint32_t parent_reads = counts[lexed->branches[i].parent];
        if (!is_file)
            counts[i] = parent_reads - MIN(parent_reads, counts[i]);
        bool is_skipped = counts[i] == 0;
        lexed->branches[i].is_skipped = is_skipped;
        /* Only the outermost is recorded, since it stands for all within it. */
        if (is_skipped && (is_file || parent_reads > 0))
            g_array_append_vals(session->records->skipped, &(SkippedBranch){header->index, i}, 1);
    }
    lexed_choose_branches(lexed);
}

void record_branches(Session *session) {
    g_autoptr(Arena) scratch = arena_new();
    const HeaderList *headers = &session->unit->headers;
    BranchCounts all = {session, arena_alloc(scratch, session->project->headers.count * sizeof(uint32_t *))};
    for (size_t i = 0; i < headers->count; i++)
        all.counts[headers->items[i]->index] =
            arena_alloc(scratch, headers->items[i]->lexed->branch_count * sizeof(uint32_t));
    clang.getInclusions(session->parsed, count_inclusion, &all);
    /* Asking file by file would search all of the unit's macro expansions each time. */
    CXSourceRangeList *skipped = clang.getAllSkippedRanges(session->parsed);
    for (unsigned i = 0; i < skipped->count; i++)
        count_range(&all, skipped->ranges[i]);
    clang.disposeSourceRangeList(skipped);
    for (size_t i = 0; i < headers->count; i++)
        record_unread(session, headers->items[i], counts_of(&all, headers->items[i]));
}
