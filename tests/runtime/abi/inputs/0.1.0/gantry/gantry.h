/* The public headers of release 0.1.0, joined and without their comments. This is a record: never edit it. */
#ifndef GANTRY_GANTRY_H
#define GANTRY_GANTRY_H 
#ifndef GANTRY_ALGORITHMS_H
#define GANTRY_ALGORITHMS_H 
#ifndef GANTRY_FIELDS_H
#define GANTRY_FIELDS_H 
#ifndef GANTRY_COUNT_H
#define GANTRY_COUNT_H 
#ifndef GANTRY_ARG_H
#define GANTRY_ARG_H 
#ifndef GANTRY_TYPE_H
#define GANTRY_TYPE_H 
#ifndef GANTRY_BASE_H
#define GANTRY_BASE_H 
#ifndef GANTRY_DETAILS_LANGUAGE_H
#define GANTRY_DETAILS_LANGUAGE_H 
#define GANTRY_API __attribute__((visibility("default")))
#define GANTRY_DETAIL_PRINTF(format_at) __attribute__((cold, format(printf, format_at, (format_at) + 1)))
#ifdef __cplusplus
#pragma GCC system_header
#include <initializer_list>
#define GANTRY_BEGIN_C extern "C" {
#define GANTRY_END_C }
template <typename T>
const T *gantry_detail_address(const T &temporary) {
    return &temporary;
}
template <typename T>
const T *gantry_detail_first(const std::initializer_list<T> &temporaries) {
    return temporaries.begin();
}
#ifdef __clang__
#define GANTRY_DETAIL_STRUCT(T,...) _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wmissing-field-initializers\"") (__extension__ T{__VA_ARGS__}) _Pragma("clang diagnostic pop")
#else
#define GANTRY_DETAIL_STRUCT(T,...) (__extension__ T{__VA_ARGS__})
#endif
#define GANTRY_DETAIL_POINTER(T,...) (gantry_detail_address(GANTRY_DETAIL_STRUCT(T, __VA_ARGS__)))
#define GANTRY_DETAIL_ARRAY(T,...) (gantry_detail_first<T>({__VA_ARGS__}))
#else
#define GANTRY_BEGIN_C 
#define GANTRY_END_C 
#define GANTRY_DETAIL_STRUCT(T,...) ((T){__VA_ARGS__})
#define GANTRY_DETAIL_POINTER(T,...) (&(T){__VA_ARGS__})
#define GANTRY_DETAIL_ARRAY(T,...) ((T[]){__VA_ARGS__})
#endif
#define GANTRY_DETAIL_OPTIONS(T,...) GANTRY_DETAIL_POINTER(T, .struct_size = sizeof(T), __VA_ARGS__)
#endif
#include <stdbool.h>
#include <stddef.h>
typedef struct gantry_device gantry_device;
typedef struct gantry_stream gantry_stream;
typedef struct gantry_event gantry_event;
typedef struct gantry_buffer gantry_buffer;
typedef struct gantry_module gantry_module;
typedef struct gantry_kernel gantry_kernel;
typedef struct gantry_var gantry_var;
#endif
typedef enum gantry_kind {
    GANTRY_KIND_STRUCT = 0,
    GANTRY_KIND_SIGNED = 1,
    GANTRY_KIND_UNSIGNED = 2,
    GANTRY_KIND_FLOAT = 3,
    GANTRY_KIND_BOOL = 4
} gantry_kind;
typedef struct gantry_type {
    const char *name;
    size_t size;
    gantry_kind kind;
} gantry_type;
#ifndef GANTRY_DETAILS_KINDS_H
#define GANTRY_DETAILS_KINDS_H 
#ifdef __cplusplus
#include <type_traits>
template <typename T>
constexpr gantry_kind gantry_detail_kind() {
    if constexpr (std::is_enum_v<T>)
        return gantry_detail_kind<std::underlying_type_t<T>>();
    else if constexpr (std::is_same_v<T, bool>)
        return GANTRY_KIND_BOOL;
    else if constexpr (std::is_integral_v<T>)
        return std::is_signed_v<T> ? GANTRY_KIND_SIGNED : GANTRY_KIND_UNSIGNED;
    else
        return std::is_same_v<T, float> || std::is_same_v<T, double> ? GANTRY_KIND_FLOAT : GANTRY_KIND_STRUCT;
}
#define GANTRY_DETAIL_KIND(pointer) (gantry_detail_kind<std::remove_cv_t<std::remove_reference_t<decltype(*(pointer))>>>())
#else
#define GANTRY_DETAIL_KIND(pointer) _Generic(*(pointer), bool: GANTRY_KIND_BOOL, char: (char)-1 < 0 ? GANTRY_KIND_SIGNED : GANTRY_KIND_UNSIGNED, signed char: GANTRY_KIND_SIGNED, short: GANTRY_KIND_SIGNED, int: GANTRY_KIND_SIGNED, long: GANTRY_KIND_SIGNED, long long: GANTRY_KIND_SIGNED, unsigned char: GANTRY_KIND_UNSIGNED, unsigned short: GANTRY_KIND_UNSIGNED, unsigned: GANTRY_KIND_UNSIGNED, unsigned long: GANTRY_KIND_UNSIGNED, unsigned long long: GANTRY_KIND_UNSIGNED, float: GANTRY_KIND_FLOAT, double: GANTRY_KIND_FLOAT, default: GANTRY_KIND_STRUCT)
#endif
#define GANTRY_DETAIL_TYPE_AT(pointer) GANTRY_DETAIL_STRUCT(gantry_type, NULL, sizeof *(pointer), GANTRY_DETAIL_KIND(pointer))
#endif
#define GANTRY_TYPE(T) GANTRY_DETAIL_STRUCT(gantry_type, #T, sizeof(T), GANTRY_DETAIL_KIND((T *)0))
#define GANTRY_SHARE(name,...) __VA_ARGS__ __attribute__((unused)) static const char name[] = #__VA_ARGS__;
GANTRY_BEGIN_C
GANTRY_API bool gantry_type_equal(gantry_type a, gantry_type b);
GANTRY_END_C
#endif
typedef enum gantry_arg_kind {
    GANTRY_ARG_NONE = 0,
    GANTRY_ARG_NUMBER = 1,
    GANTRY_ARG_VALUE = 2,
    GANTRY_ARG_BUFFER = 3,
    GANTRY_ARG_VAR = 4,
    GANTRY_ARG_NULL = 5
} gantry_arg_kind;
typedef struct gantry_arg {
    gantry_arg_kind kind;
    gantry_type type;
    union {
        long long integer;
        unsigned long long natural;
        double real;
        const void *bytes;
        const gantry_buffer *buffer;
        gantry_var *var;
    } as;
} gantry_arg;
typedef gantry_arg gantry_count;
typedef struct gantry_range {
    gantry_count extent[3];
} gantry_range;
#ifndef GANTRY_DETAILS_ARGS_H
#define GANTRY_DETAILS_ARGS_H 
static inline gantry_arg gantry_detail_arg(gantry_arg_kind kind) {
    gantry_arg arg = {kind, {NULL, 0, GANTRY_KIND_STRUCT}, {0}};
    return arg;
}
static inline gantry_arg gantry_detail_value(gantry_type type, const void *bytes) {
    gantry_arg arg = {GANTRY_ARG_VALUE, type, {0}};
    arg.as.bytes = bytes;
    return arg;
}
#ifdef __cplusplus
#define GANTRY_DETAIL_FROM(suffix) gantry_detail_from
#else
#define GANTRY_DETAIL_FROM(suffix) gantry_detail_from_ ##suffix
#endif
#define GANTRY_DETAIL_NUMBER(suffix,T,member) static inline gantry_arg GANTRY_DETAIL_FROM(suffix)(T value) { gantry_arg arg = {GANTRY_ARG_NUMBER, {NULL, sizeof value, GANTRY_DETAIL_KIND(&value)}, {0}}; arg.as.member = value; return arg; }
GANTRY_DETAIL_NUMBER(truth, bool, natural)
GANTRY_DETAIL_NUMBER(char, char, integer)
GANTRY_DETAIL_NUMBER(schar, signed char, integer)
GANTRY_DETAIL_NUMBER(short, short, integer)
GANTRY_DETAIL_NUMBER(int, int, integer)
GANTRY_DETAIL_NUMBER(long, long, integer)
GANTRY_DETAIL_NUMBER(llong, long long, integer)
GANTRY_DETAIL_NUMBER(uchar, unsigned char, natural)
GANTRY_DETAIL_NUMBER(ushort, unsigned short, natural)
GANTRY_DETAIL_NUMBER(uint, unsigned, natural)
GANTRY_DETAIL_NUMBER(ulong, unsigned long, natural)
GANTRY_DETAIL_NUMBER(ullong, unsigned long long, natural)
GANTRY_DETAIL_NUMBER(float, float, real)
GANTRY_DETAIL_NUMBER(double, double, real)
static inline gantry_arg GANTRY_DETAIL_FROM(buffer)(const gantry_buffer *buffer) {
    gantry_arg arg = gantry_detail_arg(GANTRY_ARG_BUFFER);
    arg.as.buffer = buffer;
    return arg;
}
static inline gantry_arg GANTRY_DETAIL_FROM(var)(gantry_var *var) {
    gantry_arg arg = gantry_detail_arg(GANTRY_ARG_VAR);
    arg.as.var = var;
    return arg;
}
static inline gantry_arg GANTRY_DETAIL_FROM(arg)(gantry_arg arg) {
    return arg;
}
static inline gantry_range gantry_detail_range(gantry_range range) {
    return range;
}
#ifdef __cplusplus
gantry_arg gantry_detail_from(const volatile void *host_pointer) = delete;
template <typename T, typename = std::enable_if_t<std::is_enum_v<T>>>
gantry_arg gantry_detail_from(T value) {
    return gantry_detail_from(static_cast<std::underlying_type_t<T>>(value));
}
template <typename T>
gantry_range gantry_detail_range(T count) {
    return gantry_range{{gantry_detail_from(count)}};
}
#define GANTRY_DETAIL_ARG(value) gantry_detail_from(value)
#define GANTRY_DETAIL_BYTES(T,...) (gantry_detail_address<T>(__VA_ARGS__))
#define GANTRY_DETAIL_RANGE(range) (gantry_detail_address(gantry_detail_range(range)))
#else
static inline gantry_range gantry_detail_range_of(gantry_count count) {
    gantry_range range = {{count}};
    return range;
}
#define GANTRY_DETAIL_CONVERSIONS bool: gantry_detail_from_truth, char: gantry_detail_from_char, signed char: gantry_detail_from_schar, short: gantry_detail_from_short, int: gantry_detail_from_int, long: gantry_detail_from_long, long long: gantry_detail_from_llong, unsigned char: gantry_detail_from_uchar, unsigned short: gantry_detail_from_ushort, unsigned: gantry_detail_from_uint, unsigned long: gantry_detail_from_ulong, unsigned long long: gantry_detail_from_ullong, float: gantry_detail_from_float, double: gantry_detail_from_double, gantry_buffer *: gantry_detail_from_buffer, const gantry_buffer *: gantry_detail_from_buffer, gantry_var *: gantry_detail_from_var, gantry_arg: gantry_detail_from_arg
#define GANTRY_DETAIL_ARG(value) _Generic((value), GANTRY_DETAIL_CONVERSIONS)(value)
#define GANTRY_DETAIL_BYTES(T,...) ((T[1]){_Generic((__VA_ARGS__), T: (__VA_ARGS__))})
#define GANTRY_DETAIL_RANGE(range) ((gantry_range[1]){_Generic((range), gantry_range: gantry_detail_range, default: gantry_detail_range_of)( _Generic((range), gantry_range: gantry_detail_range, GANTRY_DETAIL_CONVERSIONS)(range))})
#endif
#define GANTRY_DETAIL_FIRST(...) GANTRY_DETAIL_FIRST_(__VA_ARGS__, 0)
#define GANTRY_DETAIL_FIRST_(first,...) first
#define GANTRY_DETAIL_ARGS(...) GANTRY_DETAIL_ARRAY(gantry_arg, GANTRY_DETAIL_REST(__VA_ARGS__) gantry_detail_arg(GANTRY_ARG_NONE)), GANTRY_DETAIL_LENGTH(__VA_ARGS__)
#define GANTRY_DETAIL_EACH(...) GANTRY_DETAIL_REST(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST(...) GANTRY_DETAIL_JOIN(GANTRY_DETAIL_REST_, GANTRY_DETAIL_LENGTH(__VA_ARGS__))(__VA_ARGS__)
#define GANTRY_DETAIL_JOIN(a,b) GANTRY_DETAIL_JOIN_(a, b)
#define GANTRY_DETAIL_JOIN_(a,b) a ##b
#define GANTRY_DETAIL_LENGTH(...) GANTRY_DETAIL_LENGTH_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0)
#define GANTRY_DETAIL_LENGTH_(first,_1,_2,_3,_4,_5,_6,_7,_8,_9,_10,_11,_12,_13,_14,_15,_16,_17,_18,_19,_20,_21,_22,_23,_24,_25,_26,_27,_28,_29,_30,_31,_32,n,...) n
#define GANTRY_DETAIL_REST_0(first) 
#define GANTRY_DETAIL_REST_1(first,a) GANTRY_DETAIL_ARG(a),
#define GANTRY_DETAIL_REST_2(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_1(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_3(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_2(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_4(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_3(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_5(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_4(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_6(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_5(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_7(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_6(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_8(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_7(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_9(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_8(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_10(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_9(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_11(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_10(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_12(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_11(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_13(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_12(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_14(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_13(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_15(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_14(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_16(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_15(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_17(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_16(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_18(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_17(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_19(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_18(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_20(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_19(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_21(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_20(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_22(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_21(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_23(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_22(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_24(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_23(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_25(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_24(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_26(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_25(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_27(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_26(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_28(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_27(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_29(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_28(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_30(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_29(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_31(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_30(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_32(first,a,...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_31(0, __VA_ARGS__)
#endif
#define GANTRY_ARG(value) GANTRY_DETAIL_ARG(value)
#define GANTRY_COUNT(count) GANTRY_DETAIL_ARG(count)
#define GANTRY_VALUE(T,...) (gantry_detail_value(GANTRY_TYPE(T), GANTRY_DETAIL_BYTES(T, __VA_ARGS__)))
#define GANTRY_NULL (gantry_detail_arg(GANTRY_ARG_NULL))
#define GANTRY_RANGE(...) GANTRY_DETAIL_STRUCT(gantry_range, {GANTRY_DETAIL_EACH(__VA_ARGS__)})
#endif
GANTRY_BEGIN_C
typedef struct gantry_count_options {
    size_t struct_size;
    gantry_count count;
} gantry_count_options;
#define GANTRY_COUNT_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_count_options, __VA_ARGS__)
GANTRY_END_C
#endif
#ifndef GANTRY_ERROR_H
#define GANTRY_ERROR_H 
GANTRY_BEGIN_C
typedef enum gantry_status {
    GANTRY_OK = 0,
    GANTRY_ERROR_ARGUMENT = 1,
    GANTRY_ERROR_TYPE = 2,
    GANTRY_ERROR_LIMIT = 3,
    GANTRY_ERROR_STATE = 4,
    GANTRY_ERROR_MEMORY = 5,
    GANTRY_ERROR_NO_DEVICE = 6,
    GANTRY_ERROR_COMPILE = 7,
    GANTRY_ERROR_NOT_FOUND = 8,
    GANTRY_ERROR_UNSUPPORTED = 9,
    GANTRY_ERROR_FAULT = 10,
    GANTRY_ERROR_DRIVER = 11,
    GANTRY_ERROR_USER = 12
} gantry_status;
typedef struct gantry_site {
    const char *file;
    int line;
    const char *label;
} gantry_site;
#define GANTRY_HERE(label) GANTRY_DETAIL_POINTER(gantry_site, __FILE__, __LINE__, label)
GANTRY_API const char *gantry_last_error(void);
GANTRY_API gantry_status gantry_last_status(void);
GANTRY_API void gantry_clear_error(void);
GANTRY_API gantry_status gantry_fail(gantry_status status, const char *format, ...) GANTRY_DETAIL_PRINTF(2);
GANTRY_API const char *gantry_status_name(gantry_status status);
GANTRY_END_C
#endif
GANTRY_BEGIN_C
typedef struct gantry_field {
    const char *member;
    gantry_buffer *buffer;
} gantry_field;
GANTRY_API gantry_status gantry_split_fields(gantry_stream *stream, const gantry_field *fields, size_t field_count,
                                             const gantry_buffer *structs, const gantry_count_options *options);
