#include "support/player.h"

#include "base/text.h"
#include "support/desktop.h"

#include <ctype.h>

static Session session;
static App app;
static Tick tick;
static bool mirrored;
static Error error;

App *player_open(const char *name, int width, int height) {
    SessionRequest request = session_request();
    request.name = name;
    Font *font = font_open(NULL, &error);
    ASSERT_OK(font && session_open(&session, &request, &error));
    ASSERT_OK(app_create(&app, &session, name, font, &error));
    tick = (Tick){.width = width, .height = height, .must_draw = true};
    mirrored = false;
    player_tick(0);
    return &app;
}

void player_close(void) {
    app_destroy(&app);
    font_close(app.ui.font);
    session_destroy(&session);
}

void player_mirror(void) {
    mirrored = app.ui.in_window = true;
}

static void mirror(const char *commands) {
    if (mirrored) {
        desktop_do(commands);
    }
}

Image player_tick(double seconds) {
    tick.seconds = seconds;
    ASSERT_OK(app_tick(&app, &tick, &error));
    return (Image){tick.pixels, tick.width, tick.height};
}

Image player_settle(void) {
    const Scene *town = &app.workspace.scenes[SCENE_WORLD];
    Image image = player_tick(0);
    while (town->type->is_busy(town) || app_top(&app)->type->is_busy(app_top(&app)) ||
           (app.page && app.page->type->is_busy && app.page->type->is_busy(app.page))) {
        tick.hidden = true; /* drawing would only slow the jobs down */
        player_tick(0);
        tick.hidden = false;
        image.pixels = NULL;
    }
    return image.pixels ? image : player_tick(0);
}

static int key_named(const char *name) {
    static const struct {
        const char *name;
        int key;
    } named[] = {{"Return", KEY_ENTER},
                 {"Escape", KEY_ESCAPE},
                 {"Tab", KEY_TAB},
                 {"Delete", KEY_DELETE},
                 {"Left", KEY_LEFT},
                 {"Right", KEY_RIGHT},
                 {"End", KEY_END},
                 {"Prior", KEY_PAGE_UP},
                 {"F5", KEY_F5},
                 {"F12", KEY_F12},
                 {"space", ' '},
                 {"Home", KEY_HOME},
                 {"exclam", '!'},
                 {"plus", '+'},
                 {"minus", '-'},
                 {"Up", KEY_UP},
                 {"Down", KEY_DOWN},
                 {"Next", KEY_PAGE_DOWN},
                 {"BackSpace", KEY_BACKSPACE}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (strcmp(named[i].name, name) == 0) {
            return named[i].key;
        }
    }
    ck_assert_msg(strlen(name) == 1, "there is no key '%s'", name);
    return *name;
}

void player_keys(const char *keys) {
    char *rest = kept(strdup(keys));
    for (const char *name = text_word(&rest); *name; name = text_word(&rest)) {
        bool control = strncmp(name, "ctrl+", 5) == 0;
        name += control ? 5 : 0;
        bool shift = strncmp(name, "shift+", 6) == 0;
        int key = key_named(shift ? name + 6 : name);
        unsigned modifiers =
            (control ? WITH_CONTROL : 0U) | (shift || isupper(key) ? WITH_SHIFT : 0U);
        input_handle(&app, &(InputEvent){INPUT_KEY, .key = tolower(key), .modifiers = modifiers});
        if (!control && isprint(key)) {
            input_handle(&app, &(InputEvent){INPUT_TEXT, .text = formatted("%c", key)});
        }
    }
    mirror(formatted("key %s", keys));
}

void player_type(const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == '\n') {
            player_keys("Return");
        } else {
            input_handle(&app, &(InputEvent){INPUT_TEXT, .text = formatted("%c", *at)});
            mirror(formatted("key 0x%x", *at));
        }
    }
}

void player_mouse(InputKind kind, int button, Vec at) {
    at = canvas_to_pixel(&app.ui.canvas, at);
    InputEvent event = {INPUT_MOVE, .x = roundf(at.x), .y = roundf(at.y), .secondary = button != 1};
    input_handle(&app, &event);
    mirror(formatted("mousemove %.0f %.0f", event.x, event.y));
    if (kind != INPUT_MOVE) {
        event.kind = kind;
        input_handle(&app, &event);
        mirror(formatted("%s %d", kind == INPUT_PRESS ? "mousedown" : "mouseup", button));
    }
}

void player_wheel(int notches) {
    for (int i = 0; i < abs(notches); i++) {
        input_handle(&app, &(InputEvent){INPUT_WHEEL, .notches = notches < 0 ? -1 : 1});
        mirror(notches < 0 ? "click 4" : "click 5");
    }
}

void player_use_tablet(void) {
    tick.density = 1;
    tick.by_touch = app.ui.in_window = true;
    player_tick(0);
}

void player_finger(InputKind kind, int finger, Vec at) {
    at = canvas_to_pixel(&app.ui.canvas, at);
    input_handle(&app,
                 &(InputEvent){kind, .x = at.x, .y = at.y, .finger = finger, .seconds = app.time});
    player_tick(0);
}

void player_drag(Vec from, Vec to) {
    player_mouse(INPUT_PRESS, 1, from);
    player_mouse(INPUT_RELEASE, 1, to);
}

void player_click_at(Vec at) {
    player_drag(at, at);
}

/* In the last picture. */
static int search(Action name, Rect *first) {
    ck_assert_uint_lt(app.ui.hotspot_count, MAX_HOTSPOTS);
    int count = 0;
    for (size_t i = app.ui.hotspot_count; i-- > 0;) {
        const Hotspot *control = &app.ui.hotspots[i];
        if (control->action.id == name.id && control->action.value == name.value &&
            ui_hotspot_at(&app.ui, rect_center(control->rect)) == control) {
            *first = control->rect;
            count++;
        }
    }
    return count;
}

int player_count(int id, int value) {
    player_tick(0);
    return search((Action){id, value}, &(Rect){0});
}

/* Turns the wheel over each pane, from its top down, until the control is in sight. */
static void scroll_to(Action name) {
    Rect rect;
    for (size_t i = 0; i < PANES && search(name, &rect) == 0; i++) {
        const Pane *pane = &app.ui.panes[i];
        if (search((Action){ACTION_SCROLL_BAR, (int)i}, &rect) > 0) {
            player_mouse(INPUT_MOVE, 1, rect_center(rect));
            while (pane->offset > 0) {
                player_wheel(-1);
            }
            player_tick(0);
            while (search(name, &rect) == 0 && pane->offset < pane->height - pane->rect.h) {
                player_wheel(1);
                player_tick(0);
            }
        }
    }
}

Rect player_find(int id, int value) {
    Rect rect = {0};
    player_tick(0);
    scroll_to((Action){id, value});
    ck_assert_msg(search((Action){id, value}, &rect) > 0,
                  "the control %d, %d is missing or covered", id, value);
    return rect;
}

void player_click(int id, int value) {
    player_click_at(rect_center(player_find(id, value)));
}
