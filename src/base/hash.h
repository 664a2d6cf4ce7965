/* A 64-bit checksum that is the same on every machine. It notices accidents, not forgery. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/common.h"

enum { HASH_TEXT_SIZE = 17 };

/* Each returns `hash` with more data mixed in. Start from 0. */
uint64_t hash_integer(uint64_t hash, int64_t value);
uint64_t hash_integers(uint64_t hash, const int64_t *values, size_t count);
uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length);
/* With its NUL, so that "ab", "c" differs from "a", "bc". */
uint64_t hash_text(uint64_t hash, const char *text);

/* To and from 16 lowercase hex digits. */
void hash_format(uint64_t hash, char text[HASH_TEXT_SIZE]);
bool hash_parse(const char *text, uint64_t *hash);

#endif
