#include "view/world/panel/panel.h"

#include "view/canvas/canvas.h"
#include "view/theme.h"

static const float STROKE = 1.9F;

void pictogram_pointer(const Canvas *canvas, Color color) {
    const Vec arrow[] = {{-5, -8}, {6.5F, 2}, {0, 2.5F}, {-4, 7}};
    draw_polygon(canvas, (Polygon){arrow, COUNT_OF(arrow), 0.7F, 0}, color);
    draw_line(canvas, (Vec){0, 2}, (Vec){3, 8}, 2.6F, color);
}

void pictogram_zoom_out(const Canvas *canvas, Color color) {
    draw_line(canvas, (Vec){-6, 0}, (Vec){6, 0}, STROKE, color);
}

void pictogram_zoom_in(const Canvas *canvas, Color color) {
    pictogram_zoom_out(canvas, color);
    draw_line(canvas, (Vec){0, -6}, (Vec){0, 6}, STROKE, color);
}

static Vec corner(int number, float distance) {
    return (Vec){number & 1 ? distance : -distance, number & 2 ? distance : -distance};
}

void pictogram_fit(const Canvas *canvas, Color color) {
    for (int i = 0; i < 4; i++) {
        Vec at = corner(i, 7);
        draw_line(canvas, at, (Vec){at.x * 0.4F, at.y}, STROKE, color);
        draw_line(canvas, at, (Vec){at.x, at.y * 0.4F}, STROKE, color);
    }
}

void pictogram_gallery(const Canvas *canvas, Color color) {
    for (int i = 0; i < 4; i++) {
        draw_rounded(canvas, rect_around(corner(i, 4.5F), 7, 7), 1.8F, color);
    }
}

void pictogram_camera(const Canvas *canvas, Color color) {
    draw_outline(canvas, (Rect){-9, -5.5F, 18, 13.5F}, 3, STROKE, color);
    draw_line(canvas, (Vec){-2.5F, -6.5F}, (Vec){2.5F, -6.5F}, 3, color);
    draw_circle(canvas, (Vec){0, 1.2F}, 3, color);
}

void pictogram_record(const Canvas *canvas, Color color) {
    draw_outline(canvas, (Rect){-8.5F, -8.5F, 17, 17}, 9, STROKE, color);
    draw_circle(canvas, (Vec){0, 0}, 4, COLOR_RED);
}

void pictogram_road(const Canvas *canvas, Color color) {
    draw_line(canvas, (Vec){-4.5F, -8}, (Vec){-8, 8}, STROKE, color);
    draw_line(canvas, (Vec){4.5F, -8}, (Vec){8, 8}, STROKE, color);
    for (int dash = 0; dash < 3; dash++) {
        float top = 6.5F * (float)dash - 7.5F;
        draw_line(canvas, (Vec){0, top}, (Vec){0, top + 2.2F}, STROKE, color);
    }
}

void pictogram_pin(const Canvas *canvas, Color color) {
    draw_outline(canvas, rect_around((Vec){0, -3}, 12.5F, 12.5F), 7, 3.8F, color);
    draw_triangle(canvas, (Vec){-4.3F, 0.6F}, (Vec){4.3F, 0.6F}, (Vec){0, 8}, 0.6F, color);
}

void pictogram_house(const Canvas *canvas, Color color) {
    const Vec house[] = {{0, -8},    {8, -0.5F},     {5.5F, -0.5F}, {5.5F, 7},
                         {2, 7},     {2, 1.5F},      {-2, 1.5F},    {-2, 7},
                         {-5.5F, 7}, {-5.5F, -0.5F}, {-8, -0.5F}};
    draw_polygon(canvas, (Polygon){house, COUNT_OF(house), 0.5F, 0}, color);
}

void pictogram_car(const Canvas *canvas, Color color) {
    draw_outline(canvas, (Rect){-5.5F, -6.5F, 11, 9}, 3, STROKE, color);
    draw_rounded(canvas, (Rect){-9, -1.5F, 18, 6}, 2, color);
    draw_circle(canvas, (Vec){-4.8F, 5}, 2.4F, color);
    draw_circle(canvas, (Vec){4.8F, 5}, 2.4F, color);
}

void pictogram_eraser(const Canvas *canvas, Color color) {
    Vec along = vec_unit((Vec){1, -1});
    draw_box(canvas, (Box){{2.4F, -3.4F}, along, 9, 8, 1.5F, 0}, color);
    draw_box(canvas, (Box){{-3.4F, 2.4F}, along, 5, 8, 1.5F, 0}, color_fade(color, 0.55F));
    draw_line(canvas, (Vec){-2, 8}, (Vec){8, 8}, 1.5F, color);
}

