/* Stream capture, and the calls that it forbids. */
#ifndef GANTRY_EMULATOR_CAPTURE_H
#define GANTRY_EMULATOR_CAPTURE_H

#include "stream.h"

/* Adds the work to the capturing stream's graph, and takes over the reference to it. */
CUresult gt_emu_capture_work(CUstream stream, EmuWork *work);

/* For a call that allocates, frees or waits, which a graph couldn't repeat. It fails and spoils the capture if this
 * thread is making one, or another thread is making a global one, unless a relaxed mode allows it. */
CUresult gt_emu_check_no_capture(const char *call);

/* The same for a call that waits for a stream, which no mode allows while that stream is capturing. */
CUresult gt_emu_check_waitable(CUstream stream);

/* Ends the stream's capture, if it has one, and drops the graph. */
void gt_emu_drop_capture(CUstream stream);

#endif
