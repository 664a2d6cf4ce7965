/* What movie.c asks of each kind of movie. A kind is one file here and one row in movie.c. */
#ifndef OUTPUT_MOVIE_KIND_H
#define OUTPUT_MOVIE_KIND_H

#include "base/error.h"
#include "output/image.h"

typedef struct MoviePlan {
    char *path;
    int width, height, pictures_per_second;
} MoviePlan;

/* `state` is `state_size` bytes that start as zeros. It and `plan` last until after `release`. */
typedef struct MovieKind {
    size_t state_size;
    bool (*open)(void *state, const MoviePlan *plan, Error *error);
    bool (*add)(void *state, Image image, Error *error);

    /* Called only if there is a picture and nothing has failed. */
    bool (*complete)(void *state, Error *error);

    /* Always called last, even after a failed `open`. It removes what was not completed. */
    void (*release)(void *state);
} MovieKind;

extern const MovieKind gif_movie;
extern const MovieKind mp4_movie;
extern const MovieKind folder_movie;

/* Whether folder_movie names its pictures like this. */
bool is_picture_name(const char *name);

#endif
