#pragma once

/// @defgroup measures Measures <script>title</script>
/// Sizes of things.

namespace geo {

/// How cells join.
enum Edges {
    OPEN,        ///< Not at all.
    WRAPPED = 2, ///< At both ends. Like a ring.
};

/// Something with a size.
struct Shape {
    /// The count of cells.
    virtual int size() const = 0;
};

/**
 * Cells in rows | columns, as in a vector<int> or `a | b`.
 *
 * .so /not/a/request
 *
 * 'br \\fB is no font, <script>alert(1)</script> no script, [this](javascript:alert(1)) no link, and __global__ not
 * bold. Größe ≤ \f$n_1 * n_2\f$, x<sup>2</sup>.
 *
 * ## Layout
 *
 * 1. Rows:
 *    - first
 *      @code{.txt}
 *      .TH indented <b>
 *      @endcode
 *    - second
 * 2. Columns.
 *
 * <table><tr><th>Kind<th>Holds<tr><td>dense<td>all<ul><li>cells</ul></table>
 *
 * @warning Not `thread safe`.
 * @tparam T The cell.
 */
template <class T> class Grid : public Shape {
public:
    /// An empty grid.
    Grid();
    /// A grid of some size.
    /// @param[in] cells How many.
    explicit Grid(int cells);
    int size() const override;
    /// Halves the grid.
    Grid operator/(int parts) const;
    /// Cells in either.
    Grid operator|(const Grid &other) const;
    Edges edges; ///< How it joins.
};

/**
 * Measures a shape.
 * @ingroup measures
 * @param shape What to measure, which may well need a description that is much longer than one line of a terminal.
 * @return The area.
 * @retval -1 If it has none.
 * @throws Edges Never.
 *
 * ```cpp
 * int unused = 0; // hide
 * int area = 4;
 * ```
 * @see Grid::size, https://example.org/area_(shape)
 */
int area(const Shape &shape);

/// @deprecated Use area().
int surface(const Shape &shape);

void bare();

} // namespace geo