GANTRY_API gantry_status gantry_join_fields(gantry_stream *stream, gantry_buffer *structs, const gantry_field *fields,
                                            size_t field_count, const gantry_count_options *options);
GANTRY_END_C
#endif
#ifndef GANTRY_GATHER_H
#define GANTRY_GATHER_H 
GANTRY_BEGIN_C
GANTRY_API gantry_status gantry_gather(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                                       const gantry_buffer *indices, const gantry_count_options *options);
GANTRY_API gantry_status gantry_scatter(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                                        const gantry_buffer *indices, const gantry_count_options *options);
GANTRY_END_C
#endif
#ifndef GANTRY_LOG_H
#define GANTRY_LOG_H 
#include <stdio.h>
GANTRY_BEGIN_C
GANTRY_API gantry_buffer *gantry_log_new(gantry_stream *stream, size_t bytes);
GANTRY_API gantry_status gantry_log_print(gantry_stream *stream, gantry_buffer *log, FILE *file, size_t *dropped);
GANTRY_END_C
#endif
#ifndef GANTRY_REDUCE_H
#define GANTRY_REDUCE_H 
#ifndef GANTRY_OPERATOR_H
#define GANTRY_OPERATOR_H 
GANTRY_BEGIN_C
typedef struct gantry_operator {
    const char *combine;
    const char *identity;
} gantry_operator;
#define GANTRY_OPERATOR(combine,identity) GANTRY_DETAIL_STRUCT(gantry_operator, combine, identity)
#define GANTRY_SUM GANTRY_OPERATOR("a + b", "T()")
#define GANTRY_PRODUCT GANTRY_OPERATOR("a * b", "1")
#define GANTRY_MIN GANTRY_OPERATOR("b < a || a != a ? b : a", "gantry::highest<T>()")
#define GANTRY_MAX GANTRY_OPERATOR("a < b || a != a ? b : a", "gantry::lowest<T>()")
GANTRY_END_C
#endif
GANTRY_BEGIN_C
typedef struct gantry_reduce_options {
    size_t struct_size;
    gantry_count count;
    const char *transform;
    const gantry_buffer *second;
} gantry_reduce_options;
#define GANTRY_REDUCE_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_reduce_options, __VA_ARGS__)
GANTRY_API gantry_status gantry_reduce(gantry_stream *stream, gantry_buffer *result, const gantry_buffer *input,
                                       gantry_operator op, const gantry_reduce_options *options);
