/* The picture that world.backdrop names. A project holds only its name, so it shows where that
 * file lies beside the project's own, or was opened by the user. */
#ifndef APP_WORLD_PLAN_BACKDROP_H
#define APP_WORLD_PLAN_BACKDROP_H

#include "app/scene.h"
#include "input/picture/plan.h"
#include "platform/files.h"
#include "view/world/terrain/underlay.h"

/* Zeroed, there is none. Free the picture's bytes in the end. */
typedef struct PlanBackdrop {
    char opened[PATH_SIZE]; /* the last picture that was opened, or found beside a town */
    Picture picture;
    uint64_t file;  /* a hash of its name, path and stamp */
    bool is_placed; /* else it is looked for at the next update */
    bool is_hidden;
} PlanBackdrop;

void plan_backdrop_update(Scene *scene);
void plan_backdrop_toggle(Scene *scene);

/* NULL if the town has no backdrop, or lacks its picture. */
const char *plan_backdrop_path(const Scene *scene);

/* True if the town lacks its backdrop, and the picture at `path` has that name and takes its place.
 */
bool plan_backdrop_offer(Scene *scene, const char *path);

static inline Underlay underlay_of(const Picture *picture, const PlanFrame *frame) {
    return (Underlay){picture,
                      {(float)frame->origin.x, (float)frame->origin.y},
                      {(float)frame->across.x, (float)frame->across.y}};
}

#endif
