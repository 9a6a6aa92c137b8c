#define SHOP_BEGIN namespace shop { inline namespace abi1 {
#define SHOP_END } }
#define PROPERTY(type, name) /** Reads it. */ type name() const; /** Writes it. */ void set_##name(type value);
#define TWO_PROPERTIES(a, b) PROPERTY(int, a) PROPERTY(int, b)
#define COLOURS(X) X(RED) X(GREEN)
#define AS_ENUMERATOR(name) name,
#define OLD(declaration) declaration __attribute__((deprecated))
#define RETURNS(...) -> decltype(__VA_ARGS__) { return __VA_ARGS__; }
#ifdef __CUDACC__
#define SHOP_ANYWHERE __host__ __device__
#else
#define SHOP_ANYWHERE
#endif

SHOP_BEGIN
struct Shelf {
    TWO_PROPERTIES(width, height)
};
enum Colour { COLOURS(AS_ENUMERATOR) };

/// Once counted the stock.
OLD(int take_stock(int shelf));

template <class T> auto negate(T x) RETURNS(-x)
/// Runs anywhere.
SHOP_ANYWHERE int price();
SHOP_END

#ifdef SHOP_ONLINE
SHOP_BEGIN
/// Takes an order.
void order();
SHOP_END
#endif
