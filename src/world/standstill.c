#include "world/standstill.h"

#include "world/people/behavior.h"

#include <stdlib.h>
#include <string.h>

/* Frames. No queue that moves at all stands this long, apart from what standstill_frames adds. */
enum { STANDSTILL = 1000 };

/* An event that ends an inflow counts too, since people keep coming until then. */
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

int64_t standstill_frames(const World *world) {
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

int64_t frames_undisturbed(const World *world) {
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
        Vehicle bus = vehicles_get(&fleet->vehicles, i);
        bus.stop = (int8_t)stop;
        comes |= bus.standing < limit &&
                 (buses->inflow > 0 ||
                  line_distance(&fleet->line, &world->traffic.network, &bus) < NO_ROUTE);
    }
    return leads_on && comes && buses->capacity > 0;
}

/* Whether a bus serves the nearest stop. If so no wait is too long, since the line may be long. */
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

bool person_goes_to_bus(const Section *section, const Person *person) {
    return section_behavior(section)->takes_bus && person->memory[CURRENT_LEG] != LEG_TO_EXIT;
}

bool person_is_stuck(const World *world, const Section *section, const Person *person,
                     int64_t limit) {
    return person->stalled >= limit &&
           !(person_goes_to_bus(section, person) && awaits_coming_bus(world, person->at, limit));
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
            if (fleet->vehicles.records[j].riders > 0 && fleet->vehicles.standing[j] < limit) {
                return false;
            }
        }
    }
    /* Whoever has just left may have been the one in the way. */
    return frames_undisturbed(world) >= limit && world->now.frame - world->last_exit >= limit;
}

bool world_is_stuck(const World *world) {
    /* The first search mostly ends at the first person, which spares working out the limit. */
    return crowd_count(&world->crowd) > 0 && everyone_is_stuck(world, STANDSTILL) &&
           everyone_is_stuck(world, standstill_frames(world));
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
