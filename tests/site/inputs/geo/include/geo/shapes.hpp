#pragma once

#include <geo/config.cuh>

namespace geo {

/** @defgroup shapes Shapes
 *  Figures in the plane.
 *  @{ */

/** How a figure is filled. */
enum class Fill {
    none,     ///< Only the outline.
    solid = 4 ///< One colour.
};

/** Anything that has an area. */
class Shape {
  public:
    /** The area, in square units. */
    virtual double area() const = 0;
    /** Moves the figure. */
    void move(double dx, double dy);
};

/** A figure with straight sides. */
class Polygon : public Shape {};

/** A polygon with four right angles. */
class Rectangle : public Polygon {
  public:
    double area() const override;
};

/**
 * The points near a centre.
 *
 * Its area is \f$ \pi r^2 \f$.
 *
 * @note The radius may be zero.
 * @warning It may not be negative.
 */
class Circle : public Shape {
  public:
    /** @name Measures
     *  @{ */
    double area() const override;
    /** The length of the edge. */
    double circumference() const;
    /** @} */

    /** Twice the radius.
     *  @deprecated Use circumference(). */
    double width() const;

    double radius; ///< From the centre to the edge.
};

/**
 * The smallest rectangle around a circle.
 *
 * @param[in] circle What to enclose.
 * @return A square.
 * @throws int If the radius is negative.
 * @see Circle, Rectangle
 *
 * ```cpp
 * #include <cstdio> // hide
 * geo::Extent size = {2, 2};
 * std::printf("%u\n", size.x * size.y);
 * // Output:
 * // 4
 * ```
 */
Rectangle bounds(const Circle &circle);

/** @} */

} // namespace geo
