#pragma once

template <class A, class B> struct Same {
    enum { value = 0 };
};

template <class T> struct Parsed {
    /// Has two constraints.
    template <class U>
        requires(sizeof(U) > 1)
    Parsed(U item)
        requires(sizeof(T) > 1)
    {}
};

#ifdef OTHER_PLATFORM
template <class T, int Rows> struct Traits {
    enum {
        /// Has a comma in its value.
        IS_SAME = Same<T, int>::value,
        IS_NARROW = Rows < 2,
        IS_WIDE = Rows > 2,
    };

    template <class U>
        requires Small<U>
    Traits(U item)
        requires Small<T>
    {}

    /// Follows two constraints.
    int size() const;

    /// Follows a macro in lower case.
    geo_attribute(cold) Traits(long number);

    /// Is no deduction guide.
    Traits(char letter) : Traits(int(letter)) {}
};

/// Has an attribute after its name.
template <class T> using __wide GEO_NO_DEBUG = Traits<T, 8>;

/// Has one after a pointer's name.
void (*on_done GEO_UNUSED)(int code);
#endif

#define GEO_OPEN namespace geo { inline namespace v3
#define GEO_CLOSE } static_assert(true)
#define GEO_OPEN_IO GEO_OPEN { namespace io
#define GEO_CLOSE_IO } GEO_CLOSE

#ifdef OTHER_PLATFORM
GEO_OPEN_IO {
    /// Is in braces that follow a macro.
    class Reader {};
}
GEO_CLOSE_IO;

/// Is outside them.
void flush();
#endif
