/* The five symbols and the players' faces. Each is drawn in a circle of radius 1 around 0,0. */
#include "base/text.h"
#include "rpsls/rules.h"
#include "view/rpsls/parts.h"

#define POLYGON(radius, ...)                                                                       \
    ((Polygon){(const Vec[]){__VA_ARGS__}, COUNT_OF(((const Vec[]){__VA_ARGS__})), radius, 0})

static void draw_rock(const Canvas *canvas) {
    const Vec left = {-0.76F, 0.2F};
    const Vec shoulder = {-0.56F, -0.32F};
    const Vec top = {-0.12F, -0.62F};
    const Vec ridge = {0.4F, -0.5F};
    const Vec right = {0.76F, 0.04F};
    const Vec heel = {0.58F, 0.5F};
    const Vec toe = {-0.52F, 0.52F};
    const Vec knuckle = {0.24F, -0.08F};
    const Vec dent = {-0.26F, 0};
    draw_rounded(canvas, (Rect){-0.74F, 0.46F, 1.5F, 0.2F}, 0.1F, color_fade(COLOR_INK, 0.12F));
    draw_polygon(canvas, POLYGON(0.06F, left, shoulder, top, ridge, right, heel, toe), 0xff8d96a8U);
    draw_polygon(canvas, POLYGON(0.06F, knuckle, ridge, right, heel, {0.16F, 0.51F}), 0xff6c768bU);
    draw_polygon(canvas, POLYGON(0.06F, shoulder, top, ridge, knuckle, dent), 0xffb6bdcaU);
    draw_line(canvas, (Vec){-0.28F, 0.08F}, (Vec){-0.36F, 0.24F}, 0.05F, 0xff6c768bU);
    draw_line(canvas, (Vec){-0.36F, 0.24F}, (Vec){-0.27F, 0.37F}, 0.05F, 0xff6c768bU);
    draw_line(canvas, (Vec){-0.3F, -0.32F}, (Vec){-0.1F, -0.45F}, 0.07F, 0xffdadee6U);
    draw_polygon(canvas, POLYGON(0.05F, {0.44F, 0.6F}, {0.5F, 0.45F}, {0.65F, 0.43F}, {0.7F, 0.6F}),
                 0xffa3abbaU);
}

/* The sheet leans a little to the right. */
static Vec on_sheet(float x, float y) {
    Vec across = vec_at_angle(0.13F);
    return vec_along(vec_along((Vec){0, 0}, across, x), vec_right(across), y);
}

static void draw_paper(const Canvas *canvas) {
    const Color edge = 0xffd2a546U;
    const Vec sheet[] = {on_sheet(-0.5F, -0.68F), on_sheet(0.16F, -0.68F), on_sheet(0.5F, -0.34F),
                         on_sheet(0.5F, 0.68F), on_sheet(-0.5F, 0.68F)};
    draw_polygon(canvas, (Polygon){sheet, COUNT_OF(sheet), 0.07F, 0}, edge);
    draw_polygon(canvas, (Polygon){sheet, COUNT_OF(sheet), 0.02F, 0}, 0xfffff4d2U);
    draw_triangle(canvas, sheet[1], sheet[2], on_sheet(0.16F, -0.34F), 0.05F, edge);
    draw_triangle(canvas, sheet[1], sheet[2], on_sheet(0.16F, -0.34F), 0, 0xfff6d683U);
    static const float line_ends[] = {-0.06F, 0.3F, 0.3F, 0.3F, 0.04F};
    for (size_t i = 0; i < COUNT_OF(line_ends); i++) {
        float y = -0.36F + 0.21F * (float)i;
        draw_line(canvas, on_sheet(-0.3F, y), on_sheet(line_ends[i], y), 0.06F, 0xff8fa6c9U);
    }
}

/* `side` is 1 or -1: where its handle is. */
static void draw_scissor_half(const Canvas *canvas, float side, Color steel, Color grip) {
    draw_polygon(canvas,
                 POLYGON(0.025F, {-0.42F * side, -0.82F}, {-0.4F * side, -0.55F},
                         {-0.12F * side, 0.04F}, {0.14F * side, 0.3F}, {0.2F * side, 0.2F},
                         {0.07F * side, -0.06F}),
                 steel);
    draw_line(canvas, (Vec){0.12F * side, 0.19F}, (Vec){0.22F * side, 0.33F}, 0.16F, grip);
    draw_outline(canvas, rect_around((Vec){0.35F * side, 0.53F}, 0.58F, 0.58F), 1, 0.13F, grip);
}

