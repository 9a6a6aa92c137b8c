/* Edge inference over bare ranges, against the definition: every conflict, less those that a longer path implies. */
#include "harness.h"

#include "graph/hazards.h"

#include <stdlib.h>

static unsigned long long state;

static unsigned below(unsigned limit) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(state >> 33) % limit;
}

static GtUses random_uses(uint32_t node_count, unsigned space, unsigned longest) {
    GtUses uses = {0};
    for (uint32_t node = 0; node < node_count; node++) {
        for (unsigned count = below(4); count; count--) {
            uint64_t begin = below(space);
            CHECK(gt_uses_add(&uses, (GtUse){begin, begin + below(longest + 1), node, below(3) == 0}));
        }
    }
    return uses;
}

/* A table of n by n, true at [to * n + from]. */
static bool *find_conflicts(const GtUses *uses, size_t n) {
    bool *conflicts = calloc(n * n, sizeof *conflicts);
    for (const GtUse *b = uses->items; b < uses->items + uses->count; b++)
        for (const GtUse *a = uses->items; a->node < b->node; a++)
            conflicts[b->node * n + a->node] |= (a->writes || b->writes) && a->begin < b->end && b->begin < a->end;
    return conflicts;
}

static GtEdges edges_by_definition(const GtUses *uses, uint32_t n) {
    GtEdges edges = {0};
    bool *conflicts = find_conflicts(uses, n), *ancestors = calloc((size_t)n * n, sizeof *ancestors);
    for (uint32_t to = 0; to < n; to++) {
        bool *own = &ancestors[to * n], *direct = &conflicts[to * n];
        for (uint32_t from = to; from-- > 0;) {
            direct[from] &= !own[from];
            for (uint32_t earlier = 0; direct[from] && earlier <= from; earlier++)
                own[earlier] |= earlier == from || ancestors[from * n + earlier];
        }
        for (uint32_t from = 0; from < to; from++)
            CHECK(!direct[from] || gt_edges_add(&edges, from, to));
    }
    free(conflicts);
    free(ancestors);
    return edges;
}

static void check_random_program(uint32_t node_count, unsigned space, unsigned longest) {
    GtUses uses = random_uses(node_count, space, longest);
    GtEdges found = {0}, expected = edges_by_definition(&uses, node_count);
    CHECK(gt_hazards_find(&uses, &found) && gt_edges_reduce(&found, node_count));
    CHECK_EQ(found.count, expected.count);
    for (size_t e = 0; e < found.count; e++) {
        CHECK_EQ(found.items[e].from, expected.items[e].from);
        CHECK_EQ(found.items[e].to, expected.items[e].to);
    }
    gt_edges_clear(&expected);
    gt_edges_clear(&found);
    gt_uses_clear(&uses);
}

TEST(small_programs_get_exactly_the_edges_that_they_need) {
    state = 1;
    for (int program = 0; program < 2000; program++)
        check_random_program(1 + below(30), 1 + below(40), 1 + below(20));
}

TEST(so_do_programs_that_span_several_bands) {
    state = 2;
    for (int program = 0; program < 6; program++)
        check_random_program(1100 + below(500), 50 + below(3000), 1 + below(60));
}

/* So many writes of one byte each, then as many reads of them all, each of which follows the last. */
static bool find_behind_slices(uint32_t half, size_t *edge_count) {
    GtUses uses = {0};
    for (uint32_t node = 0; node < half; node++)
        CHECK(gt_uses_add(&uses, (GtUse){node, node + 1, node, true}));
    for (uint32_t node = half; node < 2 * half; node++)
        CHECK(gt_uses_add(&uses, (GtUse){0, half, node, false}) &&
              gt_uses_add(&uses, (GtUse){half, half + 1, node, true}));
    GtEdges edges = {0};
    bool found = gt_hazards_find(&uses, &edges);
    *edge_count = edges.count;
    gt_edges_clear(&edges);
    gt_uses_clear(&uses);
    return found;
}

TEST(a_chain_of_readers_behind_many_slices_has_few_candidate_edges) {
    size_t edge_count;
    CHECK(find_behind_slices(2000, &edge_count));
    CHECK_EQ(edge_count, 3999);
}

TEST(a_program_whose_cost_would_run_away_is_refused) {
    size_t edge_count;
    CHECK(!find_behind_slices(100000, &edge_count));
    CHECK_FAILS(gantry_last_status(), GANTRY_ERROR_LIMIT, "split the graph");
}