GANTRY_END_C
#endif
#ifndef GANTRY_RUNS_H
#define GANTRY_RUNS_H 
GANTRY_BEGIN_C
typedef struct gantry_run_options {
    size_t struct_size;
    gantry_count count;
    const char *equal;
} gantry_run_options;
#define GANTRY_RUN_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_run_options, __VA_ARGS__)
GANTRY_API gantry_status gantry_run_lengths(gantry_stream *stream, gantry_buffer *unique, gantry_buffer *lengths,
                                            gantry_buffer *run_count, const gantry_buffer *keys,
                                            const gantry_run_options *options);
GANTRY_API gantry_status gantry_reduce_by_key(gantry_stream *stream, gantry_buffer *unique, gantry_buffer *totals,
                                              gantry_buffer *run_count, const gantry_buffer *keys,
                                              const gantry_buffer *values, gantry_operator op,
                                              const gantry_run_options *options);
GANTRY_END_C
#endif
#ifndef GANTRY_SCAN_H
#define GANTRY_SCAN_H 
GANTRY_BEGIN_C
typedef struct gantry_scan_options {
    size_t struct_size;
    gantry_count count;
    const char *transform;
    const gantry_buffer *second;
    bool exclusive;
} gantry_scan_options;
#define GANTRY_SCAN_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_scan_options, __VA_ARGS__)
GANTRY_API gantry_status gantry_scan(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                                     gantry_operator op, const gantry_scan_options *options);
GANTRY_END_C
#endif
#ifndef GANTRY_SELECT_H
#define GANTRY_SELECT_H 
GANTRY_BEGIN_C
typedef struct gantry_select_options {
    size_t struct_size;
    gantry_count count;
    const gantry_buffer *second;
} gantry_select_options;
#define GANTRY_SELECT_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_select_options, __VA_ARGS__)
GANTRY_API gantry_status gantry_select(gantry_stream *stream, gantry_buffer *output, gantry_buffer *selected,
                                       const gantry_buffer *input, const char *condition,
                                       const gantry_select_options *options);
