/* Has the compiler describe a kernel's parameters, as a string that signature.c reads.
 *
 * Each parameter is a line, "FORM ACCESS KIND SIZE NAME", about its value or about the element that it points to:
 *   FORM    v for a value, p for a pointer, or a view's rank
 *   ACCESS  r where the element is const, else w
 *   KIND    i, u, f or b for a number, s for a struct, p for a pointer, and v for void or a type with no definition */
#pragma once

namespace gantry {

template <typename T, int Rank>
class view;
class logger;

namespace details {

#define GANTRY_CONSTEXPR __host__ __device__ constexpr

template <typename T>
struct tag {};

template <char Kind, unsigned long Size>
struct element_facts {
    enum : char { kind = Kind }; // enumerators, since NVRTC would give each static constant a place in the module
    enum : unsigned long { size = Size };
};

template <typename T, bool IsEnum = __is_enum(T)>
struct complete_facts : element_facts<'s', sizeof(T)> {};
template <typename T>
struct complete_facts<T, true> : complete_facts<__underlying_type(T)> {};
template <typename T>
struct complete_facts<T *, false> : element_facts<'p', sizeof(T *)> {};

#define GANTRY_NUMBER(T, kind)                                                                                         \
    template <>                                                                                                        \
    struct complete_facts<T, false> : element_facts<kind, sizeof(T)> {}
GANTRY_NUMBER(bool, 'b');
GANTRY_NUMBER(char, char(-1) < 0 ? 'i' : 'u');
GANTRY_NUMBER(signed char, 'i');
GANTRY_NUMBER(short, 'i');
GANTRY_NUMBER(int, 'i');
GANTRY_NUMBER(long, 'i');
GANTRY_NUMBER(long long, 'i');
GANTRY_NUMBER(unsigned char, 'u');
GANTRY_NUMBER(unsigned short, 'u');
GANTRY_NUMBER(unsigned, 'u');
GANTRY_NUMBER(unsigned long, 'u');
GANTRY_NUMBER(unsigned long long, 'u');
GANTRY_NUMBER(float, 'f');
GANTRY_NUMBER(double, 'f');
#undef GANTRY_NUMBER

template <typename T, typename = void>
struct facts : element_facts<'v', 0> {};
template <typename T>
struct facts<T, decltype(void(sizeof(T)))> : complete_facts<T> {};

template <char Form, typename T, char Access = 'w'>
struct element {
    using type = T;
    enum : char { form = Form, access = Access };
};
template <char Form, typename T, char Access>
struct element<Form, const T, Access> : element<Form, T, 'r'> {};
template <char Form, typename T, char Access>
struct element<Form, volatile T, Access> : element<Form, T, Access> {};
template <char Form, typename T, char Access>
struct element<Form, const volatile T, Access> : element<Form, T, 'r'> {};

template <typename T>
struct parameter : element<'v', const T> {};
template <typename T>
struct parameter<T *> : element<'p', T> {};
#ifndef __restrict__ /* the emulator defines it away */
template <typename T>
struct parameter<T *__restrict__> : element<'p', T> {};
#endif
template <typename T>
struct parameter<T &> : element<'p', T> {
    static_assert(sizeof(T) == 0, "a kernel's parameter can't be a reference: take a pointer or a value");
};
template <typename T, int Rank>
struct parameter<view<T, Rank>> : element<char('0' + Rank), T> {};
template <>
struct parameter<logger> : element<'1', unsigned long long> {};

template <unsigned long Capacity>
struct signature_text {
    char text[Capacity + 1] = {};
    unsigned long length = 0;

    GANTRY_CONSTEXPR void add(char c) { text[length++] = c; }

    GANTRY_CONSTEXPR void add_number(unsigned long number) {
        if (number >= 10)
            add_number(number / 10);
        add(char('0' + number % 10));
    }
};

enum : unsigned long { longest_type_name = 200 };

/* Compilers write this function's name as "... [with T = NAME]" or "... [T = NAME]". */
template <typename T>
GANTRY_CONSTEXPR auto name_of() {
    signature_text<longest_type_name> name;
    const char *c = __PRETTY_FUNCTION__;
    while (*c != '=')
        c++;
    for (c += 2; c[1] && *c != ';' && name.length < longest_type_name; c++)
        name.add(*c);
    return name;
}

template <typename P, typename Text>
GANTRY_CONSTEXPR void describe_parameter(Text &out) {
    using T = typename parameter<P>::type;
    const char head[] = {parameter<P>::form, parameter<P>::access, facts<T>::kind};
    for (char c : head) {
        out.add(c);
        out.add(' ');
    }
    out.add_number(facts<T>::size);
    out.add(' ');
    if constexpr (facts<T>::kind == 's' || facts<T>::kind == 'p') {
        auto name = name_of<T>();
        for (unsigned long i = 0; i < name.length; i++)
            out.add(name.text[i]);
    }
    out.add('\n');
}

template <typename... P>
GANTRY_CONSTEXPR auto describe(tag<void (*)(P...)>) {
    signature_text<sizeof...(P) * (longest_type_name + 32)> out;
    (describe_parameter<P>(out), ...);
    return out;
}

template <typename Kernel>
constexpr auto signature_of = describe(tag<Kernel>{});

/* Picks a kernel out from the built-in functions of the same name, such as norm or max, none of which returns void. */
template <typename... P>
GANTRY_CONSTEXPR auto kernel_among(void (*kernel)(P...)) -> void (*)(P...) {
    return kernel;
}

/* Its signature tells what a name for a type comes to. */
template <typename T>
__global__ void takes_pointer_to(T *) {}

#undef GANTRY_CONSTEXPR

} // namespace details
} // namespace gantry
