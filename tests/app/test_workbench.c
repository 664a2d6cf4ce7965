#include "app/world/world_scene.h"
#include "support/desktop.h"
#include "support/player.h"
#include "view/world/map_view.h"

#include <png.h>

static const char *headless_hash(const char *scenario, long frames) {
    return json_value(
        shell_output(formatted("gridtown %s --headless --frames %ld --json", scenario, frames)),
        "hash");
}

static void await_file(const char *path) {
    shell_output(
        formatted("for i in $(seq 400); do test -s %s && exit; sleep 0.05; done; exit 1", path));
}

/* Takes a screenshot in the real window, and compares it with the player's picture. The terrain's
 * edges may differ a little, by the steps in which it was sharpened. */
static bool window_shows(Image expected) {
    const char *path = "recordings/gridtown-001.png";
    desktop_do("key F12");
    await_file(path);
    png_image file = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&file, path));
    ck_assert_uint_eq((size_t)file.width * file.height, image_area(expected));
    file.format = PNG_FORMAT_RGB;
    uint8_t *bytes = kept(malloc(3 * image_area(expected)));
    ck_assert(png_image_finish_read(&file, NULL, bytes, 0, NULL) && remove(path) == 0);
    size_t different = 0;
    for (size_t i = 0; i < image_area(expected); i++) {
        different += abs(bytes[3 * i + 1] - pixel_green(expected.pixels[i])) > 8;
    }
    return different == 0;
}

