#include "app/window.h"

#include "app/input.h"
#include "base/text.h"
#include "view/logo.h"

#include <SDL.h>

static const double SECONDS_PER_PICTURE = 1.0 / 60;
static const double SECONDS_PER_FILE_CHECK = 0.2;
/* Idle, it still has to notice a signal. */
enum { IDLE_MILLISECONDS = 100 };

typedef struct Window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture; /* NULL when it has to be made again */
    int width, height;    /* in pixels */
    char title[1024];
} Window;

static bool fail_sdl(Error *error, const char *what) {
    return FAIL(error, "cannot %s: %s", what, SDL_GetError());
}

/* Without a display, SDL falls back on a driver whose windows nobody can see. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    bool unseen =
        text_same(driver, "offscreen") || text_same(driver, "dummy") || text_same(driver, "evdev");
    return !unseen || SDL_getenv("SDL_VIDEODRIVER");
}

/* A window without an icon works all the same. */
static void set_icon(SDL_Window *window) {
    Color pixels[ICON_SIDE * ICON_SIDE];
    logo_draw_icon(pixels);
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormatFrom(pixels, ICON_SIDE, ICON_SIDE, 32,
                                                           ICON_SIDE * (int)sizeof *pixels,
                                                           SDL_PIXELFORMAT_ARGB8888);
    if (icon) {
        SDL_SetWindowIcon(window, icon);
        SDL_FreeSurface(icon);
    }
}

/* Wayland's library prints an error of its own if it is tried without a folder for its socket. */
static void pass_over_absent_wayland(void) {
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

static bool open_window(Window *window, WindowPlan plan, Error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* The desktop entry knows the window by this class, whatever the program's file is called. */
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", "gridtown", 0);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", "gridtown", 0);
    pass_over_absent_wayland();
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        return FAIL(error, "there is no display to open a window on; to record without one, use "
                           "--headless --frames N");
    }
    window->window =
        SDL_CreateWindow(window->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, plan.width,
                         plan.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->renderer = window->window ? SDL_CreateRenderer(window->window, -1, 0) : NULL;
    if (!window->renderer) {
        return fail_sdl(error, "open a window");
    }
    SDL_SetWindowMinimumSize(window->window, MIN(plan.width, 640), MIN(plan.height, 480));
    set_icon(window->window);
    SDL_StartTextInput();
    return true;
}

static void drop_texture(Window *window) {
    if (window->texture) {
        SDL_DestroyTexture(window->texture);
        window->texture = NULL;
    }
}

static void close_window(Window *window) {
    drop_texture(window);
    if (window->renderer) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->window) {
        SDL_DestroyWindow(window->window);
    }
    SDL_Quit();
}

static bool fit_texture(Window *window, Error *error) {
    int width;
    int height;
    if (SDL_GetRendererOutputSize(window->renderer, &width, &height) != 0) {
        return fail_sdl(error, "measure the window");
    }
    if (!window->texture || width != window->width || height != window->height) {
        drop_texture(window);
        window->width = MAX(width, 1);
        window->height = MAX(height, 1);
        window->texture =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              window->width, window->height);
    }
    return window->texture || fail_sdl(error, "make room for the picture");
}

static bool show(Window *window, App *app, Error *error) {
    Image image;
    if (!(SDL_GetWindowFlags(window->window) & SDL_WINDOW_MINIMIZED)) {
        if (!fit_texture(window, error) ||
            !app_draw(app, window->width, window->height, &image, error)) {
            return false;
        }
        if (SDL_UpdateTexture(window->texture, NULL, image.pixels,
                              image.width * (int)sizeof *image.pixels) != 0 ||
            SDL_RenderCopy(window->renderer, window->texture, NULL, NULL) != 0) {
            return fail_sdl(error, "show the picture");
        }
        SDL_RenderPresent(window->renderer);
    }
    char title[sizeof window->title];
    app_title(app, title, sizeof title);
    if (strcmp(title, window->title) != 0) {
        SDL_SetWindowTitle(window->window,
                           text_format(window->title, sizeof window->title, "%s", title));
    }
    return true;
}

/* Following the pointer can be slow, as along the timeline, so only its newest place counts. */
static bool is_outdated_motion(const SDL_Event *event) {
    SDL_Event next;
    return event->type == SDL_MOUSEMOTION &&
           SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_MOUSEWHEEL) == 1 &&
           next.type == SDL_MOUSEMOTION;
}

/* Waits for the first event if asked to, and returns whether there was any. */
static bool take_events(Window *window, App *app, bool wait) {
    int points;
    SDL_GetWindowSize(window->window, &points, NULL);
    float density = (float)window->width / (float)MAX(points, 1);
    SDL_Event event;
    bool any = false;
    while (wait && !any ? SDL_WaitEventTimeout(&event, IDLE_MILLISECONDS) : SDL_PollEvent(&event)) {
        if (event.type == SDL_RENDER_DEVICE_RESET) {
            drop_texture(window);
        }
        if (!is_outdated_motion(&event)) {
            input_handle(app, &event, density);
        }
        any = true;
    }
    return any;
}

/* Paced by the clock, because waiting for the screen's refresh may do nothing. */
static bool run_loop(Window *window, App *app, WindowPlan plan, Error *error) {
    bool ok = show(window, app, error);
    double last = clock_seconds();
    double last_file_check = last;
    while (ok && !app->quitting && !plan.should_end(plan.context)) {
        bool changed = false;
        if (clock_seconds() - last_file_check > SECONDS_PER_FILE_CHECK) {
            last_file_check = clock_seconds();
            changed = app_keep_up(app);
        }
        bool moving = app_is_moving(app);
        if (!take_events(window, app, !moving && !changed) && !moving && !changed) {
            continue;
        }
        double now = clock_seconds();
        app_advance(app, moving ? now - last : 0);
        last = now;
        ok = show(window, app, error);
        double spare = now + SECONDS_PER_PICTURE - clock_seconds();
        SDL_Delay((Uint32)(MAX(spare, 0) * 1000));
    }
    return ok;
}

bool window_play(App *app, WindowPlan plan, Error *error) {
    Window window = {0};
    app->ui.in_window = true;
    app_title(app, window.title, sizeof window.title);
    bool ok = open_window(&window, plan, error) && run_loop(&window, app, plan, error) &&
              capture_finish_gif(app, error);
    close_window(&window);
    return ok;
}
