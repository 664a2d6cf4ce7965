/* The window is a canvas. loop.js decides when to tick, and input.js makes the events. */
#include "platform/window.h"

#include "platform/web/browser.h"

#include <string.h>

FROM_PAGE("startLoop") void page_start_loop(void);
FROM_PAGE("showPicture") void page_show_picture(const uint32_t *pixels, int width, int height);
FROM_PAGE("showTitle") void page_show_title(const char *title);
FROM_PAGE("copyText") bool page_copy_text(const char *text);
FROM_PAGE("askToPaste") bool page_ask_to_paste(void);
FROM_PAGE("showKeyboard") void page_show_keyboard(bool typing, float caret_x, float caret_y);

FOR_PAGE("tick") bool window_tick(int width, int height, double seconds, bool must_draw);
FOR_PAGE("setDevice") void window_set_device(float pixel_ratio, bool touched);
FOR_PAGE("touch") void window_touch(InputKind kind, int finger, float x, float y, double seconds);
FOR_PAGE("deliver")
void window_deliver(InputKind kind, int key, unsigned modifiers, bool repeated, const char *text,
                    float x, float y, bool secondary, int clicks, int notches);

/* input.js has these numbers too. */
_Static_assert(KEY_LEFT == 128 && KEY_F1 == 136, "see NAMED_KEYS in input.js");
_Static_assert(INPUT_DROP == 3 && INPUT_WHEEL == 7 && INPUT_FINGER_DOWN == 10,
               "see Kind in input.js");

static WindowClient served;
static float density;
static bool by_touch;

bool window_run(const WindowClient *client, Error *error) {
    (void)error;
    served = *client;
    page_start_loop();
    return true;
}

void window_set_device(float pixel_ratio, bool touched) {
    density = pixel_ratio;
    by_touch = touched;
}

/* Returns whether the client is animating. It never quits: a page ends with its tab. */
bool window_tick(int width, int height, double seconds, bool must_draw) {
    Tick tick = {.width = width,
                 .height = height,
                 .seconds = seconds,
                 .must_draw = must_draw,
                 .density = density,
                 .by_touch = by_touch};
    Error error;
    if (!served.tick(served.context, &tick, &error)) {
        browser_fail(&error);
        return false;
    }
    if (tick.pixels) {
        page_show_picture(tick.pixels, width, height);
        page_show_keyboard(tick.typing, tick.caret_x, tick.caret_y);
    }
    page_show_title(tick.title);
    return tick.animating;
}

void window_deliver(InputKind kind, int key, unsigned modifiers, bool repeated, const char *text,
                    float x, float y, bool secondary, int clicks, int notches) {
    served.handle(served.context, &(InputEvent){.kind = kind,
                                                .key = key,
                                                .modifiers = modifiers,
                                                .repeated = repeated,
                                                .text = text,
                                                .x = x,
                                                .y = y,
                                                .secondary = secondary,
                                                .clicks = clicks,
                                                .notches = notches});
}

void window_touch(InputKind kind, int finger, float x, float y, double seconds) {
    served.handle(served.context,
                  &(InputEvent){kind, .x = x, .y = y, .finger = finger, .seconds = seconds});
}

bool clipboard_ask(Error *error) {
    return page_ask_to_paste() || FAIL(error, "the browser allows pasting only from the keyboard");
}

bool clipboard_set(const char *text, Error *error) {
    return page_copy_text(text) || FAIL(error, "the browser does not allow copying");
}

/* As pressKey in input.js has it. */
bool window_gets_key(int key, unsigned modifiers) {
    bool is_letter = key >= 'a' && key <= 'z';
    return key != KEY_F5 && key != KEY_F12 &&
           (!(modifiers & WITH_CONTROL) || !is_letter || strchr("acosvxyz", key));
}
