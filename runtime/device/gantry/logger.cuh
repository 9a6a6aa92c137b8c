/**
 * @file
 * Messages from kernels, which come out in the order of the threads.
 */
#pragma once

#include <gantry/block.cuh>
#include <gantry/view.cuh>

namespace gantry {

namespace details {

/**
 * Writes a message into a log, which is an array of 64-bit words that gantry_log_print() reads.
 *
 * Word 0 counts the words that messages have asked for, and word 1 the messages that didn't fit. The messages follow.
 * Each has its length in words, its thread's number, and then items, the first of which is the format. An item is a
 * word with its kind in the low byte and its size in bytes above that, and then those bytes.
 */
class log_writer {
public:
    /** What an item holds: `long long`, `unsigned long long`, `float` widened to `double`, `double`, or characters. */
    enum kind { signed_item, unsigned_item, float_item, double_item, text_item };

    /** Writes from @p words on, or only measures if that is null. */
    __device__ explicit log_writer(unsigned long long *words) : words_(words) {}

    /** Returns the number of words written so far. */
    __device__ size_t length() const { return length_; }

    /** Adds a word. */
    __device__ void word(unsigned long long value) {
        if (words_)
            words_[length_] = value;
        length_++;
    }

    /** Adds a string. */
    __device__ void item(const char *text) {
        size_t size = 0;
        while (text[size])
            size++;
        word(text_item | size << 8);
        for (size_t index = 0; words_ && index < size; index++)
            reinterpret_cast<char *>(words_ + length_)[index] = text[index];
        length_ += (size + 7) / 8;
    }

    /** Adds a number. */
    template <typename T, typename = decltype(T{} * 1)>
    __device__ void item(T value) {
        if constexpr (is_floating<T>) {
            word((is_same<T, float> ? float_item : double_item) | 8 << 8);
            word(__double_as_longlong(value));
        } else {
            word((is_signed<T> ? signed_item : unsigned_item) | 8 << 8);
            word(value);
        }
    }

private:
    unsigned long long *words_;
    size_t length_ = 0;
};

} // namespace details

/**
 * A kernel's end of a log.
 *
 * `printf` in a kernel prints in any order, and loses lines without a word when its buffer is full. A log prints in
 * the order of the blocks and of the threads within them, and says how much it had to drop. Declare a parameter as a
 * `gantry::logger`, pass a buffer from gantry_log_new() for it, and read that with gantry_log_print().
 */
class logger {
public:
    /**
     * Adds a line to the log, or counts it as dropped if the log is full.
     *
     * @param format The line, without a newline, with `{}` for each value. Values beyond those go at its end.
     * @param values Numbers and strings. A floating-point number is printed with the digits that tell it from others.
     *
     * ```c
     * gantry_buffer *log = gantry_log_new(stream, 4096);
     * gantry_kernel *halve = gantry_kernel_for(gpu, "gantry::logger log", "log.print(\"{} / 2 = {}\", i, i * 0.5);");
     * gantry_for(stream, halve, 3, log);
     * gantry_log_print(stream, log, stdout, NULL);
     * // Output:
     * // 0 / 2 = 0
     * // 1 / 2 = 0.5
     * // 2 / 2 = 1
     * ```
     */
    template <typename... Values>
    __device__ void print(const char *format, Values... values) const {
        unsigned long long *words = words_.data();
        const size_t length = write(nullptr, 0, format, values...);
        const size_t first = 2 + atomicAdd(&words[0], length);
        if (first + length <= words_.size())
            write(words + first, length, format, values...);
        else
            atomicAdd(&words[1], 1ull);
    }

private:
    template <typename... Items>
    __device__ static size_t write(unsigned long long *words, size_t length, Items... items) {
        const size_t block = blockIdx.x + gridDim.x * (blockIdx.y + size_t{gridDim.y} * blockIdx.z);
        details::log_writer writer(words);
        writer.word(length);
        writer.word(block * details::threads_in_block() + details::thread_in_block());
        (writer.item(items), ...);
        return writer.length();
    }

    view<unsigned long long> words_; // the runtime fills it in as it does any view
};

} // namespace gantry