GANTRY_END_C
#endif
#ifndef GANTRY_SORT_H
#define GANTRY_SORT_H 
GANTRY_BEGIN_C
typedef struct gantry_sort_options {
    size_t struct_size;
    gantry_count count;
    const char *less;
    unsigned bits;
    bool descending;
} gantry_sort_options;
#define GANTRY_SORT_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_sort_options, __VA_ARGS__)
GANTRY_API gantry_status gantry_sort(gantry_stream *stream, gantry_buffer *keys, const gantry_sort_options *options);
GANTRY_API gantry_status gantry_sort_by_key(gantry_stream *stream, gantry_buffer *keys, gantry_buffer *values,
                                            const gantry_sort_options *options);
GANTRY_END_C
#endif
#ifndef GANTRY_SPARSE_H
#define GANTRY_SPARSE_H 
GANTRY_BEGIN_C
typedef struct gantry_sparse gantry_sparse;
typedef struct gantry_sparse_options {
    size_t struct_size;
    size_t block_size;
} gantry_sparse_options;
#define GANTRY_SPARSE_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_sparse_options, __VA_ARGS__)
GANTRY_API gantry_sparse *gantry_sparse_new(gantry_stream *stream, gantry_type type, size_t rows, size_t columns,
                                            size_t capacity, const gantry_sparse_options *options);
GANTRY_API void gantry_sparse_free(gantry_sparse *matrix);
GANTRY_API gantry_status gantry_sparse_assemble(gantry_stream *stream, gantry_sparse *matrix, const gantry_buffer *rows,
                                                const gantry_buffer *columns, const gantry_buffer *values,
                                                const gantry_count_options *options);
