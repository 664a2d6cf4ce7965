/* The game without a display: the input picks a file, a language and a size, and then keys, clicks
 * and pauses. Whatever they are, each picture can be drawn, the saved run replays, and the saved
 * town opens. */
#include "fuzz.h"

#include "app/app.h"
#include "base/bundle.h"
#include "base/text.h"
#include "view/translate.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_EVENTS = 48, MAX_TURNS = 16 };

static const char *const odd_towns[] = {
    "[map]\n.\n",
    "[world]\nwrap = both\n[people]\ncount = 1\n[map]\n.\n",
    "[world]\nwrap = x\n[cars]\ncount = 1\nmax_speed = 30\n[map]\n>>>>>\n",
    "[cars]\ninflow = 1\nmax_speed = 30\n[map]\n>>>>>>>>=>>>>>>>>>>>>>>>>>>>>>>>>>>>\n",
    "[buses]\ncount = 2\nlength = 12\nmax_speed = 30\n[generate]\nkind = ring\n",
    "[people]\ncount = 2\nbehavior = exit\n[map]\n.\n.\n.\n#\n.\nX\n",
    "[cars]\ncount = 3\n[map]\n..v..\n>>*><\n..v.B\n",
};

/* No text has a slash, so files are written in the temporary folder alone. */
static const char *const texts[] = {
    "+",    "-",  "0", "1",      "7",    "999999", "-9223372036854775808",
    "SRWL", "SX", "ä", "a.town", ".run", "town",   "craps",
    " ",    "%s", "!", "end",    "if r", "[map]",  "\"",
    "#"};

/* Those of the tools come more often, since it takes several to reach a brush. */
static const char plain_keys[] = "dddwwaaasnbrv123hgoexzyfitpcmlquuk \t\r\033\b\177";
static const int other_keys[] = {KEY_LEFT, KEY_RIGHT,   KEY_UP,        KEY_DOWN, KEY_HOME,
                                 KEY_END,  KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_F5,   KEY_F12};

static const Vec sizes[] = {{160, 90}, {118, 85}, {235, 85}, {80, 120}, {33, 7}};

typedef struct Player {
    const uint8_t *next, *end;
    Session session;
    App app;
    Tick tick;
} Player;

/* A number below `limit`, which is at most 256. */
static size_t choose(Player *player, size_t limit) {
    return player->next < player->end ? *player->next++ % limit : 0;
}

static void tick(Player *player, double seconds) {
    Error error;
    player->tick.seconds = seconds;
    fuzz_require_ok(app_tick(&player->app, &player->tick, &error), &error);
}

static void press_key(Player *player) {
    static const unsigned modifiers[] = {0, 0, 0, 0, 0, WITH_SHIFT, WITH_CONTROL};
    size_t plain = strlen(plain_keys);
    size_t key = choose(player, plain + COUNT_OF(other_keys));
    InputEvent event = {INPUT_KEY, .key = key < plain ? plain_keys[key] : other_keys[key - plain]};
    event.modifiers = modifiers[choose(player, COUNT_OF(modifiers))];
    input_handle(&player->app, &event);
    if (event.key == 'v' && event.modifiers == WITH_CONTROL) {
        input_handle(&player->app, &(InputEvent){INPUT_PASTE, .text = "R\r\n\tP"});
    }
}

static void type_text(Player *player) {
    input_handle(&player->app,
                 &(InputEvent){INPUT_TEXT, .text = texts[choose(player, COUNT_OF(texts))]});
}

/* Somewhere on a control, or a little beyond its edges. Half the time that is the first: the map.
 */
static Vec aim(Player *player) {
    const Ui *ui = &player->app.ui;
    size_t control = choose(player, 2) ? choose(player, MAX(ui->hotspot_count, 1)) : 0;
    Rect rect = ui->hotspots[control].rect;
    Vec at = {rect.x, rect.y};
    at.x += rect.w * ((float)choose(player, 256) - 8) / 240;
    at.y += rect.h * ((float)choose(player, 256) - 8) / 240;
    return canvas_to_pixel(&ui->canvas, at);
}

static void use_mouse(Player *player, InputKind kind, bool secondary, Vec at) {
    input_handle(&player->app, &(InputEvent){kind, .x = at.x, .y = at.y, .secondary = secondary,
                                             .clicks = (int)at.x % 4,
                                             .modifiers = (int)at.y % 8 ? 0 : WITH_SHIFT});
}

