/* The bundled challenges in the order in which they are meant to be played, and the game's maps. */
#ifndef APP_PROGRESS_PATH_H
#define APP_PROGRESS_PATH_H

#include "base/bundle.h"
#include "run/simulation.h"

enum { CHAPTERS = 6, CHAPTER_LENGTH = 3, PATH_LENGTH = CHAPTERS * CHAPTER_LENGTH };

typedef struct Chapter {
    const char *title; /* a message id */
    const char *names[CHAPTER_LENGTH];
} Chapter;

extern const Chapter chapters[CHAPTERS];

/* A challenge's place on the path, from 0, or NONE; and the name at a place, or NULL beyond it. */
int path_place_of(const char *name);
const char *path_challenge_at(int place);

bool is_game_map(const BundledFile *file);

/* Everyone gets the same town on the same date: the seed is like 20240131, and picks the map. */
int64_t seed_of_the_day(void);
const BundledFile *map_of_the_day(int64_t seed);

/* The bundled challenge or map that a run is a fair try at, or NULL. A game may have any seed. */
const BundledFile *bundled_task_of(const Simulation *run);

#endif
