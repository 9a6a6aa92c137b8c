#include <ramp/ramp.h>
#include <stdio.h>

int main(void) {
    int values[3] = {0};
    int failed = ramp_fill(values, 3);
    printf("%d %d %d\n", values[0], values[1], values[2]);
    return failed;
}
