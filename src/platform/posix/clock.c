#include "platform/clock.h"

#include <time.h>

double monotonic_seconds(void) {
    struct timespec now;
    if (clock_gettime(CLOCK_MONOTONIC, &now) != 0) {
        return 0;
    }
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

char *local_timestamp(char out[TIMESTAMP_SIZE]) {
    time_t now = time(NULL);
    struct tm local;
    if (!localtime_r(&now, &local) || strftime(out, TIMESTAMP_SIZE, "%Y%m%d-%H%M%S", &local) == 0) {
        out[0] = '\0';
    }
    return out;
}
