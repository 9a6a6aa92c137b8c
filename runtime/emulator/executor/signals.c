/* The handlers are in place only while a kernel runs, and pass on whatever comes from another thread. */
#include "signals.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <ucontext.h>

static const int caught[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
enum { CAUGHT_COUNT = sizeof caught / sizeof *caught, HANDLER_STACK_BYTES = 256 << 10 };

static struct sigaction displaced[CAUGHT_COUNT];
static char handler_stack[HANDLER_STACK_BYTES]; /* a kernel may have overflowed its own */
static sigjmp_buf escape;
static pthread_t runner;
static EmuCrash crash;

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
    if (was_sent || !pthread_equal(pthread_self(), runner)) {
        pass_on(signal, info, context);
        return;
    }
    if (signal == SIGSEGV || signal == SIGBUS)
        crash = (EmuCrash){info->si_code == SI_KERNEL ? EMU_CRASH_WILD_ADDRESS : EMU_CRASH_ADDRESS, info->si_addr,
                           access_verb(context)};
    else
        crash.kind = signal == SIGFPE ? EMU_CRASH_DIVISION : EMU_CRASH_CHECK;
    siglongjmp(escape, 1);
}

EmuCrash gt_emu_catch_crash(void (*function)(void)) {
    crash = (EmuCrash){0};
    runner = pthread_self();
    stack_t old_stack;
    bool has_stack = sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, &old_stack) == 0;
    const struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < CAUGHT_COUNT; i++)
        sigaction(caught[i], &action, &displaced[i]);
    if (sigsetjmp(escape, true) == 0)
        function();
    for (size_t i = 0; i < CAUGHT_COUNT; i++)
        sigaction(caught[i], &displaced[i], NULL);
    if (has_stack)
        sigaltstack(&old_stack, NULL);
    return crash;
}
