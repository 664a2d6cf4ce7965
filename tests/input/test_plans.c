/* Floor plans from pictures and Moving AI maps, through the real program. */
#include "support/shell.h"

#include <png.h>

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

static void write_png(const char *path, png_image png, const void *pixels, const void *palette) {
    png.version = PNG_IMAGE_VERSION;
    ck_assert(png_image_write_to_file(&png, path, 0, pixels, 0, palette));
}

/* The picture has a palette: black, white, green and clear black for the characters 0 to 3. */
static void draw(const char *path, unsigned width, const char *digits) {
    static const uint8_t palette[] = {0, 0, 0, 255, 255, 255, 255, 255, 0, 128, 0, 255, 0, 0, 0, 0};
    uint8_t pixels[256];
    for (size_t i = 0; digits[i]; i++) {
        pixels[i] = (uint8_t)(digits[i] - '0');
    }
    write_png(path,
              (png_image){.width = width,
                          .height = (unsigned)strlen(digits) / width,
                          .format = PNG_FORMAT_RGBA_COLORMAP,
                          .colormap_entries = 4},
              pixels, palette);
}

static const char *map_of(const char *arguments) {
    return strstr(shell_output(formatted("gridtown show %s", arguments)), "[map]\n") + 6;
}

START_TEST(reads_every_kind_of_picture) {
    draw("palette.png", 4, "0123");
    ck_assert_str_eq(map_of("palette.png"), "#.X.\n");
    write_png("gray.png", (png_image){.width = 3, .height = 1, .format = PNG_FORMAT_GRAY},
              (uint8_t[]){90, 170, 0}, NULL);
    ck_assert_str_eq(map_of("gray.png"), "#.#\n");
    write_png("deep.png", (png_image){.width = 3, .height = 1, .format = PNG_FORMAT_LINEAR_RGB},
              (uint16_t[]){0, 0, 0, 0, 65535, 0, 65535, 65535, 65535}, NULL);
    ck_assert_str_eq(map_of("deep.png"), "#X.\n");
}

START_TEST(scaling_keeps_thin_walls_and_drops_specks) {
    draw("a.png", 10,
         "1011111221"
         "1011011221"
         "1011111221");
    ck_assert_str_eq(map_of("a.png --set world.pixels_per_cell=3"), "#.X.\n");
}

START_TEST(a_plan_opens_with_a_crowd_that_can_get_out) {
    draw("a.png", 20,
         "21111111110111111111"
         "11111111110111111111"
         "11111111110111111111"
         "11111111110111111111");
    const char *json = shell_output("gridtown a.png --headless --until-empty --json");
    ck_assert_double_eq(json_number(json, "exited"), 3);
    ck_assert_double_eq(json_number(json, "people"), 0);
    shell_output("gridtown show a.png > a.town");
    ck_assert_str_eq(shell_output("gridtown a.town --headless --until-empty --json"), json);
}

START_TEST(reads_moving_ai_maps) {
    write_file("a.map", HEADER ".GS@\r\nOTW.");
    ck_assert_str_eq(map_of("a.map"), "...#\n#T~.\n");
    ck_assert_str_eq(shell_output("gridtown distance a.map 0,0 2,0"), "2.000000\n");
}

START_TEST(says_what_is_wrong_with_a_plan) {
    static const char *const cases[][2] = {
        {"", "begins with the lines"},
        {"height 2\nwidth x\n", "a.map:2: width must be"},
        {"height 2\nwidth 4\nHeight 2\n", "a.map:3: height is repeated"},
        {"type hex\n", "a.map:1: a Moving AI map begins"},
        {"height 1\nwidth 1\nthe map\n.\n", "a.map:3: a Moving AI map begins"},
        {HEADER ".....\n", "a.map:5: this row has 5 cells"},
        {"height 99999\nwidth 99999\nmap\n", "is not possible"},
        {HEADER "....\n...\n", "a.map:6: this row has 3 cells"},
        {HEADER "....\n..?.\n", "a.map:6: cell 2,1"},
        {HEADER "....\n", "ends after 1 rows"},
        {HEADER "....\n....\n....\n", "a.map:7: there are more rows"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("a.map", cases[i][0]);
        assert_refused("gridtown show a.map", 1, cases[i][1]);
    }
    draw("a.png", 4, "0123");
    assert_refused("head -c 100 a.png > b.png; gridtown show b.png", 1, "b.png: cannot be read");
}

START_TEST(a_recording_needs_the_plan_no_more) {
    shell_output("mkdir plans");
    draw("plans/a.png", 8,
         "11111122"
         "11111122");
    write_file("plans/a.town",
               "[world]\nmap = a.png\npixels_per_cell = 2\n[people]\nat = 0,0\nbehavior = walk");
    shell_output("gridtown plans/a.town --headless --frames 1 --save a.run && rm -r plans");
    ck_assert_double_eq(
        json_number(shell_output("gridtown a.run --headless --frames 5 --json"), "last_exit"), 3);
}

START_TEST(a_scenario_names_only_a_plan_beside_it) {
    static const char *const cases[][2] = {
        {"../a.map", "in/a.town:2: map must name"},
        {"notes.txt", "map must name"},
        {"gone.map", "no plain file"},
        {"link.map", "no plain file"},
        {"/dev/zero", "map must name"},
        {"..\\a.map", "map must name"},
        {"pipe.map", "no plain file"},
        {"folder.png", "no plain file"},
        {"device.png", "no plain file"},
        {"link.map\n[map]\n.", "keep one"},
    };
    write_file("a.map", HEADER "....\n....\n");
    shell_output("mkdir in && ln -s ../a.map in/link.map && mkfifo in/pipe.map && "
                 "mkdir in/folder.png && ln -s /dev/zero in/device.png");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("in/a.town", formatted("[world]\nmap = %s\n", cases[i][0]));
        assert_refused("gridtown in/a.town --headless --frames 1 --json", 1, cases[i][1]);
    }
    write_file("a.town", "[world]\nmap = a.map\n");
    assert_refused("gridtown - --headless --frames 1 --json < a.town", 1, "has no folder");
}

START_TEST(a_picture_is_refused_by_its_size_alone) {
    /* The start of a PNG of 8193 by 8192 pixels. */
    shell_output(
        "echo 'iVBORw0KGgoAAAANSUhEUgAAIAEAACAAAQAAAAC1E5zKAAAAAElEQVQ=' | base64 -d > a.png");
    assert_refused("gridtown show a.png", 1, "a.png: is too large, with 8193 by 8192 pixels");
}

START_TEST(reads_an_interlaced_picture) {
    /* 2 by 2 grays, black on the diagonal. */
    shell_output("echo 'iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAAEg2mJuAAAADUlEQVR4nGNgYPgPhAAGAQ"
                 "H/wDCZnAAAAABJRU5ErkJggg==' | base64 -d > a.png");
    ck_assert_str_eq(map_of("a.png"), "#.\n.#\n");
}

TEST_SUITE("plans", reads_every_kind_of_picture, scaling_keeps_thin_walls_and_drops_specks,
           a_plan_opens_with_a_crowd_that_can_get_out, reads_moving_ai_maps,
           says_what_is_wrong_with_a_plan, a_recording_needs_the_plan_no_more,
           a_scenario_names_only_a_plan_beside_it, a_picture_is_refused_by_its_size_alone,
           reads_an_interlaced_picture)
