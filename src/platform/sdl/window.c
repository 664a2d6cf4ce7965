#include "platform/window.h"

#include "base/buffer.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/sdl/worker.h"

#include <SDL.h>

static const double SECONDS_PER_PICTURE = 1.0 / 60;
enum { IDLE_NAPS = 6, NAP_MILLISECONDS = 16 };

/* While the client takes long: how often to look for a pause, and when to show that it is busy. */
enum { LOOK_MILLISECONDS = 25, LOOKS_UNTIL_BUSY = 12, LOOKS_PER_PICTURE = 4, MAX_LOOKED_AT = 256 };

/* The client may use the clipboard just while the window's thread uses the display. */
static SDL_SpinLock display_lock;

typedef struct Window {
    const WindowClient *client;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture; /* NULL when it has to be made again */
    Tick tick;
    Buffer dropped;   /* the paths of a drop that is still coming in */
    bool has_picture; /* in the texture */
    Worker worker;
} Window;

/* `id` takes SDL's own words for the reason. */
#define FAIL_IN_SDL(error, id)                                                                     \
    (error_set(error, id, SDL_GetError()), (error)->kind = ERROR_SYSTEM, false)

/* Without a display, SDL falls back on a driver whose windows nobody can see. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    bool unseen =
        text_same(driver, "offscreen") || text_same(driver, "dummy") || text_same(driver, "evdev");
    return !unseen || SDL_getenv("SDL_VIDEODRIVER");
}

/* A window without an icon works all the same. */
static void set_icon(SDL_Window *window, const uint32_t *pixels, int side) {
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormatFrom(
        (void *)pixels, side, side, 32, side * (int)sizeof *pixels, SDL_PIXELFORMAT_ARGB8888);
    if (icon) {
        SDL_SetWindowIcon(window, icon);
        SDL_FreeSurface(icon);
    }
}

/* Wayland's library prints an error of its own if it is tried without a folder for its socket. */
static void skip_absent_wayland(void) {
    const char *folder = SDL_getenv("XDG_RUNTIME_DIR");
    if ((folder && folder[0] == '/') || SDL_getenv("WAYLAND_DISPLAY") ||
        SDL_getenv("WAYLAND_SOCKET")) {
        return;
    }
    char others[256] = "";
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++) {
        size_t used = strlen(others);
        if (!text_same(SDL_GetVideoDriver(i), "wayland")) {
            text_format(others + used, sizeof others - used, "%s%s", used ? "," : "",
                        SDL_GetVideoDriver(i));
        }
    }
    /* The user's own choice in the environment goes before this hint. */
    SDL_SetHint("SDL_VIDEODRIVER", others);
}

static bool open_window(Window *window, Error *error) {
    const WindowClient *client = window->client;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* SDL would turn the screensaver off, and with it the screen's lock. */
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* The desktop entry knows the window by this class, whatever the program's file is called. */
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", "gridtown", 0);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", "gridtown", 0);
    skip_absent_wayland();
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        error_set(error, "there is no display to open a window on; to record without one, use "
                         "--headless --frames N");
        error->kind = ERROR_SYSTEM;
        return false;
    }
    window->window =
        SDL_CreateWindow("Gridtown", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, client->width,
                         client->height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->renderer = window->window ? SDL_CreateRenderer(window->window, -1, 0) : NULL;
    if (!window->renderer) {
        return FAIL_IN_SDL(error, N_("cannot open a window: %s"));
    }
    SDL_SetWindowMinimumSize(window->window, MIN(client->width, 640), MIN(client->height, 480));
    set_icon(window->window, client->icon, client->icon_side);
    SDL_StartTextInput();
    return true;
}

/* SDL's functions that destroy something accept NULL. */
static void drop_texture(Window *window) {
    SDL_DestroyTexture(window->texture);
    window->texture = NULL;
    window->has_picture = false;
}

static bool measure_window(Window *window, Error *error) {
    Tick *tick = &window->tick;
    int width;
    int height;
    if (SDL_GetRendererOutputSize(window->renderer, &width, &height) != 0) {
        return FAIL_IN_SDL(error, N_("cannot measure the window: %s"));
    }
    tick->hidden = SDL_GetWindowFlags(window->window) & SDL_WINDOW_MINIMIZED;
    if (!window->texture || MAX(width, 1) != tick->width || MAX(height, 1) != tick->height) {
        drop_texture(window);
        tick->width = MAX(width, 1);
        tick->height = MAX(height, 1);
        tick->must_draw = true;
        window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                            SDL_TEXTUREACCESS_STREAMING, tick->width, tick->height);
    }
    return window->texture || FAIL_IN_SDL(error, N_("cannot make room for the picture: %s"));
}

