/* What becomes of drawn plans. The pictures are made here, from lines whose places are known.
 * PICTURES=20000 tries more of the random ones. */
#include "base/random.h"
#include "input/picture/plan.h"
#include "support/shell.h"
#include "world/people/distance.h"

#include <stdio.h> /* which the next one needs */

#include <jpeglib.h>

enum { BLACK = 0x000000, GREEN = 0x00c000, RED = 0xe00000, BLUE = 0x203090, PENCIL = 0x909090 };

static Picture picture;
static Section keys;
static Grid map;
static PlanFrame frame;

static void new_picture(int width, int height) {
    size_t size = (size_t)(width * height) * PICTURE_CHANNELS;
    picture = (Picture){width, height, 1, memset(kept(malloc(size)), UINT8_MAX, size)};
}

/* With square ends. A pixel is drawn if its middle is on the line. */
static void draw_line(Position from, Position to, double width, uint32_t color) {
    double length = position_distance(from, to);
    Position way = {(to.x - from.x) / length, (to.y - from.y) / length};
    for (int i = 0; i < picture.width * picture.height; i++) {
        Position at = position_of((Point){i % picture.width, i / picture.width});
        double along = (at.x - from.x) * way.x + (at.y - from.y) * way.y;
        double beside = (at.y - from.y) * way.x - (at.x - from.x) * way.y;
        for (int c = 0; c < 3 && along >= 0 && along < length && fabs(beside) <= width / 2; c++) {
            picture.bytes[i * PICTURE_CHANNELS + c] = (uint8_t)(color >> (16 - 8 * c));
        }
    }
}

static void draw_straight(double x0, double y0, double x1, double y1, double width,
                          uint32_t color) {
    draw_line((Position){x0, y0}, (Position){x1, y1}, width, color);
}

static void trace(double scale, double tilt, double thickness) {
    Error error;
    PlanInk ink = {0};
    ASSERT_OK(section_create(&keys, SECTION_WORLD, "", NO_LINE, &error));
    keys.pixels_per_cell = scale;
    keys.tilt = tilt;
    keys.wall_thickness = thickness;
    keys.crop = (Area){{picture.width / 6, picture.height / 6},
                       {picture.width * 5 / 6, picture.height * 5 / 6}};
    keys.lines[SETTING_CROP] = NO_LINE; /* which stays on the picture at any tilt */
    frame = plan_frame(&picture, &keys);
    ASSERT_OK(ink_find(&ink, &picture, &keys, &error) &&
              plan_lay_cells(&map, &ink, &frame, &error));
    grid_destroy(&ink.dots);
}

static bool has_way(Position from, Position to) {
    DistanceField field = {0};
    int start = grid_cell(&map, frame_cell(&frame, position_point(from)));
    int goal = grid_cell(&map, frame_cell(&frame, position_point(to)));
    ck_assert(map.cells[start] == MAP_GROUND && map.cells[goal] == MAP_GROUND);
    ck_assert(field_reset(&field, &map, NULL) && field_add_goal(&field, goal) &&
              field_reach(&field, start));
    bool found = field.distances[start] != DISTANCE_ENDLESS;
    field_destroy(&field);
    return found;
}

static double between(RandomStream *random, double low, double high) {
    return low + (high - low) * (double)random_below(random, 100000) / 100000;
}

static Position moved(Position from, double angle, double distance) {
    return (Position){from.x + cos(angle) * distance, from.y + sin(angle) * distance};
}

