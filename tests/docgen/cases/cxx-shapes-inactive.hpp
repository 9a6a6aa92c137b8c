#ifdef WITH_GRID

#define GRID_API
namespace grid {
inline namespace v2 {

/// Declared before it is defined.
template <class T, int N = 2> class Table;
template <class T> struct Rows {};

template <class T, int N>
class GRID_API Table final : public Rows<T>, private Rows<int[N]> {
public:
    using size_type = unsigned;
    void resize(size_type, size_type cols = 1);
    template <class U> requires(N > 1) U at(U i) const;
    template <class U> requires requires(U u) { u + 1; } U add(U u) { return u; }
    explicit operator bool() const noexcept;
    operator Rows<T>() const;
    T &operator()(int row, int col);
    Table &operator>>=(int n);
    auto begin() -> T * { return nullptr; }
    Table(int a) : a_{a}, b_(2) {}
    ~Table();
    static constexpr int rank = N, ///< The rank.
        depth = 3;                 ///< The depth.
    int *p, q[3], (*visit)(int cell); ///< Called for each cell.
    /// Either of two.
    union { int i; float f; /**< A real number. */ };
    /// One side.
    struct { int x; /**< Across. */ } left;
    /// A size.
    enum { SMALL, LARGE /**< The largest. */ };
    enum class Mode : char { Fast = 1, Slow [[deprecated("too slow")]] };
    struct Cursor;

protected:
    virtual void hook() = 0;

private:
    int a_, b_;
    struct Secret;
    friend bool operator==(const Table &, int) { return true; }
};

/// Changes the size.
/// @param rows The new height.
template <class T, int N> void Table<T, N>::resize(size_type rows, size_type cols) { /** Local. */ int z; }

/// A place in a table.
template <class T, int N> struct Table<T, N>::Cursor { int index; };
template <class T, int N> struct Table<T, N>::Secret { int key; };

/// One row.
template <class T> class Table<T,1> { public: Table(); void flip(); };

/// Reverses the row.
template <class T> void Table<T, 1>::flip() {}

template <class T> struct Sized : Rows<decltype(int{})> { int size; };
template <class T> Table(T) -> Table<T, 2>;

/// Whether a type is a table.
template <class T> inline constexpr bool is_table = false;

/// Doubles a number.
inline constexpr auto twice = [](int number) { return 2 * number; };
using Reader = int (*)(int code, Table<int> *table);

/// Finds a handler.
void (*handler(int signal))(double);

GRID_API
[[nodiscard]] extern int
count(int a);

namespace io::text { /** Prints. */ void print(); }
static_assert(true);

} // namespace v2
} // namespace grid

#endif
