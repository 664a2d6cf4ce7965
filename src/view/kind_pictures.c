#include "view/kind_pictures.h"

#include "view/theme.h"
#include "view/world/terrain/terrain.h"

static void draw_ground(const Canvas *canvas, Color color) {
    draw_rect(canvas, rect_around((Vec){0, 0}, PICTURE_SIZE, PICTURE_SIZE), color);
}

void picture_streets(const Canvas *canvas) {
    draw_ground(canvas, COLOR_GRASS);
    draw_rect(canvas, (Rect){-6, -1.5F, 12, 3}, COLOR_ASPHALT);
    draw_rect(canvas, (Rect){-1.5F, -6, 3, 12}, COLOR_ASPHALT);
    draw_rounded(canvas, (Rect){-4.4F, 0.25F, 2, 1}, 0.35F, COLOR_YELLOW);
    draw_rounded(canvas, (Rect){2.8F, -1.25F, 2, 1}, 0.35F, COLOR_WHITE);
    draw_rounded(canvas, (Rect){-1.25F, -4, 1, 2}, 0.35F, COLOR_RED);
    draw_circle(canvas, (Vec){-3.8F, -3.2F}, 1, COLOR_TREE);
    draw_circle(canvas, (Vec){3.8F, 3.2F}, 1, COLOR_TREE);
}

void picture_building(const Canvas *canvas) {
    static const Vec people[] = {{-3.2F, -1.8F}, {-1.8F, -0.6F}, {-3.3F, 1.4F}, {2.2F, 0.4F}};
    draw_ground(canvas, COLOR_GROUND);
    draw_outline(canvas, (Rect){-5, -3.6F, 10, 7.2F}, 0.3F, 0.55F, COLOR_WALL);
    draw_line(canvas, (Vec){0, -3.3F}, (Vec){0, -1.1F}, 0.55F, COLOR_WALL);
    draw_line(canvas, (Vec){0, 1.1F}, (Vec){0, 3.3F}, 0.55F, COLOR_WALL);
    draw_rounded(canvas, (Rect){4.1F, -1, 1.2F, 2}, 0.25F, COLOR_GREEN);
    for (size_t i = 0; i < COUNT_OF(people); i++) {
        draw_circle(canvas, people[i], 0.6F, i % 2 ? COLOR_ORANGE : COLOR_BLUE);
    }
}

/* Its pips lie on a diagonal. */
static void draw_die(const Canvas *canvas, Vec center, Vec forward, int pips) {
    draw_box(canvas, (Box){center, forward, 4.2F, 4.2F, 0.9F, 0}, COLOR_WHITE);
    for (int i = 0; i < pips; i++) {
        float along = 2.2F * (float)i / (float)(pips - 1) - 1.1F;
        draw_circle(canvas, vec_along(center, vec_add(forward, vec_right(forward)), along), 0.45F,
                    COLOR_INK);
    }
}

void picture_dice(const Canvas *canvas) {
    draw_ground(canvas, color_mix(COLOR_GREEN, COLOR_INK, 0.2F));
    draw_die(canvas, (Vec){-2.6F, -0.7F}, vec_unit((Vec){4, -1}), 3);
    draw_die(canvas, (Vec){2.6F, 0.8F}, vec_unit((Vec){3, 1}), 2);
}
