#include "view/dice/die.h"

#include "base/text.h"
#include "view/label.h"

#include <inttypes.h>

enum { MAX_PIPS = 6, FACES_WHILE_TUMBLING = 5 };

static const float LARGEST_CELL = 66;
static const float DIE_SHARE_OF_CELL = 0.8F;

/* A die has pips on all its faces or on none. */
static bool has_pips(const DiceDie *die) {
    for (int64_t side = 0; side < die->sides; side++) {
        if (dice_face(die, side) < 0 || dice_face(die, side) > MAX_PIPS) {
            return false;
        }
    }
    return true;
}

static void draw_pips(const Canvas *canvas, Box box, int64_t face) {
    /* One bit for each place of a three by three grid, so an octal digit is a row. */
    static const unsigned patterns[MAX_PIPS + 1] = {0, 0020, 0104, 0124, 0505, 0525, 0555};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (patterns[face] >> (3 * row + column) & 1) {
                Vec pip = vec_along(box.center, box.forward, box.length * (float)(column - 1) / 4);
                pip = vec_along(pip, vec_right(box.forward), box.width * (float)(row - 1) / 4);
                draw_circle(canvas, pip, box.width * 0.09F, COLOR_INK);
            }
        }
    }
}

static void draw_number(Ui *ui, Vec center, float size, int64_t face) {
    char text[24];
    text_format(text, sizeof text, "%" PRId64, face);
    TextStyle style = TEXT_STYLE(1, COLOR_INK, .bold = true, .align = ALIGN_CENTER);
    float fitting = size * 0.8F / label_width(ui, style, text);
    style.size = MAX(floorf(MIN(size * 0.55F, fitting)), 4);
    label(ui, rect_around(center, size, size), style, text);
}

/* From -1 to 1. */
static float wobble(uint64_t key, uint64_t purpose) {
    return (float)(random_key(key, purpose) % 2001) / 1000 - 1;
}

static void draw_die(Ui *ui, Vec home, float size, const RollView *roll, int index) {
    uint64_t key = random_key(roll->key, (uint64_t)index);
    float left = (1 - roll->progress) * (1 - roll->progress);
    float flips = left * FACES_WHILE_TUMBLING;
    float tilt = fabsf(sinf(flips * FULL_TURN / 2));
    float hop = size * 0.3F * tilt * (1 - roll->progress);
    Vec ground =
        vec_along(home, (Vec){-1.1F + 0.2F * wobble(key, 0), 0.3F * wobble(key, 1)}, size * left);
    Box box = {.center = {ground.x, ground.y + size * 0.11F},
               .forward = vec_at_angle(0.12F * wobble(key, 2) - left * (4 + wobble(key, 3))),
               .length = size * (1 - 0.18F * tilt),
               .width = size,
               .radius = size * 0.2F,
               .blur = size * 0.16F};
    draw_box(&ui->canvas, box, COLOR_SHADOW);
    box.blur = 0;
    box.center.y = ground.y - hop + size * 0.06F;
    draw_box(&ui->canvas, box, color_mix(roll->color, COLOR_INK, 0.2F));
    box.center.y = ground.y - hop;
    draw_box(&ui->canvas, box, roll->color);

    uint64_t flip = (uint64_t)lroundf(flips);
    int64_t passing = (int64_t)(random_key(~key, flip) % (uint64_t)roll->die->sides);
    int64_t face = flip ? dice_face(roll->die, passing) : roll->value->faces[index];
    if (has_pips(roll->die) && face >= 0 && face <= MAX_PIPS) {
        draw_pips(&ui->canvas, box, face);
    } else {
        draw_number(ui, box.center, size, face);
    }
}

void roll_draw(Ui *ui, Rect rect, RollView roll) {
    int count = roll.value->count;
    int columns = 1;
    float cell = 0;
    for (int rows = 1; rows <= count; rows++) {
        int across = (count + rows - 1) / rows;
        float size = MIN(MIN(rect.w / (float)across, rect.h / (float)rows), LARGEST_CELL);
        if (size > cell) {
            cell = size;
            columns = across;
        }
    }
    int last_row = (count - 1) / columns;
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        int last_column = MIN(columns, count - row * columns) - 1;
        Vec place = {(float)(i % columns) - (float)last_column / 2,
                     (float)row - (float)last_row / 2};
        draw_die(ui, vec_along(rect_center(rect), place, cell), cell * DIE_SHARE_OF_CELL, &roll, i);
    }
}
