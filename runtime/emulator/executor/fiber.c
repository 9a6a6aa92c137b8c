/* The switch saves only what a call must preserve. swapcontext() also saves the signal mask, with a system call that
 * makes a barrier fifty times as slow. */
#include "fiber.h"

#include "../machine/gpu.h"

#include <stdint.h>
#include <sys/mman.h>

enum {
    STACK_BYTES = EMU_LOCAL_BYTES + (128 << 10), /* with room for the C library's printf */
    GUARD_BYTES = 128 << 10,
    STAGGER_BYTES = 320, /* keeps the stacks' tops out of each other's cache sets */
    STAGGER_STEPS = 64,
};

struct EmuFiber {
    char *stack; /* its lowest address */
    void *stack_pointer;
    void (*function)(void);
    void *sanitizer_state;
    EmuFiber *next_idle;
};

static EmuFiber fibers[EMU_MAX_THREADS];
static size_t fiber_count;
static EmuFiber *idle, *running;

/* Where the fibers go back to. */
static struct {
    void *stack_pointer, *sanitizer_state;
    const void *stack;
    size_t stack_bytes;
} scheduler;

/* AddressSanitizer must be told of a change of stack. These are NULL in a program without it. */
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **state, const void *stack, size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *state, const void **old_stack, size_t *old_size);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t size);

/* Both save the caller's registers and stack pointer. The first goes on from another saved stack pointer. The second
 * calls a function on a new stack, and goes on from the stack pointer that the function returns. */
__attribute__((visibility("hidden"))) void gt_emu_switch_stack(void **saved, void *resumed);
__attribute__((visibility("hidden"))) void gt_emu_call_on_stack(void **saved, void *top, void *(*function)(void));

// clang-format off
#define FUNCTION(name, body) \
    ".pushsection .text\n.p2align 4\n.globl " #name "\n.hidden " #name "\n.type " #name ", %function\n" \
    #name ":\n.cfi_startproc\n" body ".cfi_endproc\n.size " #name ", . - " #name "\n.popsection\n"

/* Leaving the return address undefined ends a debugger's backtrace there. */
#if defined(__x86_64__)
#define SAVE "push %rbp\npush %rbx\npush %r12\npush %r13\npush %r14\npush %r15\nmov %rsp, (%rdi)\nmov %rsi, %rsp\n"
#define RESTORE "pop %r15\npop %r14\npop %r13\npop %r12\npop %rbx\npop %rbp\nret\n"
#define CALL ".cfi_undefined rip\nxor %ebp, %ebp\ncall *%rdx\nmov %rax, %rsp\n"
#elif defined(__aarch64__)
#define PAIRS(op) \
    op " x19, x20, [sp, 0]\n" op " x21, x22, [sp, 16]\n" op " x23, x24, [sp, 32]\n" op " x25, x26, [sp, 48]\n" \
    op " x27, x28, [sp, 64]\n" op " x29, x30, [sp, 80]\n" op " d8, d9, [sp, 96]\n" op " d10, d11, [sp, 112]\n" \
    op " d12, d13, [sp, 128]\n" op " d14, d15, [sp, 144]\n"
#define SAVE "sub sp, sp, 160\n" PAIRS("stp") "mov x3, sp\nstr x3, [x0]\nmov sp, x1\n"
#define RESTORE PAIRS("ldp") "add sp, sp, 160\nret\n"
#define CALL ".cfi_undefined x30\nmov x29, 0\nblr x2\nmov sp, x0\n"
#else
#error "Gantry's emulator runs on x86-64 and AArch64, as CUDA does"
#endif

__asm__(FUNCTION(gt_emu_switch_stack, SAVE RESTORE) FUNCTION(gt_emu_call_on_stack, SAVE CALL RESTORE));
// clang-format on

static void before_leaving_scheduler(EmuFiber *fiber) {
    running = fiber;
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(&scheduler.sanitizer_state, fiber->stack, STACK_BYTES);
}

static void after_entering_fiber(void) {
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(running->sanitizer_state, &scheduler.stack, &scheduler.stack_bytes);
}

static void before_leaving_fiber(void) {
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(&running->sanitizer_state, scheduler.stack, scheduler.stack_bytes);
}

static void after_entering_scheduler(void) {
    running = NULL;
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(scheduler.sanitizer_state, NULL, NULL);
}

static void make_idle(EmuFiber *fiber) {
    fiber->next_idle = idle;
    idle = fiber;
}

static void *fiber_main(void) {
    after_entering_fiber();
    running->function();
    make_idle(running);
    before_leaving_fiber();
    return scheduler.stack_pointer;
}

static bool add_fiber(void) {
    char *mapping = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    if (mprotect(mapping + GUARD_BYTES, STACK_BYTES, PROT_READ | PROT_WRITE) != 0) {
        munmap(mapping, GUARD_BYTES + STACK_BYTES);
        return false;
    }
    fibers[fiber_count].stack = mapping + GUARD_BYTES;
    make_idle(&fibers[fiber_count++]);
    return true;
}

bool gt_emu_fiber_start(void (*function)(void)) {
    if (!idle && !add_fiber())
        return false;
    EmuFiber *fiber = idle;
    idle = fiber->next_idle;
    fiber->function = function;
    char *top = fiber->stack + STACK_BYTES - (fiber - fibers) % STAGGER_STEPS * STAGGER_BYTES;
    before_leaving_scheduler(fiber);
    gt_emu_call_on_stack(&scheduler.stack_pointer, top, fiber_main);
    after_entering_scheduler();
    return true;
}

void gt_emu_fiber_resume(EmuFiber *fiber) {
    before_leaving_scheduler(fiber);
    gt_emu_switch_stack(&scheduler.stack_pointer, fiber->stack_pointer);
    after_entering_scheduler();
}

void gt_emu_fiber_suspend(EmuFiber **stored) {
    *stored = running;
    before_leaving_fiber();
    gt_emu_switch_stack(&running->stack_pointer, scheduler.stack_pointer);
    after_entering_fiber();
}

void gt_emu_fibers_abandon(void) {
    if (running) {
        before_leaving_fiber();
        after_entering_scheduler();
    }
    idle = NULL;
    for (size_t i = 0; i < fiber_count; i++) {
        if (__asan_unpoison_memory_region)
            __asan_unpoison_memory_region(fibers[i].stack, STACK_BYTES);
        make_idle(&fibers[i]);
    }
}

bool gt_emu_fiber_overflowed(const void *address) {
    return running && (uintptr_t)running->stack - (uintptr_t)address <= GUARD_BYTES;
}
