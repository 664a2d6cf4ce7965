#include "world/standstill.h"

#include "world/doubts/doubts.h"
#include "world/query/query.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Frames. No queue that moves at all stands this long, apart from what `patience` adds. */
enum { STANDSTILL = 1000 };

/* At the back of a crowd one may stand while all the others pass a door, in so many frames each. */
enum { FRAMES_PER_PERSON = 3 };

/* So many people who have waited for a narrow gap make it matter for the time. */
enum { LONG_QUEUE = 10 };

/* An event that ends an inflow counts too, for until then people come. */
static bool brings_people(const Scenario *scenario, const Event *event) {
    const Command *command = &event->command;
    SettingId id = event->target.id;
    if (id == SETTING_INFLOW || id == SETTING_LIMIT) {
        bool starts = id == SETTING_INFLOW && strpbrk(command->value, "123456789");
        return event->target.kind == SECTION_PEOPLE &&
               (starts || scenario_has_inflow_of_people(scenario));
    }
    bool adds = command->kind == &add_command ||
                (command->kind == &populate_command && command->number > 0);
    return adds && command->section == SECTION_PEOPLE;
}

static bool is_empty_for_good(const World *world) {
    const Scenario *scenario = &world->scenario;
    bool empty = crowd_count(&world->crowd) == 0;
    for (size_t i = 0; empty && i < scenario->sections.count; i++) {
        empty = world->crowd.groups[i].backlog == 0 || scenario_has_inflow_of_people(scenario);
    }
    for (size_t i = world->next_event; empty && i < scenario->events.count; i++) {
        empty = !brings_people(scenario, &scenario->events.items[i]);
    }
    return empty;
}

bool world_is_evacuated(const World *world) {
    if (!rules_have(world->scenario.rules, RULES_ACTORS_AT_FRAME_0)) {
        return world->last_exit != NEVER && crowd_count(&world->crowd) == 0;
    }
    return world->last_exit > world->last_removal && is_empty_for_good(world);
}

/* The frames of standing that make a standstill: more than any red light, bus stop or halt takes.
 */
static int64_t patience(const World *world) {
    int64_t longest = 0;
    for (size_t i = 0; i < world->traffic.network.junctions.count; i++) {
        const LightPlan *plan = &world->traffic.signals[i].plan;
        longest = MAX(longest, plan_cycle(plan) + plan->max_green);
    }
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *buses = &world->scenario.sections.items[i];
        longest = MAX(longest, world->scenario.sections.items[i].halt);
        if (world->traffic.fleets[i].line.count > 0) {
            longest =
                MAX(longest, buses->hold + buses->dwell + 2 * buses->capacity * buses->boarding);
        }
    }
    return STANDSTILL + longest;
}

/* Any event may clear the way, and so may someone whose delay ends. Only later frames count. */
static int64_t undisturbed_frames(const World *world) {
    const Scenario *scenario = &world->scenario;
    size_t count = scenario->events.count;
    int64_t last = count ? scenario->events.items[count - 1].frame : 0;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        last = MAX(last, section->delay + section->delay_spread);
    }
    return world->now.frame - last;
}

/* Whether a bus of that section will come to the stop, and can take someone to another. */
static bool has_service(const World *world, size_t section, int stop, int64_t limit) {
    const Section *buses = &world->scenario.sections.items[section];
    const Fleet *fleet = &world->traffic.fleets[section];
    bool leads_on = false;
    for (int i = 0; i < fleet->line.count; i++) {
        leads_on |= line_connects(&fleet->line, stop, i);
    }
    bool comes = buses->inflow > 0 && fleet->vehicles.count == 0;
    for (size_t i = 0; i < fleet->vehicles.count; i++) {
        Vehicle bus = fleet->vehicles.items[i];
        bus.stop = (int8_t)stop;
        comes |= bus.standing < limit &&
                 (buses->inflow > 0 ||
                  line_distance(&fleet->line, &world->traffic.network, &bus) < NO_ROUTE);
    }
    return leads_on && comes && buses->capacity > 0;
}

