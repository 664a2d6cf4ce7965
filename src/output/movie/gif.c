/* A movie as a looping GIF. Each picture holds only the rectangle that has changed, with a palette
 * of its own; pixels in it that can stay as they are shown are transparent.
 *
 * The compression is lossy LZW: a pixel may take any symbol that keeps it within its error limit,
 * so there are many phrases to pick from, and a long one usually fits. */
#include "output/movie/gif_screen.h"
#include "output/movie/kind.h"
#include "output/movie/lzw.h"
#include "platform/writer.h"

#include <limits.h>

enum { TRANSPARENT = 0 }; /* the symbol that leaves a pixel; a palette's colors count from 1 */

enum {
    PIXEL_WORTH = 2000, /* what covering one more dirty pixel is worth, in units of color error */
    SHORT_GAP = 8,      /* pixels; a longer gap takes a run of transparent ones without a search */
    MAX_CODES_SINCE_FULL = 1800, /* codes to write from a full table before it is cleared */
};

/* A phrase that fits the pixels from the current one up to `end`. */
typedef struct PhraseMatch {
    int code, length, score;
    PixelPoint end; /* the first pixel that it does not cover */
} PhraseMatch;

static size_t rectangle_width(const GifScreen *screen) {
    return (size_t)(screen->high.x - screen->low.x) + 1;
}

/* Offsets count the pixels of the rectangle in reading order. */
static size_t offset_of(const GifScreen *screen, PixelPoint point) {
    return (size_t)(point.y - screen->low.y) * rectangle_width(screen) + point.x - screen->low.x;
}

static PixelPoint point_at(const GifScreen *screen, size_t offset) {
    size_t width = rectangle_width(screen);
    return (PixelPoint){(uint16_t)(screen->low.x + offset % width),
                        (uint16_t)(screen->low.y + offset / width)};
}

static PixelPoint point_after(const GifScreen *screen, PixelPoint point) {
    return point.x < screen->high.x ? (PixelPoint){(uint16_t)(point.x + 1), point.y}
                                    : (PixelPoint){screen->low.x, (uint16_t)(point.y + 1)};
}

/* A dirty pixel is too far off, and must be painted. */
static bool is_dirty(const ScreenPixel *pixel) {
    return pixel->error > pixel->limit;
}

/* Makes `match` one symbol longer, if the next pixel can be that symbol. */
static inline bool extend(const GifScreen *screen, PhraseMatch *match, int code, int symbol) {
    size_t index = screen_index(screen, match->end);
    const ScreenPixel *pixel = &screen->pixels[index];
    int error = symbol == TRANSPARENT
                    ? pixel->error
                    : color_difference(screen->wanted[index], screen->palette.colors[symbol - 1]);
    if (error > pixel->limit) {
        return false;
    }
    int worth = is_dirty(pixel) ? PIXEL_WORTH : pixel->error + 1;
    *match = (PhraseMatch){code, match->length + 1, match->score + worth - error,
                           point_after(screen, match->end)};
    return true;
}

/* Lists the phrases of one symbol that fit at `start`, and returns their number. */
static int find_first_symbols(const GifScreen *screen, PixelPoint start, PhraseMatch *matches) {
    size_t index = screen_index(screen, start);
    const ScreenPixel *pixel = &screen->pixels[index];
    int first = TRANSPARENT;
    int last = screen->palette.count;
    if (is_dirty(pixel)) {
        /* If the nearest color only just fits, as is usual in a new scene, no other is tried. */
        int own = palette_index(&screen->palette, screen->wanted[index]);
        if (color_difference(screen->wanted[index], screen->palette.colors[own]) == pixel->limit) {
            first = last = own + 1;
        }
    }
    int count = 0;
    for (int symbol = first; symbol <= last; symbol++) {
        PhraseMatch match = {.end = start};
        if (extend(screen, &match, symbol, symbol)) {
            matches[count++] = match;
        }
    }
    return count;
}

