/* Gridtown in a browser. start.js calls main with the options of the page's address. It returns as
 * soon as all is set up, and from then on the page calls for each event and each tick. */
#include "app/app.h"
#include "platform/web/browser.h"
#include "web/address.h"
#include "web/describe.h"
#include "web/reload.h"
#include "web/transfer_news.h"

#include <stdlib.h>

FROM_PAGE("showLanguage") void page_show_language(Language language);
FROM_PAGE("showSummary") void page_show_summary(const char *json);
FROM_PAGE("announce") void page_announce(const char *lines);
FROM_PAGE("showFailure") void page_show_failure(const char *reason);

/* The caller frees the text. NULL if memory runs out. */
FOR_PAGE("describe") char *describe_for_page(void);

FOR_PAGE("resume") void resume_for_page(const char *own_folder);
FOR_PAGE("keep") bool keep_for_page(bool is_closing);
FOR_PAGE("tell") void tell_for_page(News news, const char *text);

/* These last as long as the page does. */
static Session session;
static App app;
static Scene *hurrying;     /* on its way to the address's frame, or NULL */
static uint64_t summarized; /* the summary_stamp of what the page shows */

void browser_fail(const Error *error) {
    page_show_failure(tr_message(&error->message));
}

char *describe_for_page(void) {
    return describe_screen(&app, &(Error){0});
}

void resume_for_page(const char *own_folder) {
    if (reload_resume(&app, own_folder) && hurrying) {
        hurrying->pace.fast_forward = false; /* the address's frame was for its own scenario */
    }
}

bool keep_for_page(bool is_closing) {
    return reload_prepare(&app, is_closing);
}

void tell_for_page(News news, const char *text) {
    transfer_news_show(&app.notice, news, text);
}

static void hurry_to(Scene *scene, int64_t frame) {
    scene->pace.running = scene->pace.fast_forward = frame > 0;
    scene->pace.last_frame = frame;
    hurrying = scene;
}

/* The hurry also ends if the run does, or if the user stops it. */
static void pause_on_arrival(void) {
    Pace *pace = &hurrying->pace;
    bool arrived = hurrying->simulation->frame >= pace->last_frame;
    if (arrived || !pace->fast_forward) {
        pace->running &= !arrived;
        pace->fast_forward = false;
        pace->last_frame = 0;
        hurrying = NULL;
    }
}

static bool update_summary(Error *error) {
    uint64_t stamp = summary_stamp(&app);
    if (stamp == summarized) {
        return true;
    }
    summarized = stamp;
    char *json = stamp ? describe_run(app_top(&app)->simulation, error) : NULL;
    page_show_summary(json ? json : "");
    free(json);
    return json || !stamp;
}

static void handle_event(void *context, const InputEvent *event) {
    input_handle(context, event);
}

static bool tick_page(void *context, Tick *tick, Error *error) {
    if (hurrying) {
        pause_on_arrival();
    }
    bool ok = app_tick(context, tick, error);
    if (tick->pixels) {
        page_announce(describe_aloud(&app, (char[ALOUD_SIZE]){0}));
    }
    tick->animating |= hurrying != NULL;
    return ok && update_summary(error);
}

/* After a mistake in the address there is still a town to play with, under the message. */
static bool start(char **options, int count, Error *error) {
    Address address;
    Error mistake = {0};
    address_read(&address, options, count, &mistake);
    page_show_language((Language)address.language);
    bool ok = language_choose((Language)address.language, error);
    if (ok && !session_open(&session, &address.request, &mistake)) {
        session_destroy(&session);
        address.request = session_request();
        address.frames = NO_FRAMES;
        ok = session_open(&session, &address.request, error);
    }
    ARRAY_FREE(&address.settings);
    Font *font = ok ? font_open(NULL, error) : NULL;
    if (!font || !app_create(&app, &session, address.request.name, font, error)) {
        return false;
    }
    app.ui.in_window = true;
    if (mistake.kind) {
        error_prefix(&mistake, "In the page's address: ");
        notice_show_error(&app.notice, &mistake);
    }
    if (address.frames != NO_FRAMES) {
        hurry_to(app_top(&app), address.frames);
    }
    return window_run(&(WindowClient){.context = &app, .handle = handle_event, .tick = tick_page},
                      error);
}

int main(int argc, char **argv) {
    Error error;
    if (!start(argv + 1, argc - 1, &error)) {
        browser_fail(&error);
    }
    return 0;
}
