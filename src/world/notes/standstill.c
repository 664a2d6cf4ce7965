/* Notes on those who have a way and yet do not get on, and on a drill that does not end well. */
#include "world/standstill.h"
#include "world/notes/notes.h"
#include "world/query/query.h"

#include <inttypes.h>

/* At the back of a crowd one may stand while all the others pass a door, in so many frames each. */
enum { FRAMES_PER_PERSON = 3 };

/* So many people who have waited for a narrow gap make it matter for the time. */
enum { LONG_QUEUE = 10 };

static void note_vehicles(const World *world, int64_t limit, Notes *notes) {
    const Scenario *scenario = &world->scenario;
    Vehicle first = {.slot = NONE};
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const VehicleTable *vehicles = &world->traffic.fleets[i].vehicles;
        for (size_t j = 0; scenario->sections.items[i].max_speed > 0 && j < vehicles->count; j++) {
            if (vehicles->standing[j] >= (first.slot != NONE ? first.standing + 1 : limit)) {
                first = vehicles_get(vehicles, j);
            }
        }
    }
    if (first.slot != NONE && !query_next_gridlock(world, &(GridlockInfo){0})) {
        Point at = slot_point(&world->traffic.network, &scenario->grid, first.slot);
        notes_add(notes, scenario->name, MAX(scenario_row_line(scenario, at.y), 0),
                  "the vehicle at %d,%d has not moved since frame %" PRId64
                  "; look for a closed road, or for someone in its way",
                  at.x, at.y, world->now.frame - first.standing);
    }
}

/* Whether going straight leads to an exit, or round the map. If not, a walker's way has an end. */
static bool leads_on(const Grid *grid, Point at, Direction direction) {
    for (int steps = 0; steps < MAX(grid->width, grid->height); steps++) {
        if (!grid_move(grid, &at, direction) ||
            !grid_is(grid, grid_cell(grid, at), TERRAIN_WALKABLE)) {
            return false;
        }
        if (grid->cells[grid_cell(grid, at)] == MAP_EXIT) {
            break;
        }
    }
    return true;
}

/* The one of a section who has been stuck for longest, or NULL. Those with nowhere to go, such as
 * followers beside their leader, may stand as long as they like. */
static const Person *longest_stuck(const World *world, size_t number, int64_t limit) {
    const Section *section = &world->scenario.sections.items[number];
    const Behavior *behavior = section_behavior(section);
    const PersonArray *people = &world->crowd.groups[number].people;
    const Person *first = NULL;
    for (size_t i = 0; i < people->count; i++) {
        const Person *person = &people->items[i];
        if ((!first || person->stalled > first->stalled) &&
            person_is_stuck(world, section, person, limit)) {
            first = person;
        }
    }
    if (first && behavior->goes_straight) {
        return leads_on(&world->scenario.grid, first->at, (Direction)section->direction) ? first
                                                                                         : NULL;
    }
    return behavior->has_goal && !behavior->follows ? first : NULL;
}

static void note_people(const World *world, int64_t limit, Notes *notes) {
    const Scenario *scenario = &world->scenario;
    bool told[2] = {false, false}; /* by `commutes`: one note of each kind is enough */
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Person *person =
            scenario->sections.items[i].speed > 0 ? longest_stuck(world, i, limit) : NULL;
        bool commutes = person && person_goes_to_bus(&scenario->sections.items[i], person);
        if (person && !told[commutes]) {
            told[commutes] = true;
            notes_add(notes, scenario->name, MAX(scenario_row_line(scenario, person->at.y), 0),
                      commutes ? N_("no bus serves the commuter at %d,%d; a line needs a bus that "
                                    "can move and has room, and a second stop to ride to")
                               : N_("the person at %d,%d has a way, but has been stuck for a long "
                                    "time; widen the way, or clear what blocks it"),
                      person->at.x, person->at.y);
        }
    }
}

static void note_narrow_gap(const World *world, Notes *notes) {
    const Scenario *scenario = &world->scenario;
    Point at = grid_point(&scenario->grid, world->crowd.narrow_gap.cell);
    if (scenario->is_drill && world->crowd.narrow_gap.queued >= LONG_QUEUE) {
        notes_add(notes, scenario->name, MAX(scenario_row_line(scenario, at.y), 0),
                  "people have queued at %d,%d, where the way is one cell wide and passes half as "
                  "many as a real gap of 0.5 m; if it stands for a door, make it two cells wide",
                  at.x, at.y);
    }
}

void world_add_standstill_notes(const World *world, Notes *notes) {
    int64_t limit = standstill_frames(world);
    if (frames_undisturbed(world) >= limit) {
        int64_t queuing = FRAMES_PER_PERSON * (int64_t)crowd_count(&world->crowd);
        note_vehicles(world, limit, notes);
        note_people(world, limit + (world_is_stuck(world) ? 0 : queuing), notes);
    }
    note_narrow_gap(world, notes);
}

/* Without a `behavior` people wander, which is easy to miss where no picture is drawn. If that was
 * asked for, it is only worth a note when they outlast the run. */
static void note_wanderers(const World *world, bool gave_up, Notes *notes) {
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        if (section->kind == SECTION_PEOPLE && section_behavior(section)->roams &&
            (section_has(section, SETTING_BEHAVIOR)
                 ? gave_up && world->crowd.groups[i].people.count > 0
                 : section_may_have_actors(world, section))) {
            notes_add(notes, world->scenario.name, MAX(section->line, 0),
                      "people who wander leave only by chance; for a drill, write behavior = exit");
            return;
        }
    }
}

void world_add_until_empty_notes(const World *world, bool gave_up, Notes *notes) {
    const char *file = world->scenario.name;
    size_t people = crowd_count(&world->crowd);
    note_wanderers(world, gave_up, notes);
    if (!world_is_emptied(world)) {
        if (gave_up) {
            notes_add(notes, file, 0,
                      "there are still people after %" PRId64
                      " frames; give --frames N to go on longer",
                      world->now.frame);
        }
    } else if (people > 0) {
        notes_add(notes, file, 0,
                  "--until-empty ended with %zu of the people inside, trapped or standing still; "
                  "there is no evacuation time unless all can get out",
                  people);
    } else if (scenario_has_inflow_of_people(&world->scenario)) {
        notes_add(notes, file, 0,
                  "--until-empty ended at frame %" PRId64 ", although the inflow would bring more "
                  "people; end it with an event, like 100 set people.inflow 0",
                  world->now.frame);
    } else if (world->last_removal > 0) {
        notes_add(notes, file, 0,
                  "at frame %" PRId64 ", people were removed before they got out; "
                  "an evacuation time only counts if everyone walks out",
                  world->last_removal);
    } else if (world->now.frame == 0) {
        notes_add(notes, file, 0,
                  "there is nobody who could leave, so --until-empty ends at frame 0");
    }
}
