/* Random programs give the same bytes as a graph, with the optimisations on and off, as on one stream.
 *
 *   GANTRY_TEST_PROGRAMS=N     how many to run
 *   GANTRY_TEST_FIRST_SEED=N   the first one's seed, to repeat a failure or to share a long run among processes
 *   GANTRY_TEST_NO_CONDITIONALS=1   leave out if and while */
#include "graphs.h"
#include "programs.h"

GANTRY_SHARE(reference_source, typedef struct { float *target; } reference;)

enum { LAUNCHES = 4 };

static struct {
    gantry_kernel *loop, *scale, *shift, *blend, *through_struct, *sign, *add;
} kernels;

/* One copy of the memory, and one way of running a program over it. With no graph, no variable is used either. */
typedef struct World {
    gantry_buffer *arrays[ARRAYS];
    gantry_buffer *cells; /* a condition for each depth, and then the count on the device */
    const Program *program;
    gantry_graph *graph;
    gantry_var *buffers[VARIABLES], *number, *count;
} World;

typedef struct Call {
    const World *world;
    const Step *step;
} Call;

static gantry_buffer *slice_at(const World *world, Place place, size_t length) {
    return gantry_buffer_slice(world->arrays[place.array], (size_t)place.first, length);
}

static gantry_buffer *buffer_for(const World *world, Operand operand) {
    if (world->graph && operand.variable >= 0)
        return gantry_buffer_slice(gantry_var_buffer(world->buffers[operand.variable]), (size_t)operand.place.first,
                                   SLICE_LENGTH);
    return slice_at(world, place_of(&world->program->values, operand), SLICE_LENGTH);
}

static gantry_arg number_for(const World *world, const Step *step) {
    if (!step->number_varies)
        return GANTRY_ARG(step->number);
    return world->graph ? GANTRY_ARG(world->number) : GANTRY_ARG(world->program->values.number);
}

static gantry_count count_variable(const World *world) {
    return world->graph ? GANTRY_COUNT(world->count) : GANTRY_COUNT(world->program->values.count);
}

static gantry_status halve_on_host(void *data) {
    float *values = data;
    for (int i = 0; i < SLICE_LENGTH; i++)
        values[i] = values[i] / 2 + 1;
    return GANTRY_OK;
}

static gantry_status loop_as_foreign(gantry_stream *lent, void *data) {
    const Call *call = data;
    gantry_buffer *source = buffer_for(call->world, call->step->source),
                  *target = buffer_for(call->world, call->step->target);
    gantry_for(lent, kernels.loop, SLICE_LENGTH, number_for(call->world, call->step), source, target);
    gantry_buffer_free(source);
    gantry_buffer_free(target);
    return GANTRY_OK;
}

static void queue_hidden(const World *world, gantry_stream *into, const Step *step, gantry_buffer *source,
                         gantry_buffer *target) {
    if (step->action == THROUGH_STRUCT) {
        reference r = {gantry_buffer_address(target)};
        gantry_for(into, kernels.through_struct, SLICE_LENGTH, GANTRY_VALUE(reference, r), source);
    } else if (step->action == HOST_CALL) {
        gantry_stream_call(into, halve_on_host, gantry_buffer_host(target), NULL);
    } else {
        Call *call = malloc(sizeof *call);
        *call = (Call){world, step};
        gantry_foreign_call(into, loop_as_foreign, call, free);
    }
}

static void queue_simple(const World *world, gantry_graph *owner, const Step *step) {
    gantry_stream *into = owner ? gantry_graph_recorder(owner) : stream;
    gantry_buffer *source = buffer_for(world, step->source), *target = buffer_for(world, step->target);
    gantry_buffer *counter = gantry_buffer_slice(world->cells, MAX_DEPTH, 1);
    gantry_arg number = number_for(world, step);
    gantry_count counts[] = {[WHOLE] = GANTRY_COUNT(SLICE_LENGTH),
                             [BY_VARIABLE] = count_variable(world),
                             [ON_DEVICE] = GANTRY_COUNT(counter)};
    gantry_count count = counts[step->counting];
    if (step->action <= BLEND_MAP && step->counting == ON_DEVICE)
        gantry_fill(into, counter, step->rounds * 5);

    if (step->action == LOOP || step->action == BLEND_MAP)
        gantry_for(into, step->action == LOOP ? kernels.loop : kernels.blend, count, number, source, target);
    else if (is_map(step->action))
        gantry_for(into, step->action == SCALE_MAP ? kernels.scale : kernels.shift, count, number, target);
    else if (step->action == COPY)
        gantry_copy(into, target, source);
    else if (step->action == FILL)
        gantry_fill(into, target, number);
    else if (step->action == UPLOAD)
        gantry_upload(into, target, ((float[SLICE_LENGTH]){step->number, 1, 2, -3}), SLICE_LENGTH);
    else
        queue_hidden(world, into, step, source, target);

    if (owner && step->action >= THROUGH_STRUCT && step->declared)
        gantry_node_declare(gantry_graph_last_node(owner), (gantry_access[]){{target, true}, {source, false}}, 2);
    gantry_buffer_free(source);
    gantry_buffer_free(target);
    gantry_buffer_free(counter);
}

