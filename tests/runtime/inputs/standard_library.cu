// Uses the C++ library's headers that kernels have: as std, or with LIBCUDACXX as cuda::std, which on a GPU is NVIDIA's.

#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#ifdef LIBCUDACXX
#include <cuda/std/array>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
namespace lib = cuda::std;
#else
namespace lib = std;
#endif

struct base {};
struct derived : base {
    int value;
};
enum class colour : unsigned char { red };

static_assert(lib::is_same_v<lib::decay_t<const int (&)[3]>, const int *> && !lib::is_same<int, const int>::value);
static_assert(lib::is_same_v<lib::remove_pointer_t<const char *const>, const char>);
static_assert(lib::is_same_v<lib::make_unsigned_t<const lib::int64_t>, const lib::uint64_t>);
static_assert(lib::is_same_v<lib::make_signed_t<size_t>, long>);
static_assert(lib::is_same_v<lib::common_type_t<char, float, long>, float>);
static_assert(lib::is_same_v<lib::underlying_type_t<colour>, lib::uint8_t>);
static_assert(lib::is_same_v<lib::invoke_result_t<long (*)(int), char>, long> && !lib::is_invocable_v<int, int>);
static_assert(lib::is_signed_v<float> && lib::is_unsigned_v<bool> && !lib::is_signed_v<base>);
static_assert(lib::is_convertible_v<derived *, base *> && !lib::is_convertible_v<base *, derived *>);
static_assert(lib::is_base_of_v<base, derived> && lib::is_trivially_copyable_v<derived> && lib::is_empty_v<base>);
static_assert(lib::is_function_v<void()> && lib::is_scalar_v<colour> && lib::is_rvalue_reference_v<int &&>);
static_assert(lib::conjunction_v<lib::is_integral<const long>, lib::negation<lib::is_integral<float>>>);
static_assert(lib::extent_v<int[2][3], 1> == 3 && lib::rank_v<int[2][3]> == 2);

static_assert(lib::numeric_limits<short>::min() == -32768 && lib::numeric_limits<const unsigned>::max() == 4294967295U);
static_assert(lib::numeric_limits<long long>::lowest() == INT64_MIN && lib::numeric_limits<bool>::max());
static_assert(lib::numeric_limits<lib::uint64_t>::digits10 == 19 && lib::numeric_limits<signed char>::digits == 7);
static_assert(lib::numeric_limits<float>::lowest() == -0x1.fffffep127F && !lib::numeric_limits<base>::is_specialized);
static_assert(lib::numeric_limits<double>::epsilon() == 0x1p-52 && lib::numeric_limits<float>::max_digits10 == 9);
static_assert(lib::numeric_limits<double>::infinity() > lib::numeric_limits<double>::max());
static_assert(lib::make_index_sequence<300>::size() == 300 && lib::tuple_size_v<lib::array<int, 5>> == 5);

template <size_t... Index>
__device__ int as_digits(const lib::array<int, 3> &digits, lib::index_sequence<Index...>) {
    int number = 0;
    ((number = 10 * number + lib::get<Index>(digits)), ...);
    return number;
}

// With -1 in `out`, it leaves 321145.
__global__ void run(int *out) {
    lib::array<int, 3> digits = {1, 2, 3}, sevens{};
    sevens.fill(7);
    lib::swap(digits.front(), digits.at(1 - *out));
    auto [four, five] = lib::make_pair(4, 5.0F);
    const auto [first, second, third] = digits;
    const float nan = lib::numeric_limits<float>::quiet_NaN();
    const bool holds = digits < sevens && first - second == third && nan != nan &&
                       lib::pair<int, int>(1, 9) < lib::pair<int, int>(2, 0);
    const int whole = as_digits(digits, lib::make_index_sequence<3>());
    const int before = lib::exchange(four, 0);
    *out = whole * 1000 + holds * 100 + before * 10 + static_cast<int>(five) + four;
}
