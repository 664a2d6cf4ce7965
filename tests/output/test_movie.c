#include "base/random.h"
#include "output/image.h"
#include "output/movie/movie.h"
#include "support/shell.h"

#include <gif_lib.h>
#include <png.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>

enum { WIDTH = 201, HEIGHT = 151, AREA = WIDTH * HEIGHT, RATE = 30 };
#define OPAQUE 0xff000000U

static Error error;

/* Draws picture number `time` of a movie. */
typedef uint32_t Painter(int time, int x, int y);

/* A square crosses stripes, pausing at times, in colors that no earlier picture had. */
static uint32_t flat_scene(int time, int x, int y) {
    int step = time - time / 3;
    bool in_square = abs(x - 10 - 3 * step % 180) < 6 && abs(y - 40 - step % 7) < 6;
    return in_square ? 0xc02000U + (uint32_t)step : 0x309050U + (uint32_t)(y / 8);
}

/* Over a flat bottom, a band of noise that grows; it overflows every table of the encoder. */
static uint32_t noisy_scene(int time, int x, int y) {
    uint64_t bits = random_key((uint64_t)time, (uint64_t)y * WIDTH + (uint64_t)x);
    return y < 20 + 60 * time ? (uint32_t)bits & 0xffffffU : 0x123456U;
}

/* A small patch of blends that drifts too slowly for any one picture to need a repaint. */
static uint32_t fading_scene(int time, int x, int y) {
    return x < 30 && y < 30 ? (uint32_t)(time * 2 << 16 | x * 4 << 8 | y * 4) : 0xeeeeeeU;
}

/* A faint grid line, one pixel thin, that jumps about as the axis of a plot does. */
static uint32_t grid_scene(int time, int x, int y) {
    return x > 20 && y == 10 + time * 7 ? 0xdcdcdcU : 0xfafafaU;
}

/* Scenery of soft shades, with a flat lower half. */
static uint32_t scenery(int x, int y) {
    return y < HEIGHT / 2 ? (uint32_t)((40 + x) << 16 | (60 + 2 * y) << 8 | 90) : 0x687080U;
}

enum { BALLS = 6, BALL_RADIUS = 9, BALLS_ARRIVE = 5, BALLS_LEAVE = 35 };

/* Balls with sharp, speckled patterns roll over the scenery for a while. */
static uint32_t busy_scene(int time, int x, int y) {
    for (int ball = 0; time >= BALLS_ARRIVE && time < BALLS_LEAVE && ball < BALLS; ball++) {
        int dx = x - time * (ball + 2) % WIDTH;
        int dy = y - 12 - 25 * ball;
        if (dx * dx + dy * dy < BALL_RADIUS * BALL_RADIUS) {
            uint64_t bits = random_key((uint64_t)time, (uint64_t)y * WIDTH + (uint64_t)x);
            return (dx % 2 ? 0xd04030U : 0x202838U) + ((uint32_t)bits & 0x1f1f1fU);
        }
    }
    return scenery(x, y);
}

/* Flat blocks in 150 colors, which fill the table of phrases again and again. Then nothing
 * changes, and then only the first and the last pixel. */
static uint32_t mosaic_scene(int time, int x, int y) {
    if (time == 3 && (x + y == 0 || x + y == WIDTH + HEIGHT - 2)) {
        return 0xffffffU;
    }
    uint64_t block = (uint64_t)(y / 2) * WIDTH + (uint64_t)(x / 2);
    return (uint32_t)(random_key(time > 0, block) % 150) * 0x010305U;
}

static Image paint(Painter *painter, int time) {
    static uint32_t pixels[AREA];
    for (int i = 0; i < AREA; i++) {
        pixels[i] = OPAQUE | painter(time, i % WIDTH, i / WIDTH);
    }
    return (Image){pixels, WIDTH, HEIGHT};
}

static bool record(const char *path, Painter *painter, int pictures) {
    Movie *movie = movie_open(path, WIDTH, HEIGHT, RATE, &error);
    for (int time = 0; movie && time < pictures; time++) {
        movie_add(movie, paint(painter, time), &error); /* a failure shows again at the close */
    }
    return movie && movie_close(movie, &error);
}