static void draw_scissors(const Canvas *canvas) {
    draw_scissor_half(canvas, -1, 0xff8d96a8U, color_mix(COLOR_RED, COLOR_INK, 0.15F));
    draw_scissor_half(canvas, 1, 0xffb6bdcaU, COLOR_RED);
    draw_circle(canvas, (Vec){0, 0}, 0.055F, COLOR_INK);
}

static void draw_leg(const Canvas *canvas, Vec hip, Vec knee, Vec foot, Color color) {
    draw_line(canvas, hip, knee, 0.13F, color);
    draw_line(canvas, knee, foot, 0.1F, color);
    Vec forward = vec_unit(vec_sub(foot, knee));
    for (int toe = -1; toe <= 1; toe++) {
        Vec tip = vec_along(
            foot, vec_unit(vec_along(forward, vec_right(forward), 1.4F * (float)toe)), 0.13F);
        draw_line(canvas, foot, tip, 0.05F, color);
        draw_circle(canvas, tip, 0.04F, color);
    }
}

static void draw_lizard(const Canvas *canvas) {
    static const struct {
        Vec at;
        float width;
    } spine[] = {
        {{0.2F, -0.8F}, 0.17F},   {{0.12F, -0.58F}, 0.36F}, {{0.04F, -0.41F}, 0.21F},
        {{-0.05F, -0.2F}, 0.33F}, {{-0.1F, 0}, 0.37F},      {{-0.1F, 0.2F}, 0.3F},
        {{-0.07F, 0.4F}, 0.2F},   {{0, 0.59F}, 0.16F},      {{0.12F, 0.73F}, 0.13F},
        {{0.28F, 0.79F}, 0.11F},  {{0.44F, 0.75F}, 0.09F},  {{0.57F, 0.65F}, 0.075F},
        {{0.65F, 0.51F}, 0.06F},  {{0.66F, 0.37F}, 0.04F},
    };
    const Color dark = color_mix(COLOR_GREEN, COLOR_INK, 0.2F);
    draw_leg(canvas, (Vec){-0.05F, -0.26F}, (Vec){-0.35F, -0.29F}, (Vec){-0.41F, -0.5F}, dark);
    draw_leg(canvas, (Vec){0, -0.24F}, (Vec){0.28F, -0.1F}, (Vec){0.46F, -0.25F}, dark);
    draw_leg(canvas, (Vec){-0.1F, 0.24F}, (Vec){-0.42F, 0.18F}, (Vec){-0.51F, 0.41F}, dark);
    draw_leg(canvas, (Vec){-0.1F, 0.24F}, (Vec){0.2F, 0.17F}, (Vec){0.29F, 0.37F}, dark);
    for (size_t i = 1; i < COUNT_OF(spine); i++) {
        Vec from = spine[i - 1].at;
        Vec to = spine[i].at;
        Vec aside = vec_right(vec_unit(vec_sub(to, from)));
        float near = spine[i - 1].width / 2;
        float far = spine[i].width / 2;
        draw_circle(canvas, from, near, COLOR_GREEN);
        draw_circle(canvas, to, far, COLOR_GREEN);
        draw_polygon(canvas,
                     POLYGON(0, vec_along(from, aside, near), vec_along(to, aside, far),
                             vec_along(to, aside, -far), vec_along(from, aside, -near)),
                     COLOR_GREEN);
    }
    for (size_t i = 3; i <= 6; i++) {
        draw_circle(canvas, spine[i].at, spine[i].width * 0.17F, 0xffc9e88aU);
    }
    static const Vec eyes[] = {{0.01F, -0.69F}, {0.28F, -0.59F}};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        draw_circle(canvas, eyes[i], 0.085F, COLOR_GREEN);
        draw_circle(canvas, eyes[i], 0.06F, COLOR_WHITE);
        draw_circle(canvas, vec_add(eyes[i], (Vec){0.005F, -0.012F}), 0.036F, COLOR_INK);
    }
}

/* The hand is drawn twice, first swollen, which gives it an edge. */
static void draw_salute(const Canvas *canvas, float swell, Color color) {
    static const Vec digits[][2] = {
        {{-0.2F, 0.08F}, {-0.44F, -0.46F}}, {{-0.08F, -0.05F}, {-0.33F, -0.7F}},
        {{0.08F, -0.05F}, {0.21F, -0.78F}}, {{0.22F, 0.05F}, {0.39F, -0.64F}},
        {{0.2F, 0.42F}, {0.47F, 0.26F}},    {{0.47F, 0.26F}, {0.66F, 0.05F}},
    };
    for (size_t i = 0; i < COUNT_OF(digits); i++) {
        draw_line(canvas, digits[i][0], digits[i][1], 0.19F + 2 * swell, color);
    }
    draw_polygon(canvas,
                 POLYGON(0.14F + swell, {-0.18F, 0}, {0.18F, 0}, {0.2F, 0.38F}, {0.1F, 0.55F},
                         {-0.1F, 0.55F}, {-0.18F, 0.34F}),
                 color);
}

