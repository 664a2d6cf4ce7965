#include "app/capture.h"

#include "app/app.h"
#include "base/text.h"
#include "output/png_file.h"
#include "platform/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { GIF_PICTURES_PER_SECOND = 20 };

/* A file gets its number only when it is complete: another window may take one meanwhile. */
static bool name_draft(char draft[CAPTURE_PATH_SIZE], const char *extension, Error *error) {
    text_format(draft, CAPTURE_PATH_SIZE, "recordings/unnumbered-%ld.%s", (long)getpid(),
                extension);
    return make_folder("recordings", error);
}

/* Creating the file claims its name, which only one window can do. */
static bool give_number(App *app, const char *draft, Error *error) {
    char path[CAPTURE_PATH_SIZE];
    int number = 0;
    int claim;
    do {
        text_format(path, sizeof path, "recordings/gridtown-%03d%s", ++number, strrchr(draft, '.'));
        claim = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (claim < 0 && errno == EEXIST);
    if (claim < 0 || close(claim) != 0 || rename(draft, path) != 0) {
        int failure = errno;
        if (claim >= 0) {
            (void)unlink(path);
        }
        return FAIL_AT(error, draft, 0, "is saved, but cannot be renamed: %s", strerror(failure));
    }
    app_notify_saved(app, path);
    return true;
}

bool capture_start_gif(App *app, Error *error) {
    Capture *capture = &app->capture;
    if (!name_draft(capture->movie_path, "gif", error)) {
        return false;
    }
    capture->width = app->picture.width;
    capture->height = app->picture.height;
    capture->next_picture = 0;
    capture->movie = movie_open(capture->movie_path, capture->width, capture->height,
                                GIF_PICTURES_PER_SECOND, error);
    if (capture->movie) {
        app_notify(app, tr("Recording a GIF. Press g again to stop."));
    }
    return capture->movie != NULL;
}

bool capture_finish_gif(App *app, Error *error) {
    Movie *movie = app->capture.movie;
    app->capture.movie = NULL;
    if (!movie || app->capture.next_picture == 0) {
        movie_discard(movie);
        return true;
    }
    return movie_close(movie, error) && give_number(app, app->capture.movie_path, error);
}

static bool add_to_gif(App *app, Image image, Error *error) {
    Capture *capture = &app->capture;
    double now = clock_seconds();
    if (image.width != capture->width || image.height != capture->height) {
        return capture_finish_gif(app, error);
    }
    if (now < capture->next_picture) {
        return true;
    }
    const double interval = 1.0 / GIF_PICTURES_PER_SECOND;
    capture->next_picture = MAX(capture->next_picture, now - interval / 2) + interval;
    if (!movie_add(capture->movie, image, error)) {
        movie_discard(capture->movie);
        capture->movie = NULL;
    }
    return capture->movie != NULL;
}

bool capture_picture(App *app, Image image, Error *error) {
    if (app->capture.screenshot_wanted) {
        char path[CAPTURE_PATH_SIZE];
        app->capture.screenshot_wanted = false;
        if (!name_draft(path, "png", error) || !png_save(path, image, error) ||
            !give_number(app, path, error)) {
            return false;
        }
    }
    return !app->capture.movie || add_to_gif(app, image, error);
}
