module;
#include <cstddef>

/// Keeps bees.
export module apiary.hives:frames;
import apiary.weather;

/// No part of the interface.
double weigh(double frame);

/// The honey in a frame.
export double honey(double frame);

export {
/// Holds frames.
class Hive {
public:
    int frames;

private:
    int queen;
};
}

namespace apiary {
/// Calms a hive.
export template <class Smoke> void calm(Smoke smoke);
struct Ledger {};
} // namespace apiary

export namespace apiary::tools {
struct Smoker {};
} // namespace apiary::tools

module :private;
void tidy() {}
