#include "sweep/quantity.h"

#include "base/text.h"
#include "world/notes/notes.h"
#include "world/query/query.h"

#include <math.h>
#include <string.h>

/* What a town has to have for a figure to matter, as bits. */
enum {
    VEHICLES = 1,
    OPEN_ROADS = 2,
    PEOPLE = 4,
    EXITS = 8,
    DRILL = 16,
    BUS_LINE = 32,
    CHALLENGE = 64,
    ZEBRAS = 128
};

typedef struct QuantityRow {
    const char *name, *caption, *unit;
    Dimension dimension;
    unsigned needs;
    bool is_duration;
} QuantityRow;

static const QuantityRow rows[] = {
    {"score", N_("Score"), "", AS_IT_IS, CHALLENGE, false},
    {"evacuation_seconds", N_("Time until everyone is out"), N_("s"), AS_IT_IS, DRILL, true},
    {"travel_time", N_("Travel time"), N_("s"), IN_FRAMES, OPEN_ROADS, true},
    {"passenger_wait", N_("Wait for the bus"), N_("s"), IN_FRAMES, BUS_LINE | PEOPLE, false},
    {"zebra_wait", N_("Wait at a zebra"), N_("s"), IN_FRAMES, ZEBRAS | PEOPLE | VEHICLES, false},
    {"vehicle_km_per_hour", N_("Mean speed"), N_("km/h"), AS_IT_IS, VEHICLES, false},
    {"trips", N_("Vehicles that got through"), "", AS_IT_IS, OPEN_ROADS, false},
    {"flow", N_("Vehicles an hour in a lane"), "", PER_FRAME, VEHICLES, false},
    {"stopped_share", N_("Time spent standing"), "%%", SHARE, VEHICLES, false},
    {"wait_time", N_("Mean wait at a halt"), N_("s"), IN_FRAMES, VEHICLES, false},
    {"longest_wait", N_("Longest wait"), N_("s"), IN_FRAMES, VEHICLES, false},
    {"entry_wait", N_("Wait to enter the map"), N_("s"), IN_FRAMES, OPEN_ROADS, false},
    {"waiting", N_("Vehicles queuing outside"), "", AS_IT_IS, OPEN_ROADS, false},
    {"bus_headway", N_("Time between buses"), N_("s"), IN_FRAMES, BUS_LINE, false},
    {"bus_bunching", N_("Bunching of buses"), "%%", SHARE, BUS_LINE, false},
    {"boardings", N_("People who took a bus"), "", AS_IT_IS, BUS_LINE | PEOPLE, false},
    {"zebra_crossings", N_("Crossings at a zebra"), "", AS_IT_IS, ZEBRAS | PEOPLE | VEHICLES,
     false},
    {"person_meters_per_second", N_("Walking speed"), N_("m/s"), AS_IT_IS, PEOPLE, false},
    {"exited", N_("People out"), "", AS_IT_IS, PEOPLE | EXITS, false},
    {"people", N_("People on the map"), "", AS_IT_IS, PEOPLE, false},
    {"trapped", N_("People trapped"), "", AS_IT_IS, DRILL, false},
};

/* These names are what follows "detector_LABEL". */
static const QuantityRow detector_rows[] = {
    {"_flow", N_("Vehicles an hour at the detector"), "", PER_FRAME, VEHICLES, false},
    {"_speed", N_("Speed at the detector"), N_("km/h"), CELLS_PER_FRAME, VEHICLES, false},
};

/* These follow "trips_LABEL". */
static const QuantityRow trip_rows[] = {
    {"_seconds", N_("Time of a finished trip"), N_("s"), AS_IT_IS, 0, true},
    {"_meters", N_("Length of a trip"), N_("m"), AS_IT_IS, 0, false},
    {"_arrived", N_("Trips that arrived"), "", AS_IT_IS, 0, false},
    {"_under_way", N_("Trips still under way"), "", AS_IT_IS, 0, false},
    {"_no_route", N_("Trips without a route"), "", AS_IT_IS, 0, false},
    {"_started", N_("Trips started"), "", AS_IT_IS, 0, false},
};

static const QuantityRow exit_row = {"", N_("People out by exit"), "", AS_IT_IS, PEOPLE, false};
static const QuantityRow group_row = {"", N_("People in the group"), "", AS_IT_IS, 0, false};
static const QuantityRow tally_row = {"", N_("Tally"), "", AS_IT_IS, 0, false};

Scale scale_of(const World *world) {
    const Section *section = scenario_world(&world->scenario);
    return (Scale){section->cell_meters, section->frame_seconds};
}

static unsigned features_of(const World *world) {
    const int64_t *totals = world->totals.of;
    bool has_exits = world->scenario.exits.count > 0 || totals[TOTAL_PEOPLE_OUT] > 0;
    bool people_come = false;
    bool people_leave = totals[TOTAL_PEOPLE_OUT] > 0;
    unsigned has = (has_exits ? EXITS : 0) | (totals[TOTAL_TRIPS] > 0 ? OPEN_ROADS | VEHICLES : 0) |
                   (totals[TOTAL_PERSON_FRAMES] > 0 ? PEOPLE : 0);
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        if (section->kind == SECTION_CHALLENGE) {
            has |= CHALLENGE;
        } else if (section->kind == SECTION_PEOPLE && section_may_have_actors(world, section)) {
            has |= PEOPLE;
            people_come |= section->inflow > 0;
            const Behavior *behavior = section_behavior(section);
            people_leave |= has_exits || (behavior->has_goal && !behavior->follows);
        } else if (section_is_fleet(section) && section_may_have_actors(world, section)) {
            has |= VEHICLES |
                   (section->inflow > 0 || section->kind == SECTION_TRIPS ? OPEN_ROADS : 0) |
                   (section_has(section, SETTING_STOPS) ? BUS_LINE : 0);
        }
    }
    has |= grid_find(&world->scenario.grid, MAP_ZEBRA, 0) != NONE ? ZEBRAS : 0;
    bool is_drill = people_leave && !people_come && !(has & VEHICLES);
    return has | (is_drill ? DRILL : 0);
}

