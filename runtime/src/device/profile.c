/* Named ranges for profilers, through NVTX, which is only a header and does nothing until a profiler attaches. */
#include "stream.h"

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#else
#define nvtxRangePushA(name) ((void)(name))
#define nvtxRangePop() ((void)0)
#endif

gantry_status gantry_stream_push_range(gantry_stream *stream, const char *name) {
    if (!stream || !name)
        return gantry_stream_fail(stream, GANTRY_ERROR_ARGUMENT, "the range's name is NULL");
    nvtxRangePushA(name);
    stream->open_ranges++;
    return GANTRY_OK;
}

gantry_status gantry_stream_pop_range(gantry_stream *stream) {
    if (!stream || !stream->open_ranges)
        return gantry_stream_fail(stream, GANTRY_ERROR_STATE, "the stream has no open range to pop");
    nvtxRangePop();
    stream->open_ranges--;
    return GANTRY_OK;
}
