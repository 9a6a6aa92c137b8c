/* Seeded random programs over overlapping slices of a few arrays, as plain data. */
#ifndef GANTRY_TEST_PROGRAMS_H
#define GANTRY_TEST_PROGRAMS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { EXPOSED_ARRAY, PRIVATE_ARRAY, PINNED_ARRAY, ARRAYS };
enum { ARRAY_LENGTH = 96, SLICE_LENGTH = 16, VARIABLE_LENGTH = 2 * SLICE_LENGTH };
enum { VARIABLES = 3, MAX_STEPS = 40, MAX_DEPTH = 2 };

typedef struct Place {
    int array, first;
} Place;

/* SLICE_LENGTH elements of an array, or of what a buffer variable holds. */
typedef struct Operand {
    int variable; /* or -1 */
    Place place;  /* for a variable, only `first` counts */
} Operand;

typedef enum Action {
    LOOP,
    SCALE_MAP,
    SHIFT_MAP,
    BLEND_MAP,
    COPY,
    FILL,
    UPLOAD,
    THROUGH_STRUCT,
    HOST_CALL,
    FOREIGN_CALL,
    IF,
    WHILE,
    CHILD,
} Action;

typedef enum Counting { WHOLE, BY_VARIABLE, ON_DEVICE } Counting;

typedef struct Step {
    Action action;
    Operand source, target;
    float number;
    bool number_varies; /* the number variable stands in for `number` */
    Counting counting;
    bool declared;
    int rounds;
    int else_at, end; /* its bodies are the steps that follow it */
} Step;

typedef struct Values {
    Place buffers[VARIABLES];
    float number;
    int count;
} Values;

typedef struct Program {
    uint64_t state;
    Step steps[MAX_STEPS];
    int step_count;
    Values values;
} Program;

static inline int below(Program *program, int limit) {
    uint64_t bits = program->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (int)((bits ^ bits >> 31) % (uint64_t)limit);
}

static inline float random_number(Program *program) {
    return (float)(below(program, 1999) - 999) / 1000.3f;
}

/* Mostly on a coarse grid, so that ranges often coincide; sometimes anywhere, so that they overlap and misalign. */
static inline Place random_place(Program *program, int length) {
    int grain = below(program, 4) ? SLICE_LENGTH : 1, array = below(program, ARRAYS);
    return (Place){array, below(program, (ARRAY_LENGTH - length) / grain + 1) * grain};
}

static inline Operand random_operand(Program *program) {
    if (below(program, 3))
        return (Operand){-1, random_place(program, SLICE_LENGTH)};
    int variable = below(program, VARIABLES);
    return (Operand){variable, {0, below(program, 2) * SLICE_LENGTH}};
}

static inline Place place_of(const Values *values, Operand operand) {
    if (operand.variable < 0)
        return operand.place;
    Place held = values->buffers[operand.variable];
    return (Place){held.array, held.first + operand.place.first};
}

static inline bool reads_its_source(Action action) {
    return action == LOOP || action == BLEND_MAP || action == COPY || action == THROUGH_STRUCT ||
           action == FOREIGN_CALL;
}

/* Threads of one step would race if its source and target overlapped only in part. */
static inline bool races(const Step *step, const Values *values) {
    Place source = place_of(values, step->source), target = place_of(values, step->target);
    int distance = source.first - target.first;
    return reads_its_source(step->action) && source.array == target.array && distance != 0 &&
           distance > -SLICE_LENGTH && distance < SLICE_LENGTH;
}

static inline bool is_map(Action action) {
    return action == SCALE_MAP || action == SHIFT_MAP || action == BLEND_MAP;
}

static inline Step random_step(Program *program, Action action) {
    Step step = {.action = action};
    step.source = random_operand(program);
    step.target = random_operand(program);
    step.number = random_number(program);
    step.number_varies = below(program, 3) == 0;
    step.counting = below(program, 3) ? WHOLE : (Counting)below(program, 3);
    step.declared = below(program, 2);
    step.rounds = below(program, 4);
    if (action == THROUGH_STRUCT || action == HOST_CALL) {
        step.target = (Operand){-1, random_place(program, SLICE_LENGTH)};
        step.target.place.array = action == HOST_CALL ? PINNED_ARRAY : EXPOSED_ARRAY;
    }
    /* Maps that go on with the last one's result are the ones that get fused. */
    const Step *last = program->step_count ? &program->steps[program->step_count - 1] : NULL;
    if (last && is_map(last->action) && is_map(action) && below(program, 4)) {
        *(action == BLEND_MAP && below(program, 2) ? &step.source : &step.target) = last->target;
        step.counting = last->counting;
    }
    return step;
}

static inline Action random_action(Program *program, int depth, bool on_device) {
    for (;;) {
        Action action = below(program, 5) ? (Action)below(program, CHILD + 1) : (Action)below(program, COPY);
        if ((action == IF || action == WHILE) && (getenv("GANTRY_TEST_NO_CONDITIONALS") || !test_has_conditionals()))
            continue;
        if (!(action >= IF && depth == MAX_DEPTH) && !(action == HOST_CALL && on_device))
            return action;
    }
}

static inline void add_steps(Program *program, int count, int depth, bool on_device) {
    while (count > 0 && program->step_count < MAX_STEPS) {
        Step drawn = random_step(program, random_action(program, depth, on_device));
        if (races(&drawn, &program->values))
            continue;
        count--;
        Step *step = &program->steps[program->step_count++];
        *step = drawn;
        if (step->action >= IF)
            add_steps(program, below(program, 4), depth + 1, on_device || step->action != CHILD);
        step->else_at = program->step_count;
        if (step->action == IF)
            add_steps(program, below(program, 3), depth + 1, true);
        step->end = program->step_count;
    }
}

/* Changes some of the values, in a way that makes no step race. */
static inline void change_values(Program *program) {
    Values values = program->values;
    if (below(program, 2))
        program->values.number = values.number = random_number(program);
    if (below(program, 2))
        program->values.count = values.count = below(program, SLICE_LENGTH + 1);
    if (below(program, 3) == 0) {
        values.buffers[0] = program->values.buffers[1];
        values.buffers[1] = program->values.buffers[0];
    }
    for (int i = 0; i < VARIABLES; i++)
        if (below(program, 3) == 0)
            values.buffers[i] = random_place(program, VARIABLE_LENGTH);
    for (int i = 0; i < program->step_count; i++)
        if (races(&program->steps[i], &values))
            return;
    program->values = values;
}

static inline Program random_program(uint64_t seed) {
    Program program = {.state = seed << 32};
    for (int i = 0; i < VARIABLES; i++)
        program.values.buffers[i] = random_place(&program, VARIABLE_LENGTH);
    program.values.number = random_number(&program);
    program.values.count = below(&program, SLICE_LENGTH + 1);
    add_steps(&program, 2 + below(&program, 20), 0, false);
    return program;
}

#endif