static void draw_spock(const Canvas *canvas) {
    const Color crease = 0xffcf8f62U;
    draw_salute(canvas, 0.04F, crease);
    draw_salute(canvas, 0, 0xfff6c9a0U);
    draw_line(canvas, (Vec){-0.355F, -0.52F}, (Vec){-0.2F, -0.14F}, 0.035F, crease);
    draw_line(canvas, (Vec){0.29F, -0.66F}, (Vec){0.185F, -0.17F}, 0.035F, crease);
    draw_arc(canvas, (Vec){0.3F, 0.42F}, 0.24F, 0.5F * FULL_TURN, 0.73F * FULL_TURN, 0.035F,
             crease);
    draw_rounded(canvas, (Rect){-0.33F, 0.6F, 0.66F, 0.3F}, 0.06F, COLOR_BLUE);
    draw_line(canvas, (Vec){-0.3F, 0.72F}, (Vec){0.3F, 0.72F}, 0.06F, COLOR_YELLOW);
}

void symbol_draw(const Canvas *canvas, Vec center, float radius, char symbol) {
    static const struct {
        char symbol;
        void (*draw)(const Canvas *canvas);
    } pictures[] = {{ROCK, draw_rock},
                    {PAPER, draw_paper},
                    {SCISSORS, draw_scissors},
                    {LIZARD, draw_lizard},
                    {SPOCK, draw_spock}};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        if (pictures[i].symbol == symbol && radius > 0) {
            Canvas unit = canvas_zoomed(canvas, center, radius);
            pictures[i].draw(&unit);
        }
    }
}

void symbol_draw_badge(const Canvas *canvas, Vec center, float radius, char symbol, Color rim) {
    draw_circle(canvas, center, radius, rim);
    draw_circle(canvas, center, radius * 0.96F - 1.5F, COLOR_WHITE);
    symbol_draw(canvas, center, radius * 0.8F, symbol);
}

typedef enum Eyes { EYES_DOTS, EYES_GLASSES, EYES_BROWS, EYES_VISOR, EYES_UNEVEN } Eyes;
typedef enum Hat { HAT_ANTENNA, HAT_FRINGE, HAT_EARS, HAT_TOP, HAT_CROWN } Hat;

typedef struct Face {
    const char *name;
    Color color;
    Eyes eyes;
    Hat hat;
    float smile; /* negative for a frown */
} Face;

/* The first also serves any bot that has none of its own. */
static const Face faces[] = {
    {"script", 0xfff29a4bU, EYES_GLASSES, HAT_FRINGE, 0.1F},
    {"random", 0xffa3aec2U, EYES_UNEVEN, HAT_ANTENNA, 0.08F},
    {"sheldon", 0xff7fb0eeU, EYES_DOTS, HAT_FRINGE, 0},
    {"cycler", 0xff6cc79bU, EYES_DOTS, HAT_ANTENNA, 0.1F},
    {"copycat", 0xfff4a868U, EYES_DOTS, HAT_EARS, 0.07F},
    {"avenger", 0xffec8077U, EYES_BROWS, HAT_ANTENNA, -0.07F},
    {"restless", 0xfff6cf66U, EYES_UNEVEN, HAT_EARS, -0.03F},
    {"gambler", 0xffee9bc0U, EYES_VISOR, HAT_TOP, 0.07F},
    {"counter", 0xff6cc2d0U, EYES_GLASSES, HAT_ANTENNA, 0},
    {"markov", 0xffa9c96eU, EYES_VISOR, HAT_ANTENNA, 0},
    {"historian", 0xffcfb08aU, EYES_GLASSES, HAT_TOP, 0.04F},
    {"champion", 0xffb08fe6U, EYES_BROWS, HAT_CROWN, 0.09F},
};