static bool present(Window *window, Error *error) {
    const Tick *tick = &window->tick;
    if (tick->pixels) {
        if (SDL_UpdateTexture(window->texture, NULL, tick->pixels,
                              tick->width * (int)sizeof *tick->pixels) != 0 ||
            SDL_RenderCopy(window->renderer, window->texture, NULL, NULL) != 0) {
            return FAIL_IN_SDL(error, N_("cannot show the picture: %s"));
        }
        SDL_RenderPresent(window->renderer);
        window->has_picture = true;
    }
    if (strcmp(tick->title, SDL_GetWindowTitle(window->window)) != 0) {
        SDL_SetWindowTitle(window->window, tick->title);
    }
    return true;
}

/* A keypad's key counts as its digit, or without Num Lock as what else is printed on it. */
static int keypad_key(SDL_Keysym keysym) {
    static const char digits[] = "1234567890.";
    static const int others[] = {KEY_END,  KEY_DOWN, KEY_PAGE_DOWN, KEY_LEFT, 0,         KEY_RIGHT,
                                 KEY_HOME, KEY_UP,   KEY_PAGE_UP,   0,        KEY_DELETE};
    int place = (int)keysym.scancode - SDL_SCANCODE_KP_1;
    return (keysym.mod & KMOD_NUM) && !(keysym.mod & KMOD_SHIFT) ? digits[place] : others[place];
}

static int key_of(SDL_Keysym keysym) {
    static const int named[][2] = {{SDLK_LEFT, KEY_LEFT},      {SDLK_RIGHT, KEY_RIGHT},
                                   {SDLK_UP, KEY_UP},          {SDLK_DOWN, KEY_DOWN},
                                   {SDLK_HOME, KEY_HOME},      {SDLK_END, KEY_END},
                                   {SDLK_PAGEUP, KEY_PAGE_UP}, {SDLK_PAGEDOWN, KEY_PAGE_DOWN},
                                   {SDLK_F1, KEY_F1},          {SDLK_F5, KEY_F5},
                                   {SDLK_F12, KEY_F12},        {SDLK_KP_ENTER, KEY_ENTER}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (named[i][0] == keysym.sym) {
            return named[i][1];
        }
    }
    if (keysym.scancode >= SDL_SCANCODE_KP_1 && keysym.scancode <= SDL_SCANCODE_KP_PERIOD) {
        return keypad_key(keysym);
    }
    /* A letter or digit that the layout lacks, as Russian and Greek lack all Latin letters, is
     * where an American keyboard has it. */
    if (keysym.scancode >= SDL_SCANCODE_A && keysym.scancode <= SDL_SCANCODE_0) {
        int american =
            (unsigned char)"abcdefghijklmnopqrstuvwxyz1234567890"[keysym.scancode - SDL_SCANCODE_A];
        if (SDL_GetScancodeFromKey(american) == SDL_SCANCODE_UNKNOWN) {
            return american;
        }
    }
    return keysym.sym <= KEY_DELETE ? keysym.sym : 0;
}

static unsigned modifiers_of(unsigned held) {
    return (held & KMOD_SHIFT ? WITH_SHIFT : 0U) |
           (held & (KMOD_CTRL | KMOD_GUI) ? WITH_CONTROL : 0U) | (held & KMOD_LALT ? WITH_ALT : 0U);
}

/* SDL counts in points, of which a dense screen has fewer than pixels. */
static float pixels_per_point(const Window *window) {
    int points;
    SDL_GetWindowSize(window->window, &points, NULL);
    return (float)window->tick.width / (float)MAX(points, 1);
}

static bool is_pause(const Window *window, const SDL_Event *event, const PauseControls *pause) {
    if (event->type == SDL_KEYDOWN) {
        return pause->key && key_of(event->key.keysym) == pause->key && !event->key.repeat &&
               !(modifiers_of(event->key.keysym.mod) & ~(unsigned)WITH_SHIFT);
    }
    bool is_click = event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT;
    for (int i = 0; is_click && i < MAX_PAUSE_BUTTONS; i++) {
        PauseButton box = pause->buttons[i];
        float x = (float)event->button.x * pixels_per_point(window) - box.x;
        float y = (float)event->button.y * pixels_per_point(window) - box.y;
        if (x >= 0 && x < box.width && y >= 0 && y < box.height) {
            return true;
        }
    }
    return false;
}

/* The events stay in the queue. A second pause starts the scene again. */
static bool is_pause_waiting(const Window *window, const PauseControls *pause) {
    static const Uint32 types[] = {SDL_KEYDOWN, SDL_MOUSEBUTTONDOWN};
    SDL_Event events[MAX_LOOKED_AT];
    bool pauses = false;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        int count = SDL_PeepEvents(events, MAX_LOOKED_AT, SDL_PEEKEVENT, types[i], types[i]);
        while (count > 0) {
            pauses ^= is_pause(window, &events[--count], pause);
        }
    }
    return pauses;
}

