#pragma once

#define CALLBACK(name) (*name)

#ifdef OTHER_PLATFORM
/** What a driver provides. */
struct driver {
    /** Closes it. */
    void CALLBACK(close)(int code);
};
#endif