GANTRY_API gantry_status gantry_dense_assemble(gantry_stream *stream, gantry_buffer *matrix, const gantry_buffer *rows,
                                               const gantry_buffer *columns, const gantry_buffer *values,
                                               const gantry_count_options *options);
GANTRY_API gantry_status gantry_sparse_multiply(gantry_stream *stream, gantry_buffer *product,
                                                const gantry_sparse *matrix, const gantry_buffer *vector);
GANTRY_API gantry_buffer *gantry_sparse_offsets(const gantry_sparse *matrix);
GANTRY_API gantry_buffer *gantry_sparse_indices(const gantry_sparse *matrix);
GANTRY_API gantry_buffer *gantry_sparse_values(const gantry_sparse *matrix);
GANTRY_END_C
#endif
#ifndef GANTRY_TRANSFORM_H
#define GANTRY_TRANSFORM_H 
GANTRY_BEGIN_C
GANTRY_API gantry_status gantry_iota(gantry_stream *stream, gantry_buffer *output, long long first, long long step);
typedef struct gantry_transform_options {
    size_t struct_size;
    gantry_count count;
    const gantry_buffer *second;
} gantry_transform_options;
#define GANTRY_TRANSFORM_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_transform_options, __VA_ARGS__)
GANTRY_API gantry_status gantry_transform(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                                          const char *transform, const gantry_transform_options *options);
GANTRY_END_C
#endif
#endif
#ifndef GANTRY_BUFFER_H
#define GANTRY_BUFFER_H 
GANTRY_BEGIN_C
typedef enum gantry_memory {
    GANTRY_MEMORY_DEVICE = 0,
    GANTRY_MEMORY_PINNED = 1,
    GANTRY_MEMORY_MANAGED = 2
} gantry_memory;
GANTRY_API gantry_buffer *gantry_buffer_new(gantry_stream *stream, gantry_type type, size_t count);
GANTRY_API gantry_buffer *gantry_buffer_new_pinned(gantry_stream *stream, gantry_type type, size_t count);
GANTRY_API gantry_buffer *gantry_buffer_new_managed(gantry_stream *stream, gantry_type type, size_t count);
#define gantry_buffer_from(stream,values,count) gantry_buffer_from_typed(stream, GANTRY_DETAIL_TYPE_AT(values), values, count)
GANTRY_API gantry_buffer *gantry_buffer_from_typed(gantry_stream *stream, gantry_type type, const void *values,
                                                   size_t count);
GANTRY_API gantry_buffer *gantry_buffer_wrap(gantry_device *device, gantry_type type, void *address, size_t count);
GANTRY_API void gantry_buffer_free(gantry_buffer *buffer);
GANTRY_API gantry_status gantry_buffer_resize(gantry_stream *stream, gantry_buffer *buffer, size_t count);
GANTRY_API gantry_buffer *gantry_buffer_slice(const gantry_buffer *buffer, size_t first, size_t count);
GANTRY_API gantry_buffer *gantry_buffer_as(const gantry_buffer *buffer, gantry_type type);
GANTRY_API size_t gantry_buffer_count(const gantry_buffer *buffer);
GANTRY_API gantry_type gantry_buffer_type(const gantry_buffer *buffer);
GANTRY_API gantry_memory gantry_buffer_memory(const gantry_buffer *buffer);
GANTRY_API gantry_device *gantry_buffer_device(const gantry_buffer *buffer);
GANTRY_API const char *gantry_buffer_name(const gantry_buffer *buffer);
GANTRY_API gantry_status gantry_buffer_set_name(gantry_buffer *buffer, const char *name);
GANTRY_API bool gantry_buffer_overlaps(const gantry_buffer *a, const gantry_buffer *b);
GANTRY_API void *gantry_buffer_address(const gantry_buffer *buffer);
GANTRY_API void *gantry_buffer_host(const gantry_buffer *buffer);
GANTRY_END_C
#endif
#ifndef GANTRY_CONDITIONAL_H
#define GANTRY_CONDITIONAL_H 
GANTRY_BEGIN_C
GANTRY_API gantry_status gantry_if(gantry_stream *recorder, const gantry_buffer *condition);
GANTRY_API gantry_status gantry_else(gantry_stream *recorder);
GANTRY_API gantry_status gantry_while(gantry_stream *recorder, const gantry_buffer *condition);
GANTRY_API gantry_status gantry_end(gantry_stream *recorder);
GANTRY_END_C
#endif
#ifndef GANTRY_COPY_H
#define GANTRY_COPY_H 
GANTRY_BEGIN_C
#define gantry_upload(stream,buffer,values,count) gantry_upload_typed(stream, buffer, GANTRY_DETAIL_TYPE_AT(values), values, count)
#define gantry_download(stream,buffer,values,count) gantry_download_typed(stream, buffer, GANTRY_DETAIL_TYPE_AT(values), values, count)
#define gantry_fill(stream,buffer,value) gantry_fill_arg(stream, buffer, GANTRY_ARG(value))
GANTRY_API gantry_status gantry_upload_typed(gantry_stream *stream, gantry_buffer *buffer, gantry_type type,
                                             const void *values, size_t count);
GANTRY_API gantry_status gantry_download_typed(gantry_stream *stream, const gantry_buffer *buffer, gantry_type type,
                                               void *values, size_t count);
