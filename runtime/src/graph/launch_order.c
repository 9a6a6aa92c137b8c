/* Orders the launches of a graph across streams. An event costs time at every launch, so none is recorded until a
 * launch comes on another stream. */
#include "launch_order.h"

#include "base/alloc.h"

typedef struct GtLastLaunch {
    size_t references;
    gantry_stream *stream;
} GtLastLaunch;

static bool reserve(GtLaunchOrder *order, size_t more) {
    return gt_reserve(&order->items, &order->capacity, order->count + more, sizeof *order->items);
}

bool gt_launch_order_init(GtLaunchOrder *order) {
    GtLastLaunch *last = reserve(order, 1) ? gt_alloc(sizeof *last) : NULL;
    if (!last)
        return false;
    last->references = 1;
    order->items[order->count++] = last;
    return true;
}

static bool contains(const GtLaunchOrder *order, const GtLastLaunch *last) {
    for (size_t i = 0; i < order->count; i++)
        if (order->items[i] == last)
            return true;
    return false;
}

bool gt_launch_order_add_child(GtLaunchOrder *order, const GtLaunchOrder *child) {
    if (!reserve(order, child->count))
        return false;
    for (size_t i = 0; i < child->count; i++) {
        GtLastLaunch *last = child->items[i];
        if (last->references == 1 || !contains(order, last)) {
            last->references++;
            order->items[order->count++] = last;
        }
    }
    return true;
}

void gt_launch_order_clear(GtLaunchOrder *order) {
    for (size_t i = 0; i < order->count; i++) {
        GtLastLaunch *last = order->items[i];
        if (--last->references)
            continue;
        gt_stream_release(last->stream);
        gt_free(last);
    }
    gt_free(order->items);
    *order = (GtLaunchOrder){0};
}

bool gt_launch_order_is_on(const GtLaunchOrder *order, const gantry_stream *stream) {
    for (size_t i = 0; i < order->count; i++)
        if (order->items[i]->stream != stream)
            return false;
    return true;
}

gantry_status gt_launch_order_move_to(const GtLaunchOrder *order, gantry_stream *stream) {
    for (size_t i = 0; i < order->count; i++) {
        GtLastLaunch *last = order->items[i];
        if (last->stream == stream)
            continue;
        if (last->stream && gt_stream_follow(stream, last->stream))
            return gantry_last_status();
        gt_stream_release(last->stream);
        last->stream = gt_stream_retain(stream);
    }
    return GANTRY_OK;
}
