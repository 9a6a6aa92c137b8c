// Copies members between an array of structs and a buffer for each, all in one pass.
//
// fields.c declares the type Record, and the macro GANTRY_EACH_FIELD(DO): DO(parameter, element type, member) for each field.

#include <gantry/details/count.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

// Integers match by size and sign, so that a member of type int64_t suits a buffer of long long.
template <typename Member, typename Element>
__device__ constexpr bool holds(const Member *, const Element *) {
    if constexpr (details::is_integer<Member> && details::is_integer<Element>)
        return sizeof(Member) == sizeof(Element) && details::is_signed<Member> == details::is_signed<Element>;
    else if constexpr (__is_enum(Member))
        return sizeof(Member) == sizeof(Element) && details::is_integer<Element>;
    else
        return details::is_same<Member, Element>;
}

template <typename Target, typename Source>
__device__ void assign(Target &target, const Source &source) {
    target = static_cast<Target>(source);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define CHECK_TYPE(parameter, Element, member)                                                                         \
    static_assert(holds(decltype(&static_cast<Record *>(nullptr)->member){}, static_cast<Element *>(nullptr)),         \
                  "the buffer for " #member " holds " #Element ", which is not that member's type");
GANTRY_EACH_FIELD(CHECK_TYPE)

#define WRITTEN(parameter, Element, member) , Element *parameter
#define SPLIT(parameter, Element, member) gantry_kernels::assign(parameter[i], structs[i].member);

__global__ void gantry_split_fields(size_t host_count, const void *counter, int counter_bytes,
                                    gantry::view<const Record> structs GANTRY_EACH_FIELD(WRITTEN)) {
    const size_t i = details::thread_in_grid();
    if (i < details::count_of(structs, host_count, counter, counter_bytes)) {
        GANTRY_EACH_FIELD(SPLIT)
    }
}

#define READ(parameter, Element, member) , const Element *parameter
#define JOIN(parameter, Element, member) gantry_kernels::assign(structs[i].member, parameter[i]);

__global__ void gantry_join_fields(size_t host_count, const void *counter, int counter_bytes,
                                   gantry::view<Record> structs GANTRY_EACH_FIELD(READ)) {
    const size_t i = details::thread_in_grid();
    if (i < details::count_of(structs, host_count, counter, counter_bytes)) {
        GANTRY_EACH_FIELD(JOIN)
    }
}
// NOLINTEND(bugprone-macro-parentheses)

} // namespace gantry_kernels
