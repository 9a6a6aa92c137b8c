/* A kernel that shares memory through volatile pointers may count on a warp's lanes keeping in step, or on a loop
 * seeing another thread's write. So a thread gives up its turn before each volatile access.
 *
 * To find the accesses, such a source is compiled with ThreadSanitizer's instrumentation, and without its library.
 * The calls that the instrumentation makes come here. */
#pragma once

#include "library.cuh"

extern "C" {
__attribute__((used, no_sanitize("thread"))) static void __gantry_on_volatile() {
    __gantry_host->yield();
}
}

__gantry_asm__(R"(
.irp access, read1, read2, read4, read8, read16, write1, write2, write4, write8, write16
.set __tsan_volatile_\access, __gantry_on_volatile
.set __tsan_unaligned_volatile_\access, __gantry_on_volatile
.set __tsan_\access, __gantry_ignore
.set __tsan_unaligned_\access, __gantry_ignore
.endr
.irp event, init, func_entry, func_exit, read_range, write_range, vptr_read, vptr_update
.set __tsan_\event, __gantry_ignore
.endr
)");
