#define MOST_DEPRECATED 4
#define RETIRED(why) [[deprecated(why)]]
#define LIB_DEPRECATED_SINCE(version, why)

[[deprecated("Use the " "ladle.")]] void spoon();
RETIRED("Use the " "\"big\" ladle.") void cup();
LIB_DEPRECATED_SINCE("1.4", "Use the " "jug.") void pail();
extern int counts[MOST_DEPRECATED];
void pour(int most = MOST_DEPRECATED);

#ifdef NEVER
[[nodiscard, deprecated("Use the " "tap.")]] int pump();
extern int others[MOST_DEPRECATED];
#endif
