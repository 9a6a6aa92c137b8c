/* What a texture or surface object is the address of. The driver includes this as C, and kernels as C++. */
#ifndef GANTRY_EMULATOR_TEXTURE_OBJECT_H
#define GANTRY_EMULATOR_TEXTURE_OBJECT_H

enum emu_channel_kind { EMU_CHANNEL_UNSIGNED, EMU_CHANNEL_SIGNED, EMU_CHANNEL_FLOAT };

/* In the driver's order. */
enum emu_address_mode { EMU_ADDRESS_WRAP, EMU_ADDRESS_CLAMP, EMU_ADDRESS_MIRROR, EMU_ADDRESS_BORDER };

struct emu_texture {
    char *texels; /* packed, row after row, in device memory */
    int rank;
    int extent[3]; /* 1 past the rank */
    int channels, channel_size;
    enum emu_channel_kind kind;
    bool is_surface;

    /* A surface has none of these. */
    enum emu_address_mode address_mode[3];
    bool interpolates, has_unit_coordinates, has_unit_values;
};

#endif
