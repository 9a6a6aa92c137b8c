/* What the emulator and the kernels that it compiles agree on. Both sides include it: one as C, the other as C++. */
#pragma once

enum {
    EMU_WARP_SIZE = 32,
    EMU_SHARED_BYTES = 227 * 1024, /* the most that a block can have */
    EMU_SHARED_GUARD = 4096,       /* the bytes watched on each side of shared memory */
    /* Fills memory that nothing has written. It is a NaN as a half, a float and a double, and no valid address. */
    EMU_POISON = 0x7ff5a5a0
};

/* Where a barrier or a warp call stands in the kernel's source. */
typedef struct emu_site {
    const char *file;
    int line;
} emu_site;

/* What the lanes of a warp work out together. Each lane gives a value and gets one. */
typedef enum emu_warp_op {
    EMU_WARP_SYNC,
    EMU_WARP_SHUFFLE,
    EMU_WARP_BALLOT,
    EMU_WARP_MATCH,
    EMU_WARP_ADD,
    EMU_WARP_MIN,
    EMU_WARP_MAX,
    EMU_WARP_AND,
    EMU_WARP_OR,
    EMU_WARP_XOR
} emu_warp_op;

typedef enum emu_rounding { EMU_ROUND_NEAREST, EMU_ROUND_ZERO, EMU_ROUND_UP, EMU_ROUND_DOWN } emu_rounding;

typedef enum emu_stop { EMU_STOP_TRAP, EMU_STOP_ASSERT, EMU_STOP_UNSUPPORTED } emu_stop;

/* The emulator's services to a running kernel. */
typedef struct emu_host {
    /* Waits for the whole block, and returns how many of its threads voted true. */
    unsigned (*barrier)(int vote, emu_site site);
    /* Waits for the lanes in the mask. Only a shuffle reads source_lane. */
    long long (*warp)(emu_warp_op op, unsigned mask, long long value, unsigned source_lane, emu_site site);
    /* Waits until the rest of the warp can go no further, and returns the lanes that stand at the same site. */
    unsigned (*active_lanes)(emu_site site);
    /* Lets the block's other threads run, for a thread that may be spinning. */
    void (*yield)(void);
    /* Ends the launch with an error, and does not return. */
    void (*stop)(emu_stop why, const char *text, emu_site site);
    void (*set_conditional)(unsigned long long handle, unsigned value);
    /* Orders memory for a host thread that is watching it. */
    void (*fence)(void);
    void (*set_rounding)(emu_rounding mode);
    unsigned long long (*clock)(void);
} emu_host;

typedef struct emu_parameter {
    unsigned size;
    unsigned alignment;
} emu_parameter;

/* Describes a kernel. A module has them in variables whose symbols start with __gantry_kernel_. */
typedef struct emu_entry {
    void (*function)(void);
    void (*call)(void (*function)(void), void *const *arguments);
    const emu_parameter *parameters;
    unsigned parameter_count;
} emu_entry;
