#include "app/screen.h"
#include "support/suite.h"

START_TEST(the_icon_has_the_squares_of_the_desktops_on_a_transparent_ground) {
    /* The middle of each square in assets/desktop/gridtown.svg, at half its size. */
    static const struct {
        int x, y;
        Color color;
    } samples[] = {{21, 21, 0xffe2574cU},
                   {43, 21, 0xfff6c445U},
                   {21, 43, 0xff35a571U},
                   {43, 43, 0xff3d7dd8U},
                   {32, 32, 0xff273043U}};
    Color pixels[ICON_SIDE * ICON_SIDE];
    screen_draw_icon(pixels);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        ck_assert_uint_eq(pixels[samples[i].y * ICON_SIDE + samples[i].x], samples[i].color);
    }
    ck_assert_uint_eq(pixels[5 * ICON_SIDE + 5] >> 24, 0);
}
END_TEST

TEST_SUITE("icon", the_icon_has_the_squares_of_the_desktops_on_a_transparent_ground)
