/* Screenshots and GIFs of the window, under new names in recordings/. */
#ifndef APP_CAPTURE_H
#define APP_CAPTURE_H

#include "output/movie/movie.h"

typedef struct App App;

enum { CAPTURE_PATH_SIZE = 64 };

/* Zeroed, it captures nothing. */
typedef struct Capture {
    bool screenshot_wanted;
    Movie *movie; /* NULL unless a GIF is being recorded */
    char movie_path[CAPTURE_PATH_SIZE];
    int width, height;
    double next_picture; /* by clock_seconds; 0 before the first */
} Capture;

bool capture_start_gif(App *app, Error *error);

/* Writes nothing unless a GIF is being recorded and has a picture. */
bool capture_finish_gif(App *app, Error *error);

/* Is shown each picture, before any notice is drawn on it. */
bool capture_picture(App *app, Image image, Error *error);

#endif
