#include "world/scripts/runtime.h"

#include <inttypes.h>

Machine script_machine(World *world, const Section *section) {
    const Script *script = scenario_find_script(&world->scenario, section->script);
    return (Machine){.program = section->program,
                     .frame = world->now.frame,
                     .key = chance_key(world->now, PURPOSE_SCRIPT),
                     .tallies = &world->totals.of[TOTAL_TALLY + script->first_tally[section->kind]],
                     .steps = &world->script_steps,
                     .tracer = world->tracer};
}

static bool blame_actor(const World *world, const Section *section, int id, Error *error) {
    message_append(&error->message,
                   section->kind == SECTION_PEOPLE ? N_(" (person %d, after frame %" PRId64 ")")
                   : section_has_cars(section)     ? N_(" (car %d, after frame %" PRId64 ")")
                                                   : N_(" (light %d, after frame %" PRId64 ")"),
                   id, world->now.frame);
    return script_blame_file(scenario_find_script(&world->scenario, section->script), error);
}

bool script_refuse(const World *world, const Section *section, const int64_t *state, int id,
                   Error *error) {
    machine_blame(section->program, state, error);
    return blame_actor(world, section, id, error);
}

bool script_run(World *world, const Section *section, const Machine *machine, int64_t *state,
                int id, ScriptAction *action, Error *error) {
    if (!machine_run(machine, state, id, action, error)) {
        return blame_actor(world, section, id, error);
    }
    world->script_steps -= STEPS_PER_ACTOR;
    if (world->script_steps > FRAME_MAX_STEPS) {
        error_set(error,
                  "all scripts together took more than %d steps in one frame; use shorter loops, "
                  "or fewer actors",
                  FRAME_MAX_STEPS);
        return script_refuse(world, section, state, id, error);
    }
    return true;
}

bool look_change(int32_t shown[SHOWN_SLOTS], const ScriptAction *effect, Error *error) {
    int64_t value = effect->arguments[0];
    if (effect->id == SHOWN_COLOR && (value < 0 || value > SCRIPT_COLORS)) {
        return FAIL(error, "%" PRId64 " is no color; they are 1 to %d, and 0 is the group's", value,
                    SCRIPT_COLORS);
    }
    shown[effect->id] = (int32_t)(effect->id == SHOWN_COLOR     ? value
                                  : effect->id == SHOWN_COSTUME ? value + 1
                                                                : (value + 1) * SPEECH_FRAMES);
    return true;
}