bool town_is_drill(const World *world) {
    return features_of(world) & DRILL;
}

const Quantity *quantities_find(const Quantities *quantities, const char *name) {
    for (size_t i = 0; i < quantities->count; i++) {
        if (strcmp(quantities->items[i].name, name) == 0) {
            return &quantities->items[i];
        }
    }
    return NULL;
}

static void add(Quantities *quantities, unsigned has, const QuantityRow *row, const char *stem,
                const char *label) {
    Quantity quantity = {"", row->caption, row->unit, "", row->dimension, row->is_duration};
    text_format(quantity.name, sizeof quantity.name, "%s%s%s%s", stem, *label ? "_" : "", label,
                row->name);
    text_format(quantity.label, sizeof quantity.label, "%s",
                quantities->word_label && *label ? quantities->word_label(label) : label);
    if ((has & row->needs) == row->needs && quantities->count < MAX_FIGURES &&
        !quantities_find(quantities, quantity.name)) {
        quantities->items[quantities->count++] = quantity;
    }
}

static void add_of_scripts(Quantities *quantities, const Scenario *scenario) {
    const char *tally;
    for (int i = 0; (tally = scenario_tally_name(scenario, i)); i++) {
        add(quantities, 0, &tally_row, "tally", tally);
    }
    for (size_t i = 0; i < scenario->sections.count; i++) {
        if (scenario_counts_group(scenario, i)) {
            add(quantities, 0, &group_row, "people", scenario->sections.items[i].label);
        }
    }
}

/* The figures of all trips together say nothing new beside those of a single section. */
static void add_of_trips(Quantities *quantities, const Scenario *scenario) {
    int sections = 0;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        sections += section->kind == SECTION_TRIPS;
        for (size_t j = 0; section->kind == SECTION_TRIPS && j < COUNT_OF(trip_rows); j++) {
            add(quantities, 0, &trip_rows[j], "trips",
                section->trip_counts == ALL_TRIPS ? "" : section->label);
        }
    }
    for (size_t j = 0; sections > 1 && j < COUNT_OF(trip_rows); j++) {
        add(quantities, 0, &trip_rows[j], "trips", "");
    }
}

void quantities_add(Quantities *quantities, const World *world) {
    const Scenario *scenario = &world->scenario;
    unsigned has = features_of(world);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        add(quantities, has, &rows[i], "", "");
    }
    add_of_trips(quantities, scenario);
    add_of_scripts(quantities, scenario);
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        for (size_t j = 0; section->kind == SECTION_DETECTOR && j < COUNT_OF(detector_rows); j++) {
            add(quantities, has, &detector_rows[j], "detector", section->label);
        }
    }
    int exits = quantities->only_named_exits ? scenario->exits.named : scenario->exits.count;
    for (int i = 0; scenario->exits.count > 1 && i < exits; i++) {
        add(quantities, has, &exit_row, "exit", scenario->exits.items[i].label);
    }
}

double quantity_value(const Quantity *quantity, const Figures *summary, Scale scale) {
    const double factors[] = {[AS_IT_IS] = 1,
                              [IN_FRAMES] = scale.frame_seconds,
                              [PER_FRAME] = 3600 / scale.frame_seconds,
                              [CELLS_PER_FRAME] = 3.6 * scale.cell_meters / scale.frame_seconds,
                              [SHARE] = 100};
    const Figure *figure = figures_find(summary, quantity->name);
    return figure ? figure_value(figure) * factors[quantity->dimension] : NAN;
}

/* These divide the time of all by the few who got through. From an empty start that is a third too
 * much when the run has lasted twice the result, and far more before. */
static bool is_premature(const Figures *summary, const char *name) {
    const Figure *figure = figures_find(summary, name);
    const Figure *frames = figures_find(summary, "frames");
    return (strcmp(name, "travel_time") == 0 || strcmp(name, "passenger_wait") == 0 ||
            strcmp(name, "zebra_wait") == 0) &&
           figure && frames && 2 * figure_value(figure) > figure_value(frames);
}

Message *quantity_caption(const Quantity *quantity, Message *out) {
    message_append(out, "%p", PHRASE(quantity->caption));
    return quantity->label[0] ? message_append(out, " %p", MESSAGE("'%s'", quantity->label)) : out;
}

Message *quantity_amount(const Quantity *quantity, double value, double margin, Message *out) {
    if (isnan(value)) {
        return message_append(out, "%s", "–");
    }
    /* A margin keeps one digit, or two if the first is a 1. A value alone keeps three. */
    double digits = margin > 0 ? -floor(log10(margin / 2)) : 2 - floor(log10(fabs(value)));
    int decimals = !(margin > 0) && value == round(value) ? 0 : (int)CLAMP(digits, 0, 4);
    message_append(out, "%.*f", decimals, fabs(value) < pow(10, -decimals) / 2 ? 0 : value);
    if (!isnan(margin)) {
        message_append(out, " ± %.*f", margin > 0 ? decimals : 0, margin);
    }
    return quantity->unit[0] ? message_append(out, " %p", PHRASE(quantity->unit)) : out;
}

Message *quantity_amount_so_far(const Quantity *quantity, const Figures *summary, Scale scale,
                                Message *out) {
    return is_premature(summary, quantity->name)
               ? message_append(out, "too few got through")
               : quantity_amount(quantity, quantity_value(quantity, summary, scale), NAN, out);
}