/* With red, green and blue as coordinates. */
static int color_distance_squared(uint32_t a, uint32_t b) {
    int red = pixel_red(a) - pixel_red(b);
    int green = pixel_green(a) - pixel_green(b);
    int blue = pixel_blue(a) - pixel_blue(b);
    return red * red + green * green + blue * blue;
}

static int worst_distance_squared(const uint32_t *pixels, Image expected) {
    int worst = 0;
    for (int i = 0; i < AREA; i++) {
        int distance = color_distance_squared(pixels[i], expected.pixels[i]);
        worst = MAX(worst, distance);
    }
    return worst;
}

static uint32_t from_rgb(const unsigned char *rgb) {
    return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

static void assert_png_shows(const char *path, Image expected) {
    static unsigned char bytes[AREA][3];
    static uint32_t pixels[AREA];
    png_image png = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&png, path));
    ck_assert(png.width == WIDTH && png.height == HEIGHT && png.format == PNG_FORMAT_RGB);
    ck_assert(png_image_finish_read(&png, NULL, bytes, 0, NULL));
    for (int i = 0; i < AREA; i++) {
        pixels[i] = from_rgb(bytes[i]);
    }
    ck_assert_int_eq(worst_distance_squared(pixels, expected), 0);
}

/* Lays one picture over the screen as a viewer does, and returns its delay. */
static int show_gif_picture(GifFileType *gif, int time, uint32_t *screen) {
    GraphicsControlBlock control;
    ck_assert(DGifSavedExtensionToGCB(gif, time, &control));
    ck_assert_int_eq(control.DisposalMode, DISPOSE_DO_NOT);
    const GifImageDesc *box = &gif->SavedImages[time].ImageDesc;
    for (int i = 0; i < box->Width * box->Height; i++) {
        int index = gif->SavedImages[time].RasterBits[i];
        if (index != control.TransparentColor) {
            GifColorType color = box->ColorMap->Colors[index];
            screen[(box->Top + i / box->Width) * WIDTH + box->Left + i % box->Width] =
                from_rgb((unsigned char[]){color.Red, color.Green, color.Blue});
        }
    }
    return control.DelayTime;
}

/* Returns the size of the file. */
static size_t assert_gif_shows(Painter *painter, int pictures, int tolerance) {
    ASSERT_OK(record("a.GIF", painter, pictures));
    GifFileType *gif = DGifOpenFileName("a.GIF", NULL);
    ck_assert(gif && DGifSlurp(gif));
    ck_assert(gif->SWidth == WIDTH && gif->SHeight == HEIGHT && gif->ImageCount == pictures);
    ck_assert_mem_eq(gif->SavedImages[0].ExtensionBlocks[0].Bytes, "NETSCAPE2.0", 11);
    uint32_t *screen = kept(calloc(AREA, sizeof *screen));
    int hundredths = 0;
    for (int time = 0; time < pictures; time++) {
        hundredths += show_gif_picture(gif, time, screen);
        int worst = worst_distance_squared(screen, paint(painter, time));
        ck_assert_msg(worst <= tolerance * tolerance, "picture %d is off by %d", time, worst);
        ck_assert_uint_eq(screen[AREA - 1], painter(time, WIDTH - 1, HEIGHT - 1));
    }
    ck_assert_int_eq(hundredths, pictures * 100 / RATE);
    ck_assert(DGifCloseFile(gif, NULL));
    size_t size;
    read_file("a.GIF", &size);
    return size;
}

START_TEST(a_png_holds_the_exact_pixels) {
    ASSERT_OK(png_save("a.png", paint(noisy_scene, 1), &error));
    assert_png_shows("a.png", paint(noisy_scene, 1));
    ck_assert(!png_save("missing/a.png", paint(flat_scene, 0), &error));
    ASSERT_CONTAINS(error_text(&error), "missing/a.png: cannot be written");
}
END_TEST

START_TEST(a_gif_keeps_flat_colors_exact_and_stores_only_changes) {
    /* More colors in all than one palette holds, in under a byte for each pixel of the square. */
    ck_assert_uint_lt(assert_gif_shows(flat_scene, 420, 0), (size_t)420 * 121);
}
END_TEST

START_TEST(a_gif_stays_near_to_blends_and_noise) {
    assert_gif_shows(fading_scene, 100, 24);
    assert_gif_shows(noisy_scene, 3, 64);
}
END_TEST

