/* User objects, which let a graph and its launches keep the program's data alive. */
#include "entries.h"
#include "graph.h"

struct CUuserObject_st {
    size_t references;
    CUhostFn destroy;
    void *data;
    CUuserObject next_unused;
};

static CUuserObject unused;

void gt_emu_user_object_retain(CUuserObject object) {
    object->references++;
}

void gt_emu_user_object_release(CUuserObject object) {
    if (--object->references)
        return;
    object->next_unused = unused;
    unused = object;
}

void gt_emu_destroy_unused_user_objects(void) {
    while (unused) {
        CUuserObject object = unused;
        unused = object->next_unused;
        gt_emu_call_user(object->destroy, object->data);
        gt_emu_object_free(object);
    }
}

CUresult gt_emu_UserObjectCreate(CUuserObject *object, void *data, CUhostFn destroy, unsigned references,
                                 unsigned flags) {
    EMU_ENTER();
    if (!destroy || !references || flags != CU_USER_OBJECT_NO_DESTRUCTOR_SYNC)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a user object needs a destructor, a reference, and its one flag");
    if (!(*object = gt_emu_object_new(sizeof **object)))
        return gt_emu_out_of_memory();
    **object = (struct CUuserObject_st){.references = references, .destroy = destroy, .data = data};
    return CUDA_SUCCESS;
}

CUresult gt_emu_UserObjectRelease(CUuserObject object, unsigned count) {
    EMU_ENTER_ALWAYS();
    while (count--)
        gt_emu_user_object_release(object);
    return entered;
}

CUresult gt_emu_GraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count, unsigned flags) {
    EMU_ENTER();
    if (!count || !gt_emu_grow(&graph->user_objects, graph->user_object_count, sizeof *graph->user_objects))
        return count ? gt_emu_out_of_memory() : EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "there is no reference to retain");
    /* A graph gives up all its references together, so one stands for them all. */
    graph->user_objects[graph->user_object_count++] = object;
    object->references = object->references + 1 - (flags & CU_GRAPH_USER_OBJECT_MOVE ? count : 0);
    return CUDA_SUCCESS;
}
