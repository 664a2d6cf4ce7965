/* Help for the compiler and the processor. It changes the speed and never a result. */
#ifndef BASE_HINTS_H
#define BASE_HINTS_H

#include "base/common.h"

#ifdef __GNUC__
/* A condition that is nearly always true. */
#define USUALLY(condition) __builtin_expect(condition, 1)

/* For a function in an inner loop that the compiler would take to be too long for inlining. */
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define INLINE_ALL_CALLS __attribute__((flatten))

/* For a rare case, whose code would crowd the loop that calls it. */
#define NEVER_INLINE __attribute__((noinline))

/* Starts loading memory that will soon be needed. Without the empty statement, GCC drops a function
 * that only prefetches, as having no effect. */
#define PREFETCH(address)                                                                          \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)
#else
#define USUALLY(condition) (condition)
#define ALWAYS_INLINE inline
#define INLINE_ALL_CALLS
#define NEVER_INLINE
#define PREFETCH(address) ((void)(address))
#endif

/* Compiles a function for newer processors too, whose vector instructions are wider. The program
 * takes the one that fits when it starts, which is too early for ThreadSanitizer. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define FOR_WIDE_VECTORS                                                                           \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FOR_WIDE_VECTORS
#endif

enum { CACHE_LINE = 64 }; /* the bytes that a processor fetches from memory at once */

/* Reading eight bytes at once, with the same result on every processor. */
enum { WORD_BYTES = 8 };
#define EACH_BYTE UINT64_C(0x0101010101010101) /* times a byte, it repeats that */

/* The first byte is the lowest. Compilers make this a single load. */
static inline uint64_t word_at(const uint8_t *bytes) {
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

#endif
