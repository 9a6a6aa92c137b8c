#pragma once

namespace pond {
namespace detail {
struct Fins {
    /// How many there are.
    int fins() const;
};
} // namespace detail

/// Lives in the pond.
template <class Food, int Size = 1> class Fish : public detail::Fins {
public:
    /// Hatches one. @throws Dry if there is no water.
    explicit Fish(int age);
    /// Feeds it. @return Whether it ate.
    virtual bool feed(const Food &food);
    /// Feeds it several times.
    template <class Count> requires(sizeof(Count) > 1) Count feed(const Food &food, Count times = 2);
    /// Feeds it from a callback.
    void feed(Food (*next)(int bite)) const &;
    friend bool operator==(const Fish &, const Fish &);

protected:
    int age_;
};

/// One that eats nothing.
template <int Size> class Fish<void, Size> {};

struct Carp : Fish<int> {
    Carp(double weight);
    bool feed(const int &food) override;
#ifdef POND_WINTER
    /// Sleeps until spring.
    void rest();
#else
    void rest(int minutes);
#endif
};
} // namespace pond