/* Whether the nearest stop is served. On a long line, that can be worth any wait. */
static bool awaits_coming_bus(const World *world, Point at, int64_t limit) {
    int nearest = INT32_MAX;
    bool served = false;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Line *line = &world->traffic.fleets[i].line;
        for (int stop = 0; stop < line->count; stop++) {
            Point sign = grid_point(&world->scenario.grid, line->stops[stop].cell);
            int cells = abs(sign.x - at.x) + abs(sign.y - at.y);
            if (cells <= nearest) {
                served = (served && cells == nearest) || has_service(world, i, stop, limit);
                nearest = cells;
            }
        }
    }
    return served;
}

static bool goes_to_bus(const Section *section, const Person *person) {
    return section_behavior(section)->takes_bus && person->memory[CURRENT_LEG] != LEG_TO_EXIT;
}

static bool person_is_stuck(const World *world, const Section *section, const Person *person,
                            int64_t limit) {
    return person->stalled >= limit &&
           !(goes_to_bus(section, person) && awaits_coming_bus(world, person->at, limit));
}

static bool everyone_is_stuck(const World *world, int64_t limit) {
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const PersonArray *people = &world->crowd.groups[i].people;
        for (size_t j = 0; j < people->count; j++) {
            if (!people->items[j].trapped &&
                !person_is_stuck(world, &world->scenario.sections.items[i], &people->items[j],
                                 limit)) {
                return false;
            }
        }
        const Fleet *fleet = &world->traffic.fleets[i];
        for (size_t j = 0; world->crowd.riders.count > 0 && j < fleet->vehicles.count; j++) {
            if (fleet->vehicles.items[j].riders > 0 && fleet->vehicles.items[j].standing < limit) {
                return false;
            }
        }
    }
    /* Whoever has just left may have been the one in the way. */
    return undisturbed_frames(world) >= limit && world->now.frame - world->last_exit >= limit;
}

bool world_is_stuck(const World *world) {
    /* The first search mostly ends at the first person, which spares working out the patience. */
    return crowd_count(&world->crowd) > 0 && everyone_is_stuck(world, STANDSTILL) &&
           everyone_is_stuck(world, patience(world));
}

bool world_is_emptied(const World *world) {
    bool may_change =
        world->next_event < world->scenario.events.count || world->waiting_strokes.count > 0;
    size_t people = crowd_count(&world->crowd);
    if (people == 0) {
        return is_empty_for_good(world);
    }
    return (!may_change && people == crowd_count_trapped(&world->crowd)) || world_is_stuck(world);
}

static int line_of_row(const Scenario *scenario, Point at) {
    return (size_t)at.y < scenario->row_lines.count ? scenario->row_lines.items[at.y] : 0;
}

static void note_vehicles(const World *world, int64_t limit, Notes *notes) {
    const Scenario *scenario = &world->scenario;
    const Vehicle *first = NULL;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const VehicleArray *vehicles = &world->traffic.fleets[i].vehicles;
        for (size_t j = 0; scenario->sections.items[i].max_speed > 0 && j < vehicles->count; j++) {
            if (vehicles->items[j].standing >= (first ? first->standing + 1 : limit)) {
                first = &vehicles->items[j];
            }
        }
    }
    if (first && !query_next_gridlock(world, &(GridlockInfo){0})) {
        Point at = slot_point(&world->traffic.network, &scenario->grid, first->slot);
        notes_add(notes, scenario->name, line_of_row(scenario, at),
                  "the vehicle at %d,%d has not moved since frame %" PRId64
                  "; look for a closed road, or for someone in its way",
                  at.x, at.y, world->now.frame - first->standing);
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
        bool commutes = person && goes_to_bus(&scenario->sections.items[i], person);
        if (person && !told[commutes]) {
            told[commutes] = true;
            notes_add(notes, scenario->name, line_of_row(scenario, person->at),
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
        notes_add(notes, scenario->name, line_of_row(scenario, at),
                  "people have queued at %d,%d, where the way is one cell wide and passes half as "
                  "many as a real gap of 0.5 m; if it stands for a door, make it two cells wide",
                  at.x, at.y);
    }
}

void world_add_standstill_notes(const World *world, Notes *notes) {
    int64_t limit = patience(world);
    if (undisturbed_frames(world) >= limit) {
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
                 : section_is_peopled(world, section))) {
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
