#include <absent/bridge.hpp>

/// Converts a colour.
template <> struct bridge::Convert<Colour> {
    /// To the other side.
    static Value to(Colour colour);
};

/// Runs when idle.
Task<void> idle([] { return 0; });