GANTRY_API gantry_status gantry_copy(gantry_stream *stream, gantry_buffer *target, const gantry_buffer *source);
GANTRY_API gantry_status gantry_fill_arg(gantry_stream *stream, gantry_buffer *buffer, gantry_arg value);
GANTRY_END_C
#endif
#ifndef GANTRY_DEVICE_H
#define GANTRY_DEVICE_H 
GANTRY_BEGIN_C
typedef struct gantry_device_info {
    const char *name;
    int index;
    bool emulated;
    int compute_capability;
    int driver_version;
    int multiprocessors;
    int warp_size;
    size_t memory_bytes;
    size_t l2_cache_bytes;
    size_t max_threads_per_block;
    size_t max_threads_per_multiprocessor;
    size_t max_block[3];
    size_t max_grid[3];
    size_t max_shared_bytes;
    bool cooperative_launch;
    bool cluster_launch;
} gantry_device_info;
GANTRY_API int gantry_device_count(void);
GANTRY_API gantry_device *gantry_device_open(int index);
GANTRY_API void gantry_device_close(gantry_device *device);
GANTRY_API const gantry_device_info *gantry_device_get_info(const gantry_device *device);
GANTRY_API gantry_status gantry_device_attribute(const gantry_device *device, int attribute, int *value);
GANTRY_API gantry_status gantry_device_available_memory(gantry_device *device, size_t *bytes);
GANTRY_API size_t gantry_device_pool_bytes(gantry_device *device);
GANTRY_API gantry_status gantry_device_trim(gantry_device *device);
GANTRY_API gantry_status gantry_device_include(gantry_device *device, const char *source);
GANTRY_API gantry_status gantry_device_enable_peer(gantry_device *device, gantry_device *owner);
GANTRY_API void *gantry_device_native(const gantry_device *device);
GANTRY_END_C
#endif
#ifndef GANTRY_EVENT_H
#define GANTRY_EVENT_H 
GANTRY_BEGIN_C
GANTRY_API gantry_event *gantry_event_new(gantry_device *device);
GANTRY_API void gantry_event_free(gantry_event *event);
GANTRY_API gantry_status gantry_event_record(gantry_stream *stream, gantry_event *event);
GANTRY_API gantry_status gantry_event_sync(gantry_event *event);
GANTRY_API bool gantry_event_is_done(gantry_event *event);
GANTRY_API gantry_status gantry_event_elapsed(gantry_event *start, gantry_event *end, double *seconds);
GANTRY_API void *gantry_event_native(const gantry_event *event);
GANTRY_END_C
#endif
#ifndef GANTRY_FOREIGN_H
#define GANTRY_FOREIGN_H 
#ifndef GANTRY_STREAM_H
#define GANTRY_STREAM_H 
GANTRY_BEGIN_C
typedef struct gantry_stream_options {
    size_t struct_size;
    int priority;
} gantry_stream_options;
#define GANTRY_STREAM_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_stream_options, __VA_ARGS__)
typedef gantry_status (*gantry_host_function)(void *data);
typedef void (*gantry_destructor)(void *data);
typedef void (*gantry_error_callback)(gantry_status status, const char *message, void *data);
GANTRY_API gantry_stream *gantry_stream_new(gantry_device *device);
GANTRY_API gantry_stream *gantry_stream_new_with(gantry_device *device, const gantry_stream_options *options);
GANTRY_API gantry_stream *gantry_stream_wrap(gantry_device *device, void *native);
GANTRY_API void gantry_stream_free(gantry_stream *stream);
GANTRY_API gantry_device *gantry_stream_device(const gantry_stream *stream);
GANTRY_API void *gantry_stream_native(gantry_stream *stream);
GANTRY_API bool gantry_stream_is_recorder(const gantry_stream *stream);
GANTRY_API gantry_status gantry_stream_sync(gantry_stream *stream);
GANTRY_API bool gantry_stream_is_done(gantry_stream *stream);
GANTRY_API gantry_status gantry_stream_wait(gantry_stream *stream, gantry_event *event);
GANTRY_API gantry_status gantry_stream_call(gantry_stream *stream, gantry_host_function function, void *data,
                                            gantry_destructor destroy);
GANTRY_API gantry_status gantry_stream_status(const gantry_stream *stream);
GANTRY_API gantry_status gantry_stream_fail(gantry_stream *stream, gantry_status status, const char *format, ...)
    GANTRY_DETAIL_PRINTF(3);
GANTRY_API gantry_status gantry_stream_keep_error(gantry_stream *stream);
GANTRY_API gantry_status gantry_stream_on_error(gantry_stream *stream, gantry_error_callback callback, void *data);
GANTRY_API gantry_status gantry_stream_push_range(gantry_stream *stream, const char *name);
GANTRY_API gantry_status gantry_stream_pop_range(gantry_stream *stream);
GANTRY_END_C
#endif
GANTRY_BEGIN_C
typedef gantry_status (*gantry_foreign_function)(gantry_stream *stream, void *data);
GANTRY_API gantry_status gantry_foreign_call(gantry_stream *stream, gantry_foreign_function function, void *data,
                                             gantry_destructor destroy);
