/* The shapes that a script can give a person, in the manner of the game pieces in people.c. */
#include "view/world/actors/actors.h"

/* From above, so it can face any way. */
static void draw_ant(const Canvas *canvas, Color color, Vec facing) {
    Vec ahead = vec_along((Vec){0, 0}, facing, 1 / vec_length(facing));
    for (int pair = -1; pair <= 1; pair++) {
        for (int side = -1; side <= 1; side += 2) {
            Vec foot = vec_along(vec_along((Vec){0, 0}, ahead, 0.05F + 0.22F * (float)pair),
                                 vec_right(ahead), 0.3F * (float)side);
            draw_line(canvas, vec_along((Vec){0, 0}, ahead, 0.05F), foot, 0.055F, color);
        }
    }
    draw_circle(canvas, vec_along((Vec){0, 0}, ahead, -0.25F), 0.2F, color);
    draw_circle(canvas, vec_along((Vec){0, 0}, ahead, 0.05F), 0.12F, color);
    draw_circle(canvas, vec_along((Vec){0, 0}, ahead, 0.29F), 0.15F, color);
}

static void draw_legs(const Canvas *canvas, Color color) {
    draw_line(canvas, (Vec){-0.17F, 0.1F}, (Vec){-0.17F, 0.31F}, 0.09F, color);
    draw_line(canvas, (Vec){0.15F, 0.1F}, (Vec){0.15F, 0.31F}, 0.09F, color);
}

/* `side` is 1 if it looks to the right, else -1. */
static void draw_sheep(const Canvas *canvas, Color color, float side) {
    static const Vec wool[] = {
        {-0.19F, 0.02F}, {0.17F, 0.02F}, {0, 0.06F}, {-0.1F, -0.11F}, {0.08F, -0.11F}};
    draw_legs(canvas, COLOR_GLASS);
    for (size_t i = 0; i < COUNT_OF(wool); i++) {
        draw_circle(canvas, wool[i], 0.215F, color_mix(color, COLOR_GLASS, 0.25F));
    }
    for (size_t i = 0; i < COUNT_OF(wool); i++) {
        draw_circle(canvas, wool[i], 0.185F, color);
    }
    draw_line(canvas, (Vec){0.29F * side, -0.15F}, (Vec){0.37F * side, -0.06F}, 0.22F, COLOR_GLASS);
}

static void draw_dog(const Canvas *canvas, Color color, float side) {
    draw_legs(canvas, color);
    draw_line(canvas, (Vec){-0.26F * side, 0}, (Vec){-0.42F * side, -0.22F}, 0.08F, color);
    draw_line(canvas, (Vec){-0.15F, 0.03F}, (Vec){0.15F, 0.03F}, 0.3F, color);
    draw_circle(canvas, (Vec){0.25F * side, -0.2F}, 0.16F, color);
    draw_line(canvas, (Vec){0.3F * side, -0.16F}, (Vec){0.45F * side, -0.15F}, 0.14F, color);
    draw_line(canvas, (Vec){0.18F * side, -0.31F}, (Vec){0.13F * side, -0.15F}, 0.12F,
              color_mix(color, COLOR_GLASS, 0.6F));
}

static void draw_house(const Canvas *canvas, Color color) {
    draw_rounded(canvas, (Rect){-0.33F, -0.1F, 0.66F, 0.48F}, 0.05F, color);
    draw_triangle(canvas, (Vec){-0.38F, -0.08F}, (Vec){0, -0.4F}, (Vec){0.38F, -0.08F}, 0.04F,
                  color_mix(color, COLOR_GLASS, 0.25F));
    draw_rounded(canvas, (Rect){-0.08F, 0.1F, 0.16F, 0.28F}, 0.03F, COLOR_PAPER);
}

void costume_draw(const Canvas *canvas, Costume costume, Color color, Vec facing, float hop) {
    Canvas lifted = canvas_zoomed(canvas, (Vec){0, -hop}, 1);
    float side = facing.x < 0 ? -1 : 1;
    if (costume != COSTUME_ANT) {
        draw_shadow(canvas, rect_around((Vec){0.05F, 0.33F}, 0.7F, 0.22F), 0.11F, 0.1F,
                    COLOR_SHADOW);
    }
    switch (costume) {
    case COSTUME_ANT:
        draw_ant(canvas, color, facing);
        break;
    case COSTUME_SHEEP:
        draw_sheep(&lifted, color, side);
        break;
    case COSTUME_DOG:
        draw_dog(&lifted, color, side);
        break;
    case COSTUME_BALL:
        draw_circle(&lifted, (Vec){0, 0.03F}, 0.33F, color);
        draw_circle(&lifted, (Vec){-0.11F, -0.09F}, 0.08F, color_mix(color, COLOR_WHITE, 0.5F));
        break;
    case COSTUME_HOUSE:
        draw_house(&lifted, color);
        break;
    case COSTUME_PERSON:
    case COSTUMES:
        break;
    }
}
