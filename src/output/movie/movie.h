/* Moving pictures. The path picks the kind: a looping .gif, an .mp4 made by ffmpeg, or else a
 * folder of numbered PNGs. A failure never damages what was at the path.
 *
 * Call process_prepare first, or an ffmpeg that dies would end this program too. */
#ifndef OUTPUT_MOVIE_MOVIE_H
#define OUTPUT_MOVIE_MOVIE_H

#include "base/error.h"
#include "output/image.h"

enum { MOVIE_MAX_SIDE = 16384 };

typedef struct Movie Movie;

/* The most pictures a second that a movie at `path` may be given. */
int movie_top_rate(const char *path);

/* After success, call movie_close or movie_discard. */
Movie *movie_open(const char *path, int width, int height, int pictures_per_second, Error *error);

/* Whether a movie at `path` would give one of its pictures the name `other`. */
bool movie_would_write(const char *path, const char *other);

/* `image` has the movie's size. After a failure the movie can no longer be completed. */
bool movie_add(Movie *movie, Image image, Error *error);

/* Completes the movie and frees it. One that has failed or has no picture is discarded instead,
 * with an error. Both this and movie_discard accept NULL. */
bool movie_close(Movie *movie, Error *error);

/* Removes what was written, and frees the movie. */
void movie_discard(Movie *movie);

#endif
