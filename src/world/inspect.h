#ifndef WORLD_INSPECT_H
#define WORLD_INSPECT_H
#include "world/query.h"
typedef struct Actor {
    bool person, vehicle;
    int id;
} Actor;
static inline Actor inspect_actor(const World *world, int id) {
    return (Actor){query_find_actor(world, id).kind != ACTOR_NONE, false, id};
}
#endif
