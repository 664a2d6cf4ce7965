#include "output/movie/gif_phrases.h"

#include <limits.h>

enum {
    PIXEL_WORTH = 2000, /* the error that is worth it, if a phrase covers one more due pixel */
    SHORT_GAP = 8,      /* pixels; a longer gap takes a run of transparent ones without a search */
    OVERTIME = 1800,    /* codes from a full table; most pictures end before a new one would pay */
};

/* A phrase that fits the pixels from the current one up to `end`. */
typedef struct Match {
    int code, length, score;
    Spot end; /* the first pixel that it does not cover */
} Match;

static size_t rectangle_width(const Screen *screen) {
    return (size_t)(screen->high.x - screen->low.x) + 1;
}

/* Offsets count the pixels of the rectangle in reading order. */
static size_t offset_of(const Screen *screen, Spot spot) {
    return (size_t)(spot.y - screen->low.y) * rectangle_width(screen) + spot.x - screen->low.x;
}

static Spot spot_at(const Screen *screen, size_t offset) {
    size_t width = rectangle_width(screen);
    return (Spot){(uint16_t)(screen->low.x + offset % width),
                  (uint16_t)(screen->low.y + offset / width)};
}

static Spot spot_after(const Screen *screen, Spot spot) {
    return spot.x < screen->high.x ? (Spot){(uint16_t)(spot.x + 1), spot.y}
                                   : (Spot){screen->low.x, (uint16_t)(spot.y + 1)};
}

/* Whether it must be painted. */
static bool is_due(const ScreenPixel *pixel) {
    return pixel->error > pixel->limit;
}

/* Makes `match` one symbol longer, if the next pixel can be that symbol. */
static inline bool extend(const Screen *screen, Match *match, int code, int symbol) {
    size_t place = screen_place(screen, match->end);
    const ScreenPixel *pixel = &screen->pixels[place];
    int error = symbol == TRANSPARENT
                    ? pixel->error
                    : color_difference(screen->wanted[place], screen->palette.colors[symbol - 1]);
    if (error > pixel->limit) {
        return false;
    }
    int worth = is_due(pixel) ? PIXEL_WORTH : pixel->error + 1;
    *match = (Match){code, match->length + 1, match->score + worth - error,
                     spot_after(screen, match->end)};
    return true;
}

/* Lists the phrases of one symbol that fit at `start`, and returns their number. */
static int find_first_symbols(const Screen *screen, Spot start, Match *matches) {
    size_t place = screen_place(screen, start);
    const ScreenPixel *pixel = &screen->pixels[place];
    int first = TRANSPARENT;
    int last = screen->palette.count;
    if (is_due(pixel)) {
        /* If its own symbol only just fits, as all over a new scene, the others need no look. */
        int own = palette_index(&screen->palette, screen->wanted[place]);
        if (color_difference(screen->wanted[place], screen->palette.colors[own]) == pixel->limit) {
            first = last = own + 1;
        }
    }
    int count = 0;
    for (int symbol = first; symbol <= last; symbol++) {
        Match match = {.end = start};
        if (extend(screen, &match, symbol, symbol)) {
            matches[count++] = match;
        }
    }
    return count;
}

/* Walks every branch of the tree of phrases for as long as it fits. */
static Match find_best_match(const Screen *screen, Lzw *lzw, Spot start) {
    Match waiting[LZW_CODES]; /* no phrase is met twice */
    int count = find_first_symbols(screen, start, waiting);
    if (count == 1) { /* the first symbol is certain */
        lzw_learn(lzw, (uint8_t)waiting[0].code);
    }
    Match best = {.score = INT_MIN};
    while (count > 0) {
        Match match = waiting[--count];
        if (match.score > best.score) {
            best = match;
        }
        int code = match.end.y <= screen->high.y ? lzw->phrases[match.code].child : LZW_NONE;
        for (; code != LZW_NONE; code = lzw->phrases[code].sibling) {
            Match longer = match;
            if (extend(screen, &longer, code, lzw->phrases[code].last)) {
                waiting[count++] = longer;
            }
        }
    }
    return best;
}

/* Each of these writes one phrase, and returns its length. */
static size_t write_best_match(Screen *screen, Lzw *lzw, size_t offset) {
    Match match = find_best_match(screen, lzw, spot_at(screen, offset));
    lzw_write(lzw, match.code);
    size_t end = offset + (size_t)match.length;
    for (int code = match.code; code != LZW_NONE; code = lzw->phrases[code].parent) {
        int symbol = lzw->phrases[code].last;
        end--;
        if (symbol != TRANSPARENT) {
            screen_paint(screen, spot_at(screen, end), screen->palette.colors[symbol - 1]);
        }
    }
    return (size_t)match.length;
}

static size_t write_leap(Lzw *lzw, size_t gap) {
    lzw_learn(lzw, TRANSPARENT);
    size_t length = MIN(gap, (size_t)lzw->most_zeros);
    lzw_write(lzw, lzw->zeros[length]);
    return length;
}

/* Writes phrases until one reaches `goal` or passes it. Nothing before `due` needs paint. */
static size_t write_up_to(Screen *screen, Lzw *lzw, size_t offset, size_t due, size_t goal) {
    while (offset < goal) {
        if (lzw->overtime >= OVERTIME) {
            lzw_clear(lzw);
        }
        offset += due - offset > SHORT_GAP ? write_leap(lzw, due - offset)
                                           : write_best_match(screen, lzw, offset);
    }
    return offset;
}

void phrases_write(Screen *screen, Lzw *lzw) {
    size_t offset = 0;
    for (size_t i = 0; i < screen->changes.count; i++) {
        Spot spot = screen->changes.items[i];
        if (is_due(&screen->pixels[screen_place(screen, spot)])) {
            size_t due = offset_of(screen, spot);
            offset = write_up_to(screen, lzw, offset, due, due + 1);
        }
    }
    size_t end = offset_of(screen, screen->high) + 1;
    write_up_to(screen, lzw, offset, end, end);
}
