/* The time, for pacing and for naming files. No result may depend on it. */
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

/* Seconds since some moment, on a clock that never goes back. A signal handler may ask too. */
double monotonic_seconds(void);

/* The processor time that the operating system has spent for the program, as on page faults. */
double system_seconds(void);

enum { TIMESTAMP_SIZE = 32 };

/* The local date and time, like 20240131-235959, or "" if they are unknown. Returns `out`. */
char *local_timestamp(char out[TIMESTAMP_SIZE]);

#endif
