# libgantry
