/* The handlers are in place only while a kernel runs, and pass on whatever comes from a thread that runs none. */
#include "signals.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <ucontext.h>

static const int caught[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
enum { CAUGHT_COUNT = sizeof caught / sizeof *caught, HANDLER_STACK_BYTES = 128 << 10 };

static struct sigaction displaced[CAUGHT_COUNT];

typedef struct Catcher {
    sigjmp_buf escape;
    volatile EmuCrash crash;
} Catcher;

static _Thread_local Catcher *catcher;

static void pass_on(int signal, siginfo_t *info, void *context) {
    size_t i = 0;
    while (caught[i] != signal)
        i++;
    const struct sigaction *action = &displaced[i];
    if (action->sa_handler == SIG_DFL) {
        sigaction(signal, action, NULL);
        raise(signal);
    } else if (action->sa_flags & SA_SIGINFO) {
        action->sa_sigaction(signal, info, context);
    } else if (action->sa_handler != SIG_IGN) {
        action->sa_handler(signal);
    }
}

static const char *access_verb(const ucontext_t *context) {
#ifdef __x86_64__
    const greg_t page_fault = 14, was_write = 2;
    if (context->uc_mcontext.gregs[REG_TRAPNO] == page_fault)
        return context->uc_mcontext.gregs[REG_ERR] & was_write ? "wrote" : "read";
#else
    (void)context;
#endif
    return "accessed memory";
}

static void handle(int signal, siginfo_t *info, void *context) {
    bool was_sent = info->si_code <= 0;
    if (was_sent || !catcher) {
        pass_on(signal, info, context);
        return;
    }
    if (signal == SIGSEGV || signal == SIGBUS)
        catcher->crash = (EmuCrash){info->si_code == SI_KERNEL ? EMU_CRASH_WILD_ADDRESS : EMU_CRASH_ADDRESS,
                                    info->si_addr, access_verb(context)};
    else
        catcher->crash.kind = signal == SIGFPE ? EMU_CRASH_DIVISION : EMU_CRASH_CHECK;
    siglongjmp(catcher->escape, 1);
}

void gt_emu_catch_signals(void) {
    const struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < CAUGHT_COUNT; i++)
        sigaction(caught[i], &action, &displaced[i]);
}

void gt_emu_restore_signals(void) {
    for (size_t i = 0; i < CAUGHT_COUNT; i++)
        sigaction(caught[i], &displaced[i], NULL);
}

void gt_emu_signals_not_from_crashes(sigset_t *set) {
    sigfillset(set);
    for (size_t i = 0; i < CAUGHT_COUNT; i++)
        sigdelset(set, caught[i]);
}

/* The handler gets a stack of its own, since a kernel may have overflowed its. */
EmuCrash gt_emu_catch_crash(void (*function)(void *data), void *data) {
    stack_t old_stack, stack = {.ss_sp = malloc(HANDLER_STACK_BYTES), .ss_size = HANDLER_STACK_BYTES};
    volatile bool has_stack = stack.ss_sp && sigaltstack(&stack, &old_stack) == 0;
    Catcher here = {0};
    catcher = &here;
    if (sigsetjmp(here.escape, true) == 0)
        function(data);
    catcher = NULL;
    if (has_stack)
        sigaltstack(&old_stack, NULL);
    free(stack.ss_sp);
    return here.crash;
}
