/* Results: what the world's running totals mean. */
#include "base/text.h"
#include "world/mayor/mayor.h"
#include "world/query/query.h"
#include "world/standstill.h"
#include "world/streetmap/shapes.h"

#include <math.h>

static double gained(const Totals *from, const Totals *to, Total total) {
    return (double)(to->of[total] - from->of[total]);
}

static double ratio_or_zero(double amount, double base) {
    return base > 0 ? amount / base : 0;
}

Averages measure_averages(const Totals *from, const Totals *to) {
    double driven = gained(from, to, TOTAL_CELLS_DRIVEN);
    double vehicle_frames = gained(from, to, TOTAL_VEHICLE_FRAMES);
    double walked =
        gained(from, to, TOTAL_STRAIGHT_STEPS) + sqrt(2) * gained(from, to, TOTAL_DIAGONAL_STEPS);
    return (Averages){.flow = ratio_or_zero(driven, gained(from, to, TOTAL_ROAD_CELL_FRAMES)),
                      .vehicle_speed = ratio_or_zero(driven, vehicle_frames),
                      .person_speed = ratio_or_zero(walked, gained(from, to, TOTAL_PERSON_FRAMES)),
                      .stopped_share =
                          ratio_or_zero(gained(from, to, TOTAL_STOPPED_FRAMES), vehicle_frames)};
}

static double ratio_or_nan(const Totals *from, const Totals *to, Total amount, Total base) {
    return gained(from, to, base) > 0 ? gained(from, to, amount) / gained(from, to, base) : NAN;
}

/* Outside the map, and at the origins of trips. */
static int64_t count_waiting(const Traffic *traffic) {
    int64_t waiting = inflow_waiting(traffic);
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        waiting += traffic->fleets[i].demand.waiting;
    }
    return waiting;
}

/* Waits that are not over yet count too, in the sum and in the number, so a mean is never above the
 * longest wait. */
static void measure_waits(const Traffic *traffic, const Totals *from, const Totals *to,
                          Figures *figures) {
    double outside = gained(from, to, TOTAL_OUTSIDE_FRAMES);
    double on_map = gained(from, to, TOTAL_STOPPED_FRAMES) - outside;
    double halts = gained(from, to, TOTAL_HALTS) + (double)from->of[TOTAL_OPEN_HALTS];
    double arrivals = gained(from, to, TOTAL_ENTRIES) + (double)count_waiting(traffic);
    bool measured = gained(from, to, TOTAL_FRAMES) > 0;
    figures_number(figures, "wait_time", measured && halts > 0 ? on_map / halts : NAN);
    figures_integer(figures, "longest_wait", traffic->longest_wait);
    figures_number(figures, "entry_wait", measured && arrivals > 0 ? outside / arrivals : NAN)
        ->missing |= !rules_have(traffic->scenario->rules, RULES_FULLER_COUNTS);
}

/* The travel time is the frames spent by everyone, even those still under way, divided by the
 * number who got through (Little's law). So nobody's wait is left out. */
static void measure_traffic(const Traffic *traffic, const Totals *from, const Totals *to,
                            Figures *figures) {
    figures_integer(figures, "gridlock", traffic->gridlock)->missing = traffic->gridlock == NEVER;
    figures_integer(figures, "waiting", count_waiting(traffic));
    figures_integer(figures, "trips", to->of[TOTAL_TRIPS] - from->of[TOTAL_TRIPS]);
    figures_number(figures, "travel_time",
                   ratio_or_nan(from, to, TOTAL_VEHICLE_FRAMES, TOTAL_TRIPS));
    measure_waits(traffic, from, to, figures);
}