START_TEST(a_gif_stays_exact_through_full_tables_and_still_pictures) {
    assert_gif_shows(mosaic_scene, 4, 0);
}
END_TEST

START_TEST(a_faint_line_does_not_vanish) {
    /* The line is 52 away from the paper. */
    assert_gif_shows(grid_scene, 10, 37);
}
END_TEST

/* The bounds are those of docs/programmers/commands.md. */
START_TEST(moving_things_stay_near_and_leave_no_trail) {
    size_t size = assert_gif_shows(busy_scene, BALLS_LEAVE + 1, 89);
    GifFileType *gif = DGifOpenFileName("a.GIF", NULL);
    ck_assert(gif && DGifSlurp(gif));
    uint32_t *screen = kept(calloc(AREA, sizeof *screen));
    for (int time = 0; time <= BALLS_LEAVE; time++) {
        show_gif_picture(gif, time, screen);
        int worst[2] = {0, 0}; /* on the shaded and on the flat half */
        for (int i = 0; i < AREA; i++) {
            uint32_t color = scenery(i % WIDTH, i / WIDTH);
            if (busy_scene(time, i % WIDTH, i / WIDTH) == color) {
                int *half = &worst[i / WIDTH >= HEIGHT / 2];
                *half = MAX(*half, color_distance_squared(screen[i], color));
            }
        }
        ck_assert_msg(worst[0] <= 24 * 24 && worst[1] == 0, "a trail in picture %d", time);
    }
    ck_assert(DGifCloseFile(gif, NULL));
    /* The speckles are 15 bits of noise in each of a ball's 249 pixels; 5 bits are enough. */
    ck_assert_uint_lt(size, (size_t)(BALLS_LEAVE - BALLS_ARRIVE) * BALLS * 249 * 5 / 8);
}
END_TEST

START_TEST(a_folder_gets_numbered_pngs_but_only_once) {
    ASSERT_OK(record("new/run.1", flat_scene, 2));
    ck_assert(!record("new/run.1", noisy_scene, 1));
    ASSERT_CONTAINS(error_text(&error), "earlier recording");
    ck_assert_str_eq(shell_output("ls new/run.1"), "000000.png\n000001.png\n");
    assert_png_shows("new/run.1/000000.png", paint(flat_scene, 0));
    assert_png_shows("new/run.1/000001.png", paint(flat_scene, 1));
}
END_TEST

static void ignore_alarm(int signal_number) {
    (void)signal_number;
}

START_TEST(an_mp4_survives_signals_an_odd_size_and_an_odd_name) {
    struct sigaction action = {.sa_handler = ignore_alarm};
    ck_assert_int_eq(sigaction(SIGALRM, &action, NULL), 0);
    ck_assert_int_eq(setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL), 0);
    bool recorded = record("-a:b $c.mp4", flat_scene, 10);
    ck_assert_int_eq(setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL), 0);
    ASSERT_OK(recorded);
    ck_assert_str_eq(shell_output("ls"), "-a:b $c.mp4\n");
    ck_assert_str_eq(shell_output("ffprobe -v error -of csv=p=0 -show_entries "
                                  "stream=width,height,pix_fmt,r_frame_rate,nb_frames ./*.mp4"),
                     "202,152,yuv420p,30/1,10\n");
    shell_output("ffmpeg -v error -i ./*.mp4 -frames:v 1 -pix_fmt rgb24 -f rawvideo first");
    const unsigned char *first = (const unsigned char *)read_file("first", NULL);
    uint32_t square = from_rgb(first + (size_t)3 * (40 * 202 + 10));
    ck_assert_int_lt(color_distance_squared(square, flat_scene(0, 10, 40)), 400);
}
END_TEST

static void assert_fails_harmlessly(const char *path, const char *message) {
    write_file(path, "old");
    ck_assert(!record(path, noisy_scene, 3));
    ASSERT_CONTAINS(error_text(&error), message);
    ck_assert_str_eq(read_file(path, NULL), "old");
}

#define PASSES_ITS_TRIAL                                                                           \
    "/bin/cat >/dev/null; for last; do :; done; "                                                  \
    "[ -e tried ] || { : >tried; echo trial >\"${last#file:}\"; exit 0; }; /bin/rm tried; "

