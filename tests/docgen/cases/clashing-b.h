#ifndef CLASH_H
#define CLASH_H
/** Of the second. */
int second(void);
#endif
