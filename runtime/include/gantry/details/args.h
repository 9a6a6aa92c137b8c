/* Turns the values that the variadic macros are given into gantry_arg. Nothing here is part of the API. */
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

/* In C these are told apart by their suffix, and in C++ they overload one name. */
#ifdef __cplusplus
#define GANTRY_DETAIL_FROM(suffix) gantry_detail_from
#else
#define GANTRY_DETAIL_FROM(suffix) gantry_detail_from_##suffix
#endif

#define GANTRY_DETAIL_NUMBER(suffix, T, member)                                                                        \
    static inline gantry_arg GANTRY_DETAIL_FROM(suffix)(T value) {                                                     \
        gantry_arg arg = {GANTRY_ARG_NUMBER, {NULL, sizeof value, GANTRY_DETAIL_KIND(&value)}, {0}};                   \
        arg.as.member = value;                                                                                         \
        return arg;                                                                                                    \
    }

GANTRY_DETAIL_NUMBER(truth, bool, natural)
GANTRY_DETAIL_NUMBER(char, char, integer)         // NOLINT(bugprone-signed-char-misuse): it is a number here
GANTRY_DETAIL_NUMBER(schar, signed char, integer) // NOLINT(bugprone-signed-char-misuse)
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

/* Without this, a host pointer would pass as a bool. */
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
#define GANTRY_DETAIL_BYTES(T, ...) (gantry_detail_address<T>(__VA_ARGS__))
#define GANTRY_DETAIL_RANGE(range) (gantry_detail_address(gantry_detail_range(range)))

#else

static inline gantry_range gantry_detail_range_of(gantry_count count) {
    gantry_range range = {{count}};
    return range;
}

// clang-format off
#define GANTRY_DETAIL_CONVERSIONS \
    bool: gantry_detail_from_truth, char: gantry_detail_from_char, signed char: gantry_detail_from_schar, \
    short: gantry_detail_from_short, int: gantry_detail_from_int, long: gantry_detail_from_long, \
    long long: gantry_detail_from_llong, unsigned char: gantry_detail_from_uchar, \
    unsigned short: gantry_detail_from_ushort, unsigned: gantry_detail_from_uint, \
    unsigned long: gantry_detail_from_ulong, unsigned long long: gantry_detail_from_ullong, \
    float: gantry_detail_from_float, double: gantry_detail_from_double, \
    GANTRY_DETAIL_IF_HALF(gantry_detail_from_float) GANTRY_DETAIL_IF_BFLOAT16(gantry_detail_from_float) \
    gantry_buffer *: gantry_detail_from_buffer, const gantry_buffer *: gantry_detail_from_buffer, \
    gantry_var *: gantry_detail_from_var, gantry_arg: gantry_detail_from_arg

#define GANTRY_DETAIL_ARG(value) _Generic((value), GANTRY_DETAIL_CONVERSIONS)(value)
// NOLINTNEXTLINE(bugprone-macro-parentheses): T is a type
#define GANTRY_DETAIL_BYTES(T, ...) ((T[1]){_Generic((__VA_ARGS__), T: (__VA_ARGS__))})

/* A range passes through both steps as it is; a count becomes a gantry_count, and then a range. */
#define GANTRY_DETAIL_RANGE(range) \
    ((gantry_range[1]){_Generic((range), gantry_range: gantry_detail_range, default: gantry_detail_range_of)( \
        _Generic((range), gantry_range: gantry_detail_range, GANTRY_DETAIL_CONVERSIONS)(range))})
// clang-format on

#endif

/* A launch's macro takes its shape or range as the first of its variadic arguments, since C11 allows no empty list.
 * GANTRY_DETAIL_ARGS yields the rest as two arguments of a function: an array and its length. */
#define GANTRY_DETAIL_FIRST(...) GANTRY_DETAIL_FIRST_(__VA_ARGS__, 0)
#define GANTRY_DETAIL_FIRST_(first, ...) first
#define GANTRY_DETAIL_ARGS(...)                                                                                        \
    GANTRY_DETAIL_ARRAY(gantry_arg, GANTRY_DETAIL_REST(__VA_ARGS__) gantry_detail_arg(GANTRY_ARG_NONE)),               \
        GANTRY_DETAIL_LENGTH(__VA_ARGS__)
#define GANTRY_DETAIL_EACH(...) GANTRY_DETAIL_REST(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST(...) GANTRY_DETAIL_JOIN(GANTRY_DETAIL_REST_, GANTRY_DETAIL_LENGTH(__VA_ARGS__))(__VA_ARGS__)
#define GANTRY_DETAIL_JOIN(a, b) GANTRY_DETAIL_JOIN_(a, b)
#define GANTRY_DETAIL_JOIN_(a, b) a##b

#define GANTRY_DETAIL_LENGTH(...)                                                                                      \
    GANTRY_DETAIL_LENGTH_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, \
                          12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0)
#define GANTRY_DETAIL_LENGTH_(first, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, _18,  \
                              _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, n, ...)            \
    n

#define GANTRY_DETAIL_REST_0(first)
#define GANTRY_DETAIL_REST_1(first, a) GANTRY_DETAIL_ARG(a),
#define GANTRY_DETAIL_REST_2(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_1(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_3(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_2(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_4(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_3(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_5(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_4(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_6(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_5(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_7(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_6(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_8(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_7(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_9(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_8(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_10(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_9(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_11(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_10(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_12(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_11(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_13(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_12(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_14(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_13(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_15(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_14(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_16(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_15(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_17(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_16(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_18(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_17(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_19(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_18(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_20(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_19(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_21(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_20(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_22(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_21(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_23(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_22(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_24(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_23(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_25(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_24(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_26(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_25(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_27(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_26(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_28(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_27(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_29(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_28(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_30(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_29(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_31(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_30(0, __VA_ARGS__)
#define GANTRY_DETAIL_REST_32(first, a, ...) GANTRY_DETAIL_ARG(a), GANTRY_DETAIL_REST_31(0, __VA_ARGS__)

#endif
