/* GIF's compression: a table of phrases, and the stream of their codes. Each phrase is an earlier
 * one and one more symbol, so the table is a tree. The caller picks the phrases from it, which
 * a library's coder does not allow. */
#ifndef OUTPUT_MOVIE_LZW_H
#define OUTPUT_MOVIE_LZW_H

#include "base/buffer.h"

enum { LZW_CODES = 4096, LZW_NONE = LZW_CODES };

typedef struct LzwPhrase {
    uint16_t parent, child, sibling; /* codes, or LZW_NONE; the children are one symbol longer */
    uint8_t first, last;             /* symbols */
} LzwPhrase;

/* Zeroed, it is ready for lzw_start. Its owner frees `out`. */
typedef struct Lzw {
    Buffer out;
    LzwPhrase phrases[LZW_CODES]; /* by code; a single symbol is its own code */
    uint16_t zeros[LZW_CODES];    /* [n]: the code for n zeros, from 1 to `max_zeros` */
    int max_zeros;
    int symbol_bits, code_bits, next_code;
    int unfinished; /* the last code written, if it still waits for lzw_learn; or LZW_NONE */
    int codes_since_full;
    uint32_t pending_bits;
    int pending_count;
} Lzw;

/* Empties `out`. All symbols fit in `symbol_bits`, which is 2 to 8. */
void lzw_start(Lzw *lzw, int symbol_bits);

/* Promises that the next phrase begins with `symbol`, and adds the last phrase plus that symbol to
 * the table, as a decoder will. Calling it early lets the next phrase be this new one. */
void lzw_learn(Lzw *lzw, uint8_t symbol);

void lzw_write(Lzw *lzw, int code);

/* Forgets all phrases. A full table takes no new ones, but stays in use until this is called. */
void lzw_clear(Lzw *lzw);

/* The result is in `out`. */
void lzw_finish(Lzw *lzw);

#endif
