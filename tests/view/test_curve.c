/* Areas and curves, against what geometry says they cover. */
#include "support/suite.h"
#include "view/canvas/curve.h"

#include <stdlib.h>

enum { WIDTH = 1200, HEIGHT = 90 }; /* a row has several parts */

static Canvas black_canvas(void) {
    return canvas_of(
        (Bitmap){kept(calloc((size_t)WIDTH * HEIGHT, sizeof(uint32_t))), WIDTH, HEIGHT}, 1);
}

/* In pixels. */
static double white_area(const Canvas *canvas) {
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        sum += (canvas->bitmap.pixels[i] & 0xff) / 255.0;
    }
    return sum;
}

static const Vec slanted[] = {{10.3F, 5.2F}, {1110.3F, 5.2F}, {1160.9F, 85.2F}, {60.9F, 85.2F}};
static const Vec clockwise[] = {{500, 20}, {540.5F, 20}, {500, 60}};
static const Vec counterclockwise[] = {{700, 20}, {700, 60}, {740.5F, 20}};

START_TEST(an_area_leaves_out_its_holes_whichever_way_they_run) {
    Curve rings[] = {curve_through(slanted, (float[4]){0}, 4),
                     curve_through(clockwise, (float[3]){0}, 3),
                     curve_through(counterclockwise, (float[3]){0}, 3)};
    Canvas canvas = black_canvas();
    draw_area(&canvas, rings, 3, 0xffffffffU);
    ck_assert_double_eq_tol(white_area(&canvas), 1100 * 80 - 40.5 * 40, 25);
    ck_assert(area_has_point(rings, 3, (Vec){600, 30}));
    ck_assert(!area_has_point(rings, 3, (Vec){510, 30}) &&
              !area_has_point(rings, 3, (Vec){20, 80}));

    /* The backdrop is drawn in strips, which must leave no seam. */
    Canvas strips = black_canvas();
    for (int x = 0; x < WIDTH; x += 37) {
        Canvas strip = canvas_clipped(&strips, (Rect){(float)x, 0, 37, HEIGHT});
        draw_area(&strip, rings, 3, 0xffffffffU);
    }
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (abs((int)(strips.bitmap.pixels[i] & 0xff) - (int)(canvas.bitmap.pixels[i] & 0xff)) >
            4) {
            ck_abort_msg("a seam at %d,%d", i % WIDTH, i / WIDTH);
        }
    }
}
END_TEST

START_TEST(a_curve_is_measured_along_its_pieces) {
    const Vec points[] = {{10, 10}, {40, 50}, {140, 50}};
    Curve curve = curve_through(points, (float[3]){0}, 3);
    ck_assert_float_eq(curve_length(&curve), 150);
    ck_assert_float_eq_tol(curve_point(&curve, 70, 5).x, 60, 1e-3F);
    ck_assert_float_eq_tol(curve_point(&curve, 70, 5).y, 55, 1e-3F);
    ck_assert_float_eq_tol(curve_nearest(&curve, (Vec){100, 0}), 110, 1e-3F);

    /* Five dashes, each with two half circles. */
    Canvas canvas = black_canvas();
    draw_curve(&canvas, &curve, (LineStyle){.width = 4, .from = 50, .dash = 10, .gap = 10},
               0xffffffffU);
    ck_assert_double_eq_tol(white_area(&canvas), 5 * (10 * 4 + 3.1416 * 4), 5);
}
END_TEST

TEST_SUITE("curve", an_area_leaves_out_its_holes_whichever_way_they_run,
           a_curve_is_measured_along_its_pieces)
