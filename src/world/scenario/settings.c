#include "world/scenario/settings.h"

#include "world/traffic/lights/policy.h"

#define WORD_AT(place, ...) ((const char *const[]){__VA_ARGS__, NULL})[place]

static const char *wrap_word(int place) {
    return WORD_AT(place, "none", "x", "y", "both");
}

static const char *map_kind_word(int place) {
    return WORD_AT(place, "ring", "grid", "field");
}

static const char *direction_word(int place) {
    return WORD_AT(place, "east", "south", "west", "north");
}

static const char *spacing_word(int place) {
    return WORD_AT(place, "random", "even", "packed");
}

static const char *switch_word(int place) {
    return WORD_AT(place, "off", "on");
}

static const char *behavior_word(int place) {
    return place < BEHAVIOR_IDS ? behaviors[place]->name : NULL;
}

static const char *control_word(int place) {
    return place < LIGHT_POLICY_IDS ? light_policies[place]->name : NULL;
}

const Behavior *setting_behavior(const Section *section, SettingId id) {
    for (int i = 0; section->kind == SECTION_PEOPLE && id != 0 && i < BEHAVIOR_IDS; i++) {
        if (behaviors[i]->own_setting == id) {
            return behaviors[i];
        }
    }
    return NULL;
}

const char *const section_names[] = {"world",  "generate", "cars", "buses",    "people",
                                     "lights", "detector", "exit", "challenge"};
_Static_assert(COUNT_OF(section_names) == SECTION_KINDS, "each kind of section needs a name");

enum {
    WORLD = 1 << SECTION_WORLD,
    GENERATE = 1 << SECTION_GENERATE,
    BUSES = 1 << SECTION_BUSES,
    VEHICLES = 1 << SECTION_CARS | BUSES,
    PEOPLE = 1 << SECTION_PEOPLE,
    ACTORS = VEHICLES | PEOPLE,
    LIGHTS = 1 << SECTION_LIGHTS,
    DETECTOR = 1 << SECTION_DETECTOR,
    EXIT = 1 << SECTION_EXIT,
    CHALLENGE = 1 << SECTION_CHALLENGE,
};

enum { LONGEST_WAIT = 1000000 };

#define FIELD(name) offsetof(Section, name)