/* The window may need a few pictures to sharpen its map. */
#define ASSERT_IN_BOTH(condition)                                                                  \
    do {                                                                                           \
        Image expected = player_settle();                                                          \
        ck_assert(condition);                                                                      \
        for (int tries = 0; !window_shows(expected); tries++) {                                    \
            ck_assert_msg(tries < 30, "the window does not show that %s", #condition);             \
        }                                                                                          \
    } while (0)

START_TEST(keys_and_the_timeline_rewind_and_the_run_still_saves) {
    Desktop desktop = desktop_open("--json --save played.run");
    desktop_do("key s r key --delay 0 --repeat 80 n");
    desktop_await(&desktop, "frame 80$");
    desktop_do("key b b b");
    desktop_await(&desktop, "paused - medium - frame 77$");
    player_open(NULL, 1280, 720);
    player_mirror();
    Rect timeline = player_find(WORLD_TIMELINE, 0);
    player_mouse(INPUT_PRESS, 1, rect_center(timeline));
    desktop_await(&desktop, "frame 40$");
    player_mouse(INPUT_MOVE, 1, (Vec){timeline.x - 30, timeline.y / 2});
    desktop_await(&desktop, "frame 0$");
    player_mouse(INPUT_RELEASE, 1, (Vec){timeline.x + timeline.w + 30, timeline.y / 2});
    desktop_await(&desktop, "frame 80$");
    player_click(WORLD_TIMELINE, 0);
    player_close();
    desktop_await(&desktop, "frame 40$");
    desktop_do("key End b 2 s r n n n b");
    desktop_await(&desktop, "dice - paused - medium - frame 2$");
    desktop_do("key 1");
    Outcome outcome = desktop_close(&desktop);
    ck_assert_str_eq(json_value(outcome.out, "hash"), headless_hash("town", 79));
    ck_assert_str_eq(shell_output("gridtown played.run --headless --json"), outcome.out);
}
END_TEST

START_TEST(looking_around_does_not_change_the_run) {
    const int id = 3;
    Desktop desktop = desktop_open("--size 800x600 --json");
    Scene *scene = app_top(player_open(NULL, 800, 600));
    const WorldScene *town = scene->data;
    const Camera *camera = &town->map.camera;
    player_mirror();
    player_keys("s r n n n n n n b");
    player_click(WORLD_TAB, TAB_PLOTS);
    ASSERT_IN_BOTH(town->tab == TAB_PLOTS);
    Vec actor;
    ck_assert(inspector_locate(scene_world(scene), id, 1, &actor));
    player_click_at(camera_to_screen(camera, actor));
    ASSERT_IN_BOTH(town->selected == id);
    float cell = camera->cell;
    player_wheel(-2);
    ASSERT_IN_BOTH(camera->cell > 1.4F * cell);
    player_click(WORLD_FOLLOW, 0);
    ASSERT_IN_BOTH(town->following);
    player_keys("c m m plus minus");
    ASSERT_IN_BOTH(town->map.by_speed && town->map.overlays.shown == OVERLAY_CROWDING);
    Vec center = camera->center;
    player_mouse(INPUT_PRESS, 3, rect_center(player_find(WORLD_MAP, 0)));
    player_mouse(INPUT_RELEASE, 3, (Vec){camera->rect.x + 40, camera->rect.y + 40});
    ASSERT_IN_BOTH(!town->following && camera->center.x > center.x);
    player_click(WORLD_FIT, 0);
    ASSERT_IN_BOTH(camera->cell == cell);
    player_close();

    desktop_do("key v s t m Left plus");
    desktop_await_frame(&desktop, 30);
    desktop_do("key f p p Escape s");
    desktop_await(&desktop, "paused");
    long frame = desktop_frame(&desktop);
    ck_assert_str_eq(json_value(desktop_close(&desktop).out, "hash"), headless_hash("town", frame));
}
END_TEST

START_TEST(screenshots_and_gifs_get_new_names) {
    shell_output("mkdir recordings");
    write_file("recordings/gridtown-001.png", "mine");
    Desktop desktop = desktop_open("--size 800x600");
    desktop_do("key F12");
    await_file("recordings/gridtown-002.png");
    desktop_do("key g");
    desktop_await_frame(&desktop, desktop_frame(&desktop) + 2);
    desktop_do("key g g");
    desktop_await_frame(&desktop, desktop_frame(&desktop) + 2);
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
    ck_assert_str_eq(read_file("recordings/gridtown-001.png", NULL), "mine");
    ck_assert_mem_eq(read_file("recordings/gridtown-002.png", NULL), "\x89PNG", 4);
    ck_assert_mem_eq(read_file("recordings/gridtown-001.gif", NULL), "GIF89a", 6);
    ck_assert_mem_eq(read_file("recordings/gridtown-002.gif", NULL), "GIF89a", 6);
}
END_TEST

START_TEST(a_changed_file_is_read_again_and_the_gallery_opens_another) {
    write_file("my.town", "[cars]\ncount = 1\n[generate]\n");
    Desktop desktop = desktop_open("my.town --size 800x600");
    desktop_do("key s r n");
    desktop_await(&desktop, "frame 1$");
    write_file("my.town", "[cars]\ncount = 12\n[generate]\n");
    desktop_await(&desktop, "frame 0$");
    desktop_do("mousemove 1300 800 key o F12");
    await_file("recordings/gridtown-001.png");
    desktop_do("key Right Return");
    desktop_await(&desktop, "Gridtown - challenge-lights - world"); /* the second on the path */
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
}
END_TEST

START_TEST(the_panel_tells_of_vehicles_only_where_there_are_roads) {
    write_file("my.town", "[world]\nwrap = x\n[cars]\n[people]\ncount = 1\n[map]\n..\n..\n");
    Scene *scene = app_top(player_open("my.town", 800, 600));
    const Legend *legend = &((const WorldScene *)scene->data)->legend;
    ck_assert(!legend->shown[ICON_CAR]);
    Error error;
    ASSERT_OK(scene_apply(scene, "paint 0,0 >", &error));
    player_tick(0);
    ck_assert(legend->shown[ICON_CAR]);
    player_close();
}
END_TEST

START_TEST(a_town_without_a_title_is_headed_by_its_name_without_the_folder) {
    write_file("my.town", "[map]\n..\n");
    shell_output("gridtown my.town --headless --frames 0 --screenshot a.png && "
                 "gridtown \"$PWD/my.town\" --headless --frames 0 --screenshot b.png");
    ck_assert_int_eq(shell("cmp a.png b.png").status, 0);
}
END_TEST

TEST_SUITE("workbench", the_panel_tells_of_vehicles_only_where_there_are_roads,
           a_town_without_a_title_is_headed_by_its_name_without_the_folder,
           keys_and_the_timeline_rewind_and_the_run_still_saves,
           looking_around_does_not_change_the_run, screenshots_and_gifs_get_new_names,
           a_changed_file_is_read_again_and_the_gallery_opens_another)