/* A wall right across the picture, with a door near the middle if `has_door`. */
static void try_walls(bool has_door) {
    const double quarter = acos(0);
    const char *wanted = getenv("PICTURES");
    long tries = wanted ? strtol(wanted, NULL, 10) : 250;
    for (int i = 0; i < tries; i++) {
        RandomStream random = {random_key(has_door, (uint64_t)i), 0};
        double scale = between(&random, 3, 10);
        double angle = i % 4 ? between(&random, 0, 4 * quarter) : quarter * (i % 8 == 0);
        double width = i % 3 ? between(&random, 1.01, 1.5 * scale) : 1.01;
        double door =
            has_door ? scale * between(&random, 1, 1.5) + 1 : 0; /* +1 for the pixels' grain */
        int side = (int)(15 * scale);
        Position middle = {side / 2.0 + between(&random, 0, scale),
                           side / 2.0 + between(&random, 0, scale)};
        new_picture(side, side);
        draw_line(moved(middle, angle, door / 2), moved(middle, angle, side), width, BLACK);
        draw_line(moved(middle, angle, -door / 2), moved(middle, angle, -side), width, BLACK);
        /* A least thickness that is well below the wall's must not break it. */
        trace(scale, i % 5 ? 0 : between(&random, -45, 45),
              i % 2 ? 0 : 0.4 * (width - 1) * 0.9 / scale);
        ck_assert_msg(has_way(moved(middle, angle + quarter, 3 * scale),
                              moved(middle, angle - quarter, 3 * scale)) == has_door,
                      "picture %d: %.2f pixels to a cell, %.0f degrees, wall %.2f, door %.2f", i,
                      scale, angle / quarter * 90, width, door);
        grid_destroy(&map);
    }
}

START_TEST(a_wall_of_any_slant_stays_closed) {
    try_walls(false);
}

START_TEST(a_door_wider_than_a_cell_stays_open_at_any_offset_and_slant) {
    try_walls(true);
}

START_TEST(doors_keep_their_width_on_average) {
    for (int door = 9; door <= 25; door += 4) {
        int cells = 0;
        for (int offset = 0; offset < 8; offset++) {
            new_picture(96, 96);
            draw_straight(44, 0, 44, 30 + offset, 8, BLACK);
            draw_straight(44, 30 + offset + door, 44, 96, 8, BLACK);
            trace(8, 0, 0);
            for (int y = 0; y < map.height; y++) {
                cells += grid_letter(&map, (Point){3, y}) == MAP_GROUND;
            }
            grid_destroy(&map);
        }
        ck_assert_int_eq(cells, door);
    }
}

