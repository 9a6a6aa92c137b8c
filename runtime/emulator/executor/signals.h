/* Turns a kernel's crash into something that can be reported. */
#ifndef GANTRY_EMULATOR_SIGNALS_H
#define GANTRY_EMULATOR_SIGNALS_H

typedef enum EmuCrashKind {
    EMU_CRASH_NONE,
    EMU_CRASH_ADDRESS,
    EMU_CRASH_WILD_ADDRESS, /* one that the processor doesn't report */
    EMU_CRASH_DIVISION,
    EMU_CRASH_CHECK, /* a check that the compiler added */
} EmuCrashKind;

typedef struct EmuCrash {
    EmuCrashKind kind;
    const void *address;
    const char *verb; /* "read", "wrote", or "accessed memory" where the processor doesn't say */
} EmuCrash;

/* Calls the function, and returns early if it crashes. The program's own handlers are back in place afterwards. */
EmuCrash gt_emu_catch_crash(void (*function)(void));

#endif
