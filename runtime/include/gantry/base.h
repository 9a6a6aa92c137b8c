#ifndef GANTRY_BASE_H
#define GANTRY_BASE_H

#include <gantry/details/language.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct gantry_device gantry_device;
typedef struct gantry_stream gantry_stream;
typedef struct gantry_event gantry_event;
typedef struct gantry_buffer gantry_buffer;
typedef struct gantry_module gantry_module;
typedef struct gantry_kernel gantry_kernel;
typedef struct gantry_var gantry_var;

#endif
