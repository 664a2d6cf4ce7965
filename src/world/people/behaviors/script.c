/* script = NAME: a script chooses each person's step. It rests while a step is still being walked.
 * Whatever else it asks for waits until all have sensed the world, so their order plays no part. */
#include "world/scripts/people_dialect.h"
#include "world/scripts/runtime.h"
#include "world/scripts/senses.h"

/* The person whose script is running. */
typedef struct Actor {
    const Planning *planning;
    World *world;
    Person *person;
    int mark; /* what it has laid in this frame */
} Actor;

static bool sense(void *context, const ScriptAction *asked, int64_t *value, Error *error) {
    Actor *actor = context;
    if (asked->id == PERSON_NEAR) { /* it looks at each row within reach */
        actor->world->script_steps += CLAMP(asked->arguments[1], 0, actor->planning->grid->height);
    }
    return person_sense(actor->planning, actor->person, asked, value, error);
}

static bool take_effect(void *context, const ScriptAction *effect, Error *error) {
    Actor *actor = context;
    if (effect->id != PERSON_MARK) {
        return look_change(actor->person->memory, effect, error);
    }
    actor->mark = MIN(actor->mark + (int)CLAMP(effect->arguments[0], 0, MAX_MARK), MAX_MARK);
    return true;
}

/* For any action but `go`. False when memory runs out. */
static bool note_action(const Planning *planning, int section, Person *person,
                        const ScriptAction *action) {
    Crowd *crowd = planning->crowd;
    int other = (int)action->arguments[0];
    person->stalled = 0; /* whoever stands by choice is not stuck */
    if (action->id == PERSON_SPAWN) {
        return ARRAY_PUSH(
            &crowd->births,
            (Birth){person->cell, other, random_mix(person_random_bits(planning, person))});
    }
    return action->id == PERSON_WAIT ||
           ARRAY_PUSH(
               &crowd->changes,
               (GroupChange){person->id, section, .to = action->id == PERSON_LEAVE ? NONE : other});
}

/* With speed 0 nobody is ever ready for a step, but a script can do other things. */
static bool thinks_in_place(const Planning *planning, const Person *person) {
    return planning->section->speed == 0 && !person_is_delayed(planning, person);
}

bool people_run_scripts(World *world, const Planning *planning, int number, Error *error) {
    const Section *section = planning->section;
    PeopleGroup *group = &planning->crowd->groups[number];
    Actor actor = {planning, world, NULL, 0};
    Machine machine = script_machine(world, section);
    machine.context = &actor;
    machine.sense = sense;
    machine.effect = take_effect;
    for (size_t i = 0; i < group->people.count; i++) {
        Person *person = actor.person = &group->people.items[i];
        look_fade_speech(person->memory);
        bool is_ready = person_is_ready(planning, person);
        if (!is_ready && !thinks_in_place(planning, person)) {
            continue;
        }
        int64_t *state = group_state(group, i);
        ScriptAction action;
        if (!script_run(world, section, &machine, state, person->id, &action, error)) {
            return false;
        }
        Direction direction = NO_DIRECTION;
        if (action.id == PERSON_GO && !read_direction(action.arguments[0], &direction, error)) {
            return script_refuse(world, section, state, person->id, error);
        }
        if (direction != NO_DIRECTION && is_ready) {
            person_try_step(planning, person, direction);
        }
        if ((action.id != PERSON_GO && !note_action(planning, number, person, &action)) ||
            (actor.mark > 0 &&
             !ARRAY_PUSH(&planning->crowd->marks.laid, (GroundMark){person->cell, actor.mark}))) {
            return FAIL_NO_MEMORY(error);
        }
        actor.mark = 0;
    }
    return true;
}

/* crowd_step calls people_run_scripts in place of a `plan`, since a script can fail with an Error.
 */
const Behavior script_behavior = {
    .name = "script",
    .label = N_("Script"),
    .costume = {.color = 0xff2a9db0U, .shoulders = 0.07F, .hem = 0.13F, .radius = 0.12F},
};