GANTRY_END_C
#endif
#ifndef GANTRY_GRAPH_H
#define GANTRY_GRAPH_H 
GANTRY_BEGIN_C
typedef struct gantry_graph gantry_graph;
typedef struct gantry_graph_options {
    size_t struct_size;
    bool no_fusion;
    bool no_programmatic_edges;
} gantry_graph_options;
typedef struct gantry_graph_info {
    size_t nodes;
    size_t edges;
    size_t fused_nodes;
    size_t programmatic_edges;
    size_t instantiations;
    size_t updates;
} gantry_graph_info;
#define GANTRY_GRAPH_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_graph_options, __VA_ARGS__)
GANTRY_API gantry_graph *gantry_graph_new(gantry_device *device);
GANTRY_API void gantry_graph_free(gantry_graph *graph);
GANTRY_API gantry_stream *gantry_graph_recorder(gantry_graph *graph);
GANTRY_API gantry_status gantry_graph_launch(gantry_stream *stream, gantry_graph *graph);
GANTRY_API gantry_status gantry_graph_instantiate(gantry_graph *graph);
GANTRY_API gantry_status gantry_graph_configure(gantry_graph *graph, const gantry_graph_options *options);
GANTRY_API const gantry_graph_info *gantry_graph_get_info(gantry_graph *graph);
GANTRY_API const char *gantry_graph_dot(gantry_graph *graph);
GANTRY_END_C
#endif
#ifndef GANTRY_KERNEL_H
#define GANTRY_KERNEL_H 
#ifndef GANTRY_MODULE_H
#define GANTRY_MODULE_H 
GANTRY_BEGIN_C
typedef struct gantry_module_options {
    size_t struct_size;
    const char *name;
    const char *const *defines;
    const char *const *include_folders;
    const char *const *headers;
    const char *const *kernels;
    const char *const *flags;
    const char *key;
    int max_registers;
    bool checked;
    bool fast_math;
    bool line_info;
    bool debug;
    bool relocatable;
    bool no_disk_cache;
} gantry_module_options;
typedef enum gantry_origin {
    GANTRY_ORIGIN_COMPILER = 0,
    GANTRY_ORIGIN_DISK_CACHE = 1,
    GANTRY_ORIGIN_IMAGE = 2
} gantry_origin;
#define GANTRY_MODULE_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_module_options, __VA_ARGS__)
#define GANTRY_LIST(...) GANTRY_DETAIL_ARRAY(const char *, __VA_ARGS__, NULL)
#define gantry_module_compile(device,source,options) gantry_module_compile_at(device, source, options, GANTRY_HERE(NULL))
GANTRY_API gantry_module *gantry_module_compile_at(gantry_device *device, const char *source,
                                                   const gantry_module_options *options, const gantry_site *site);
GANTRY_API gantry_module *gantry_module_compile_file(gantry_device *device, const char *path,
                                                     const gantry_module_options *options);
GANTRY_API gantry_module *gantry_module_load(gantry_device *device, const void *image, size_t size,
                                             const gantry_module_options *options);
GANTRY_API gantry_module *gantry_module_load_file(gantry_device *device, const char *path,
                                                  const gantry_module_options *options);
GANTRY_API gantry_module *gantry_module_link(gantry_module *const *parts, size_t count,
                                             const gantry_module_options *options);
GANTRY_API void gantry_module_free(gantry_module *module);
GANTRY_API gantry_kernel *gantry_module_kernel(gantry_module *module, const char *name);
GANTRY_API gantry_kernel *gantry_module_kernel_typed(gantry_module *module, const char *name, const char *parameters);
GANTRY_API gantry_buffer *gantry_module_global(gantry_module *module, const char *name, gantry_type type);
GANTRY_API const char *gantry_module_log(const gantry_module *module);
GANTRY_API const void *gantry_module_image(const gantry_module *module, size_t *size);
GANTRY_API gantry_origin gantry_module_origin(const gantry_module *module);
GANTRY_END_C
#endif
GANTRY_BEGIN_C
typedef struct gantry_kernel_info {
    const char *name;
    size_t parameter_count;
    int registers;
    size_t max_threads_per_block;
    size_t shared_bytes;
    size_t local_bytes;
    size_t constant_bytes;
} gantry_kernel_info;
#define gantry_kernel_for(device,parameters,body) gantry_kernel_for_at(device, parameters, body, NULL, GANTRY_HERE(NULL))
#define gantry_kernel_map(device,parameters,body) gantry_kernel_map_at(device, parameters, body, NULL, GANTRY_HERE(NULL))
GANTRY_API gantry_kernel *gantry_kernel_for_at(gantry_device *device, const char *parameters, const char *body,
                                               const gantry_module_options *options, const gantry_site *site);
GANTRY_API gantry_kernel *gantry_kernel_map_at(gantry_device *device, const char *parameters, const char *body,
                                               const gantry_module_options *options, const gantry_site *site);
GANTRY_API void gantry_kernel_free(gantry_kernel *kernel);
GANTRY_API gantry_status gantry_kernel_remember(gantry_kernel *kernel, const char *key);
GANTRY_API gantry_kernel *gantry_kernel_recall(gantry_device *device, const char *key);
GANTRY_API const gantry_kernel_info *gantry_kernel_get_info(const gantry_kernel *kernel);
GANTRY_API const char *gantry_kernel_parameter(const gantry_kernel *kernel, size_t index);
GANTRY_API int gantry_kernel_occupancy(gantry_kernel *kernel, size_t block_threads, size_t shared_bytes);
GANTRY_API void *gantry_kernel_native(const gantry_kernel *kernel);
GANTRY_END_C
#endif
#ifndef GANTRY_LAUNCH_H
#define GANTRY_LAUNCH_H 
GANTRY_BEGIN_C
typedef struct gantry_shape {
    size_t struct_size;
    size_t grid[3];
    size_t block[3];
    size_t shared_bytes;
    size_t cluster[3];
    bool cooperative;
} gantry_shape;
#define GANTRY_SHAPE(...) GANTRY_DETAIL_OPTIONS(gantry_shape, __VA_ARGS__)
#define gantry_launch(stream,kernel,...) gantry_launch_args(stream, kernel, GANTRY_DETAIL_FIRST(__VA_ARGS__), GANTRY_DETAIL_ARGS(__VA_ARGS__), GANTRY_HERE(#kernel))
#define gantry_for(stream,kernel,...) gantry_for_args(stream, kernel, NULL, GANTRY_DETAIL_RANGE(GANTRY_DETAIL_FIRST(__VA_ARGS__)), GANTRY_DETAIL_ARGS(__VA_ARGS__), GANTRY_HERE(#kernel))
#define gantry_for_shaped(stream,kernel,shape,...) gantry_for_args(stream, kernel, shape, GANTRY_DETAIL_RANGE(GANTRY_DETAIL_FIRST(__VA_ARGS__)), GANTRY_DETAIL_ARGS(__VA_ARGS__), GANTRY_HERE(#kernel))
#define gantry_map(stream,kernel,...) gantry_for_args(stream, kernel, NULL, NULL, GANTRY_DETAIL_ARGS(0, __VA_ARGS__), GANTRY_HERE(#kernel))
GANTRY_API gantry_status gantry_launch_args(gantry_stream *stream, gantry_kernel *kernel, const gantry_shape *shape,
                                            const gantry_arg *args, size_t arg_count, const gantry_site *site);
