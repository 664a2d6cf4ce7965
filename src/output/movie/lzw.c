#include "output/movie/lzw.h"

enum { MAX_CODE_BITS = 12 };

static int clear_code(const Lzw *lzw) {
    return 1 << lzw->symbol_bits;
}

static int end_code(const Lzw *lzw) {
    return clear_code(lzw) + 1;
}

static void write_bits(Lzw *lzw, int bits, int count) {
    lzw->pending_bits |= (uint32_t)bits << lzw->pending_count;
    for (lzw->pending_count += count; lzw->pending_count >= 8; lzw->pending_count -= 8) {
        unsigned char byte = (unsigned char)lzw->pending_bits;
        buffer_append(&lzw->out, (const char *)&byte, 1);
        lzw->pending_bits >>= 8;
    }
}

void lzw_clear(Lzw *lzw) {
    write_bits(lzw, clear_code(lzw), lzw->code_bits);
    for (int code = 0; code < clear_code(lzw); code++) {
        lzw->phrases[code] =
            (LzwPhrase){LZW_NONE, LZW_NONE, LZW_NONE, (uint8_t)code, (uint8_t)code};
    }
    lzw->next_code = end_code(lzw) + 1;
    lzw->code_bits = lzw->symbol_bits + 1;
    lzw->max_zeros = 1;
    lzw->codes_since_full = 0;
    lzw->unfinished = LZW_NONE;
}

void lzw_start(Lzw *lzw, int symbol_bits) {
    buffer_truncate(&lzw->out, 0);
    lzw->symbol_bits = symbol_bits;
    lzw->code_bits = symbol_bits + 1;
    lzw_clear(lzw);
}

void lzw_learn(Lzw *lzw, uint8_t symbol) {
    if (lzw->unfinished != LZW_NONE && lzw->next_code < LZW_CODES) {
        uint16_t code = (uint16_t)lzw->next_code++;
        LzwPhrase *parent = &lzw->phrases[lzw->unfinished];
        lzw->phrases[code] =
            (LzwPhrase){(uint16_t)lzw->unfinished, LZW_NONE, parent->child, parent->first, symbol};
        parent->child = code;
        if (symbol == 0 && lzw->unfinished == lzw->zeros[lzw->max_zeros]) {
            lzw->zeros[++lzw->max_zeros] = code;
        }
    }
    lzw->unfinished = LZW_NONE;
}

void lzw_write(Lzw *lzw, int code) {
    lzw_learn(lzw, lzw->phrases[code].first);
    write_bits(lzw, code, lzw->code_bits);
    if (lzw->next_code == 1 << lzw->code_bits && lzw->code_bits < MAX_CODE_BITS) {
        lzw->code_bits++;
    }
    lzw->unfinished = code;
    lzw->codes_since_full += lzw->next_code == LZW_CODES;
}

void lzw_finish(Lzw *lzw) {
    write_bits(lzw, end_code(lzw), lzw->code_bits);
    write_bits(lzw, 0, (8 - lzw->pending_count) % 8);
}
