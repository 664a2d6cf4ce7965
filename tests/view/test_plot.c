#include "support/suite.h"
#include "view/plots/plot.h"

START_TEST(the_last_number_shows_where_no_unit_is_in_its_way) {
    Error error;
    Bitmap bitmap = {0};
    ASSERT_OK(bitmap_resize(&bitmap, 340, 120, &error));
    Ui ui = {.canvas = canvas_of(bitmap, 1), .font = font_open(NULL, &error)};
    ASSERT_OK(ui.font != NULL);
    draw_rect(&ui.canvas, canvas_visible(&ui.canvas), COLOR_PAPER);
    Plot plot =
        plot_begin(&ui, (Rect){0, 0, 320, 120},
                   (PlotAxes){.title = "", .x_unit = "", .y_unit = "", .x = {0, 101}, .y = {0, 1}});
    int mark = (int)plot_point(&plot, 100, 0).x;
    int inked = 0;
    for (int y = 108; y < 120; y++) {
        for (int x = mark - 8; x < mark + 8; x++) {
            inked += canvas_row(&ui.canvas, y)[x] != COLOR_PAPER;
        }
    }
    ck_assert_int_gt(inked, 20);
    font_close(ui.font);
    bitmap_free(&bitmap);
}
END_TEST

TEST_SUITE("plot", the_last_number_shows_where_no_unit_is_in_its_way)