GANTRY_API gantry_status gantry_for_args(gantry_stream *stream, gantry_kernel *kernel, const gantry_shape *shape,
                                         const gantry_range *range, const gantry_arg *args, size_t arg_count,
                                         const gantry_site *site);
GANTRY_END_C
#endif
#ifndef GANTRY_LAYOUT_H
#define GANTRY_LAYOUT_H 
GANTRY_BEGIN_C
typedef struct gantry_layout {
    size_t width;
    size_t height;
    size_t depth;
    size_t pitch;
} gantry_layout;
GANTRY_API gantry_buffer *gantry_buffer_new_2d(gantry_stream *stream, gantry_type type, size_t width, size_t height);
GANTRY_API gantry_buffer *gantry_buffer_new_3d(gantry_stream *stream, gantry_type type, size_t width, size_t height,
                                               size_t depth);
GANTRY_API gantry_buffer *gantry_buffer_new_pitched(gantry_stream *stream, gantry_type type, size_t width,
                                                    size_t height, size_t depth);
GANTRY_API gantry_buffer *gantry_buffer_reshape(const gantry_buffer *buffer, size_t width, size_t height, size_t depth);
GANTRY_API gantry_buffer *gantry_buffer_plane(const gantry_buffer *buffer, size_t z);
GANTRY_API gantry_buffer *gantry_buffer_window(const gantry_buffer *buffer, size_t x, size_t y, size_t width,
                                               size_t height);
GANTRY_API gantry_layout gantry_buffer_layout(const gantry_buffer *buffer);
GANTRY_END_C
#endif
#ifndef GANTRY_LIBRARY_H
#define GANTRY_LIBRARY_H 
GANTRY_BEGIN_C
GANTRY_API const char *gantry_version(void);
GANTRY_API size_t gantry_live_objects(void);
GANTRY_END_C
#endif
#ifndef GANTRY_NODE_H
#define GANTRY_NODE_H 
GANTRY_BEGIN_C
typedef struct gantry_node gantry_node;
typedef enum gantry_node_kind {
    GANTRY_NODE_EMPTY = 0,
    GANTRY_NODE_LAUNCH = 1,
    GANTRY_NODE_COPY = 2,
    GANTRY_NODE_FILL = 3,
    GANTRY_NODE_HOST_CALL = 4,
    GANTRY_NODE_FOREIGN_CALL = 5,
    GANTRY_NODE_IF = 6,
    GANTRY_NODE_WHILE = 7
} gantry_node_kind;
typedef struct gantry_node_info {
    gantry_node_kind kind;
    size_t index;
    const char *name;
    gantry_kernel *kernel;
    const gantry_shape *shape;
    const gantry_range *range;
    const gantry_arg *args;
    size_t arg_count;
} gantry_node_info;
typedef struct gantry_access {
    const gantry_buffer *buffer;
    bool writes;
} gantry_access;
GANTRY_API gantry_node *gantry_graph_last_node(gantry_graph *graph);
GANTRY_API gantry_node *gantry_graph_node(gantry_graph *graph, size_t index);
GANTRY_API gantry_node *gantry_graph_add_empty(gantry_graph *graph);
GANTRY_API const gantry_node_info *gantry_node_get_info(gantry_node *node);
GANTRY_API gantry_status gantry_node_dependencies(gantry_node *node, gantry_node **dependencies, size_t capacity,
                                                  size_t *count);
GANTRY_API gantry_status gantry_node_wait(gantry_node *node, gantry_node *earlier);
GANTRY_API gantry_status gantry_node_make_explicit(gantry_node *node);
GANTRY_API gantry_status gantry_node_declare(gantry_node *node, const gantry_access *accesses, size_t count);
#define gantry_node_set(node,index,value) gantry_node_set_arg(node, index, GANTRY_ARG(value))
GANTRY_API gantry_status gantry_node_set_arg(gantry_node *node, size_t index, gantry_arg value);
GANTRY_API gantry_status gantry_node_set_shape(gantry_node *node, const gantry_shape *shape);
GANTRY_API gantry_status gantry_node_set_range(gantry_node *node, gantry_range range);
GANTRY_API gantry_status gantry_node_set_call(gantry_node *node, gantry_host_function function, void *data,
                                              gantry_destructor destroy);
GANTRY_END_C
#endif
#ifndef GANTRY_VARIABLE_H
#define GANTRY_VARIABLE_H 
GANTRY_BEGIN_C
#define gantry_var_new(graph,value) gantry_var_new_arg(graph, GANTRY_ARG(value))
#define gantry_var_set(var,value) gantry_var_set_arg(var, GANTRY_ARG(value))
#define gantry_var_get(var,value) gantry_var_get_typed(var, GANTRY_DETAIL_TYPE_AT(value), value)
GANTRY_API gantry_buffer *gantry_var_buffer(gantry_var *var);
GANTRY_API gantry_var *gantry_var_new_arg(gantry_graph *graph, gantry_arg value);
GANTRY_API gantry_status gantry_var_set_arg(gantry_var *var, gantry_arg value);
GANTRY_API gantry_status gantry_var_get_typed(gantry_var *var, gantry_type type, void *value);
GANTRY_END_C
#endif
#endif
