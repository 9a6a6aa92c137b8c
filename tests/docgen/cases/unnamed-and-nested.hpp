/// Reads the tides.
namespace coast::tides {

/// Which way the water runs.
enum {
    ebb,   ///< Out.
    flood, ///< In.
};

/// A reading.
struct Reading {
    /// In one unit or the other.
    union {
        int feet;     ///< For old charts.
        float metres; ///< For new ones.
    };
};

/// The harbour's own gauge.
static const struct Gauge {
    int depth;
} harbour = {3};

/// How a buoy can lie.
enum Lie { upright, tilted } lie; ///< How this one does.

} // namespace coast::tides

/// Keeps the charts.
namespace charts::inline v2 {
void unfold();
} // namespace charts::inline v2

/// For short.
namespace tide = coast::tides;
