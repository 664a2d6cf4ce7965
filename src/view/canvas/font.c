/* A cache of glyphs. Each is rendered four times too large and scaled down at a quarter-pixel
 * offset, because spacing letters in whole pixels looks uneven at small sizes. */
#include "view/canvas/font.h"

#include "base/random.h"
#include "platform/glyphs.h"

#include <stdlib.h>

enum { OVERSAMPLING = 4, MEASURING_SIZE = 400, MAX_GLYPH_SIZE = 2000, CACHE_SIZE = 8192 };

/* One character at one size and offset. At size 0 it holds only the advance. */
typedef struct Glyph {
    uint64_t key; /* 0 for an empty slot */
    float advance;
    int left, top, width, height; /* from the pen, in pixels */
    uint8_t *coverage;
} Glyph;

struct Font {
    Typeface *faces[2];      /* regular, bold */
    Glyph cache[CACHE_SIZE]; /* a hash table with linear probing */
    size_t cached;
    bool failed;
};

static void empty_cache(Font *font) {
    for (size_t i = 0; i < CACHE_SIZE; i++) {
        free(font->cache[i].coverage);
        font->cache[i] = (Glyph){0};
    }
    font->cached = 0;
}

void font_close(Font *font) {
    if (!font) {
        return;
    }
    empty_cache(font);
    typeface_close(font->faces[0]);
    typeface_close(font->faces[1]);
    free(font);
}

Font *font_open(const char *wanted, Error *error) {
    Font *font = calloc(1, sizeof *font);
    if (!font) {
        error_set_no_memory(error);
        return NULL;
    }
    font->faces[0] = typeface_open(wanted, false, error);
    font->faces[1] = font->faces[0] ? typeface_open(wanted, true, error) : NULL;
    if (!font->faces[1]) {
        font_close(font);
        return NULL;
    }
    return font;
}

typedef enum GlyphStyle { GLYPH_PLAIN, GLYPH_SQUEEZED, GLYPH_HALO } GlyphStyle;

/* The glyph's slot in the cache. *fresh says that it has yet to be filled. */
static Glyph *find_glyph(Font *font, uint32_t character, bool bold, int size, int offset,
                         GlyphStyle style, bool *fresh) {
    if (font->cached > CACHE_SIZE / 2) {
        empty_cache(font);
    }
    uint64_t key = (uint64_t)character << 32 | (uint64_t)size << 8 | (uint64_t)offset << 2 |
                   (uint64_t)style << 6 | (uint64_t)bold << 1 | 1;
    size_t slot = random_mix(key) % CACHE_SIZE;
    while (font->cache[slot].key && font->cache[slot].key != key) {
        slot = (slot + 1) % CACHE_SIZE;
    }
    *fresh = !font->cache[slot].key;
    font->cached += *fresh;
    font->cache[slot].key = key;
    return &font->cache[slot];
}

static float natural_advance(Font *font, uint32_t character, bool bold) {
    bool fresh;
    Glyph *glyph = find_glyph(font, character, bold, 0, 0, GLYPH_PLAIN, &fresh);
    if (fresh) {
        glyph->advance =
            (float)typeface_advance(font->faces[bold], character, MEASURING_SIZE) / MEASURING_SIZE;
    }
    return glyph->advance;
}

float font_advance(Font *font, uint32_t character, bool bold) {
    return natural_advance(font, character >= '0' && character <= '9' ? '0' : character, bold);
}