static void draw_turning_arrow(const Canvas *canvas, float side, Color color) {
    float middle = side > 0 ? 0 : FULL_TURN / 2;
    draw_arc(canvas, (Vec){2 * side, 1.5F}, 5, middle - FULL_TURN / 4, middle + FULL_TURN / 4,
             STROKE, color);
    draw_line(canvas, (Vec){2 * side, -3.5F}, (Vec){-6 * side, -3.5F}, STROKE, color);
    draw_line(canvas, (Vec){2 * side, 6.5F}, (Vec){-2 * side, 6.5F}, STROKE, color);
    draw_chevron(canvas, (Vec){-7 * side, -3.5F}, (Vec){-side, 0}, 3.5F, STROKE, color);
}

void pictogram_undo(const Canvas *canvas, Color color) {
    draw_turning_arrow(canvas, 1, color);
}

void pictogram_redo(const Canvas *canvas, Color color) {
    draw_turning_arrow(canvas, -1, color);
}

void pictogram_cut(const Canvas *canvas, Color color) {
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        draw_outline(canvas, rect_around((Vec){4.5F * side, 5}, 7, 7), 3.5F, STROKE, color);
        draw_line(canvas, (Vec){2.7F * side, 2.5F}, (Vec){-4.5F * side, -8}, STROKE, color);
    }
}

void pictogram_copy(const Canvas *canvas, Color color) {
    draw_outline(canvas, (Rect){-4, -4, 12, 13}, 2.5F, STROKE, color);
    draw_line(canvas, (Vec){-7.5F, 3}, (Vec){-7.5F, -7.5F}, STROKE, color);
    draw_line(canvas, (Vec){3, -7.5F}, (Vec){-7.5F, -7.5F}, STROKE, color);
}

void pictogram_paste(const Canvas *canvas, Color color) {
    draw_outline(canvas, (Rect){-7, -7, 14, 16}, 2.5F, STROKE, color);
    draw_rounded(canvas, (Rect){-3.5F, -9, 7, 6}, 1.5F, color);
}

void pictogram_save(const Canvas *canvas, Color color) {
    draw_outline(canvas, (Rect){-8, -8, 16, 16}, 3, STROKE, color);
    draw_rounded(canvas, (Rect){-4, -7, 7, 4.5F}, 0.5F, color);
    draw_circle(canvas, (Vec){0, 2.3F}, 2.4F, color);
}

void pictogram_new(const Canvas *canvas, Color color) {
    draw_outline(canvas, (Rect){-7, -8.5F, 14, 17}, 3, STROKE, color);
    draw_line(canvas, (Vec){-2.5F, 0}, (Vec){2.5F, 0}, 1.6F, color);
    draw_line(canvas, (Vec){0, -2.5F}, (Vec){0, 2.5F}, 1.6F, color);
}

void pictogram_folder(const Canvas *canvas, Color color) {
    draw_rounded(canvas, (Rect){-9, -7.5F, 8, 6}, 2, color);
    draw_rounded(canvas, (Rect){-9, -4.5F, 18, 12}, 2, color);
}

void pictogram_die(const Canvas *canvas, Color color) {
    draw_outline(canvas, (Rect){-8, -8, 16, 16}, 4, STROKE, color);
    for (int pip = -1; pip <= 1; pip++) {
        draw_circle(canvas, (Vec){3.3F * (float)pip, -3.3F * (float)pip}, 1.5F, color);
    }
}

static void draw_bust(const Canvas *canvas, Vec neck, Color color) {
    draw_circle(canvas, (Vec){neck.x, neck.y - 4.2F}, 3.1F, color);
    draw_rounded(canvas, (Rect){neck.x - 4.6F, neck.y, 9.2F, 7}, 3.2F, color);
}

void pictogram_groups(const Canvas *canvas, Color color) {
    draw_bust(canvas, (Vec){5, -1}, color_fade(color, 0.55F));
    draw_bust(canvas, (Vec){-4.5F, 1}, color);
}

void pictogram_source(const Canvas *canvas, Color color) {
    draw_chevron(canvas, (Vec){-7.5F, 0}, (Vec){-1, 0}, 4, STROKE, color);
    draw_chevron(canvas, (Vec){7.5F, 0}, (Vec){1, 0}, 4, STROKE, color);
    draw_line(canvas, (Vec){1.6F, -7}, (Vec){-1.6F, 7}, STROKE, color);
}

void pictogram_results(const Canvas *canvas, Color color) {
    const float heights[] = {8, 16, 12};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        draw_rounded(canvas, (Rect){6 * (float)i - 8, 8 - heights[i], 4, heights[i]}, 1.2F, color);
    }
}

void pictogram_check(const Canvas *canvas, Color color) {
    draw_line(canvas, (Vec){-7, 0.5F}, (Vec){-2.5F, 5.5F}, 2.4F, color);
    draw_line(canvas, (Vec){-2.5F, 5.5F}, (Vec){7, -5.5F}, 2.4F, color);
}

void pictogram_help(const Canvas *canvas, Color color) {
    draw_arc(canvas, (Vec){0, -3.5F}, 4, -FULL_TURN / 2, FULL_TURN / 4, STROKE, color);
    draw_line(canvas, (Vec){0, 0.5F}, (Vec){0, 3}, STROKE, color);
    draw_circle(canvas, (Vec){0, 7}, 1.4F, color);
}