START_TEST(a_missing_or_failing_ffmpeg_damages_nothing) {
    static const char *const cases[][2] = {
        {"echo 'no encoder' >&2; exit 1", "but ffmpeg failed: no encoder"},
        {"exit 0", "but ffmpeg stopped reading"},
        {"kill -s 0 -- -$$ && echo leads its group; exit 1", "ffmpeg failed: leads its group"},
        {"/bin/cat >/dev/null", "but ffmpeg ended without writing anything"},
        {PASSES_ITS_TRIAL "exit 3", "a.mp4: ffmpeg failed with status 3"},
        {PASSES_ITS_TRIAL "exit 0", "a.mp4: ffmpeg ended without writing anything"},
        {PASSES_ITS_TRIAL "kill -9 $$", "a.mp4: ffmpeg was ended by signal 9"},
    };
    ck_assert(signal(SIGPIPE, SIG_IGN) != SIG_ERR);
    const char *path = formatted("%s", getenv("PATH"));
    ck_assert_int_eq(setenv("PATH", ".", 1), 0);
    assert_fails_harmlessly("a.mp4", "ffmpeg cannot be started: it is not installed");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("ffmpeg", formatted("#!/bin/sh\n%s\n", cases[i][0]));
        ck_assert_int_eq(chmod("ffmpeg", 0700), 0);
        assert_fails_harmlessly("a.mp4", cases[i][1]);
    }
    ck_assert_int_eq(setenv("PATH", path, 1), 0);
    ck_assert_str_eq(shell_output("ls"), "a.mp4\nffmpeg\n");
}
END_TEST

START_TEST(a_failed_write_damages_nothing) {
    ck_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && signal(SIGPIPE, SIG_IGN) != SIG_ERR);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){16000, 16000}), 0);
    assert_fails_harmlessly("a.gif", "cannot be written: File too large");
    assert_fails_harmlessly("a.mp4", "ffmpeg failed");
    ck_assert(!record("folder", noisy_scene, 3));
    ASSERT_CONTAINS(error_text(&error), "cannot be written: File too large");
    ck_assert_str_eq(shell_output("ls"), "a.gif\na.mp4\n");
}
END_TEST

START_TEST(a_discarded_movie_leaves_nothing) {
    const char *paths[] = {"a.gif", "a.mp4", "folder"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Movie *movie = movie_open(paths[i], WIDTH, HEIGHT, RATE, &error);
        ASSERT_OK(movie && movie_add(movie, paint(flat_scene, 0), &error));
        movie_discard(movie);
    }
    movie_discard(NULL);
    ck_assert(movie_close(NULL, &error));
    ck_assert_str_eq(shell_output("ls"), "");
}
END_TEST

START_TEST(wrong_names_and_sizes_are_refused) {
    ck_assert(!record("a.avi", flat_scene, 1) && !record("a.PNG", flat_scene, 1));
    ASSERT_CONTAINS(error_text(&error), "name a .gif, an .mp4, or a folder");
    ck_assert(!record("a.gif", flat_scene, 0));
    ck_assert(!movie_open("a.gif", 0, 1, 1, &error) && !movie_open("a.gif", 70000, 1, 1, &error));
    Movie *movie = movie_open("a.gif", 8, 8, RATE, &error);
    ck_assert(movie && !movie_add(movie, paint(flat_scene, 0), &error));
    ck_assert(!movie_close(movie, &error));
    ASSERT_CONTAINS(error_text(&error), "201x151 does not fit a movie of 8x8");
    ck_assert_str_eq(shell_output("ls"), "");
}
END_TEST

TEST_SUITE("movie", a_png_holds_the_exact_pixels,
           a_gif_keeps_flat_colors_exact_and_stores_only_changes,
           a_gif_stays_near_to_blends_and_noise,
           a_gif_stays_exact_through_full_tables_and_still_pictures, a_faint_line_does_not_vanish,
           moving_things_stay_near_and_leave_no_trail, a_folder_gets_numbered_pngs_but_only_once,
           an_mp4_survives_signals_an_odd_size_and_an_odd_name,
           a_missing_or_failing_ffmpeg_damages_nothing, a_failed_write_damages_nothing,
           a_discarded_movie_leaves_nothing, wrong_names_and_sizes_are_refused)
