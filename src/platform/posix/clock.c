#include "platform/clock.h"

#include <sys/resource.h>
#include <time.h>

double monotonic_seconds(void) {
    struct timespec now;
    if (clock_gettime(CLOCK_MONOTONIC, &now) != 0) {
        return 0;
    }
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double system_seconds(void) {
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) != 0) {
        return 0;
    }
    return (double)usage.ru_stime.tv_sec + (double)usage.ru_stime.tv_usec * 1e-6;
}

char *local_timestamp(char out[TIMESTAMP_SIZE]) {
    time_t now = time(NULL);
    struct tm local;
    if (!localtime_r(&now, &local) || strftime(out, TIMESTAMP_SIZE, "%Y%m%d-%H%M%S", &local) == 0) {
        out[0] = '\0';
    }
    return out;
}
