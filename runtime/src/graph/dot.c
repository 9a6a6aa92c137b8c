/* Draws a graph in Graphviz's language. */
#include "base/alloc.h"
#include "base/text.h"
#include "graph.h"
#include "inference.h"
#include "timing.h"

#include <string.h>

enum { MAX_REASONS = 6 };

/* Why an edge is there. */
typedef struct Reasons {
    const char *texts[MAX_REASONS];
    size_t count;
    bool more;
} Reasons;

/* Names are the user's, and must stay text inside the quotes. */
static void write_escaped(GtText *out, const char *text) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            gt_text_add(out, "\\");
        if (*text == '&')
            gt_text_add(out, "&amp;");
        else
            gt_text_bytes(out, (unsigned char)*text < ' ' ? " " : text, 1);
    }
}

static void indent(GtText *out, int depth) {
    gt_text_format(out, "%*s", 2 * depth, "");
}

/* On a line of its own: 12.3 us. A fused run's time stands in its first node. */
static void write_time(GtText *out, const gantry_node *node) {
    double microseconds = gt_unit_microseconds(node);
    if (microseconds < 0)
        return;
    bool is_fused = node->graph->plan.fusions[node->index];
    gt_text_format(out, "\\n%.1f us%s", microseconds, is_fused ? " for all" : "");
}

static void write_node(GtText *out, const gantry_node *node, int depth) {
    indent(out, depth);
    gt_text_format(out, "n%u [label=\"", node->index);
    write_escaped(out, gt_node_name(node));
    /* The last buffer that these use is the one that they write, or test. */
    const char *subject = node->access_count ? node->accesses[node->access_count - 1].name : NULL;
    if (subject && (node->kind == GANTRY_NODE_COPY || node->kind == GANTRY_NODE_FILL || gt_node_is_conditional(node))) {
        gt_text_add(out, node->kind == GANTRY_NODE_COPY ? " to " : " ");
        write_escaped(out, subject);
    }
    write_time(out, node);
    gt_text_add(out, gt_node_is_conditional(node) ? "\", shape=diamond]\n" : "\"]\n");
}

static void open_box(GtText *out, const char *label, uint32_t index, int depth) {
    indent(out, depth);
    gt_text_format(out, "subgraph cluster_%s%u {\n", label, index);
    indent(out, depth + 1);
    gt_text_format(out, "label=\"%s\"; labeljust=l; style=rounded\n", label);
}

static void close_box(GtText *out, int depth) {
    indent(out, depth);
    gt_text_add(out, "}\n");
}

static void write_body(GtText *out, const gantry_graph *graph, uint32_t first, uint32_t end, int depth);

/* Dotted lines lead from the conditional to the nodes that its body starts with. */
static void write_branch(GtText *out, const gantry_node *node, const char *label, uint32_t first, uint32_t end,
                         int depth) {
    if (first == end)
        return;
    const gantry_graph *graph = node->graph;
    open_box(out, label, node->index, depth);
    write_body(out, graph, first, end, depth + 1);
    close_box(out, depth);
    for (uint32_t i = first; i < end; i = graph->nodes.items[i]->end) {
        if (gt_edges_into(&graph->edges, i) == gt_edges_into(&graph->edges, i + 1)) {
            indent(out, depth);
            gt_text_format(out, "n%u -> n%u [style=dotted]\n", node->index, i);
        }
    }
}

static void write_body(GtText *out, const gantry_graph *graph, uint32_t first, uint32_t end, int depth) {
    for (uint32_t i = first; i < end; i = graph->nodes.items[i]->end) {
        const gantry_node *node = graph->nodes.items[i];
        uint32_t unit = graph->plan.units[i];
        const GtFusion *fusion = graph->plan.fusions[unit];
        if (fusion && i == unit)
            open_box(out, "fused", i, depth);
        write_node(out, node, fusion ? depth + 1 : depth);
        if (fusion && i + 1 == unit + fusion->stage_count)
            close_box(out, depth);
        if (gt_node_is_conditional(node)) {
            write_branch(out, node, node->kind == GANTRY_NODE_IF ? "then" : "loop", i + 1, node->else_at, depth);
            write_branch(out, node, "else", node->else_at, node->end, depth);
        }
    }
}

static void add_reason(Reasons *reasons, const char *text) {
    for (size_t i = 0; i < reasons->count; i++)
        if (strcmp(reasons->texts[i], text) == 0)
            return;
    if (reasons->count < MAX_REASONS)
        reasons->texts[reasons->count++] = text;
    else
        reasons->more = true;
}

static const char *name_of_either(const GtAccess *a, const GtAccess *b) {
    if (a->name)
        return a->name;
    return b->name ? b->name : "a buffer";
}

static void add_conflicts(Reasons *reasons, const gantry_node *from, const gantry_node *to) {
    for (const GtAccess *a = from->accesses; a < from->accesses + from->access_count; a++)
        for (const GtAccess *b = to->accesses; b < to->accesses + to->access_count; b++)
            if (gt_accesses_conflict(a, b))
                add_reason(reasons, name_of_either(a, b));
}

/* For an edge that no buffer explains. */
static const char *assumption_behind(const gantry_node *from, const gantry_node *to) {
    for (size_t i = 0; i < to->wait_count; i++)
        if (to->waits[i] == from->index)
            return "(by hand)";
    if (gt_node_is_barrier(from) || gt_node_is_barrier(to))
        return "(undeclared)";
    if (gt_node_globals(from) && gt_node_globals(from) == gt_node_globals(to))
        return "(globals)";
    return gt_node_hides_pointers(from) || gt_node_hides_pointers(to) ? "(hidden pointers)" : "(undeclared)";
}

static void write_edge(GtText *out, const gantry_graph *graph, GtEdge edge) {
    gantry_node *const *nodes = graph->nodes.items;
    Reasons reasons = {0};
    for (uint32_t from = edge.from; from < nodes[edge.from]->end && !reasons.more; from++)
        for (uint32_t to = edge.to; to < nodes[edge.to]->end; to++)
            add_conflicts(&reasons, nodes[from], nodes[to]);
    if (!reasons.count)
        add_reason(&reasons, assumption_behind(nodes[edge.from], nodes[edge.to]));
    gt_text_format(out, "  n%u -> n%u [label=\"", edge.from, edge.to);
    for (size_t i = 0; i < reasons.count; i++) {
        gt_text_add(out, i ? ", " : "");
        write_escaped(out, reasons.texts[i]);
    }
    gt_text_add(out, reasons.more ? ", ...\"]\n" : "\"]\n");
}

const char *gantry_graph_dot(gantry_graph *graph) {
    if (gt_graph_examine(graph, gt_graph_plan))
        return NULL;
    GtText out = {0};
    gt_text_add(&out, "digraph {\n  node [shape=box]\n");
    write_body(&out, graph, 0, (uint32_t)graph->nodes.count, 1);
    for (size_t e = 0; e < graph->edges.count; e++)
        write_edge(&out, graph, graph->edges.items[e]);
    gt_text_add(&out, "}\n");
    gt_free(graph->dot);
    return graph->dot = gt_text_finish(&out);
}
