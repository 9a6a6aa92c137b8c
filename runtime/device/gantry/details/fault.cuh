/**
 * @file
 * How a kernel hands an error to the host without a trap, which would end the context.
 */
#pragma once

#include <stddef.h>

namespace gantry::details {

/** The first error that a kernel has raised. It lives in host memory, where gantry_stream_sync() looks for it. */
struct fault {
    unsigned raised;    ///< Nonzero once a thread has claimed the record.
    unsigned reserved;  ///< Padding.
    const char *kernel; ///< The kernel's name, as an address on the host.
    const char *buffer; ///< The buffer's name, as an address on the host.
    char message[232];  ///< What went wrong.
};

/** Writes @p value in decimal, stopping at @p end, and returns where the text goes on. */
__device__ inline char *write_integer(char *text, const char *end, long long value) {
    const unsigned long long magnitude = value < 0 ? 0 - static_cast<unsigned long long>(value) : value;
    unsigned long long power = 1;
    while (magnitude / power >= 10)
        power *= 10;
    if (value < 0 && text < end)
        *text++ = '-';
    for (; power > 0 && text < end; power /= 10)
        *text++ = static_cast<char>('0' + magnitude / power % 10);
    return text;
}

/** Writes @p format into @p record, with the next of @p count values in place of each `{}`. */
__device__ inline void write_message(fault &record, const char *format, const long long *values, int count) {
    char *text = record.message;
    const char *end = text + sizeof record.message - 1;
    while (*format && text < end) {
        if (format[0] == '{' && format[1] == '}' && count-- > 0) {
            text = write_integer(text, end, *values++);
            format += 2;
        } else {
            *text++ = *format++;
        }
    }
    *text = '\0';
}

/** Fills @p record, unless another thread came first. */
__device__ __noinline__ inline void raise_fault(fault *record, const char *kernel, const char *buffer,
                                                const char *format, const long long *values, int count) {
    if (*static_cast<volatile unsigned *>(&record->raised) || atomicCAS(&record->raised, 0u, 1u))
        return;
    record->kernel = kernel;
    record->buffer = buffer;
    write_message(*record, format, values, count);
}

} // namespace gantry::details
