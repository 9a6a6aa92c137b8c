/* Textures and surfaces, by the rules in the appendix on texture fetching of CUDA's programming guide. Where a GPU would
 * give garbage, as for a read of the wrong type or rank, the kernel traps. */
#pragma once

#include "library.cuh"
#include "texture_object.h"

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

namespace __gantry_textures {

/* The object is in the host's memory, which the checker would call a stray read. Its texels are checked. */
EMU_UNCHECKED __attribute__((noinline)) inline void open(unsigned long long object, emu_texture &copy) {
    copy = *(const emu_texture *)object;
}

template <typename T, typename = void>
struct channel_of {
    using type = T;
};
template <typename T>
struct channel_of<T, decltype(void(sizeof(T::x)))> {
    using type = decltype(T::x);
};

/* Brings an index inside the texture, or returns false where the texel is zero. */
inline bool place(long long &index, long long size, emu_address_mode mode) {
    if (mode == EMU_ADDRESS_WRAP || mode == EMU_ADDRESS_MIRROR) {
        long long period = mode == EMU_ADDRESS_WRAP ? size : 2 * size;
        index = (index % period + period) % period;
        index = index < size ? index : period - 1 - index;
    }
    if (index >= 0 && index < size)
        return true;
    index = index < 0 ? 0 : size - 1;
    return mode != EMU_ADDRESS_BORDER;
}

inline char *texel_at(const emu_texture &texture, const long long at[3]) {
    long long index = (at[2] * texture.extent[1] + at[1]) * texture.extent[0] + at[0];
    return texture.texels + index * texture.channels * texture.channel_size;
}

inline double from_half(unsigned bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent ? __builtin_ldexp(1024 + fraction, exponent - 25) : __builtin_ldexp(fraction, -24);
    if (exponent == 31)
        size = fraction ? __builtin_nan("") : __builtin_inf();
    return bits >> 15 ? -size : size;
}

inline double read_channel(const emu_texture &texture, const char *channel) {
    int size = texture.channel_size;
    if (texture.kind == EMU_CHANNEL_FLOAT)
        return size == 4 ? *(const float *)channel : from_half(*(const unsigned short *)channel);
    long long value = 0;
    for (int byte = 0; byte < size; byte++)
        value |= (long long)(unsigned char)channel[byte] << 8 * byte;
    long long most = (1LL << (8 * size - (texture.kind == EMU_CHANNEL_SIGNED))) - 1;
    if (value > most)
        value -= 1LL << 8 * size;
    if (!texture.has_unit_values)
        return value;
    return value < -most ? -1 : double(value) / most;
}

/* Along one axis: the first of the two texels that a sample blends, and the second's weight. */
inline long long locate(const emu_texture &texture, int axis, double position, double &weight) {
    const double far = 1e15;
    if (texture.has_unit_coordinates)
        position *= texture.extent[axis];
    position = position != position ? 0 : __builtin_fmax(-far, __builtin_fmin(position, far));
    if (texture.interpolates)
        position = __builtin_floor((position - 0.5) * 256 + 0.5) / 256;
    weight = texture.interpolates ? position - __builtin_floor(position) : 0;
    return (long long)__builtin_floor(position);
}

template <typename T, int Rank>
T sample(cudaTextureObject_t object, float x, float y, float z) {
    using Channel = typename channel_of<T>::type;
    constexpr int wanted = sizeof(T) / sizeof(Channel);
    emu_texture texture;
    open(object, texture);
    bool gives_floats = texture.kind == EMU_CHANNEL_FLOAT || texture.has_unit_values;
    if (texture.is_surface || texture.rank != Rank || gives_floats != __is_same(Channel, float))
        __trap();
    const float position[] = {x, y, z};
    long long first[3] = {};
    double weights[3] = {}, sums[wanted] = {};
    for (int axis = 0; axis < Rank; axis++)
        first[axis] = locate(texture, axis, position[axis], weights[axis]);
    for (int corner = 0; corner < 1 << Rank; corner++) {
        long long at[3] = {};
        double weight = 1;
        for (int axis = 0; axis < Rank; axis++) {
            bool is_second = corner >> axis & 1;
            at[axis] = first[axis] + is_second;
            weight *= is_second ? weights[axis] : 1 - weights[axis];
            weight *= place(at[axis], texture.extent[axis], texture.address_mode[axis]);
        }
        for (int c = 0; weight != 0 && c < wanted && c < texture.channels; c++)
            sums[c] += weight * read_channel(texture, texel_at(texture, at) + c * texture.channel_size);
    }
    T result;
    for (int c = 0; c < wanted; c++)
        ((Channel *)&result)[c] = __is_same(Channel, float) ? Channel(sums[c]) : Channel((long long)sums[c]);
    return result;
}

/* Null where the mode has a read give zero, and a write do nothing. */
template <typename T, int Rank>
T *find(cudaSurfaceObject_t object, int x, int y, int z, cudaSurfaceBoundaryMode mode) {
    emu_texture surface;
    open(object, surface);
    if (!surface.is_surface || surface.rank != Rank || x % int(sizeof(T)))
        __trap();
    long long row_length =
        (long long)surface.extent[0] * surface.channels * surface.channel_size / (long long)sizeof(T);
    long long at[] = {x / int(sizeof(T)), y, z}, sizes[] = {row_length, surface.extent[1], surface.extent[2]};
    bool is_inside = true;
    for (int axis = 0; axis < 3; axis++)
        is_inside &=
            place(at[axis], sizes[axis], mode == cudaBoundaryModeClamp ? EMU_ADDRESS_CLAMP : EMU_ADDRESS_BORDER);
    if (!is_inside && mode == cudaBoundaryModeTrap)
        __trap();
    const long long row[] = {0, at[1], at[2]};
    return is_inside ? (T *)texel_at(surface, row) + at[0] : nullptr;
}

} // namespace __gantry_textures

