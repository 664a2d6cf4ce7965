#include "app/capture.h"

#include "app/app.h"
#include "base/text.h"
#include "base/writer.h"
#include "output/png_file.h"

#include <unistd.h>

enum { GIF_PICTURES_PER_SECOND = 20 };

static bool find_new_path(char path[CAPTURE_PATH_SIZE], const char *extension, Error *error) {
    int number = 0;
    do {
        text_format(path, CAPTURE_PATH_SIZE, "recordings/gridtown-%03d.%s", ++number, extension);
    } while (access(path, F_OK) == 0);
    return make_folder("recordings", error);
}

bool capture_start_gif(App *app, Error *error) {
    Capture *capture = &app->capture;
    if (!find_new_path(capture->movie_path, "gif", error)) {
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
    bool ok = movie_close(movie, error);
    if (ok) {
        app_notify_saved(app, app->capture.movie_path);
    }
    return ok;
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
        if (!find_new_path(path, "png", error) || !png_save(path, image, error)) {
            return false;
        }
        app_notify_saved(app, path);
    }
    return !app->capture.movie || add_to_gif(app, image, error);
}
