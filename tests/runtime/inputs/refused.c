#include <gantry/gantry.h>

typedef struct { float x, y; } point;
typedef struct { float r, g; } colour;

void launch(gantry_stream *stream, gantry_kernel *kernel, gantry_buffer *buffer, float *host, point p, colour c) {
    (void)host, (void)c;
    gantry_launch(stream, kernel, NULL);
    gantry_launch(stream, kernel, GANTRY_SHAPE(.grid = {80}, .block = {256}), GANTRY_VALUE(point, p), buffer, 1.0f);
    gantry_for(stream, kernel, GANTRY_RANGE(4, buffer));
#if defined(HOST_POINTER)
    gantry_for(stream, kernel, 4, host);
#elif defined(BARE_STRUCT)
    gantry_for(stream, kernel, 4, p);
#elif defined(WRONG_VALUE)
    gantry_for(stream, kernel, 4, GANTRY_VALUE(point, c));
#endif
}
