#pragma once
#include "generated/export.h"

namespace zoo {

/// A cage.
class ZOO_EXPORT Cage : public Enclosure {
public:
    /// Makes one.
    explicit Cage(Area area);
    /// Counts the animals.
    ZOO_NODISCARD Count count() const;

private:
    int locks;
};

/// Feeds every animal.
ZOO_EXPORT Count feed(const Cage &cage, List<Food> food);

/// Opens the gates.
ZOO_API(int) open_gates(void);

/// The last declaration.
void close_gates();

} // namespace zoo
