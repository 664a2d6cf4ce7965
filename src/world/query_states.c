#include "world/query.h"

const int64_t *query_script_state(const World *world, const Program *program, int id) {
    for (size_t i = 0; i < world->memories.count; i++) {
        const Record *record = world->scenario.sections.items[i].program == program
                                   ? memory_find(&world->memories.items[i], program, id)
                                   : NULL;
        if (record) {
            return record->state;
        }
    }
    ActorInfo actor = query_find_actor(world, id);
    return actor.kind == ACTOR_PERSON && query_program(world, &actor) == program
               ? group_state(&world->crowd.groups[actor.section], (size_t)actor.index)
               : NULL;
}