/* `squeeze` is the share of its width that it keeps. */
static bool scale_down(Glyph *glyph, GlyphImage large, float squeeze) {
    glyph->left = (int)floorf((float)large.left / OVERSAMPLING);
    glyph->top = (int)floorf((float)large.top / OVERSAMPLING);
    int width = large.width / OVERSAMPLING + 2;
    int height = large.height / OVERSAMPLING + 2;
    glyph->coverage = calloc((size_t)width * (size_t)height, 1);
    if (!glyph->coverage) {
        return false;
    }
    glyph->width = width;
    glyph->height = height;
    for (int y = 0; y < large.height; y++) {
        const uint32_t *row = large.pixels + (ptrdiff_t)y * large.stride;
        int small_y = (y + large.top - glyph->top * OVERSAMPLING) / OVERSAMPLING;
        for (int x = 0; x < large.width; x++) {
            int from_left = (int)((float)x * squeeze) + large.left - glyph->left * OVERSAMPLING;
            int small_x = from_left / OVERSAMPLING;
            uint8_t *sum = &glyph->coverage[small_y * width + small_x];
            /* A little more than its share keeps thin strokes from looking pale. */
            *sum = (uint8_t)MIN(*sum + (row[x] >> 24) / 14, 255);
        }
    }
    return true;
}

static bool render(Typeface *face, Glyph *glyph, uint32_t character, int size, int offset,
                   float squeeze) {
    GlyphImage large;
    if (!typeface_render(face, character, size, &large)) {
        return false;
    }
    large.left += offset;
    return large.width == 0 || scale_down(glyph, large, squeeze);
}

static void draw_glyph(Font *font, const Canvas *canvas, Vec pen, uint32_t character, float size,
                       bool bold, Color color, bool in_cell) {
    PixelBox room =
        canvas_pixels(canvas, (Rect){pen.x - size, pen.y - 2 * size, 3 * size, 3 * size});
    if (character <= ' ' || room.left == room.right || room.top == room.bottom) {
        return;
    }
    float width = in_cell ? FONT_CELL_WIDTH : font_advance(font, character, bold);
    float natural = natural_advance(font, character, bold);
    float squeeze = in_cell && natural > width ? width / natural : 1;
    pen.x += (width - natural * squeeze) * size / 2;
    pen = canvas_to_pixel(canvas, pen);
    int large_size = (int)CLAMP(size * canvas->scale * OVERSAMPLING + 0.5F, 1, MAX_GLYPH_SIZE);
    int offset = (int)((pen.x - floorf(pen.x)) * OVERSAMPLING);
    bool fresh;
    Glyph *glyph = find_glyph(font, character, bold, large_size, offset,
                              in_cell ? GLYPH_SQUEEZED : GLYPH_PLAIN, &fresh);
    if (fresh) {
        font->failed |= !render(font->faces[bold], glyph, character, large_size, offset, squeeze);
    }
    int left = (int)floorf(pen.x) + glyph->left;
    int top = (int)roundf(pen.y) + glyph->top;
    for (int y = MAX(top, canvas->clip.top); y < MIN(top + glyph->height, canvas->clip.bottom);
         y++) {
        for (int x = MAX(left, canvas->clip.left); x < MIN(left + glyph->width, canvas->clip.right);
             x++) {
            uint8_t coverage = glyph->coverage[(y - top) * glyph->width + x - left];
            if (coverage) {
                pixel_cover(&canvas_row(canvas, y)[x], color, (float)coverage / 255);
            }
        }
    }
}

void font_draw(Font *font, const Canvas *canvas, Vec pen, uint32_t character, float size, bool bold,
               Color color) {
    draw_glyph(font, canvas, pen, character, size, bold, color, false);
}

void font_draw_in_cell(Font *font, const Canvas *canvas, Vec pen, uint32_t character, float size,
                       Color color) {
    draw_glyph(font, canvas, pen, character, size, false, color, true);
}

static int coverage_at(const Glyph *glyph, int x, int y) {
    bool inside = x >= 0 && x < glyph->width && y >= 0 && y < glyph->height;
    return inside ? glyph->coverage[y * glyph->width + x] : 0;
}

