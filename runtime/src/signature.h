/* A kernel's parameters: what each takes, from the compiler, and what each is called, from the source. */
#ifndef GANTRY_SIGNATURE_H
#define GANTRY_SIGNATURE_H

#include <gantry/error.h>
#include <gantry/type.h>
#include <stdatomic.h>

typedef enum GtForm {
    GT_FORM_UNKNOWN, /* from an image with no signature: only its size is known */
    GT_FORM_VALUE,
    GT_FORM_POINTER,
    GT_FORM_VIEW,
} GtForm;

typedef struct GtParameter {
    GtForm form;
    int rank;            /* of a view */
    bool written;        /* a pointer or view whose elements aren't const, or a parameter of unknown form */
    bool untyped;        /* void *, which takes any buffer */
    gantry_type type;    /* of the value or the element; the size is 0 where only the name is known */
    size_t offset, size; /* where it lies among the kernel's parameters */
    const char *text; /* "const float *x", or only the type where the source doesn't tell. Interned, as is the next. */
    const char *name; /* "x", or "argument 2" */
    _Atomic(const char *) synonym; /* another name that the compiler has confirmed for the type */
} GtParameter;

#endif
