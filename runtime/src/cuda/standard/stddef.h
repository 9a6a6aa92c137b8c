/* A stand-in for kernels. NVRTC defines size_t and ptrdiff_t itself. */
#pragma once

#ifndef NULL
#define NULL nullptr
#endif
#ifndef offsetof
#define offsetof(type, member) ((size_t)__INTADDR__(&((type *)0)->member))
#endif
