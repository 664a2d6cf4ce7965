/* The canonical form of a simulation's state: named rows of integers or text. The same rows make
 * the state's hash and its place in a recording, so neither depends on the layout in memory.
 *
 * Users' recordings hold these rows and their hashes, so a released row is frozen: its name, its
 * columns, its place, and the numbers of any enum in it. New state goes into a row with a new name
 * that is left out while that state has its default: encode_optional for one value, or one row for
 * each item of a list. Then every state that could exist before keeps its rows and its hash. */
#ifndef BASE_CODEC_H
#define BASE_CODEC_H

#include "base/buffer.h"

/* Zeroed, it only hashes. With `text` it also writes each row there as a line. */
typedef struct Encoder {
    uint64_t hash;
    Buffer *text;
    const char *last_name; /* rows of one name come in long runs */
    uint64_t last_name_hash;
} Encoder;

/* A `name` is a string that never changes. */
void encode_row(Encoder *encoder, const char *name, const int64_t *values, size_t count);

/* `text` holds no line end. */
void encode_text(Encoder *encoder, const char *name, const char *text, size_t length);

/* A row of one value, or no row at all if that is 0. */
static inline void encode_optional(Encoder *encoder, const char *name, int64_t value) {
    if (value != 0) {
        encode_row(encoder, name, &value, 1);
    }
}

/* ENCODE(encoder, "car", id, cell, speed) */
#define ENCODE(encoder, name, ...)                                                                 \
    encode_row(encoder, name, (const int64_t[]){__VA_ARGS__},                                      \
               sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

/* Reads the rows back; start with {.cursor = text}. The text may come from anyone, so each value
 * is read with its allowed range. A fault is remembered in `failed`, to be checked once. */
typedef struct Decoder {
    const char *cursor;
    bool in_row, failed;
} Decoder;

/* Enters the next row if it has this name; else leaves it for another call. */
bool decode_row(Decoder *decoder, const char *name);

/* Enters the next row, which must have this name. */
void decode_expect(Decoder *decoder, const char *name);

/* The row's next value, or `low` after a fault. */
int64_t decode_value(Decoder *decoder, int64_t low, int64_t high);

/* The value of the next row if it has this name, else 0. */
int64_t decode_optional(Decoder *decoder, const char *name, int64_t low, int64_t high);

/* The rest of a text row. It points into the decoder's text and has no NUL of its own. */
const char *decode_text(Decoder *decoder, size_t *length);

/* Whether every row was read, and without a fault. */
bool decode_finished(Decoder *decoder);

#endif
