#include "app/files/capture.h"

#include "base/text.h"
#include "output/image.h"
#include "platform/files.h"
#include "platform/process.h"

#include <errno.h>
#include <stdio.h>

enum { GIF_PICTURES_PER_SECOND = 20 };

/* A file gets its number only when it is complete: another window may take one meanwhile. */
static const char *draft_path(char path[CAPTURE_PATH_SIZE], const char *extension) {
    return text_format(path, CAPTURE_PATH_SIZE, "recordings/unnumbered-%ld.%s", process_id(),
                       extension);
}

/* Creating a file claims its name, which only one window can do. */
static bool number_draft(Capture *capture, const char *extension, Error *error) {
    char draft[CAPTURE_PATH_SIZE];
    char path[CAPTURE_PATH_SIZE];
    draft_path(draft, extension);
    int number = 0;
    bool claimed;
    do {
        text_format(path, sizeof path, "recordings/gridtown-%03d.%s", ++number, extension);
        claimed = file_create_new(path);
    } while (!claimed && name_was_taken());
    if (!claimed || rename(draft, path) != 0) {
        int failure = errno;
        if (claimed) {
            (void)remove(path);
        }
        return FAIL_ON_FILE(error, failure, draft, "is saved, but cannot be renamed");
    }
    text_format(capture->saved, sizeof capture->saved, "%s", path);
    return true;
}

bool capture_start_gif(Capture *capture, int width, int height, Error *error) {
    char path[CAPTURE_PATH_SIZE];
    capture->width = width;
    capture->height = height;
    capture->next_picture = 0;
    capture->movie =
        make_folder("recordings", error)
            ? movie_open(draft_path(path, "gif"), width, height, GIF_PICTURES_PER_SECOND, error)
            : NULL;
    return capture->movie != NULL;
}

bool capture_finish_gif(Capture *capture, Error *error) {
    Movie *movie = capture->movie;
    capture->movie = NULL;
    if (!movie || capture->next_picture == 0) {
        movie_discard(movie);
        return true;
    }
    return movie_close(movie, error) && number_draft(capture, "gif", error);
}

static bool add_to_gif(Capture *capture, Image image, double now, Error *error) {
    if (image.width != capture->width || image.height != capture->height) {
        return capture_finish_gif(capture, error);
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

bool capture_picture(Capture *capture, Image image, double now, Error *error) {
    if (capture->screenshot_wanted) {
        char path[CAPTURE_PATH_SIZE];
        capture->screenshot_wanted = false;
        if (!make_folder("recordings", error) || !png_save(draft_path(path, "png"), image, error) ||
            !number_draft(capture, "png", error)) {
            return false;
        }
    }
    return !capture->movie || add_to_gif(capture, image, now, error);
}
