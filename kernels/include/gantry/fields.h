/**
 * @file
 * Converts between an array of structs and a buffer for each member, which is the layout that kernels read fastest.
 */
#ifndef GANTRY_FIELDS_H
#define GANTRY_FIELDS_H

#include <gantry/count.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

/** A member of a struct, and the buffer that holds that member of every element. */
typedef struct gantry_field {
    const char *member;    ///< What follows the dot in C: `"mass"`, `"position.x"` or `"velocity[2]"`.
    gantry_buffer *buffer; ///< Of the member's type, and as long as the array of structs.
} gantry_field;

/**
 * Copies members of each struct into a buffer for each member, in one pass.
 *
 * A member that the struct lacks, or whose type isn't its buffer's, is a #GANTRY_ERROR_COMPILE that names it.
 *
 * @param stream      The stream or recorder that does the work.
 * @param fields      The members to copy out. They need not be all.
 * @param field_count From 1 to 24.
 * @param structs     The elements, of a type that gantry_device_include() has declared.
 * @param options     NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * GANTRY_SHARE(particle_source, typedef struct { float x, mass; int id; } particle;)
 *
 * particle swarm[] = {{0, 1.5f, 7}, {1, 2.5f, 8}};
 * gantry_device_include(gpu, particle_source);
 * gantry_buffer *structs = gantry_buffer_from_typed(stream, GANTRY_TYPE(particle), swarm, 2);
 * gantry_buffer *masses = gantry_buffer_new(stream, GANTRY_TYPE(float), 2);
 * gantry_field fields[] = {{"mass", masses}};
 * gantry_split_fields(stream, fields, 1, structs, NULL);
 * float values[2];
 * gantry_download(stream, masses, values, 2);
 * gantry_stream_sync(stream);
 * printf("%g %g\n", values[0], values[1]);
 * // Output:
 * // 1.5 2.5
 * ```
 */
GANTRY_API gantry_status gantry_split_fields(gantry_stream *stream, const gantry_field *fields, size_t field_count,
                                             const gantry_buffer *structs, const gantry_count_options *options);

/**
 * Copies a buffer for each member into the structs, in one pass. Other members keep their values.
 *
 * A member that the struct lacks, or whose type isn't its buffer's, is a #GANTRY_ERROR_COMPILE that names it.
 *
 * @param stream      The stream or recorder that does the work.
 * @param structs     The elements, of a type that gantry_device_include() has declared.
 * @param fields      The members to copy in.
 * @param field_count From 1 to 24.
 * @param options     NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * GANTRY_SHARE(particle_source, typedef struct { float x, mass; int id; } particle;)
 *
 * particle swarm[] = {{0, 1.5f, 7}, {1, 2.5f, 8}};
 * gantry_device_include(gpu, particle_source);
 * gantry_buffer *structs = gantry_buffer_from_typed(stream, GANTRY_TYPE(particle), swarm, 2);
 * float values[] = {10, 20};
 * gantry_buffer *masses = gantry_buffer_from(stream, values, 2);
 * gantry_field fields[] = {{"mass", masses}};
 * gantry_join_fields(stream, structs, fields, 1, NULL);
 * gantry_download(stream, structs, swarm, 2);
 * gantry_stream_sync(stream);
 * printf("particle %d weighs %g\n", swarm[1].id, swarm[1].mass);
 * // Output:
 * // particle 8 weighs 20
 * ```
 */
GANTRY_API gantry_status gantry_join_fields(gantry_stream *stream, gantry_buffer *structs, const gantry_field *fields,
                                            size_t field_count, const gantry_count_options *options);

GANTRY_END_C

#endif