static void queue_steps(const World *world, gantry_graph *owner, int first, int end, int depth);

static void queue_condition(const World *world, gantry_stream *into, const Step *step, gantry_buffer *cell) {
    gantry_buffer *source = buffer_for(world, step->source);
    if (step->action == IF)
        gantry_for(into, kernels.sign, 1, source, cell);
    else
        gantry_fill(into, cell, step->rounds);
    gantry_buffer_free(source);
}

/* The host decides what the device would. */
static void run_compound(const World *world, int index, gantry_buffer *cell, int depth) {
    const Step *step = &world->program->steps[index];
    queue_condition(world, stream, step, cell);
    int rounds = step->action == WHILE ? step->rounds : step->action == IF ? int_at(cell, 0) : 1;
    for (int round = 0; round < rounds; round++)
        queue_steps(world, NULL, index + 1, step->else_at, depth + 1);
    if (!rounds)
        queue_steps(world, NULL, step->else_at, step->end, depth + 1);
}

static void record_compound(const World *world, gantry_graph *owner, int index, gantry_buffer *cell, int depth) {
    const Step *step = &world->program->steps[index];
    gantry_stream *into = gantry_graph_recorder(owner);
    if (step->action == CHILD) {
        gantry_graph *child = gantry_graph_new(gpu);
        queue_steps(world, child, index + 1, step->end, depth + 1);
        gantry_graph_launch(into, child);
        gantry_graph_free(child);
        return;
    }
    queue_condition(world, into, step, cell);
    (step->action == IF ? gantry_if : gantry_while)(into, cell);
    queue_steps(world, owner, index + 1, step->else_at, depth + 1);
    if (step->action == IF)
        gantry_else(into);
    else
        gantry_for(into, kernels.add, 1, -1, cell);
    queue_steps(world, owner, step->else_at, step->end, depth + 1);
    gantry_end(into);
}

static void queue_steps(const World *world, gantry_graph *owner, int first, int end, int depth) {
    for (int i = first; i < end; i = world->program->steps[i].end) {
        if (world->program->steps[i].action < IF) {
            queue_simple(world, owner, &world->program->steps[i]);
            continue;
        }
        gantry_buffer *cell = gantry_buffer_slice(world->cells, (size_t)depth, 1);
        if (owner)
            record_compound(world, owner, i, cell, depth);
        else
            run_compound(world, i, cell, depth);
        gantry_buffer_free(cell);
    }
}

static void record(World *world, bool optimised) {
    const Values *values = &world->program->values;
    world->graph = gantry_graph_new(gpu);
    gantry_graph_configure(world->graph,
                           GANTRY_GRAPH_OPTIONS(.no_fusion = !optimised, .no_programmatic_edges = !optimised));
    world->number = gantry_var_new(world->graph, values->number);
    world->count = gantry_var_new(world->graph, values->count);
    for (int i = 0; i < VARIABLES; i++) {
        gantry_buffer *buffer = slice_at(world, values->buffers[i], VARIABLE_LENGTH);
        world->buffers[i] = gantry_var_new(world->graph, buffer);
        gantry_buffer_free(buffer);
    }
    queue_steps(world, world->graph, 0, world->program->step_count, 0);
}

/* Only what differs is set, so that the nodes which use the rest aren't looked at again. */
static void set_variables(const World *world, const Values *old) {
    const Values *values = &world->program->values;
    if (values->number != old->number)
        gantry_var_set(world->number, values->number);
    if (values->count != old->count)
        gantry_var_set(world->count, values->count);
    for (int i = 0; i < VARIABLES; i++) {
        gantry_buffer *buffer = slice_at(world, values->buffers[i], VARIABLE_LENGTH);
        if (memcmp(&values->buffers[i], &old->buffers[i], sizeof(Place)) != 0)
            gantry_var_set(world->buffers[i], buffer);
        gantry_buffer_free(buffer);
    }
}

enum { ON_STREAM, OPTIMISED, PLAIN, WORLDS };