static void click(Player *player) {
    Vec at = aim(player);
    use_mouse(player, INPUT_PRESS, false, at);
    use_mouse(player, INPUT_RELEASE, false, at);
}

static void drag(Player *player) {
    use_mouse(player, INPUT_PRESS, false, aim(player));
    use_mouse(player, INPUT_RELEASE, false, aim(player));
}

static void hold_or_release(Player *player) {
    bool secondary = choose(player, 4) == 0;
    use_mouse(player, player->app.drag.active ? INPUT_RELEASE : INPUT_PRESS, secondary,
              aim(player));
}

static void move_and_scroll(Player *player) {
    use_mouse(player, INPUT_MOVE, false, aim(player));
    input_handle(&player->app, &(InputEvent){INPUT_WHEEL, .notches = 4 - (int)choose(player, 16)});
}

static void wait_briefly(Player *player) {
    tick(player, (double)choose(player, 256) / 1000);
}

/* As if the window were minimized meanwhile. */
static void wait_long(Player *player) {
    player->tick.hidden = true;
    for (size_t turns = choose(player, MAX_TURNS); turns > 0; turns--) {
        tick(player, 0.25);
    }
    player->tick.hidden = false;
    tick(player, 0);
}

static void resize(Player *player) {
    Vec size = sizes[choose(player, COUNT_OF(sizes))];
    player->tick = (Tick){.width = (int)size.x, .height = (int)size.y, .must_draw = true};
    tick(player, 0);
}

static void check_saving(Player *player) {
    Workspace *workspace = &player->app.workspace;
    Simulation *town = &player->session.simulations[SCENE_WORLD];
    Error error;
    fuzz_require_ok(simulation_check(town, &error) && workspace_save(workspace, "last.run", &error),
                    &error);
    int64_t frame = town->frame;
    uint64_t hash = simulation_hash(town);
    fuzz_require_ok(workspace_open(workspace, "last.run", &error) &&
                        scene_seek(&workspace->scenes[SCENE_WORLD], frame, &error),
                    &error);
    fuzz_require(simulation_hash(town) == hash, "the saved run replays");
    fuzz_require_ok(workspace_save(workspace, "last.town", &error) &&
                        workspace_open(workspace, "last.town", &error),
                    &error);
}

static void play(Player *player, const char *name, Font *font) {
    static void (*const events[])(Player *) = {
        press_key,       press_key,    press_key,    press_key, type_text,
        click,           click,        drag,         drag,      hold_or_release,
        move_and_scroll, wait_briefly, wait_briefly, wait_long, resize};
    SessionRequest request = session_request();
    request.name = name;
    request.may_be_draft = true;
    Error error;
    fuzz_require_ok(language_choose((Language)choose(player, LANGUAGES), &error) &&
                        session_open(&player->session, &request, &error) &&
                        app_create(&player->app, &player->session, name, font, &error),
                    &error);
    player->app.ui.in_window = true;
    resize(player);
    for (int i = 0; i < MAX_EVENTS && player->next < player->end && !player->app.quitting; i++) {
        events[choose(player, COUNT_OF(events))](player);
    }
    tick(player, 0);
    check_saving(player);
    app_destroy(&player->app);
    session_destroy(&player->session);
}

static void remove_all(const char *pattern) {
    glob_t found = {0};
    bool any = glob(pattern, 0, NULL, &found) == 0;
    for (size_t i = 0; any && i < found.gl_pathc; i++) {
        fuzz_require(remove(found.gl_pathv[i]) == 0, "what was saved can be removed");
    }
    globfree(&found);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Font *font; /* one for all inputs, so that its letters are rendered only once */
    static Player player;
    Error error;
    font = font ? font : font_open(NULL, &error);
    fuzz_require_ok(font != NULL, &error);

    player = (Player){.next = data, .end = data + size};
    /* Most values pick one of the odd towns, which are small and quick. */
    size_t file = choose(&player, 256);
    const char *odd = odd_towns[file % COUNT_OF(odd_towns)];
    const char *path = fuzz_file("odd.town", (const uint8_t *)odd, strlen(odd));
    char folder[2048];
    text_format(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    int home = open(".", O_RDONLY);
    fuzz_require(home >= 0 && chdir(folder) == 0, "the temporary folder can be entered");
    play(&player, file < bundled_file_count ? bundled_files[file].name : "odd.town", font);
    remove_all("recordings/*");
    remove_all("*");
    remove_all(".[!.]*");
    fuzz_require(fchdir(home) == 0 && close(home) == 0, "the temporary folder can be left");
    return 0;
}
