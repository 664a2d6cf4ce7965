/* Hints for the compiler and the processor. They change the speed and never a result. */
#ifndef BASE_HINTS_H
#define BASE_HINTS_H

#ifdef __GNUC__
/* A condition that is nearly always true. */
#define USUALLY(condition) __builtin_expect(condition, 1)

/* Starts loading memory that will soon be needed. Without the empty statement, GCC drops a function
 * that only prefetches, as having no effect. */
#define PREFETCH(address)                                                                          \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)
#else
#define USUALLY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#endif

#endif
