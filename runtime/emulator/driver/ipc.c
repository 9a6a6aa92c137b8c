/* The entry points that share memory and events between processes.
 *
 * Exported memory moves into a file in memory, which another process opens through /proc. A shared event needs nothing
 * in common: recording one runs the stream's work at once, so a wait in another process has nothing left to wait for. */
#include "borrowed.h"
#include "stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct ExportedMemory {
    pid_t process;
    int file;
    ino_t inode; /* tells the file from a later one with its number */
    size_t offset, bytes;
} ExportedMemory;

_Static_assert(sizeof(ExportedMemory) <= sizeof(CUipcMemHandle), "the driver's handle has a fixed size");

static CUresult fail_in_system(const char *what) {
    return EMU_FAIL(CUDA_ERROR_OPERATING_SYSTEM, "%s: %s", what, strerror(errno));
}

static char *first_page(const EmuRegion *region) {
    return region->mapping + region->guard_bytes;
}

/* Puts a file with the same contents behind the region's addresses, and its aliases'. */
static CUresult move_to_file(EmuRegion *region) {
    size_t bytes = region->mapping_size - 2 * region->guard_bytes;
    int file = memfd_create("gantry-shared-buffer", MFD_CLOEXEC);
    if (file < 0)
        return fail_in_system("making a file for shared memory");
    bool moved = true;
    for (size_t done = 0; moved && done < bytes;) {
        ssize_t written = write(file, first_page(region) + done, bytes - done);
        moved = written > 0;
        done += (size_t)written;
    }
    for (const EmuRegion *view = region; moved && view; view = view->next_alias)
        moved = mmap(first_page(view), bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED;
    if (!moved) {
        CUresult result = fail_in_system("moving memory to a shared file");
        close(file);
        return result;
    }
    region->is_exported = true;
    region->exported_file = file;
    return CUDA_SUCCESS;
}

CUresult gt_emu_IpcGetMemHandle(CUipcMemHandle *handle, CUdeviceptr address) {
    EMU_ENTER();
    EmuRegion *region = gt_emu_region_at((void *)address);
    bool is_own = region && region->mapping != region->start && !region->original && !region->released;
    if (!is_own || region->kind != EMU_DEVICE || region->pool)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "only memory from cuMemAlloc() can be exported");
    if (!region->is_exported)
        EMU_TRY(move_to_file(region));
    struct stat status;
    if (fstat(region->exported_file, &status))
        return fail_in_system("exporting memory");
    ExportedMemory exported = {getpid(), region->exported_file, status.st_ino,
                               (size_t)(region->start - first_page(region)), region->size};
    *handle = (CUipcMemHandle){0};
    memcpy(handle, &exported, sizeof exported);
    return CUDA_SUCCESS;
}

static CUresult check_importer(pid_t exporter) {
    EMU_TRY(gt_emu_check_context(gt_emu_current_context()));
    if (exporter == getpid())
        return EMU_FAIL(CUDA_ERROR_INVALID_CONTEXT, "a process can't open its own handle");
    return CUDA_SUCCESS;
}

static size_t into_page(uintptr_t place) {
    return place % (size_t)getpagesize();
}

CUresult gt_emu_IpcOpenMemHandle(CUdeviceptr *address, CUipcMemHandle handle, unsigned flags) {
    EMU_ENTER();
    (void)flags;
    ExportedMemory exported;
    memcpy(&exported, &handle, sizeof exported);
    EMU_TRY(check_importer(exported.process));
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)exported.process, exported.file);
    struct stat status;
    bool is_there = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_ino == exported.inode;
    int file = is_there ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return EMU_FAIL(CUDA_ERROR_INVALID_HANDLE,
                        "the memory was freed, or its process has ended or is another user's");
    size_t lead = into_page(exported.offset);
    char *pages =
        mmap(NULL, lead + exported.bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, (off_t)(exported.offset - lead));
    close(file);
    if (pages == MAP_FAILED)
        return gt_emu_out_of_memory();
    CUresult result = gt_emu_borrow_memory(EMU_DEVICE, pages + lead, exported.bytes);
    if (result)
        munmap(pages, lead + exported.bytes);
    else
        *address = (CUdeviceptr)(pages + lead);
    return result;
}

CUresult gt_emu_IpcCloseMemHandle(CUdeviceptr address) {
    EMU_ENTER_ALWAYS();
    size_t bytes, lead = into_page(address);
    EMU_TRY(gt_emu_return_memory(EMU_DEVICE, (void *)address, &bytes));
    munmap((void *)(address - lead), lead + bytes);
    return entered;
}

CUresult gt_emu_IpcGetEventHandle(CUipcEventHandle *handle, CUevent event) {
    EMU_ENTER();
    (void)event;
    *handle = (CUipcEventHandle){0};
    memcpy(handle, &(pid_t){getpid()}, sizeof(pid_t));
    return CUDA_SUCCESS;
}

static CUresult check_event_handle(CUipcEventHandle handle) {
    EMU_ENTER();
    pid_t exporter;
    memcpy(&exporter, &handle, sizeof exporter);
    return check_importer(exporter);
}

CUresult gt_emu_IpcOpenEventHandle(CUevent *event, CUipcEventHandle handle) {
    EMU_TRY(check_event_handle(handle));
    return gt_emu_EventCreate(event, CU_EVENT_INTERPROCESS | CU_EVENT_DISABLE_TIMING);
}