/* After a warm-up, the trips that were under way at its end count as started. */
static void measure_trip_counts(const World *world, const Totals *from, int counts,
                                const char *label, int64_t under_way, Figures *figures) {
    const Totals *to = &world->totals;
    const Section *units = scenario_world(&world->scenario);
    Total arrivals = trip_total(counts, TRIPS_ARRIVED);
    int64_t arrived = (int64_t)gained(from, to, arrivals);
    int64_t no_route = (int64_t)gained(from, to, trip_total(counts, TRIPS_NO_ROUTE));
    char stem[LABEL_SIZE + 8];
    char name[sizeof figures->items->name];
    text_format(stem, sizeof stem, "trips%s%s", *label ? "_" : "", label);
    figures_integer(figures, text_format(name, sizeof name, "%s_started", stem),
                    arrived + under_way + no_route);
    figures_integer(figures, text_format(name, sizeof name, "%s_arrived", stem), arrived);
    figures_integer(figures, text_format(name, sizeof name, "%s_under_way", stem), under_way);
    figures_integer(figures, text_format(name, sizeof name, "%s_no_route", stem), no_route);
    figures_number(figures, text_format(name, sizeof name, "%s_seconds", stem),
                   ratio_or_nan(from, to, trip_total(counts, TRIPS_FRAMES), arrivals) *
                       units->frame_seconds);
    figures_number(figures, text_format(name, sizeof name, "%s_meters", stem),
                   ratio_or_nan(from, to, trip_total(counts, TRIPS_CELLS), arrivals) *
                       units->cell_meters);
}

static void measure_trips(const World *world, const Totals *start, Figures *figures) {
    int64_t all_under_way = 0;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        const Demand *demand = &world->traffic.fleets[i].demand;
        int64_t under_way = demand->waiting + (int64_t)demand->trips.count;
        all_under_way += under_way;
        if (section->trip_counts != ALL_TRIPS) {
            measure_trip_counts(world, start, section->trip_counts, section->label, under_way,
                                figures);
        }
    }
    measure_trip_counts(world, start, ALL_TRIPS, "", all_under_way, figures);
}

static void measure_transit(const Crowd *crowd, const Totals *from, const Totals *to,
                            Figures *figures) {
    double headway = ratio_or_nan(from, to, TOTAL_HEADWAY_FRAMES, TOTAL_HEADWAYS);
    double variance =
        ratio_or_nan(from, to, TOTAL_HEADWAY_SQUARES, TOTAL_HEADWAYS) - headway * headway;
    figures_number(figures, "bus_headway", headway);
    figures_number(figures, "bus_bunching", sqrt(fabs(variance)) / headway);
    figures_integer(figures, "passengers", (int64_t)crowd->riders.count);
    figures_integer(figures, "boardings", to->of[TOTAL_BOARDINGS] - from->of[TOTAL_BOARDINGS]);
    figures_number(figures, "passenger_wait",
                   ratio_or_nan(from, to, TOTAL_STOP_WAIT_FRAMES, TOTAL_BOARDINGS));
}

static void measure_zebras(const World *world, const Totals *from, Figures *figures) {
    const Totals *to = &world->totals;
    figures_integer(figures, "zebra_crossings", (int64_t)gained(from, to, TOTAL_ZEBRA_CROSSINGS))
        ->missing = !rules_have(world->scenario.rules, RULES_ZEBRA_WAITS);
    figures_number(figures, "zebra_wait",
                   ratio_or_nan(from, to, TOTAL_ZEBRA_WAIT_FRAMES, TOTAL_ZEBRA_CROSSINGS));
}

static void measure_detectors(const Scenario *scenario, const Totals *from, const Totals *to,
                              Figures *figures) {
    int number = 0;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind != SECTION_DETECTOR) {
            continue;
        }
        Total count = (Total)(TOTAL_DETECTED + number);
        Total speeds = (Total)(TOTAL_DETECTED_SPEED + number++);
        char stem[LABEL_SIZE + 16];
        char name[sizeof stem + 8];
        text_format(stem, sizeof stem, "detector%s%s", section->label[0] ? "_" : "",
                    section->label);
        figures_integer(figures, text_format(name, sizeof name, "%s_count", stem),
                        to->of[count] - from->of[count]);
        figures_number(figures, text_format(name, sizeof name, "%s_flow", stem),
                       ratio_or_zero(gained(from, to, count), gained(from, to, TOTAL_FRAMES)));
        figures_number(figures, text_format(name, sizeof name, "%s_speed", stem),
                       ratio_or_nan(from, to, speeds, count));
    }
}