/* `turn` is Exif's orientation, and the pixels are stored as they are. */
static void save_jpeg(const char *path, uint8_t turn) {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr faults;
    const uint8_t exif[] = {'E', 'x', 'i', 'f',  0, 0, 'M', 'M', 0, 42, 0, 0,    0, 8,
                            0,   1,   1,   0x12, 0, 3, 0,   0,   0, 1,  0, turn, 0, 0};
    FILE *file = fopen(path, "wb");
    ck_assert(file);
    jpeg.err = jpeg_std_error(&faults);
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = (unsigned)picture.width;
    jpeg.image_height = (unsigned)picture.height;
    jpeg.input_components = PICTURE_CHANNELS;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, sizeof exif);
    for (size_t y = 0; y < jpeg.image_height; y++) {
        jpeg_write_scanlines(
            &jpeg, &(JSAMPROW){&picture.bytes[y * jpeg.image_width * PICTURE_CHANNELS]}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    ck_assert_int_eq(fclose(file), 0);
}

static const char *map_of(const char *arguments) {
    return strstr(shell_output(formatted("gridtown show %s", arguments)), "[map]\n") + 6;
}

START_TEST(a_photo_is_turned_as_its_camera_says) {
    static const char *const upright[] = {"#X.\n...\n",   ".X#\n...\n",   "...\n.X#\n",
                                          "...\n#X.\n",   "#.\nX.\n..\n", ".#\n.X\n..\n",
                                          "..\n.X\n.#\n", "..\nX.\n#.\n"};
    new_picture(48, 32);
    draw_straight(0, 8, 16, 8, 16, BLACK);
    draw_straight(16, 8, 32, 8, 16, GREEN);
    for (size_t turn = 1; turn <= COUNT_OF(upright); turn++) {
        save_jpeg("a.JPEG", (uint8_t)turn);
        ck_assert_str_eq(map_of("a.JPEG --set world.pixels_per_cell=16"), upright[turn - 1]);
    }
    ck_assert_str_eq(map_of("$(cp a.JPEG a.png; echo a.png) --set world.pixels_per_cell=16"),
                     upright[7]);
    assert_refused("head -c -20 a.JPEG > b.jpg; gridtown show b.jpg", 1, "ends too early");
}

START_TEST(a_large_photo_is_reduced_and_keeps_its_measures) {
    new_picture(3000, 2000);
    memset(picture.bytes, 0, (size_t)3000 * 1000 * PICTURE_CHANNELS);
    save_jpeg("a.jpg", 1);
    Error error;
    Picture read = {0};
    ASSERT_OK(picture_file_read("a.jpg", &read, &error));
    kept(read.bytes);
    ck_assert(read.width == 1500 && read.height == 1000 && read.reduction == 2);
    ck_assert_str_eq(map_of("a.jpg --set world.pixels_per_cell=1000"), "###\n...\n");
}

/* Two rooms in a margin, at 10 pixels to a cell. A swing closes the door between them, and the left
 * one has a table and a fat letter. The way out is red. */
static void save_house(void) {
    new_picture(300, 200);
    draw_straight(30, 35, 270, 35, 8, BLACK);
    draw_straight(30, 165, 270, 165, 8, BLACK);
    draw_straight(35, 30, 35, 170, 8, BLACK);
    draw_straight(265, 30, 265, 170, 8, BLACK);
    draw_straight(185, 30, 185, 90, 8, BLACK);
    draw_straight(185, 110, 185, 170, 8, BLACK);
    draw_straight(185, 90, 163, 90, 2, BLACK);
    draw_straight(163, 89, 185, 112, 2, BLACK);
    draw_straight(40, 140, 100, 140, 2, BLACK);
    draw_straight(100, 140, 100, 165, 2, BLACK);
    draw_straight(90, 65, 110, 65, 6, BLACK);
    draw_straight(100, 65, 100, 85, 6, BLACK);
    draw_straight(265, 80, 265, 110, 10, RED);
    save_jpeg("house.jpg", 1);
}

#define HOUSE "house.jpg --set world.pixels_per_cell=10 "
#define CLEAN HOUSE "--set world.wall_thickness=0.16 --set world.wall_length=1.2 "
#define CROP "--set world.crop=30,30,269,169 "
#define DRILL " --headless --until-empty --json"

START_TEST(lettering_furniture_and_swings_drop_out) {
    save_house();
    ck_assert_str_eq(map_of(CLEAN CROP "--set world.exit_color=red"), "########################\n"
                                                                      "#..............#.......#\n"
                                                                      "#..............#.......#\n"
                                                                      "#..............#.......#\n"
                                                                      "#..............#.......#\n"
                                                                      "#..............#.......X\n"
                                                                      "#......................X\n"
                                                                      "#......................X\n"
                                                                      "#..............#.......#\n"
                                                                      "#..............#.......#\n"
                                                                      "#..............#.......#\n"
                                                                      "#..............#.......#\n"
                                                                      "#..............#.......#\n"
                                                                      "########################\n");
    ck_assert_str_eq(map_of(CLEAN "--set world.crop=160,30,209,169 --set world.walls_at=184,99 "
                                  "--set world.doors_at=186,141 --set world.exits_at=185,55"),
                     "#####\n..X..\n..X..\n..X..\n..#..\n..#..\n..#..\n..#..\n..#..\n..#..\n"
                     "..#..\n.....\n.....\n#####\n");
}

START_TEST(notes_say_what_was_understood) {
    save_house();
    ASSERT_CONTAINS(shell("gridtown " HOUSE DRILL).err, "no exit was found");
    ASSERT_CONTAINS(shell("gridtown house.jpg" DRILL).err, "this plan is 120 m wide");
    new_picture(300, 200);
    draw_straight(30, 35, 270, 35, 8, PENCIL);
    save_jpeg("pale.jpg", 1);
    ASSERT_CONTAINS(shell("gridtown pale.jpg" DRILL).err, "no wall was found");
    ck_assert(
        !strstr(shell("gridtown pale.jpg --set world.wall_darkness=0.3" DRILL).err, "no wall"));
    draw_straight(0, 100, 300, 100, 200, BLUE);
    save_jpeg("dark.jpg", 1);
    ASSERT_CONTAINS(shell("gridtown dark.jpg" DRILL).err, "no floor was found");
    const char *notes = shell("gridtown " HOUSE "--set world.exit_color=any" DRILL).err;
    ASSERT_CONTAINS(notes, "of floor are cut off from every exit");
    ASSERT_CONTAINS(notes, "people are placed outside the building");
    ck_assert_str_eq(shell("gridtown " CLEAN CROP "--set world.exit_color=red" DRILL).err, "");
}

START_TEST(each_room_gets_its_own_number_of_people) {
    save_house();
    write_file("a.town", "[world]\nmap = house.jpg\npixels_per_cell = 10\nwall_thickness = 0.16\n"
                         "wall_length = 1.2\nexit_color = red\nrooms = 60,60:150 230,150:7\n");
    const char *rows = shell_output("gridtown a.town --headless --frames 0 --trace -");
    int left = 0;
    int right = 0;
    for (const char *row = rows; (row = strstr(row, "person,0,")); row++) {
        char *rest;
        long x = strtol(row + strlen("person,0,"), &rest, 10);
        long y = strtol(rest + 1, NULL, 10);
        ck_assert(x > 3 && x < 26 && y > 3 && y < 16);
        left += x <= 18;
        right += x > 18;
    }
    ck_assert(left == 150 && right == 7);
    Outcome drill = shell("gridtown a.town --save a.run" DRILL);
    ck_assert_str_eq(drill.err, "");
    ck_assert_double_eq(json_number(drill.out, "exited"), 157);
    ck_assert_str_eq(
        json_value(shell_output("rm house.jpg; gridtown a.run --headless --json"), "hash"),
        json_value(drill.out, "hash"));
}

START_TEST(says_what_is_wrong_with_a_key) {
    static const char *const cases[][2] = {
        {"rooms=60,60", "'60,60' is not a room"},
        {"rooms=60:4", "is not a room"},
        {"rooms=900,9:4", "no room at pixel 900,9"},
        {"crop=0,0,99999999,5", "is not an area"},
        {"crop=0,0,999,5", "runs from 0,0 to 299,199"},
        {"exits_at=300,0", "pixel 300,0 is outside"},
        {"exit_color=gren", "green"},
    };
    save_house();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(formatted("gridtown show " HOUSE "--set world.%s", cases[i][0]), 1,
                       cases[i][1]);
    }
}

