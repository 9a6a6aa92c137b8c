#ifndef RIVALS_H
#define RIVALS_H
#ifdef __cplusplus
extern "C" {
#endif

/** A native window. */
#ifdef _WIN32
typedef void *native_window;
#else
typedef unsigned long native_window;
#endif

/** Sleeps. */
#if A || B
void nap(int seconds);
#elif !defined(C)
void nap(long milliseconds);
#endif

/** Seeks. */
int seek(int file,
#ifdef WIDE
         long long offset
#else
         int offset
#endif
);

struct stats {
    int reads;
#ifndef NDEBUG
    int checks; /**< In debug builds. */
#else
    int spare; /**< In the others. */
#endif
};

enum level {
    LOW,
#if HAS_HIGH
    HIGH = 5, /**< Only on some. */
#endif
    LAST
};

#if 0
void abandoned(void);
#endif
#ifdef RIVALS_IMPLEMENTATION
static int helper(void) { return 0; }
#endif
#ifdef __APPLE__
void undocumented(void);
#endif

#ifndef RIVALS_LIMIT
#define RIVALS_LIMIT 8
#endif

#ifdef __cplusplus
}
#endif
#endif