/* Help is marked for translation where a challenge may show it: on its page, or in an error. */
// clang-format off
const Setting settings[SETTING_IDS] = {
    [SETTING_TITLE] = {"title", WORLD, TYPE_TEXT, FIELD(title),
        .help = "the name that the window shows"},
    [SETTING_ABOUT] = {"about", WORLD, TYPE_TEXT, FIELD(about),
        .help = "what to watch and try"},
    [SETTING_WRAP] = {"wrap", WORLD, TYPE_CHOICE, FIELD(wrap), "none",
        "which edges are joined", .choice = wrap_word},
    [SETTING_SEED] = {"seed", WORLD, TYPE_SEED, FIELD(seed), "1",
        .help = "the same seed gives the same run"},
    [SETTING_CELL_METERS] = {"cell_meters", WORLD, TYPE_DECIMAL, FIELD(cell_meters), NULL,
        "a cell's side: 7.5 on a map with roads, else 0.4", .low = 0.001, .high = 1000},
    [SETTING_FRAME_SECONDS] = {"frame_seconds", WORLD, TYPE_DECIMAL, FIELD(frame_seconds), NULL,
        "a frame's time: 1 on a map with roads, else 0.3", .low = 0.001, .high = 1000},
    [SETTING_MAP] = {"map", WORLD, TYPE_TEXT, FIELD(map),
        .help = "a .map or .png beside the file, in place of [map]"},
    [SETTING_PIXELS_PER_CELL] = {"pixels_per_cell", WORLD, TYPE_INTEGER, FIELD(pixels_per_cell), "1",
        "the scale of a .png plan", .low = 1, .high = 1000},

    [SETTING_KIND] = {"kind", GENERATE, TYPE_CHOICE, FIELD(map_kind), "ring",
        "the map to make", .choice = map_kind_word},
    [SETTING_RING_LENGTH] = {"length", GENERATE, TYPE_INTEGER, FIELD(ring_length), "100",
        "ring: its cells", .low = 2, .high = MAX_CELLS},
    [SETTING_WIDTH] = {"width", GENERATE, TYPE_INTEGER, FIELD(width), "48",
        "field: cells across", .low = 1, .high = MAX_CELLS},
    [SETTING_HEIGHT] = {"height", GENERATE, TYPE_INTEGER, FIELD(height), "30",
        "field: cells down", .low = 1, .high = MAX_CELLS},
    [SETTING_COLUMNS] = {"columns", GENERATE, TYPE_INTEGER, FIELD(columns), "4",
        "grid: crossings across", .low = 1, .high = 10000},
    [SETTING_ROWS] = {"rows", GENERATE, TYPE_INTEGER, FIELD(rows), "3",
        "grid: crossings down", .low = 1, .high = 10000},
    [SETTING_BLOCK] = {"block", GENERATE, TYPE_INTEGER, FIELD(block), "10",
        "grid: lane cells between two crossings", .low = 2, .high = 10000},

    [SETTING_COUNT] = {"count", ACTORS, TYPE_INTEGER, FIELD(count), "0",
        "how many there are at the start", .high = MAX_ACTORS},
    [SETTING_DENSITY] = {"density", ACTORS, TYPE_DECIMAL, FIELD(density), NULL,
        "or what share of the lanes or the ground they cover", .high = 1},
    [SETTING_AT] = {"at", ACTORS | LIGHTS | DETECTOR | EXIT, TYPE_POINT, FIELD(at),
        .help = "just the one on this cell"},
    [SETTING_AREA] = {"area", ACTORS | LIGHTS | EXIT | CHALLENGE, TYPE_AREA, FIELD(area),
        .help = "only within this box"},
    [SETTING_SPACING] = {"spacing", VEHICLES, TYPE_CHOICE, FIELD(spacing), "random",
        "how they start; even is at full speed", .choice = spacing_word},
    [SETTING_INFLOW] = {"inflow", ACTORS, TYPE_SHARE, FIELD(inflow), "0",
        N_("newcomers per frame; for vehicles, at each open lane"), .high = 100, .live = true},
    [SETTING_LIMIT] = {"limit", PEOPLE, TYPE_INTEGER, FIELD(limit), "20000000",
        N_("no newcomers while there are this many"), .high = MAX_ACTORS, .live = true},

    [SETTING_MAX_SPEED] = {"max_speed", VEHICLES, TYPE_INTEGER, FIELD(max_speed), "3",
        N_("cells per frame"), .high = MAX_SPEED, .live = true},
    [SETTING_DAWDLE] = {"dawdle", VEHICLES, TYPE_SHARE, FIELD(dawdle), "0.2",
        N_("chance of slowing down at random"), .high = 1, .live = true},
    [SETTING_START_DAWDLE] = {"start_dawdle", VEHICLES, TYPE_SHARE, FIELD(start_dawdle), NULL,
        N_("the same from standing, if drivers are slow to start"), .high = 1, .live = true},
    [SETTING_OVERTAKE] = {"overtake", VEHICLES, TYPE_CHOICE, FIELD(overtake), "on",
        N_("change to a parallel lane that is faster"), .choice = switch_word, .live = true},
    [SETTING_TURN] = {"turn", VEHICLES, TYPE_SHARE, FIELD(turn), "0.3",
        N_("chance of turning where straight on is possible"), .high = 1, .live = true},
    [SETTING_DETOUR] = {"detour", VEHICLES, TYPE_CHOICE, FIELD(detour), "on",
        N_("take another exit when the chosen one stays full"), .choice = switch_word, .live = true},
    [SETTING_LENGTH] = {"length", BUSES, TYPE_INTEGER, FIELD(length), "3",
        "cells", .low = 1, .high = MAX_LENGTH},
    [SETTING_STOPS] = {"stops", BUSES, TYPE_POINTS, FIELD(stops),
        .help = "the B cells of their line, in order"},
    [SETTING_CAPACITY] = {"capacity", BUSES, TYPE_INTEGER, FIELD(capacity), "40",
        N_("passengers in each"), .high = 1000, .live = true},
    [SETTING_DWELL] = {"dwell", BUSES, TYPE_INTEGER, FIELD(dwell), "2",
        N_("frames at every stop"), .high = 1000, .live = true},
    [SETTING_BOARDING] = {"boarding", BUSES, TYPE_INTEGER, FIELD(boarding), "2",
        N_("frames more for each who gets on or off"), .low = 1, .high = 1000, .live = true},
    [SETTING_HOLD] = {"hold", BUSES, TYPE_INTEGER, FIELD(hold), "0",
        N_("leave a stop no sooner than this after the bus before"), .high = LONGEST_WAIT, .live = true},

    [SETTING_BEHAVIOR] = {"behavior", PEOPLE, TYPE_CHOICE, FIELD(behavior), "wander",
        N_("what they do"), .choice = behavior_word, .live = true},
    [SETTING_FOLLOWS] = {"follows", PEOPLE, TYPE_LABEL, FIELD(follows),
        .help = "follow: the label of the leaders", .live = true},
    [SETTING_DIRECTION] = {"direction", PEOPLE | LIGHTS, TYPE_CHOICE, FIELD(direction), "east",
        N_("where walkers go, or the green wave"), .choice = direction_word, .live = true},
    [SETTING_SPEED] = {"speed", PEOPLE, TYPE_SHARE, FIELD(speed), "1",
        N_("cells per frame"), .high = 1, .live = true},
    [SETTING_SPEED_SPREAD] = {"speed_spread", PEOPLE, TYPE_SHARE, FIELD(speed_spread), "0",
        N_("each is up to this much slower or faster"), .high = 1, .live = true},
    [SETTING_DELAY] = {"delay", PEOPLE, TYPE_INTEGER, FIELD(delay), "0",
        N_("frames before they set off"), .high = LONGEST_WAIT, .live = true},
    [SETTING_DELAY_SPREAD] = {"delay_spread", PEOPLE, TYPE_INTEGER, FIELD(delay_spread), "0",
        N_("each waits up to this many frames more"), .high = LONGEST_WAIT, .live = true},
    [SETTING_CROWDING] = {"crowding", PEOPLE, TYPE_CHOICE, FIELD(crowding), NULL,
        N_("slow down in a crowd: on for exit, else off"), .choice = switch_word, .live = true},
    [SETTING_EXIT] = {"exit", PEOPLE, TYPE_LABEL, FIELD(exit_label),
        .help = "exit: the label of their own exit"},
    [SETTING_CONNECTED] = {"connected", PEOPLE, TYPE_CHOICE, FIELD(connected), "off",
        "start only where there is a way to an exit", .choice = switch_word},

    [SETTING_CONTROL] = {"control", LIGHTS, TYPE_CHOICE, FIELD(control), "fixed",
        N_("what ends a green"), .choice = control_word, .live = true},
    [SETTING_GREEN] = {"green", LIGHTS, TYPE_INTEGER, FIELD(green), "15",
        N_("frames of green for each street"), .low = 1, .high = LONGEST_WAIT, .live = true},
    [SETTING_GREEN_NS] = {"green_ns", LIGHTS, TYPE_INTEGER, FIELD(green_ns), NULL,
        N_("frames of green for north and south"), .low = 1, .high = LONGEST_WAIT, .live = true},
    [SETTING_GREEN_EW] = {"green_ew", LIGHTS, TYPE_INTEGER, FIELD(green_ew), NULL,
        N_("frames of green for east and west"), .low = 1, .high = LONGEST_WAIT, .live = true},
    [SETTING_AMBER] = {"amber", LIGHTS, TYPE_INTEGER, FIELD(amber), "2",
        N_("frames of amber"), .high = LONGEST_WAIT, .live = true},
    [SETTING_ALL_RED] = {"all_red", LIGHTS, TYPE_INTEGER, FIELD(all_red), "1",
        N_("frames of red for everyone"), .high = LONGEST_WAIT, .live = true},
    [SETTING_RED_AMBER] = {"red_amber", LIGHTS, TYPE_INTEGER, FIELD(red_amber), "0",
        N_("frames of red with amber before a green"), .high = LONGEST_WAIT, .live = true},
    [SETTING_OFFSET] = {"offset", LIGHTS, TYPE_INTEGER, FIELD(offset), "0",
        N_("frames by which the cycle is late"), .low = -LONGEST_WAIT, .high = LONGEST_WAIT, .live = true},
    [SETTING_WAVE_SPEED] = {"wave_speed", LIGHTS, TYPE_SHARE, FIELD(wave_speed), NULL,
        N_("wave: cells per frame, if not the cars' own pace"), .low = 0.1, .high = MAX_SPEED, .live = true},
    [SETTING_MIN_GREEN] = {"min_green", LIGHTS, TYPE_INTEGER, FIELD(min_green), "1",
        N_("adaptive, pressure: the shortest green"), .low = 1, .high = LONGEST_WAIT, .live = true},
    [SETTING_MAX_GREEN] = {"max_green", LIGHTS, TYPE_INTEGER, FIELD(max_green), "60",
        N_("adaptive, pressure: the longest green"), .low = 1, .high = LONGEST_WAIT, .live = true},

    [SETTING_TASK] = {"task", CHALLENGE, TYPE_TEXT, FIELD(task),
        .help = N_("what the player is to do, in words")},
    [SETTING_FIGURE] = {"figure", CHALLENGE, TYPE_LABEL, FIELD(figure),
        .help = N_("the figure of the summary that counts")},
    [SETTING_CAPTION] = {"caption", CHALLENGE, TYPE_TEXT, FIELD(caption),
        .help = "what the window calls that figure"},
    [SETTING_FRAMES] = {"frames", CHALLENGE, TYPE_INTEGER, FIELD(frames), NULL,
        N_("the frame at which the run ends"), .low = 1, .high = 100000},
    [SETTING_WARMUP] = {"warmup", CHALLENGE, TYPE_INTEGER, FIELD(warmup), "0",
        "the first frames, which do not count", .high = 100000},
    [SETTING_STARS] = {"stars", CHALLENGE, TYPE_TEXT, FIELD(stars),
        .help = N_("the scores for one, two and three stars")},
    [SETTING_REQUIRE] = {"require", CHALLENGE, TYPE_TEXT, FIELD(require),
        .help = "no stars without this, like trips >= 100"},
    [SETTING_SET] = {"set", CHALLENGE, TYPE_TEXT, FIELD(set),
        .help = "keys that may be set, like buses.hold=0:60:5"},
    [SETTING_PAINT] = {"paint", CHALLENGE, TYPE_TEXT, FIELD(paint),
        .help = "map letters that may be painted"},
    [SETTING_OVER] = {"over", CHALLENGE, TYPE_TEXT, FIELD(over),
        .help = "only over these letters"},
    [SETTING_CELLS] = {"cells", CHALLENGE, TYPE_INTEGER, FIELD(cells), NULL,
        "how many cells may be painted", .low = 1, .high = MAX_PAINTED},
};
// clang-format on