START_TEST(the_tilt_of_a_scan_is_guessed) {
    for (int tenths = -110; tenths <= 110; tenths += 55) {
        double angle = tenths * acos(-1) / 1800;
        Position corner = {80, 80};
        new_picture(400, 300);
        draw_line(corner, moved(corner, angle, 280), 5, BLACK);
        draw_line(corner, moved(corner, angle + acos(0), 200), 5, BLACK);
        ck_assert_double_eq_tol(guess_tilt(&picture, guess_pen(&picture)), tenths / 10.0, 0.25);
        ck_assert_double_eq_tol(guess_wall_width(&picture, guess_pen(&picture)), 5, 1.1);
    }
}

START_TEST(a_blue_pen_draws_walls_and_a_blue_patch_is_an_exit) {
    new_picture(400, 300);
    draw_straight(20, 130, 20, 170, 20, BLUE);
    ck_assert_int_eq(guess_exit_color(&picture, guess_pen(&picture), 10), EXITS_BLUE);
    draw_straight(20, 20, 380, 20, 3, BLUE);
    draw_straight(20, 280, 380, 280, 3, BLUE);
    draw_straight(380, 20, 380, 280, 3, BLUE);
    ck_assert_int_eq(guess_exit_color(&picture, guess_pen(&picture), 10), EXITS_NONE);
    draw_straight(100, 130, 100, 170, 20, RED);
    ck_assert_int_eq(guess_exit_color(&picture, guess_pen(&picture), 10), EXITS_RED);
    ck_assert_double_eq_tol(guess_wall_width(&picture, guess_pen(&picture)), 3, 1.1);
}

TEST_SUITE("pictures", a_blue_pen_draws_walls_and_a_blue_patch_is_an_exit,
           a_wall_of_any_slant_stays_closed,
           a_door_wider_than_a_cell_stays_open_at_any_offset_and_slant,
           doors_keep_their_width_on_average, a_photo_is_turned_as_its_camera_says,
           a_large_photo_is_reduced_and_keeps_its_measures, lettering_furniture_and_swings_drop_out,
           notes_say_what_was_understood, each_room_gets_its_own_number_of_people,
           says_what_is_wrong_with_a_key, the_tilt_of_a_scan_is_guessed)
