/* Adds sections to a running world. */
#include "world/editing/editing.h"
#include "world/scenario/settings.h"

#include <string.h>

/* Makes room for one more zeroed item behind `count`. */
static void *grown(void *items, size_t count, size_t size) {
    char *more = realloc(items, (count + 1) * size);
    if (more) {
        memset(more + count * size, 0, size);
    }
    return more;
}

static bool make_room_for_section(World *world, Error *error) {
    size_t count = world->scenario.sections.count;
    Fleet *fleets = grown(world->traffic.fleets, count, sizeof(Fleet));
    world->traffic.fleets = fleets ? fleets : world->traffic.fleets;
    PeopleGroup *groups = grown(world->crowd.groups, count, sizeof(PeopleGroup));
    world->crowd.groups = groups ? groups : world->crowd.groups;
    return (fleets && groups && ARRAY_RESERVE(&world->changes, world->changes.count + 2)) ||
           FAIL_NO_MEMORY(error);
}

bool world_add_section(World *world, SectionKind kind, Point at, Error *error) {
    Scenario *scenario = &world->scenario;
    size_t count = scenario->sections.count;
    if (!make_room_for_section(world, error) || !scenario_extend(scenario, kind, at, error)) {
        return false;
    }
    /* The compiled roads depend on the longest vehicle, and on where vehicles enter. */
    bool fits = true;
    bool ok = !section_is_fleet(&scenario->sections.items[count]) ||
              paint_rebuild_roads(world, &fits, error);
    if (!ok || !fits) {
        scenario->groups--;
        section_destroy(&scenario->sections.items[--scenario->sections.count]);
        return ok && FAIL(error, "a vehicle is in the way of the first bus; try again in a moment");
    }
    world->changes.items[world->changes.count++] =
        (ScenarioChange){.section = kind, .area = {at, at}};
    return true;
}

bool world_put_section(World *world, SectionKind kind, const char *label, Area area, Error *error) {
    if (!make_room_for_section(world, error) ||
        !scenario_put_section(&world->scenario, kind, label, area, error)) {
        return false;
    }
    /* A section's change keeps its place, since later ones may name it. */
    ScenarioChange *change = world->changes.items;
    ScenarioChange *end = change + world->changes.count;
    while (change < end &&
           (change->key[0] || change->section != kind || !text_same(change->value, label))) {
        change++;
    }
    if (change == end) {
        *change = (ScenarioChange){.section = kind};
        text_format(change->value, sizeof change->value, "%s", label);
        world->changes.count++;
    }
    change->area = area;
    return (kind != SECTION_ZONE || traffic_renew_zones(&world->traffic, error)) &&
           (trips_prepare(&world->traffic) || FAIL_NO_MEMORY(error));
}
