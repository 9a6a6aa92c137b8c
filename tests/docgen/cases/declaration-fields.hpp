#include <stddef.h>
#include <stdio.h>
#define LIB_API
#define SAFE noexcept
#define SIDE 4

struct Cell {};
using Cells = Cell *;

struct Board final : private virtual Cell {
    LIB_API static constexpr const Cell *at(Cells first, const int row = 1) SAFE;
    auto corner() const && noexcept(sizeof(int) > 2) -> const Cell &;
    mutable unsigned turn : 1 = 0;
    char marks[SIDE * 2];
    void (*on_move)(int square);
};

template <class T> requires(sizeof(T) > 1) T twice(T value) requires(sizeof(T) < 9);
enum class Side : unsigned char { first = 1 };
OUTSIDE_API FILE *open_log();
size_t count(const Board &board);

#ifdef NEVER
typedef unsigned size_t;
LIB_API inline explicit_t *skipped(Board &board) noexcept;
#endif
