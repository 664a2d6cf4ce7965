#include "support/town.h"

#include "base/bundle.h"
#include "base/text.h"
#include "support/laws.h"
#include "support/models.h"

static bool load(World *world, const char *text, const char *settings, Error *error) {
    const BundledFile *bundled = bundle_find(text, ".town");
    Scenario scenario;
    bool ok = scenario_read(&scenario, "test.town", bundled ? bundled->text : text, error);
    char *rest = kept(strdup(settings));
    for (const char *setting; ok && *(setting = text_word(&rest));) {
        ok = scenario_override(&scenario, setting, error);
    }
    ok = ok && scenario_finish(&scenario, error) &&
         world_create(world, &scenario, scenario_world(&scenario)->seed, error);
    scenario_destroy(&scenario);
    return ok;
}

World *town_open(const char *scenario, const char *settings) {
    World *world = kept(calloc(1, sizeof(World)));
    Error error;
    ASSERT_OK(load(world, scenario, settings, &error));
    ASSERT_OK(laws_check_start(world, &error));
    return world;
}

void town_close(World *world) {
    world_destroy(world);
}

const char *town_refusal(const char *scenario, const char *settings) {
    World world = {0};
    Error error = {0};
    bool loaded = load(&world, scenario, settings, &error);
    world_destroy(&world);
    return loaded ? "" : formatted("%s", error_text(&error));
}

static void repeat(bool (*step)(World *, Error *), World *world, int frames) {
    Error error;
    bool ok = true;
    for (int i = 0; ok && i < frames; i++) {
        ok = step(world, &error);
    }
    if (!ok) {
        ck_abort_msg("%s", error_text(&error));
    }
}

void town_run(World *world, int frames) {
    repeat(laws_step, world, frames);
}

void town_hurry(World *world, int frames) {
    repeat(world_step, world, frames);
}

void town_apply(World *world, const char *command) {
    Command parsed;
    Error error;
    ASSERT_OK(command_parse(command, &parsed, &error) && world_apply(world, &parsed, &error));
}

const Vehicle *town_vehicle(const World *world, int id) {
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        VehicleTable *vehicles = &world->traffic.fleets[i].vehicles;
        for (size_t j = 0; j < vehicles->count; j++) {
            if (vehicles->id[j] == id) {
                return vehicles_open(vehicles, j);
            }
        }
    }
    return NULL;
}

const Person *town_person(const World *world, int id) {
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const PersonArray *people = &world->crowd.groups[i].people;
        for (size_t j = 0; j < people->count; j++) {
            if (people->items[j].id == id) {
                return &people->items[j];
            }
        }
    }
    return NULL;
}

Point town_position(const World *world, int id) {
    const Vehicle *vehicle = town_vehicle(world, id);
    const Person *person = town_person(world, id);
    if (vehicle) {
        return slot_point(&world->traffic.network, &world->scenario.grid, vehicle->slot);
    }
    return person ? person->at : (Point){NONE, NONE};
}

double town_figure(const World *world, const Totals *start, const char *name) {
    Figures figures = {0};
    measure_world(world, start ? start : &(Totals){{0}}, &figures);
    const Figure *figure = figures_find(&figures, name);
    ck_assert_msg(figure, "there is no figure '%s'", name);
    return figure_value(figure);
}

double town_figure_after(void (*run)(World *, int), const char *scenario, const char *settings,
                         int frames, const char *name) {
    World *world = town_open(scenario, settings);
    run(world, frames);
    double value = town_figure(world, NULL, name);
    town_close(world);
    return value;
}

const char *town_map(const World *world) {
    Buffer text = {0};
    grid_print(&world->scenario.grid, &text);
    return kept(text.data);
}

const char *town_notes(void (*add)(const World *, Notes *), const World *world) {
    Notes notes = {0};
    add(world, &notes);
    return notes_text(&notes, NULL);
}

int how_many_towns(int usual) {
    const char *wanted = getenv("PLANS");
    return wanted ? (int)strtol(wanted, NULL, 10) : usual;
}

int draw_below(RandomStream *random, int count) {
    return (int)random_below(random, (uint64_t)count);
}

uint64_t town_hash(const World *world) {
    Encoder encoder = {0};
    world_encode(world, &encoder);
    return encoder.hash;
}

void town_restore(World *copy, const World *world) {
    Buffer rows = {0};
    Error error;
    world_encode(world, &(Encoder){.text = &rows});
    Decoder decoder = {.cursor = buffer_text(&rows)};
    ASSERT_OK(world_decode(copy, &decoder, &error));
    ck_assert_msg(decode_finished(&decoder), "cannot read '%.80s'", decoder.cursor);
    buffer_free(&rows);
}

void town_check_copy(World *world, World *copy) {
    town_restore(copy, world);
    town_run(world, 40);
    town_hurry(copy, 40);
    ck_assert_uint_eq(town_hash(copy), town_hash(world));
}