static void fill(const Window *window, SDL_Rect rect, Uint8 red, Uint8 green, Uint8 blue) {
    SDL_SetRenderDrawColor(window->renderer, red, green, blue, SDL_ALPHA_OPAQUE);
    SDL_RenderFillRect(window->renderer, &rect);
}

/* The last picture again, with a bar that travels along its top, and a pause sign in its middle. If
 * this fails, so will the next picture, which reports it. */
static void present_waiting(const Window *window, int looks, bool pauses) {
    const int width = window->tick.width;
    const int unit = MAX(window->tick.height / 144, 2);
    const SDL_Point middle = {width / 2, window->tick.height / 2};
    if (!window->has_picture ||
        SDL_RenderCopy(window->renderer, window->texture, NULL, NULL) != 0) {
        return;
    }
    if (looks >= LOOKS_UNTIL_BUSY) {
        int place = (looks - LOOKS_UNTIL_BUSY) / LOOKS_PER_PICTURE % 20;
        fill(window, (SDL_Rect){(place - 2) * width / 20, 0, width / 4, unit}, 0xf5, 0xb8, 0x3d);
    }
    if (pauses) {
        fill(window, (SDL_Rect){middle.x - 7 * unit, middle.y - 7 * unit, 14 * unit, 14 * unit},
             0x2b, 0x30, 0x3b);
        for (int x = middle.x - 3 * unit; x < middle.x + 3 * unit; x += 4 * unit) {
            fill(window, (SDL_Rect){x, middle.y - 4 * unit, 2 * unit, 8 * unit}, 0xff, 0xff, 0xff);
        }
    }
    SDL_RenderPresent(window->renderer);
}

/* Returns when the call has. Until then it touches nothing of the client's. */
static void call_client(Window *window, void (*call)(void *), void *context, PauseControls pause) {
    bool paused = false;
    int looks = 0;
    worker_begin(&window->worker, call, context);
    for (; !worker_wait(&window->worker, LOOK_MILLISECONDS); looks++) {
        SDL_AtomicLock(&display_lock);
        SDL_PumpEvents();
        bool pauses = is_pause_waiting(window, &pause);
        if (pauses != paused || (looks >= LOOKS_UNTIL_BUSY && looks % LOOKS_PER_PICTURE == 0)) {
            present_waiting(window, looks, pauses);
        }
        paused = pauses;
        SDL_AtomicUnlock(&display_lock);
    }
    if (paused || looks > LOOKS_UNTIL_BUSY) {
        present_waiting(window, 0, false);
    }
}

typedef struct Call {
    const WindowClient *client;
    const InputEvent *event;
    Tick *tick;
    Error *error;
    bool ok;
} Call;

static void call_handle(void *memory) {
    const Call *call = memory;
    call->client->handle(call->client->context, call->event);
}

static void call_tick(void *memory) {
    Call *call = memory;
    call->ok = call->client->tick(call->client->context, call->tick, call->error);
}

static void deliver(Window *window, InputEvent event) {
    call_client(window, call_handle, &(Call){window->client, .event = &event}, (PauseControls){0});
}

static bool tick_client(Window *window, Error *error) {
    const WindowClient *client = window->client;
    Call call = {client, .tick = &window->tick, .error = error};
    PauseControls pause = {0};
    if (client->find_pause) {
        client->find_pause(client->context, &pause);
    }
    call_client(window, call_tick, &call, pause);
    return call.ok;
}

static void deliver_clipboard(Window *window) {
    char *text = SDL_GetClipboardText();
    deliver(window, (InputEvent){INPUT_PASTE, .text = text ? text : ""});
    SDL_free(text);
}

static void deliver_key(Window *window, const SDL_KeyboardEvent *event) {
    int key = key_of(event->keysym);
    Uint16 held = event->keysym.mod;
    bool control = held & (KMOD_CTRL | KMOD_GUI);
    bool locked = key >= 'a' && key <= 'z' && (held & KMOD_CAPS) && !control;
    unsigned modifiers = modifiers_of(held) ^ (locked ? WITH_SHIFT : 0U);
    deliver(window,
            (InputEvent){INPUT_KEY, .key = key, .modifiers = modifiers, .repeated = event->repeat});
    if (key == 'v' && (modifiers & WITH_CONTROL)) {
        deliver_clipboard(window);
    }
}

static void deliver_pointer(Window *window, InputKind kind, int x, int y,
                            const SDL_MouseButtonEvent *button) {
    float density = pixels_per_point(window);
    deliver(window, (InputEvent){kind, .x = (float)x * density, .y = (float)y * density,
                                 .modifiers = modifiers_of(SDL_GetModState()),
                                 .secondary = button && button->button != SDL_BUTTON_LEFT,
                                 .clicks = button ? button->clicks : 0});
}

