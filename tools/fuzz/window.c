/* The game without a display: the input picks a file, a language and a size, and then keys, clicks
 * and pauses. Whatever they are, each picture can be drawn, the saved run replays, and the saved
 * town opens. */
#include "fuzz.h"

#include "app/app.h"
#include "app/input.h"
#include "base/bundle.h"
#include "base/text.h"
#include "view/font_file.h"
#include "view/translate.h"

#include <SDL.h>
#include <fcntl.h>
#include <glob.h>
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
    "+",      "-",    "0",    "1",     "7", "999999", "-9223372036854775808", "SRWL", "SX", "ä",
    "a.town", ".run", "town", "craps", " ", "%s"};

/* Those of the tools come more often, since it takes several to reach a brush. */
static const char plain_keys[] = "dddwwaaasnbrv123hgoexzyfitpcmlq \t\r\033\b\177";
static const SDL_Keycode other_keys[] = {SDLK_LEFT, SDLK_RIGHT, SDLK_UP,     SDLK_DOWN,
                                         SDLK_HOME, SDLK_END,   SDLK_PAGEUP, SDLK_PAGEDOWN,
                                         SDLK_F5,   SDLK_F12};

static const SDL_Point sizes[] = {{160, 90}, {118, 85}, {235, 85}, {80, 120}, {33, 7}};

typedef struct Player {
    const uint8_t *next, *end;
    Session session;
    App app;
    SDL_Point size;
} Player;

/* A number below `limit`, which is at most 256. */
static size_t choose(Player *player, size_t limit) {
    return player->next < player->end ? *player->next++ % limit : 0;
}

static void draw(Player *player) {
    Image image;
    Error error;
    fuzz_require_ok(app_draw(&player->app, player->size.x, player->size.y, &image, &error), &error);
}

static void press_key(Player *player) {
    static const Uint16 modifiers[] = {0, 0, 0, 0, 0, KMOD_LSHIFT, KMOD_LCTRL};
    size_t plain = strlen(plain_keys);
    size_t key = choose(player, plain + COUNT_OF(other_keys));
    SDL_Event event = {.key = {.type = SDL_KEYDOWN}};
    event.key.keysym.sym = key < plain ? plain_keys[key] : other_keys[key - plain];
    event.key.keysym.mod = modifiers[choose(player, COUNT_OF(modifiers))];
    input_handle(&player->app, &event, 1);
}

static void type_text(Player *player) {
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    text_format(event.text.text, sizeof event.text.text, "%s",
                texts[choose(player, COUNT_OF(texts))]);
    input_handle(&player->app, &event, 1);
}

/* Somewhere on a control, or a little beyond its edges. Half the time that is the first: the map.
 */
static SDL_Point aim(Player *player) {
    const Ui *ui = &player->app.ui;
    size_t control = choose(player, 2) ? choose(player, MAX(ui->hotspot_count, 1)) : 0;
    Rect rect = ui->hotspots[control].rect;
    Vec at = {rect.x, rect.y};
    at.x += rect.w * ((float)choose(player, 256) - 8) / 240;
    at.y += rect.h * ((float)choose(player, 256) - 8) / 240;
    at = canvas_to_pixel(&ui->canvas, at);
    return (SDL_Point){(int)at.x, (int)at.y};
}

static void use_button(Player *player, Uint32 type, Uint8 button, SDL_Point at) {
    input_handle(&player->app,
                 &(SDL_Event){.button = {.type = type, .button = button, .x = at.x, .y = at.y}}, 1);
}

static void click(Player *player) {
    SDL_Point at = aim(player);
    use_button(player, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, at);
    use_button(player, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, at);
}

static void drag(Player *player) {
    use_button(player, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, aim(player));
    use_button(player, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, aim(player));
}

static void hold_or_release(Player *player) {
    Uint8 button = choose(player, 4) ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT;
    use_button(player, player->app.dragging ? SDL_MOUSEBUTTONUP : SDL_MOUSEBUTTONDOWN, button,
               aim(player));
}

static void move_and_scroll(Player *player) {
    SDL_Point at = aim(player);
    int notches = (int)choose(player, 16) - 4;
    input_handle(&player->app,
                 &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}}, 1);
    input_handle(&player->app, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = notches}}, 1);
}

static void wait_briefly(Player *player) {
    app_advance(&player->app, (double)choose(player, 256) / 1000);
    app_keep_up(&player->app);
    draw(player);
}

static void wait_long(Player *player) {
    for (size_t turns = choose(player, MAX_TURNS); turns > 0; turns--) {
        app_advance(&player->app, 0.25);
    }
    draw(player);
}

static void resize(Player *player) {
    player->size = sizes[choose(player, COUNT_OF(sizes))];
    draw(player);
}

static void check_saving(Player *player) {
    Simulation *town = &player->session.simulations[SCENE_WORLD];
    Error error;
    fuzz_require_ok(simulation_check(town, &error) && app_save(&player->app, "last.run", &error),
                    &error);
    int64_t frame = town->frame;
    uint64_t hash = simulation_hash(town);
    fuzz_require_ok(app_open(&player->app, "last.run", &error) &&
                        scene_seek(&player->app.scenes[SCENE_WORLD], frame, &error),
                    &error);
    fuzz_require(simulation_hash(town) == hash, "the saved run replays");
    fuzz_require_ok(app_save(&player->app, "last.town", &error) &&
                        app_open(&player->app, "last.town", &error),
                    &error);
}

/* One font serves all inputs, so that its letters are rendered only once. */
static void swap_font(App *app) {
    static Font *kept;
    Error error;
    kept = kept ? kept : font_open(NULL, &error);
    fuzz_require(kept != NULL, "there is a font");
    Font *other = app->ui.font;
    app->ui.font = kept;
    kept = other;
}

static void play(Player *player, const char *name, const char *font) {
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
    swap_font(&player->app);
    player->app.ui.in_window = true;
    resize(player);
    for (int i = 0; i < MAX_EVENTS && player->next < player->end && !player->app.quitting; i++) {
        events[choose(player, COUNT_OF(events))](player);
    }
    draw(player);
    check_saving(player);
    swap_font(&player->app);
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
    static char *font;
    static Player player;
    Error error;
    /* With a video driver there is a clipboard, and the dice solver has a thread of its own. */
    fuzz_require(
        font || (SDL_setenv("SDL_VIDEODRIVER", "dummy", 1) == 0 && SDL_Init(SDL_INIT_VIDEO) == 0),
        "SDL starts");
    font = font ? font : font_file_find(NULL, false, &error);
    fuzz_require(font && SDL_SetClipboardText("RP") == 0, "there is a font and a clipboard");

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