static void compare(const World worlds[WORLDS], unsigned long seed, int round) {
    float values[WORLDS][ARRAYS][ARRAY_LENGTH];
    for (int w = 0; w < WORLDS; w++)
        for (int array = 0; array < ARRAYS; array++)
            gantry_download(stream, worlds[w].arrays[array], values[w][array], ARRAY_LENGTH);
    if (gantry_stream_sync(stream))
        test_fail(__FILE__, __LINE__, "seed %lu, launch %d: %s", seed, round, gantry_last_error());
    for (int w = OPTIMISED; w < WORLDS; w++)
        if (memcmp((const void *)values[w], (const void *)values[ON_STREAM], sizeof values[w]) != 0)
            test_fail(__FILE__, __LINE__, "seed %lu, launch %d: the %s graph differs from the stream\n%s", seed, round,
                      w == OPTIMISED ? "optimised" : "plain", gantry_graph_dot(worlds[w].graph));
}

static void run_program(World worlds[WORLDS], unsigned long seed, gantry_graph_info *totals) {
    Program program = random_program(seed);
    for (int array = 0; array < ARRAYS; array++) {
        float values[ARRAY_LENGTH];
        for (int i = 0; i < ARRAY_LENGTH; i++)
            values[i] = random_number(&program);
        for (int w = 0; w < WORLDS; w++)
            gantry_upload(stream, worlds[w].arrays[array], values, ARRAY_LENGTH);
    }
    for (int w = 0; w < WORLDS; w++)
        worlds[w].program = &program;
    record(&worlds[OPTIMISED], true);
    record(&worlds[PLAIN], false);

    for (int round = 0; round < LAUNCHES; round++) {
        Values old = program.values;
        change_values(&program);
        queue_steps(&worlds[ON_STREAM], NULL, 0, program.step_count, 0);
        for (int w = OPTIMISED; w < WORLDS; w++) {
            set_variables(&worlds[w], &old);
            gantry_graph_launch(stream, worlds[w].graph);
        }
        if (round % 2) /* so that every other change comes while a launch is in flight */
            compare(worlds, seed, round);
    }
    const gantry_graph_info *counts = gantry_graph_get_info(worlds[OPTIMISED].graph);
    totals->nodes += counts->nodes;
    totals->fused_nodes += counts->fused_nodes;
    totals->programmatic_edges += counts->programmatic_edges;
    totals->instantiations += counts->instantiations;
    totals->updates += counts->updates;
    gantry_graph_free(worlds[OPTIMISED].graph);
    gantry_graph_free(worlds[PLAIN].graph);
}

static void make_kernels(void) {
    gantry_device_include(gpu, reference_source);
    kernels.loop =
        keep_kernel(gantry_kernel_for(gpu, "float a, const float *x, float *y", "y[i] = y[i] * a + x[i] * 0.7f;"));
    kernels.scale = keep_kernel(gantry_kernel_map(gpu, "float a, float *y", "y *= a;"));
    kernels.shift = keep_kernel(gantry_kernel_map(gpu, "float a, float *y", "y = y + a + i;"));
    kernels.blend = keep_kernel(gantry_kernel_map(gpu, "float a, const float *x, float *y", "y *= a; y += x * 0.3f;"));
    kernels.through_struct =
        keep_kernel(gantry_kernel_for(gpu, "reference r, const float *x", "r.target[i] = r.target[i] / 3 - x[i];"));
    kernels.sign = keep_kernel(gantry_kernel_for(gpu, "const float *x, int *sign", "*sign = x[5] > 0;"));
    kernels.add = add_kernel();
}

static unsigned long setting(const char *name, unsigned long otherwise) {
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : otherwise;
}

GRAPH_TEST(random_programs_give_the_same_bytes_as_a_stream) {
    make_kernels();
    World worlds[WORLDS] = {0};
    for (int w = 0; w < WORLDS; w++) {
        for (int array = 0; array < ARRAYS; array++)
            worlds[w].arrays[array] = keep((array == PINNED_ARRAY ? gantry_buffer_new_pinned : gantry_buffer_new)(
                stream, GANTRY_TYPE(float), ARRAY_LENGTH));
        worlds[w].cells = ints(MAX_DEPTH + 1, 0);
    }
    unsigned long first = setting("GANTRY_TEST_FIRST_SEED", 1), count = setting("GANTRY_TEST_PROGRAMS", 150);
    gantry_graph_info totals = {0};
    for (unsigned long seed = first; seed < first + count; seed++)
        run_program(worlds, seed, &totals);
    printf("    %lu programs: %zu nodes, %zu fused, %zu programmatic edges, %zu instantiations, %zu updates\n", count,
           totals.nodes, totals.fused_nodes, totals.programmatic_edges, totals.instantiations, totals.updates);
    CHECK(count < 100 || (totals.fused_nodes && totals.updates && totals.instantiations > count));
}