/* Following the pointer can be slow, as along the timeline, so only its newest position counts. */
static bool another_motion_follows(void) {
    SDL_Event next;
    return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_MOUSEWHEEL) == 1 &&
           next.type == SDL_MOUSEMOTION;
}

static void translate_event(Window *window, const SDL_Event *event) {
    Uint32 type = event->type;
    if (type == SDL_QUIT) {
        deliver(window, (InputEvent){.kind = INPUT_QUIT});
    } else if (type == SDL_KEYDOWN) {
        deliver_key(window, &event->key);
    } else if (type == SDL_USEREVENT) {
        deliver_clipboard(window);
    } else if (type == SDL_TEXTINPUT) {
        deliver(window, (InputEvent){INPUT_TEXT, .text = event->text.text});
    } else if (type == SDL_MOUSEMOTION && !another_motion_follows()) {
        deliver_pointer(window, INPUT_MOVE, event->motion.x, event->motion.y, NULL);
    } else if (type == SDL_MOUSEBUTTONDOWN || type == SDL_MOUSEBUTTONUP) {
        deliver_pointer(window, type == SDL_MOUSEBUTTONDOWN ? INPUT_PRESS : INPUT_RELEASE,
                        event->button.x, event->button.y, &event->button);
    } else if (type == SDL_MOUSEWHEEL) {
        bool sideways = event->wheel.y == 0;
        deliver(window,
                (InputEvent){INPUT_WHEEL,
                             .modifiers = sideways ? WITH_SHIFT : modifiers_of(SDL_GetModState()),
                             .notches = sideways ? event->wheel.x : -event->wheel.y});
    } else if (type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
        deliver(window, (InputEvent){.kind = INPUT_LEAVE});
    } else if (type == SDL_DROPFILE) {
        buffer_print(&window->dropped, "%s%s", window->dropped.length ? "\n" : "",
                     event->drop.file);
        SDL_free(event->drop.file);
    } else if (type == SDL_DROPCOMPLETE) {
        if (window->dropped.length > 0) {
            deliver(window, (InputEvent){INPUT_DROP, .text = buffer_text(&window->dropped)});
        }
        buffer_free(&window->dropped);
    } else if (type == SDL_DROPTEXT) {
        SDL_free(event->drop.file);
    } else if (type == SDL_RENDER_DEVICE_RESET) {
        drop_texture(window);
    }
}

/* Waits for the first event if asked to, and returns whether there was any. */
static bool take_events(Window *window, bool wait) {
    SDL_Event event;
    bool any = false;
    /* Not SDL_WaitEventTimeout: under X11 it sends the window a wake-up event, and ends the whole
     * program if that arrives after the window has closed. */
    for (int naps = wait ? IDLE_NAPS : 0; naps > 0 && !SDL_PollEvent(NULL); naps--) {
        SDL_Delay(NAP_MILLISECONDS);
    }
    while (SDL_PollEvent(&event)) {
        translate_event(window, &event);
        any = true;
    }
    return any;
}

/* Paced by the clock, because waiting for the screen's refresh may do nothing. */
static bool run_loop(Window *window, Error *error) {
    Tick *tick = &window->tick;
    double now = monotonic_seconds();
    while (measure_window(window, error) && tick_client(window, error) && present(window, error)) {
        if (tick->quit) {
            return true;
        }
        double last = now;
        if (tick->pixels || tick->animating) {
            double spare = last + SECONDS_PER_PICTURE - monotonic_seconds();
            SDL_Delay((Uint32)(MAX(spare, 0) * 1000));
        }
        tick->must_draw = take_events(window, !tick->animating);
        now = monotonic_seconds();
        tick->seconds = now - last;
    }
    return false;
}

bool window_run(const WindowClient *client, Error *error) {
    Window window = {.client = client};
    worker_start(&window.worker);
    bool ok = open_window(&window, error) && run_loop(&window, error);
    worker_stop(&window.worker);
    drop_texture(&window);
    SDL_DestroyRenderer(window.renderer);
    SDL_DestroyWindow(window.window);
    buffer_free(&window.dropped);
    SDL_Quit();
    return ok;
}

bool clipboard_ask(Error *error) {
    return SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT}) >= 0 ||
           FAIL_IN_SDL(error, N_("cannot paste: %s"));
}

bool clipboard_set(const char *text, Error *error) {
    SDL_AtomicLock(&display_lock);
    bool ok = SDL_SetClipboardText(text) == 0;
    SDL_AtomicUnlock(&display_lock);
    return ok || FAIL_IN_SDL(error, N_("cannot copy: %s"));
}

bool window_gets_key(int key, unsigned modifiers) {
    (void)key;
    (void)modifiers;
    return true;
}
