/* Lets whoever runs a user's function learn which variables and addresses the function asks for. */
#ifndef GANTRY_OBSERVER_H
#define GANTRY_OBSERVER_H

#include <gantry/base.h>

struct GtStorage;

typedef struct GtObserver {
    void (*read)(void *data, gantry_var *var);
    void (*exposed)(void *data, struct GtStorage *storage);
    void *data;
} GtObserver;

/* This thread's, or NULL. */
extern _Thread_local const GtObserver *gt_observer;

#endif