/* A depth-first search of the tree of phrases, which follows a branch for as long as it fits. */
static PhraseMatch find_best_match(const GifScreen *screen, Lzw *lzw, PixelPoint start) {
    PhraseMatch stack[LZW_CODES]; /* no phrase is met twice */
    int count = find_first_symbols(screen, start, stack);
    if (count == 1) { /* the first symbol is certain */
        lzw_learn(lzw, (uint8_t)stack[0].code);
    }
    PhraseMatch best = {.score = INT_MIN};
    while (count > 0) {
        PhraseMatch match = stack[--count];
        if (match.score > best.score) {
            best = match;
        }
        int code = match.end.y <= screen->high.y ? lzw->phrases[match.code].child : LZW_NONE;
        for (; code != LZW_NONE; code = lzw->phrases[code].sibling) {
            PhraseMatch longer = match;
            if (extend(screen, &longer, code, lzw->phrases[code].last)) {
                stack[count++] = longer;
            }
        }
    }
    return best;
}

/* This and the next write one phrase, and return its length. */
static size_t write_best_match(GifScreen *screen, Lzw *lzw, size_t offset) {
    PhraseMatch match = find_best_match(screen, lzw, point_at(screen, offset));
    lzw_write(lzw, match.code);
    size_t end = offset + (size_t)match.length;
    for (int code = match.code; code != LZW_NONE; code = lzw->phrases[code].parent) {
        int symbol = lzw->phrases[code].last;
        end--;
        if (symbol != TRANSPARENT) {
            screen_paint(screen, point_at(screen, end), screen->palette.colors[symbol - 1]);
        }
    }
    return (size_t)match.length;
}

static size_t write_gap(Lzw *lzw, size_t gap) {
    lzw_learn(lzw, TRANSPARENT);
    size_t length = MIN(gap, (size_t)lzw->max_zeros);
    lzw_write(lzw, lzw->zeros[length]);
    return length;
}

/* Writes phrases until one reaches `goal` or passes it. Nothing before `dirty` needs paint. */
static size_t write_up_to(GifScreen *screen, Lzw *lzw, size_t offset, size_t dirty, size_t goal) {
    while (offset < goal) {
        if (lzw->codes_since_full >= MAX_CODES_SINCE_FULL) {
            lzw_clear(lzw);
        }
        offset += dirty - offset > SHORT_GAP ? write_gap(lzw, dirty - offset)
                                             : write_best_match(screen, lzw, offset);
    }
    return offset;
}

/* Writes the rectangle of the changes, and paints the screen as a viewer will. */
static void write_changes(GifScreen *screen, Lzw *lzw) {
    size_t offset = 0;
    for (size_t i = 0; i < screen->changes.count; i++) {
        PixelPoint point = screen->changes.items[i];
        if (is_dirty(&screen->pixels[screen_index(screen, point)])) {
            size_t dirty = offset_of(screen, point);
            offset = write_up_to(screen, lzw, offset, dirty, dirty + 1);
        }
    }
    size_t end = offset_of(screen, screen->high) + 1;
    write_up_to(screen, lzw, offset, end, end);
}

typedef struct Gif {
    const MoviePlan *plan;
    Writer file;
    int64_t pictures;
    GifScreen screen;
    Lzw lzw;
} Gif;

/* The blocks around the codes are those of the GIF89a specification. */
#define PUT_BYTES(gif, ...)                                                                        \
    writer_bytes(&(gif)->file, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))
#define LOW_AND_HIGH(number) (uint8_t)(number), (uint8_t)((number) >> 8)

enum { EXTENSION = '!', IMAGE_DESCRIPTOR = ',', TRAILER = ';', END_OF_BLOCKS = 0 };

