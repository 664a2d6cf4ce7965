/* Loops that do one thing each, written for speed, to measure Gridtown against. Each makes about
 * `updates` updates, and returns how many it made a second; 0 if memory ran out. */
#ifndef BENCH_PLAIN_H
#define BENCH_PLAIN_H

/* Of this process, so that other work on the machine counts little. */
double cpu_seconds(void);

/* The most memory that this process has had. */
double peak_bytes(void);

/* The Nagel-Schreckenberg rule on a ring: top speed 5, dawdling 0.25. */
double plain_ring(int cells, int cars, double updates);

/* Wanderers on a square that wraps, one to a cell. They move one after the other, which spares the
 * loop a second pass and the lots between rivals. */
double plain_walkers(int side, int people, double updates);

#endif
