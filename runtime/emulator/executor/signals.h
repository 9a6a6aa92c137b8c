/* Turns a kernel's crash into something that can be reported. */
#ifndef GANTRY_EMULATOR_SIGNALS_H
#define GANTRY_EMULATOR_SIGNALS_H

#include <signal.h>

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

/* Put the emulator's handlers in place for a launch, and the program's own back afterwards. */
void gt_emu_catch_signals(void);
void gt_emu_restore_signals(void);

/* Between those, on any thread: calls the function, and returns early if it crashes. */
EmuCrash gt_emu_catch_crash(void (*function)(void *data), void *data);

void gt_emu_signals_not_from_crashes(sigset_t *set);

#endif
