#include "output/movie/movie.h"

#include "base/text.h"
#include "output/movie/kind.h"
#include "platform/files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct Movie {
    const MovieKind *kind;
    void *state;
    MoviePlan plan;
    bool has_picture, failed;
    Error failure;
};

/* Rows without a kind are formats that we do not write. Nobody wants a folder of such a name. */
static const struct {
    const char *extension;
    const MovieKind *kind;
} kinds[] = {
    {".gif", &gif_movie}, {".mp4", &mp4_movie}, {".apng", NULL}, {".avi", NULL},  {".avif", NULL},
    {".bmp", NULL},       {".flv", NULL},       {".jpeg", NULL}, {".jpg", NULL},  {".m4v", NULL},
    {".mkv", NULL},       {".mov", NULL},       {".mpeg", NULL}, {".mpg", NULL},  {".ogv", NULL},
    {".png", NULL},       {".svg", NULL},       {".tif", NULL},  {".tiff", NULL}, {".webm", NULL},
    {".webp", NULL},      {".wmv", NULL},
};

static const MovieKind *find_kind(const char *path) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (text_ends_with(path, kinds[i].extension)) {
            return kinds[i].kind;
        }
    }
    return strcmp(path, "-") == 0 ? NULL : &folder_movie;
}

bool movie_would_write(const char *path, const char *other) {
    return find_kind(path) == &folder_movie && is_picture_name(path_name(other)) &&
           path_is_in(other, path);
}

int movie_top_rate(const char *path) {
    /* Browsers show a picture of a GIF for 10 hundredths of a second if it asks for under 2. */
    return find_kind(path) == &gif_movie ? 50 : INT_MAX;
}

static bool start(Movie *movie, const char *path, Error *error) {
    MoviePlan *plan = &movie->plan;
    movie->kind = find_kind(path);
    if (!movie->kind) {
        return FAIL_AT(error, path, 0,
                       "cannot be recorded to; name a .gif, an .mp4, or a folder for PNGs");
    }
    if (MIN(plan->width, plan->height) < 1 || MAX(plan->width, plan->height) > MOVIE_MAX_SIDE ||
        plan->pictures_per_second < 1) {
        return FAIL_AT(error, path, 0,
                       "a movie needs sides of 1 to %d pixels and at least 1 picture a second",
                       MOVIE_MAX_SIDE);
    }
    plan->path = strdup(path);
    movie->state = plan->path ? calloc(1, movie->kind->state_size) : NULL;
    return movie->state ? movie->kind->open(movie->state, plan, error) : FAIL_NO_MEMORY(error);
}

Movie *movie_open(const char *path, int width, int height, int pictures_per_second, Error *error) {
    Movie *movie = calloc(1, sizeof *movie);
    if (!movie) {
        error_set_no_memory(error);
        return NULL;
    }
    movie->plan = (MoviePlan){NULL, width, height, pictures_per_second};
    if (!start(movie, path, error)) {
        movie_discard(movie);
        return NULL;
    }
    return movie;
}

static bool check_size(const MoviePlan *plan, Image image, Error *error) {
    return (image.width == plan->width && image.height == plan->height) ||
           FAIL_AT(error, plan->path, 0, "a picture of %dx%d does not fit a movie of %dx%d",
                   image.width, image.height, plan->width, plan->height);
}

static bool check_not_failed(const Movie *movie, Error *error) {
    if (movie->failed) {
        *error = movie->failure;
    }
    return !movie->failed;
}

bool movie_add(Movie *movie, Image image, Error *error) {
    movie->failed = movie->failed || !check_size(&movie->plan, image, &movie->failure) ||
                    !movie->kind->add(movie->state, image, &movie->failure);
    movie->has_picture = true;
    return check_not_failed(movie, error);
}

bool movie_close(Movie *movie, Error *error) {
    if (!movie) {
        return true;
    }
    bool ok = check_not_failed(movie, error) &&
              (movie->has_picture || FAIL_AT(error, movie->plan.path, 0, "got no picture")) &&
              movie->kind->complete(movie->state, error);
    movie_discard(movie);
    return ok;
}

void movie_discard(Movie *movie) {
    if (!movie) {
        return;
    }
    if (movie->state) {
        movie->kind->release(movie->state);
    }
    free(movie->state);
    free(movie->plan.path);
    free(movie);
}
