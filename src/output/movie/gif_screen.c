#include "output/movie/gif_screen.h"

#include <string.h>

/* The color_difference that a pixel may be off by. Flat colors get none. */
enum {
    SCENE_LIMIT = 1,         /* a new scene stays in view, and gets the finest palette that fits */
    CALM_LIMIT = 15 * 15,    /* soft shades, and what comes back into view behind a moving thing */
    SHARP_LIMIT = 56 * 56,   /* on a sharp edge, an error only seems to shift the edge a little */
    PALETTE_LIMIT = 40 * 40, /* so that a color nearer than that is on offer */
};

enum { NOTHING_SHOWN = 1 << 20 }; /* an error beyond any limit */

enum { SCENE_SHARE = 4 }; /* a picture is a new scene if more than one pixel in so many changes */

bool screen_init(Screen *screen, int width, int height) {
    size_t area = (size_t)width * (size_t)height;
    screen->width = width;
    screen->height = height;
    screen->wanted = calloc(area, sizeof *screen->wanted);
    screen->pixels = calloc(area, sizeof *screen->pixels);
    return screen->wanted && screen->pixels && ARRAY_RESERVE(&screen->changes, area);
}

void screen_free(Screen *screen) {
    free(screen->wanted);
    free(screen->pixels);
    ARRAY_FREE(&screen->changes);
}

/* For the `color` that a pixel has just lost. */
static void update_backdrop(ScreenPixel *pixel, uint32_t color, uint16_t picture) {
    enum { LONG_ENOUGH = 200 }; /* pictures, after which any color becomes the backdrop */
    uint16_t lasted = (uint16_t)(picture - pixel->since);
    if (lasted >= pixel->record) {
        pixel->backdrop = color;
        pixel->record = MIN(lasted, LONG_ENOUGH);
    }
    pixel->since = picture;
}

static void note_change(Screen *screen, Spot spot, uint32_t color) {
    size_t place = screen_place(screen, spot);
    ScreenPixel *pixel = &screen->pixels[place];
    update_backdrop(pixel, screen->wanted[place], screen->picture);
    pixel->jump = color_difference(color, screen->wanted[place]);
    screen->wanted[place] = color;
    pixel->error = pixel->shown ? color_difference(color, pixel->shown) : NOTHING_SHOWN;
    if (screen->changes.count == 0) {
        screen->low = screen->high = spot;
    }
    screen->low.x = MIN(screen->low.x, spot.x);
    screen->high = (Spot){MAX(screen->high.x, spot.x), spot.y};
    screen->changes.items[screen->changes.count++] = spot;
}

static void find_changes(Screen *screen, Image image) {
    enum { STRETCH = 32 }; /* pixels that are compared at once, since most are unchanged */
    screen->changes.count = 0;
    screen->low = screen->high = (Spot){0, 0};
    for (int y = 0; y < image.height; y++) {
        const uint32_t *now = image.pixels + (size_t)y * (size_t)image.width;
        const uint32_t *before = screen->wanted + (size_t)y * (size_t)image.width;
        for (int start = 0; start < image.width; start += STRETCH) {
            int end = MIN(start + STRETCH, image.width);
            if (memcmp(now + start, before + start, (size_t)(end - start) * sizeof *now) == 0) {
                continue;
            }
            for (int x = start; x < end; x++) {
                if (now[x] != before[x]) {
                    note_change(screen, (Spot){(uint16_t)x, (uint16_t)y}, now[x]);
                }
            }
        }
    }
}

/* Beyond the border there is 0, which is no color. */
static uint32_t color_near(const Screen *screen, Spot spot, int right, int down) {
    int x = spot.x + right;
    int y = spot.y + down;
    bool inside = x >= 0 && x < screen->width && y >= 0 && y < screen->height;
    return inside ? screen->wanted[screen_place(screen, (Spot){(uint16_t)x, (uint16_t)y})] : 0;
}

/* The blends along a straight edge repeat in one direction only. */
static bool is_flat(const Screen *screen, Spot spot, uint32_t color) {
    return (color_near(screen, spot, -1, 0) == color || color_near(screen, spot, 1, 0) == color) &&
           (color_near(screen, spot, 0, -1) == color || color_near(screen, spot, 0, 1) == color);
}

/* The greatest difference from the pixels nearby in its row and its column. */
static int find_contrast(const Screen *screen, Spot spot, uint32_t color) {
    enum { REACH = 3 };
    int contrast = 0;
    for (int step = -REACH; step <= REACH; step++) {
        uint32_t others[] = {color_near(screen, spot, step, 0), color_near(screen, spot, 0, step)};
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            int difference = others[i] ? color_difference(color, others[i]) : 0;
            contrast = MAX(contrast, difference);
        }
    }
    return contrast;
}

static int find_limit(const Screen *screen, Spot spot, bool new_scene) {
    size_t place = screen_place(screen, spot);
    const ScreenPixel *pixel = &screen->pixels[place];
    uint32_t color = screen->wanted[place];
    if (is_flat(screen, spot, color)) {
        return 0;
    }
    if (new_scene) {
        return SCENE_LIMIT;
    }
    if (color == pixel->backdrop) {
        return CALM_LIMIT;
    }
    /* Below the contrast, or a faint line could vanish; and near the jump, or a fade would lag. */
    int limit = find_contrast(screen, spot, color) / 2;
    limit = MIN(limit, 16 * pixel->jump);
    return CLAMP(limit, CALM_LIMIT, SHARP_LIMIT);
}

void screen_take(Screen *screen, Image image) {
    for (size_t i = 0; i < screen->changes.count; i++) {
        ScreenPixel *pixel = &screen->pixels[screen_place(screen, screen->changes.items[i])];
        pixel->limit = pixel->error;
    }
    screen->picture++;
    find_changes(screen, image);
    bool new_scene = screen->changes.count > image_area(image) / SCENE_SHARE;
    Palette *palette = &screen->palette;
    palette_clear(palette);
    for (size_t i = 0; i < screen->changes.count; i++) {
        size_t place = screen_place(screen, screen->changes.items[i]);
        int limit = find_limit(screen, screen->changes.items[i], new_scene);
        screen->pixels[place].limit = limit;
        palette_count(palette, screen->wanted[place], MIN(limit, PALETTE_LIMIT));
    }
    palette_choose(palette);
    for (size_t i = 0; i < screen->changes.count; i++) {
        size_t place = screen_place(screen, screen->changes.items[i]);
        uint32_t color = screen->wanted[place];
        int limit = palette_is_flat(palette, color) ? 0 : screen->pixels[place].limit;
        int reachable = color_difference(color, palette->colors[palette_index(palette, color)]);
        screen->pixels[place].limit = MAX(limit, reachable);
    }
}

void screen_paint(Screen *screen, Spot spot, uint32_t color) {
    size_t place = screen_place(screen, spot);
    ScreenPixel *pixel = &screen->pixels[place];
    pixel->shown = color;
    pixel->limit = pixel->error = color_difference(screen->wanted[place], color);
}
