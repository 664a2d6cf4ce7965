/* A car's script chooses its speed. Its way, its lane and its turn at a junction are chosen as for
 * any car, and the laws of the road hold it back. */
#include "world/scripts/runtime.h"
#include "world/traffic/driving.h"

enum { DRIVE = SHOWN_SLOTS, SPEED, GAP, LIMIT };

/* Cells that a driver sees ahead. */
enum { SIGHT = 100 };

// clang-format off
static const DialectWord words[] = {
    {WORD_ACTION, "drive", DRIVE, {ARGUMENT_NUMBER}, "drive speed + 1",
     N_("moves so many cells, but no more than gap, limit or speed + 1")},
    COLOR_WORDS,
    SAY_WORD,
    {WORD_SENSE, "speed", SPEED, {0}, "speed", N_("the cells that it moved in the last frame")},
    {WORD_SENSE, "gap", GAP, {0}, "gap",
     N_("the free cells up to the vehicle or red light ahead; 100 at most")},
    {WORD_SENSE, "limit", LIMIT, {0}, "limit", N_("its top speed or the speed limit, in whole cells per frame")},
};
// clang-format on

const Dialect car_dialect = {.words = words, .word_count = COUNT_OF(words)};

typedef struct Driver {
    const Traffic *traffic;
    const Section *section;
    const Vehicle *car;
    int32_t *shown;
    int gap; /* NONE until it is asked for */
} Driver;

static bool sense(void *context, const ScriptAction *asked, int64_t *value, Error *error) {
    Driver *driver = context;
    (void)error;
    if (asked->id == GAP && driver->gap == NONE) {
        driver->gap = gap_in_sight(driver->traffic, driver->section, driver->car, SIGHT);
    }
    *value = asked->id == SPEED ? driver->car->speed
             : asked->id == GAP ? driver->gap
                                : zones_top_speed(&driver->traffic->zones, driver->car->slot,
                                                  driver->section->max_speed);
    return true;
}

static bool take_effect(void *driver, const ScriptAction *effect, Error *error) {
    return look_change(((Driver *)driver)->shown, effect, error);
}

static bool drive_fleet(World *world, size_t number, Error *error) {
    const Section *section = &world->scenario.sections.items[number];
    VehicleTable *cars = &world->traffic.fleets[number].vehicles;
    ScriptMemory *memory = &world->memories.items[number];
    Driver driver;
    Machine machine = script_machine(world, section);
    machine.context = &driver;
    machine.sense = sense;
    machine.effect = take_effect;
    for (size_t i = 0; i < cars->count; i++) {
        Vehicle *car = vehicles_open(cars, i);
        ScriptRecord *record = memory_carry_over(memory, section->program, car->id);
        if (!record) {
            return FAIL_NO_MEMORY(error);
        }
        driver = (Driver){&world->traffic, section, car, record->shown, NONE};
        look_fade_speech(record->shown);
        ScriptAction drive;
        if (!script_run(world, section, &machine, record->state, car->id, &drive, error)) {
            return false;
        }
        int most = MIN(car->speed + 1, section->max_speed);
        car->restraint = (uint8_t)(most - CLAMP(drive.arguments[0], 0, most));
        vehicles_close(cars, car);
    }
    memory_end_frame(memory, section->program);
    return true;
}

bool car_scripts_step(World *world, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < world->memories.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        ok = !section_has_cars(section) || !section->program || drive_fleet(world, i, error);
    }
    return ok;
}
