using Count = int;

struct Dial {
    /// Sets it by steps.
    virtual void set(int steps);
    /// Reads it.
    virtual int read() const;
};

struct Knob : Dial {
    virtual void set(double angle);
    virtual int read();
};

struct Wheel : Dial {
    void set(Count clicks);
};

template <class T> struct Source {
    /// Gives the next.
    virtual T next(T after);
    /// Skips some.
    virtual void skip(int count);
};

struct Numbers : Source<long> {
    long next(long after);
};

template <class T> struct Repeat : Source<T> {
    T next(T after);
    virtual void skip(const char *until);
};

#ifdef NEVER
struct Slider : Dial {
    void set(Count notches);
    virtual int read(bool exactly) const;
};
#endif
