#ifndef CLASH_H
#define CLASH_H
/** Of the first. */
int first(void);
#define third 3
struct context { int fd; };
#endif
