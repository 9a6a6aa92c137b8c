/**
 * @file
 * Errors. The library never prints or exits: a call returns a status or NULL, and leaves a message for its thread.
 *
 * A call that is given a NULL handle fails with the reason that the handle is NULL. If several handles of its kind have
 * failed to be made on the thread, that is the first whose message hasn't been read or cleared.
 */
#ifndef GANTRY_ERROR_H
#define GANTRY_ERROR_H

#include <gantry/base.h>

GANTRY_BEGIN_C

/** What kind of thing went wrong. Later versions may add more. */
typedef enum gantry_status {
    GANTRY_OK = 0,                ///< Nothing did.
    GANTRY_ERROR_ARGUMENT = 1,    ///< An argument is missing, out of range or at odds with another.
    GANTRY_ERROR_TYPE = 2,        ///< A value or a buffer has the wrong type.
    GANTRY_ERROR_LIMIT = 3,       ///< A size is past what the device or the kernel allows.
    GANTRY_ERROR_STATE = 4,       ///< The call makes no sense just now, as a sync on a recorder.
    GANTRY_ERROR_MEMORY = 5,      ///< The host or the device ran out of memory.
    GANTRY_ERROR_NO_DEVICE = 6,   ///< There is no such GPU, or no driver.
    GANTRY_ERROR_COMPILE = 7,     ///< Code didn't compile, link or load.
    GANTRY_ERROR_NOT_FOUND = 8,   ///< There is no such file, kernel or global.
    GANTRY_ERROR_UNSUPPORTED = 9, ///< The device, the driver or the emulator can't do it.
    GANTRY_ERROR_FAULT = 10,      ///< A kernel failed as it ran.
    GANTRY_ERROR_DRIVER = 11,     ///< The driver failed for some other reason.
    GANTRY_ERROR_USER = 12        ///< For your own code's errors.
} gantry_status;

/**
 * Where a call was made, for messages. Functions that take one also take NULL.
 *
 * The strings aren't copied, and must last until the device is closed.
 */
typedef struct gantry_site {
    const char *file;  ///< The source file, or NULL.
    int line;          ///< The line in it.
    const char *label; ///< What to call a kernel that has no name of its own, or NULL.
} gantry_site;

/**
 * Gives a pointer to the gantry_site of this line.
 *
 * @param label What to call the kernel in messages, or NULL.
 *
 * ```c
 * const gantry_site *site = GANTRY_HERE("blur");
 * printf("%s %d\n", site->label, site->line == __LINE__ - 1);
 * // Output:
 * // blur 1
 * ```
 */
#define GANTRY_HERE(label) GANTRY_DETAIL_POINTER(gantry_site, __FILE__, __LINE__, label)

/**
 * Returns the message of this thread's last failure, or "". Success doesn't clear it.
 *
 * @return Text that the thread's next failure overwrites.
 *
 * ```c
 * gantry_buffer *pair = gantry_buffer_new(stream, GANTRY_TYPE(int), 2);
 * if (!gantry_buffer_slice(pair, 1, 5))
 *     puts(gantry_last_error());
 * gantry_buffer_free(pair);
 * gantry_clear_error(); // hide
 * // Output:
 * // a slice of 5 elements from index 1 passes the end of the buffer, which has 2
 * ```
 */
GANTRY_API const char *gantry_last_error(void);

/**
 * Returns the status of this thread's last failure, which tells why a function returned NULL.
 *
 * ```c
 * if (!gantry_device_open(-1) && gantry_last_status() == GANTRY_ERROR_NO_DEVICE)
 *     puts("no such device");
 * gantry_clear_error(); // hide
 * // Output:
 * // no such device
 * ```
 */
GANTRY_API gantry_status gantry_last_status(void);

/**
 * Forgets this thread's failures, so that none is taken for the reason that some later handle is NULL.
 *
 * An error that a stream has kept stays there until the stream's sync.
 *
 * ```c
 * gantry_device_open(-1);
 * gantry_clear_error();
 * printf("\"%s\"\n", gantry_last_error());
 * // Output:
 * // ""
 * ```
 */
GANTRY_API void gantry_clear_error(void);

/**
 * Sets this thread's last failure: for a host call, or a library that reports errors as Gantry does.
 *
 * @param status What kind of failure it is. GANTRY_OK is taken as GANTRY_ERROR_USER.
 * @param format The message, as for printf(). It may use gantry_last_error().
 * @return The status.
 *
 * ```c
 * gantry_fail(GANTRY_ERROR_USER, "frame %d is missing", 7);
 * puts(gantry_last_error());
 * gantry_clear_error(); // hide
 * // Output:
 * // frame 7 is missing
 * ```
 */
GANTRY_API gantry_status gantry_fail(gantry_status status, const char *format, ...) GANTRY_DETAIL_PRINTF(2);

/**
 * Returns a status's name as it is written in C.
 *
 * @param status Any value. One that this version lacks gives "an unknown status".
 *
 * ```c
 * puts(gantry_status_name(GANTRY_ERROR_TYPE));
 * // Output:
 * // GANTRY_ERROR_TYPE
 * ```
 */
GANTRY_API const char *gantry_status_name(gantry_status status);

GANTRY_END_C

#endif