static bool open_gif(void *state, const MoviePlan *plan, Error *error) {
    enum { EIGHT_BIT_COLORS = 0x70, APPLICATION = 0xff, FOREVER = 0 };
    Gif *gif = state;
    gif->plan = plan;
    if (!writer_open(&gif->file, plan->path, error)) {
        return false;
    }
    if (!screen_init(&gif->screen, plan->width, plan->height)) {
        return FAIL_NO_MEMORY(error);
    }
    writer_print(&gif->file, "GIF89a");
    PUT_BYTES(gif, LOW_AND_HIGH(plan->width), LOW_AND_HIGH(plan->height), EIGHT_BIT_COLORS, 0, 0);
    PUT_BYTES(gif, EXTENSION, APPLICATION, 11);
    writer_print(&gif->file, "NETSCAPE2.0"); /* which says how often to loop */
    PUT_BYTES(gif, 3, 1, LOW_AND_HIGH(FOREVER), END_OF_BLOCKS);
    return writer_check(&gif->file, error);
}

static void put_timing(Gif *gif) {
    enum { GRAPHIC_CONTROL = 0xf9, DO_NOT_DISPOSE = 4, HAS_TRANSPARENCY = 1 };
    /* Taken from the start of the movie, so that rounding does not add up. */
    int64_t rate = gif->plan->pictures_per_second;
    int64_t delay = (gif->pictures + 1) * 100 / rate - gif->pictures * 100 / rate;
    PUT_BYTES(gif, EXTENSION, GRAPHIC_CONTROL, 4, DO_NOT_DISPOSE | HAS_TRANSPARENCY,
              LOW_AND_HIGH(delay), TRANSPARENT, END_OF_BLOCKS);
}

static void put_rectangle(Gif *gif, int symbol_bits) {
    enum { HAS_PALETTE = 0x80 };
    const GifScreen *screen = &gif->screen;
    PUT_BYTES(gif, IMAGE_DESCRIPTOR, LOW_AND_HIGH(screen->low.x), LOW_AND_HIGH(screen->low.y),
              LOW_AND_HIGH(screen->high.x - screen->low.x + 1),
              LOW_AND_HIGH(screen->high.y - screen->low.y + 1),
              (uint8_t)(HAS_PALETTE | (symbol_bits - 1)));
    for (int symbol = 0; symbol < 1 << symbol_bits; symbol++) {
        bool is_color = symbol != TRANSPARENT && symbol <= screen->palette.count;
        uint32_t color = is_color ? screen->palette.colors[symbol - 1] : 0;
        PUT_BYTES(gif, pixel_red(color), pixel_green(color), pixel_blue(color));
    }
}

static void put_codes(Gif *gif, int symbol_bits) {
    const Buffer *codes = &gif->lzw.out;
    PUT_BYTES(gif, (uint8_t)symbol_bits);
    for (size_t done = 0; done < codes->length; done += UINT8_MAX) {
        uint8_t length = (uint8_t)MIN(codes->length - done, UINT8_MAX);
        PUT_BYTES(gif, length);
        writer_bytes(&gif->file, codes->data + done, length);
    }
    PUT_BYTES(gif, END_OF_BLOCKS);
}

static bool add_picture(void *state, Image image, Error *error) {
    Gif *gif = state;
    screen_update(&gif->screen, image);
    int symbol_bits = 2;
    while (1 << symbol_bits <= gif->screen.palette.count) {
        symbol_bits++;
    }
    lzw_start(&gif->lzw, symbol_bits);
    write_changes(&gif->screen, &gif->lzw);
    lzw_finish(&gif->lzw);
    if (gif->lzw.out.failed) {
        return FAIL_NO_MEMORY(error);
    }
    put_timing(gif);
    put_rectangle(gif, symbol_bits);
    put_codes(gif, symbol_bits);
    gif->pictures++;
    return writer_check(&gif->file, error);
}

static bool complete_gif(void *state, Error *error) {
    Gif *gif = state;
    PUT_BYTES(gif, TRAILER);
    return writer_close(&gif->file, error);
}

static void release_gif(void *state) {
    Gif *gif = state;
    writer_discard(&gif->file);
    screen_free(&gif->screen);
    buffer_free(&gif->lzw.out);
}

const MovieKind gif_movie = {sizeof(Gif), open_gif, add_picture, complete_gif, release_gif};
