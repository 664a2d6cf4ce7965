/* Screenshots and GIFs of the window, under new names in recordings/. */
#ifndef APP_FILES_CAPTURE_H
#define APP_FILES_CAPTURE_H

#include "output/movie/movie.h"

enum { CAPTURE_PATH_SIZE = 64 };

/* Zeroed, it captures nothing. */
typedef struct Capture {
    bool screenshot_wanted;
    Movie *movie; /* NULL unless a GIF is being recorded */
    int width, height;
    double next_picture;           /* when the GIF takes one; 0 before the first */
    char saved[CAPTURE_PATH_SIZE]; /* the file that was just completed; the caller empties it */
} Capture;

bool capture_start_gif(Capture *capture, int width, int height, Error *error);

/* Writes nothing unless a GIF is being recorded and has a picture. */
bool capture_finish_gif(Capture *capture, Error *error);

/* Call it with each new picture, and the time in seconds. */
bool capture_picture(Capture *capture, Image image, double now, Error *error);

#endif