/* Each pixel becomes the darkest within `radius`. */
static bool thicken(Glyph *glyph, int radius) {
    Glyph thin = *glyph;
    int width = thin.width + 2 * radius;
    int height = thin.height + 2 * radius;
    uint8_t *coverage = calloc((size_t)width * (size_t)height, 1);
    if (!coverage) {
        return false;
    }
    for (int i = 0; i < width * height; i++) {
        for (int y = -radius; y <= radius; y++) {
            for (int x = -radius; x <= radius; x++) {
                int near = coverage_at(&thin, i % width - radius + x, i / width - radius + y);
                bool counts = x * x + y * y <= radius * radius + radius && near > coverage[i];
                coverage[i] = counts ? (uint8_t)near : coverage[i];
            }
        }
    }
    free(thin.coverage);
    *glyph = (Glyph){thin.key, 0, thin.left - radius, thin.top - radius, width, height, coverage};
    return true;
}

/* From 0 to 1, between the four pixels around a point of the glyph. */
static float coverage_near(const Glyph *glyph, Vec at) {
    if (at.x <= -1 || at.y <= -1 || at.x >= (float)glyph->width || at.y >= (float)glyph->height) {
        return 0;
    }
    int x = (int)(at.x + 1) - 1;
    int y = (int)(at.y + 1) - 1;
    Vec left = {(float)coverage_at(glyph, x, y), (float)coverage_at(glyph, x, y + 1)};
    Vec right = {(float)coverage_at(glyph, x + 1, y), (float)coverage_at(glyph, x + 1, y + 1)};
    Vec rows = vec_between(left, right, at.x - (float)x);
    return (rows.x + (rows.y - rows.x) * (at.y - (float)y)) / 255;
}

/* It turns a glyph of twice the size, which blurs less. */
void font_draw_slanted(Font *font, const Canvas *canvas, Slanted letter, bool halo, Color color) {
    PixelBox box =
        canvas_pixels(canvas, rect_around(letter.center, 1.6F * letter.size, 1.6F * letter.size));
    if (letter.character <= ' ' || box.left == box.right || box.top == box.bottom) {
        return;
    }
    float size = 2 * letter.size * canvas->scale;
    int large_size = (int)CLAMP(size * OVERSAMPLING + 0.5F, 1, MAX_GLYPH_SIZE);
    Vec middle = {natural_advance(font, letter.character, letter.bold) * size / 2, -0.3F * size};
    bool fresh;
    Glyph *glyph = find_glyph(font, letter.character, letter.bold, large_size, 0,
                              halo ? GLYPH_HALO : GLYPH_PLAIN, &fresh);
    if (fresh) {
        font->failed |=
            !render(font->faces[letter.bold], glyph, letter.character, large_size, 0, 1) ||
            (halo && !thicken(glyph, (int)MIN(size / 7 + 0.5F, 12)));
    }
    middle = vec_sub(middle, (Vec){(float)glyph->left + 0.5F, (float)glyph->top + 0.5F});
    Vec center = canvas_to_pixel(canvas, letter.center);

    /* Most letters need much less than that box. */
    Vec half = {(float)glyph->width / 4 + 0.5F, (float)glyph->height / 4 + 0.5F};
    Vec slant = {fabsf(letter.forward.x), fabsf(letter.forward.y)};
    Vec own = vec_along(vec_along(center, letter.forward, half.x - 0.75F - middle.x / 2),
                        vec_right(letter.forward), half.y - 0.75F - middle.y / 2);
    box = canvas_pixels(&(Canvas){.clip = box, .scale = 1},
                        rect_around(own, 2 * (slant.x * half.x + slant.y * half.y),
                                    2 * (slant.y * half.x + slant.x * half.y)));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            Vec offset = {(float)x + 0.5F - center.x, (float)y + 0.5F - center.y};
            Vec turned = {vec_dot(offset, letter.forward),
                          vec_dot(offset, vec_right(letter.forward))};
            float coverage = coverage_near(glyph, vec_along(middle, turned, 2));
            if (coverage > 0) {
                pixel_cover(&canvas_row(canvas, y)[x], color, coverage);
            }
        }
    }
}

bool font_check(Font *font, Error *error) {
    bool failed = font->failed;
    font->failed = false;
    return !failed || FAIL(error, "the font cannot be drawn; try another with --font FILE");
}