static void measure_exits(const World *world, Figures *figures) {
    const Exits *exits = &world->scenario.exits;
    const int64_t *counts = &world->totals.of[TOTAL_OUT_BY_EXIT];
    for (int i = 0; i < exits->count; i++) {
        char name[LABEL_SIZE + 8];
        figures_integer(figures, text_format(name, sizeof name, "exit_%s", exits->items[i].label),
                        counts[i]);
    }
    figures_integer(figures, "exited_elsewhere", counts[OTHER_EXIT]);
}

static void measure_scripts(const World *world, const Totals *start, Figures *figures) {
    const Scenario *scenario = &world->scenario;
    char name[sizeof figures->items->name];
    for (int i = 0; i < (int)scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (scenario_counts_group(scenario, (size_t)i)) {
            figures_integer(figures, text_format(name, sizeof name, "people_%s", section->label),
                            (int64_t)query_population(world, i));
        }
    }
    TallyInfo from[MAX_TALLIES];
    TallyInfo to[MAX_TALLIES];
    query_tallies(scenario, start, from);
    for (int i = 0, count = query_tallies(scenario, &world->totals, to); i < count; i++) {
        figures_integer(figures, text_format(name, sizeof name, "tally_%s", to[i].name),
                        to[i].count - from[i].count);
    }
}

static void measure_in_real_units(const World *world, Averages averages, Figures *figures) {
    const Section *units = scenario_world(&world->scenario);
    double meters_per_second = units->cell_meters / units->frame_seconds;
    figures_number(figures, "seconds", (double)world->now.frame * units->frame_seconds);
    figures_number(figures, "vehicle_km_per_hour",
                   averages.vehicle_speed * meters_per_second * 3.6);
    figures_number(figures, "person_meters_per_second", averages.person_speed * meters_per_second);
}

static void measure_street_map(const StreetMap *map, Figures *figures) {
    int junctions = 0;
    for (size_t i = 0; i < map->nodes.count; i++) {
        junctions += map->nodes.items[i].arm_count >= 3;
    }
    figures_integer(figures, "street_meters", llround(street_map_length(map)));
    figures_integer(figures, "junctions", junctions);
}

void measure_world(const World *world, const Totals *start, Figures *figures) {
    Averages averages = measure_averages(start, &world->totals);
    size_t people = crowd_count(&world->crowd);
    double seconds = (double)world->last_exit * scenario_world(&world->scenario)->frame_seconds;
    figures_integer(figures, "seed", world->now.seed);
    figures_integer(figures, "vehicles", (int64_t)traffic_count(&world->traffic));
    figures_integer(figures, "people", (int64_t)people);
    figures_number(figures, "flow", averages.flow);
    figures_number(figures, "vehicle_speed", averages.vehicle_speed);
    figures_number(figures, "person_speed", averages.person_speed);
    figures_number(figures, "stopped_share", averages.stopped_share);
    figures_integer(figures, "exited", world->totals.of[TOTAL_PEOPLE_OUT]);
    figures_integer(figures, "last_exit", world->last_exit)->missing = world->last_exit == NEVER;
    figures_number(figures, "evacuation_seconds", seconds)->missing = !world_is_evacuated(world);
    figures_integer(figures, "trapped", (int64_t)crowd_count_trapped(&world->crowd));
    measure_traffic(&world->traffic, start, &world->totals, figures);
    measure_transit(&world->crowd, start, &world->totals, figures);
    measure_in_real_units(world, averages, figures);
    measure_detectors(&world->scenario, start, &world->totals, figures);
    measure_exits(world, figures);
    measure_zebras(world, start, figures);
    if (scenario_find_section(&world->scenario, SECTION_TRIPS, NULL)) {
        measure_trips(world, start, figures);
    }
    if (scenario_is_street_map(&world->scenario)) {
        measure_street_map(&world->scenario.streets, figures);
        figures_number(figures, "beeline_meters",
                       ratio_or_nan(start, &world->totals, TOTAL_BEELINE_CELLS, TOTAL_DRAWN_GOALS) *
                           STREET_CELL_METERS);
    }
    if (world->scenario.scripts.count > 0) {
        measure_scripts(world, start, figures);
    }
    if (world->mayor) {
        mayor_measure(world, figures);
    }
}
