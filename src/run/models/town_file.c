#include "run/models/town_file.h"

#include "run/models/world.h"
#include "world/editing/paint.h"

static bool repeat_edits(World *world, const Simulation *simulation, Buffer *events, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < simulation_command_count(simulation); i++) {
        const char *text = simulation_command(simulation, i).text;
        Command command;
        ok = command_parse(text, &command, error) && world_apply(world, &command, error);
        if (ok && command.kind->kept == KEPT_AS_EVENT) {
            buffer_print(events, "0 %s\n", text);
        }
    }
    return ok && (!events->failed || FAIL_NO_MEMORY(error));
}

static bool check_opens(const Buffer *text, Error *error) {
    char name[] = ""; /* so a mistake is located as ":LINE: ", after the words below */
    Setup setup = {.name = name, .text = text->data, .seed = SEED_UNSET, .may_be_draft = true};
    void *state = world_model.create(&setup, error);
    if (state) {
        world_model.destroy(state);
    } else {
        error_prefix(
            error,
            error->located
                ? "this town would not open again, so save it as a .run, or mend the new file"
                : "this town would not open again, so save it as a .run, or mend ");
    }
    return state != NULL;
}

bool town_file_print(const Simulation *simulation, Buffer *out, Error *error) {
    /* From a fresh world, so that what the scenario's own events have done stays out of it. */
    WorldState *state = world_model.create(&simulation->setup, error);
    if (!state) {
        return false;
    }
    World *world = &state->world;
    Section *general = &world->scenario.sections.items[0];
    if (general->seed != world->now.seed) {
        general->seed = world->now.seed;
        general->lines[SETTING_SEED] = NO_LINE;
    }
    Buffer events = {0};
    Grid map = {0};
    bool ok = repeat_edits(world, simulation, &events, error) &&
              paint_planned_map(world, &map, error) &&
              scenario_rewrite(&world->scenario, &map, simulation->setup.text, buffer_text(&events),
                               out, error) &&
              check_opens(out, error);
    grid_destroy(&map);
    buffer_free(&events);
    world_model.destroy(state);
    return ok;
}
