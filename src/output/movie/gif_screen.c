#include "output/movie/gif_screen.h"

#include <string.h>

/* The color_difference that a pixel may be off by. Flat colors get none. */
enum {
    SCENE_LIMIT = 1,         /* a new scene stays in view, and gets the finest palette that fits */
    SOFT_LIMIT = 15 * 15,    /* soft shades, and what comes back into view behind a moving thing */
    SHARP_LIMIT = 56 * 56,   /* on a sharp edge, an error only seems to shift the edge a little */
    PALETTE_LIMIT = 40 * 40, /* the palette offers a color at least this near */
};

enum { NOTHING_SHOWN = 1 << 20 }; /* an error beyond any limit */

enum { SCENE_SHARE = 4 }; /* a picture is a new scene if more than one pixel in so many changes */

bool screen_init(GifScreen *screen, int width, int height) {
    size_t area = (size_t)width * (size_t)height;
    screen->width = width;
    screen->height = height;
    screen->wanted = calloc(area, sizeof *screen->wanted);
    screen->pixels = calloc(area, sizeof *screen->pixels);
    return screen->wanted && screen->pixels && ARRAY_RESERVE(&screen->changes, area);
}

void screen_free(GifScreen *screen) {
    free(screen->wanted);
    free(screen->pixels);
    ARRAY_FREE(&screen->changes);
}

/* `color` is the one that the pixel had until this picture. */
static void update_background(ScreenPixel *pixel, uint32_t color, uint16_t picture) {
    enum { LONG_ENOUGH = 200 }; /* pictures, after which any color becomes the background */
    uint16_t lasted = (uint16_t)(picture - pixel->since);
    if (lasted >= pixel->duration) {
        pixel->background = color;
        pixel->duration = MIN(lasted, LONG_ENOUGH);
    }
    pixel->since = picture;
}

static void note_change(GifScreen *screen, PixelPoint point, uint32_t color) {
    size_t index = screen_index(screen, point);
    ScreenPixel *pixel = &screen->pixels[index];
    update_background(pixel, screen->wanted[index], screen->picture);
    pixel->last_change = color_difference(color, screen->wanted[index]);
    screen->wanted[index] = color;
    pixel->error = pixel->shown ? color_difference(color, pixel->shown) : NOTHING_SHOWN;
    if (screen->changes.count == 0) {
        screen->low = screen->high = point;
    }
    screen->low.x = MIN(screen->low.x, point.x);
    screen->high = (PixelPoint){MAX(screen->high.x, point.x), point.y};
    screen->changes.items[screen->changes.count++] = point;
}

static void find_changes(GifScreen *screen, Image image) {
    enum { CHUNK = 32 }; /* pixels that are compared at once, since most are unchanged */
    screen->changes.count = 0;
    screen->low = screen->high = (PixelPoint){0, 0};
    for (int y = 0; y < image.height; y++) {
        const uint32_t *now = image.pixels + (size_t)y * (size_t)image.width;
        const uint32_t *before = screen->wanted + (size_t)y * (size_t)image.width;
        for (int start = 0; start < image.width; start += CHUNK) {
            int end = MIN(start + CHUNK, image.width);
            if (memcmp(now + start, before + start, (size_t)(end - start) * sizeof *now) == 0) {
                continue;
            }
            for (int x = start; x < end; x++) {
                if (now[x] != before[x]) {
                    note_change(screen, (PixelPoint){(uint16_t)x, (uint16_t)y}, now[x]);
                }
            }
        }
    }
}

/* Beyond the border there is 0, which is no color. */
static uint32_t color_near(const GifScreen *screen, PixelPoint point, int right, int down) {
    int x = point.x + right;
    int y = point.y + down;
    bool inside = x >= 0 && x < screen->width && y >= 0 && y < screen->height;
    return inside ? screen->wanted[screen_index(screen, (PixelPoint){(uint16_t)x, (uint16_t)y})]
                  : 0;
}

/* The blends along a straight edge repeat in one direction only. */
static bool is_flat(const GifScreen *screen, PixelPoint point, uint32_t color) {
    return (color_near(screen, point, -1, 0) == color ||
            color_near(screen, point, 1, 0) == color) &&
           (color_near(screen, point, 0, -1) == color || color_near(screen, point, 0, 1) == color);
}

/* The greatest difference from the pixels nearby in its row and its column. */
static int find_contrast(const GifScreen *screen, PixelPoint point, uint32_t color) {
    enum { REACH = 3 };
    int contrast = 0;
    for (int step = -REACH; step <= REACH; step++) {
        uint32_t others[] = {color_near(screen, point, step, 0),
                             color_near(screen, point, 0, step)};
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            int difference = others[i] ? color_difference(color, others[i]) : 0;
            contrast = MAX(contrast, difference);
        }
    }
    return contrast;
}

static int find_limit(const GifScreen *screen, PixelPoint point, bool new_scene) {
    size_t index = screen_index(screen, point);
    const ScreenPixel *pixel = &screen->pixels[index];
    uint32_t color = screen->wanted[index];
    if (is_flat(screen, point, color)) {
        return 0;
    }
    if (new_scene) {
        return SCENE_LIMIT;
    }
    if (color == pixel->background) {
        return SOFT_LIMIT;
    }
    /* Kept below the contrast, so that no faint line vanishes, and near the size of the last
     * change, so that no fade lags. */
    int limit = find_contrast(screen, point, color) / 2;
    limit = MIN(limit, 16 * pixel->last_change);
    return CLAMP(limit, SOFT_LIMIT, SHARP_LIMIT);
}

void screen_update(GifScreen *screen, Image image) {
    for (size_t i = 0; i < screen->changes.count; i++) {
        ScreenPixel *pixel = &screen->pixels[screen_index(screen, screen->changes.items[i])];
        pixel->limit = pixel->error;
    }
    screen->picture++;
    find_changes(screen, image);
    bool new_scene = screen->changes.count > image_area(image) / SCENE_SHARE;
    Palette *palette = &screen->palette;
    palette_clear(palette);
    for (size_t i = 0; i < screen->changes.count; i++) {
        size_t index = screen_index(screen, screen->changes.items[i]);
        int limit = find_limit(screen, screen->changes.items[i], new_scene);
        screen->pixels[index].limit = limit;
        palette_count(palette, screen->wanted[index], MIN(limit, PALETTE_LIMIT));
    }
    palette_choose(palette);
    for (size_t i = 0; i < screen->changes.count; i++) {
        size_t index = screen_index(screen, screen->changes.items[i]);
        uint32_t color = screen->wanted[index];
        int limit = palette_is_flat(palette, color) ? 0 : screen->pixels[index].limit;
        int reachable = color_difference(color, palette->colors[palette_index(palette, color)]);
        screen->pixels[index].limit = MAX(limit, reachable);
    }
}

void screen_paint(GifScreen *screen, PixelPoint point, uint32_t color) {
    size_t index = screen_index(screen, point);
    ScreenPixel *pixel = &screen->pixels[index];
    pixel->shown = color;
    pixel->limit = pixel->error = color_difference(screen->wanted[index], color);
}