// clang-format off
#define EMU_LIST(...) __VA_ARGS__
#define EMU_TEXTURE_FUNCTIONS(rank, reals, wholes, position)                                                          \
    template <typename T> T tex##rank##D(cudaTextureObject_t texture, EMU_LIST reals) {                               \
        return __gantry_textures::sample<T, rank>(texture, EMU_LIST position);                                        \
    }                                                                                                                 \
    template <typename T> void tex##rank##D(T *result, cudaTextureObject_t texture, EMU_LIST reals) {                 \
        *result = __gantry_textures::sample<T, rank>(texture, EMU_LIST position);                                     \
    }                                                                                                                 \
    template <typename T> void surf##rank##Dread(T *result, cudaSurfaceObject_t surface, EMU_LIST wholes,             \
                                                 cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {               \
        const T *texel = __gantry_textures::find<T, rank>(surface, EMU_LIST position, mode);                          \
        *result = texel ? *texel : T{};                                                                               \
    }                                                                                                                 \
    template <typename T> T surf##rank##Dread(cudaSurfaceObject_t surface, EMU_LIST wholes,                           \
                                              cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                  \
        const T *texel = __gantry_textures::find<T, rank>(surface, EMU_LIST position, mode);                          \
        return texel ? *texel : T{};                                                                                  \
    }                                                                                                                 \
    template <typename T> void surf##rank##Dwrite(T value, cudaSurfaceObject_t surface, EMU_LIST wholes,              \
                                                  cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {              \
        if (T *texel = __gantry_textures::find<T, rank>(surface, EMU_LIST position, mode))                            \
            *texel = value;                                                                                           \
    }

EMU_TEXTURE_FUNCTIONS(1, (float x), (int x), (x, 0, 0))
EMU_TEXTURE_FUNCTIONS(2, (float x, float y), (int x, int y), (x, y, 0))
EMU_TEXTURE_FUNCTIONS(3, (float x, float y, float z), (int x, int y, int z), (x, y, z))
// clang-format on

#undef EMU_TEXTURE_FUNCTIONS
#undef EMU_LIST
