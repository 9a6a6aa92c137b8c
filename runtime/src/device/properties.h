/* What a device is and what it can do. */
#ifndef GANTRY_PROPERTIES_H
#define GANTRY_PROPERTIES_H

#include "device.h"

/* Fills in the device's info, name and abilities, given its handle. */
CUresult gt_read_properties(gantry_device *device, int index);

#endif