/* One half of what is on its head; `side` is 1 or -1. */
static void draw_hat(const Canvas *canvas, const Face *face, float side) {
    Color dark = color_mix(face->color, COLOR_INK, 0.25F);
    switch (face->hat) {
    case HAT_ANTENNA:
        draw_line(canvas, (Vec){0, -0.5F}, (Vec){0, -0.76F}, 0.09F, dark);
        draw_circle(canvas, (Vec){0, -0.82F}, 0.13F, COLOR_RED);
        break;
    case HAT_FRINGE:
        draw_rounded(canvas, (Rect){-0.72F, -0.62F, 1.44F, 0.42F}, 0.2F, COLOR_INK);
        draw_triangle(canvas, (Vec){0.72F * side, 0.2F}, (Vec){0.94F * side, -0.3F},
                      (Vec){0.72F * side, -0.05F}, 0.03F, dark);
        break;
    case HAT_EARS:
        draw_triangle(canvas, (Vec){0.58F * side, -0.38F}, (Vec){0.56F * side, -0.8F},
                      (Vec){0.22F * side, -0.48F}, 0.05F, dark);
        break;
    case HAT_TOP:
        draw_rounded(canvas, (Rect){-0.38F, -0.94F, 0.76F, 0.48F}, 0.07F, COLOR_INK);
        draw_rounded(canvas, (Rect){-0.38F, -0.64F, 0.76F, 0.12F}, 0, COLOR_RED);
        draw_line(canvas, (Vec){-0.6F, -0.47F}, (Vec){0.6F, -0.47F}, 0.12F, COLOR_INK);
        break;
    case HAT_CROWN:
        draw_polygon(canvas,
                     (Polygon){(Vec[]){{0, -0.45F},
                                       {0.42F * side, -0.45F},
                                       {0.5F * side, -0.86F},
                                       {0.22F * side, -0.66F},
                                       {0, -0.95F}},
                               5, 0.03F, 0},
                     COLOR_YELLOW);
        break;
    }
}

static void draw_eye(const Canvas *canvas, Eyes eyes, float side) {
    Vec center = {0.29F * side, 0.03F};
    if (eyes == EYES_VISOR) {
        draw_line(canvas, (Vec){0, 0}, (Vec){0.38F * side, 0}, 0.34F, COLOR_INK);
        draw_line(canvas, (Vec){0.23F * side, 0}, (Vec){0.38F * side, 0}, 0.09F, COLOR_WHITE);
        return;
    }
    float radius = eyes == EYES_UNEVEN ? 0.18F + 0.05F * side : 0.17F;
    if (eyes == EYES_GLASSES) {
        draw_line(canvas, (Vec){0, 0}, (Vec){0.66F * side, 0}, 0.06F, COLOR_INK);
        draw_circle(canvas, center, radius + 0.07F, COLOR_INK);
    }
    draw_circle(canvas, center, radius, COLOR_WHITE);
    draw_circle(canvas, center, 0.09F, COLOR_INK);
    if (eyes == EYES_BROWS) {
        draw_line(canvas, (Vec){0.12F * side, -0.11F}, (Vec){0.48F * side, -0.22F}, 0.1F,
                  COLOR_INK);
    }
}

static void draw_robot(const Canvas *canvas, const Face *face) {
    draw_rounded(canvas, (Rect){-0.82F, -0.08F, 1.64F, 0.4F}, 0.1F,
                 color_mix(face->color, COLOR_INK, 0.25F));
    draw_rounded(canvas, (Rect){-0.7F, -0.5F, 1.4F, 1.24F}, 0.34F, face->color);
    for (int half = -1; half <= 1; half += 2) {
        float side = (float)half;
        draw_hat(canvas, face, side);
        draw_eye(canvas, face->eyes, side);
        Vec lip = {0.1F * side, 0.46F + face->smile / 2};
        draw_line(canvas, (Vec){0, lip.y}, lip, 0.07F, COLOR_INK);
        draw_line(canvas, lip, (Vec){0.22F * side, lip.y - face->smile}, 0.07F, COLOR_INK);
    }
}

void portrait_draw(const Canvas *canvas, Vec center, float radius, const BotKind *kind,
                   Color color) {
    Canvas unit = canvas_zoomed(canvas, center, radius);
    if (!kind) {
        draw_rounded(&unit, (Rect){-0.58F, 0.08F, 1.16F, 0.7F}, 0.3F, color);
        draw_circle(&unit, (Vec){0, -0.36F}, 0.4F, 0xff6b4a36U);
        draw_circle(&unit, (Vec){0, -0.24F}, 0.36F, 0xfff6c9a0U);
        return;
    }
    const Face *face = &faces[0];
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        face = text_same(faces[i].name, kind->name) ? &faces[i] : face;
    }
    draw_robot(&unit, face);
}
