/* The world's canonical rows. */
#include "base/text.h"
#include "world/editing/editing.h"
#include "world/mayor/mayor.h"

#include <string.h>

/* People keep their scripts' states with them. */
static const Program *remembered_program(const World *world, size_t number) {
    const Section *section = &world->scenario.sections.items[number];
    return section->kind == SECTION_PEOPLE ? NULL : section->program;
}

/* A street map stays as its text has it. */
static int painted_rows(const Scenario *scenario) {
    return scenario_is_street_map(scenario) ? 0 : scenario->grid.height;
}

void world_encode(const World *world, Encoder *encoder) {
    const Grid *grid = &world->scenario.grid;
    ENCODE(encoder, "world", world->now.seed, world->now.frame, world->next_id, world->last_exit,
           grid->wrap);
    totals_encode(&world->totals, "totals", encoder);
    /* Saved but not hashed, like the newer totals. */
    encode_optional(&(Encoder){.text = encoder->text}, "last_removal", world->last_removal);
    for (size_t i = 0; i < world->changes.count; i++) {
        const ScenarioChange *change = &world->changes.items[i];
        if (!change->key[0] && change->value[0]) {
            ENCODE(encoder, "labeled", change->section, grid_cell(grid, change->area.low),
                   grid_cell(grid, change->area.high));
            encode_text(encoder, "label", change->value, strlen(change->value));
            continue;
        }
        if (!change->key[0]) {
            ENCODE(encoder, "section", change->section, grid_cell(grid, change->area.low));
            continue;
        }
        char line[sizeof(ScenarioChange)];
        text_format(line, sizeof line, "set %s %s", change->key, change->value);
        encode_text(encoder, "change", line, strlen(line));
    }
    for (int y = 0; y < painted_rows(&world->scenario); y++) {
        encode_text(encoder, "row", &grid->cells[grid_cell(grid, (Point){0, y})],
                    (size_t)grid->width);
    }
    for (size_t i = 0; i < world->waiting_strokes.count; i++) {
        Stroke stroke = world->waiting_strokes.items[i];
        ENCODE(encoder, "stroke", stroke.cell, stroke.letter);
    }
    if (world->mayor) {
        mayor_encode(world->mayor, encoder);
    }
    traffic_encode(&world->traffic, encoder);
    crowd_encode(&world->crowd, encoder);
    for (size_t i = 0; i < world->memories.count; i++) {
        if (remembered_program(world, i)) {
            memory_encode(&world->memories.items[i], remembered_program(world, i), encoder);
        }
    }
}

static bool decode_section(World *world, Decoder *decoder, Error *error) {
    const Grid *grid = &world->scenario.grid;
    SectionKind kind = (SectionKind)decode_value(decoder, SECTION_CARS, SECTION_LIGHTS);
    Point at = grid_point(grid, (int)decode_value(decoder, 0, grid_size(grid) - 1));
    /* The actors of frame 0 are about to be replaced, and must not be in the way. */
    population_clear(world, grid_area(grid));
    return world_add_section(world, kind, at, error);
}

static bool decode_labeled(World *world, Decoder *decoder, Error *error) {
    const Grid *grid = &world->scenario.grid;
    SectionKind kind = (SectionKind)decode_value(decoder, SECTION_PLACE, SECTION_ZONE);
    Point low = grid_point(grid, (int)decode_value(decoder, 0, grid_size(grid) - 1));
    Point high = grid_point(grid, (int)decode_value(decoder, 0, grid_size(grid) - 1));
    size_t length;
    decode_expect(decoder, "label");
    const char *text = decode_text(decoder, &length);
    char label[COMMAND_WORD_SIZE];
    text_format(label, sizeof label, "%.*s", (int)MIN(length, sizeof label), text);
    return (*label || FAIL(error, "only a setting can stand here")) &&
           world_put_section(world, kind, label, area_between(low, high), error);
}

static bool decode_setting(World *world, Decoder *decoder, Error *error) {
    size_t length;
    const char *text = decode_text(decoder, &length);
    char line[sizeof(ScenarioChange)];
    text_format(line, sizeof line, "%.*s", (int)MIN(length, sizeof line), text);
    Command command;
    return command_parse(line, &command, error) &&
           (command.kind == &set_command || FAIL(error, "only a setting can stand here")) &&
           world_apply(world, &command, error);
}

/* A change that is refused is a fault in the rows. */
static bool decode_changes(World *world, Decoder *decoder, Error *error) {
    for (bool ok = true; ok;) {
        if (decode_row(decoder, "section")) {
            ok = decode_section(world, decoder, error);
        } else if (decode_row(decoder, "labeled")) {
            ok = decode_labeled(world, decoder, error);
        } else if (decode_row(decoder, "change")) {
            ok = decode_setting(world, decoder, error);
        } else {
            return true;
        }
    }
    decoder->failed = true;
    return error->kind != ERROR_NO_MEMORY;
}

static bool decode_map(World *world, Decoder *decoder, Error *error) {
    Grid *grid = &world->scenario.grid;
    for (int y = 0; y < painted_rows(&world->scenario); y++) {
        size_t width;
        decode_expect(decoder, "row");
        const char *row = decode_text(decoder, &width);
        decoder->failed |= width != (size_t)grid->width;
        for (int x = 0; !decoder->failed && x < grid->width; x++) {
            decoder->failed = !letter_terrain[(unsigned char)row[x]];
            grid->cells[grid_cell(grid, (Point){x, y})] = row[x];
        }
    }
    world->scenario.map_fingerprint = scenario_fingerprint_map(&world->scenario);
    world->waiting_strokes.count = 0;
    while (decode_row(decoder, "stroke")) {
        Stroke stroke = {.cell = (int)decode_value(decoder, 0, grid_size(grid) - 1)};
        stroke.letter = (char)decode_value(decoder, 0, INT8_MAX);
        decoder->failed |= !letter_terrain[(unsigned char)stroke.letter] ||
                           scenario_is_street_map(&world->scenario);
        if (!ARRAY_PUSH(&world->waiting_strokes, stroke)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    return true;
}

static bool decode_actors(World *world, Decoder *decoder, Error *error) {
    traffic_destroy(&world->traffic);
    crowd_destroy(&world->crowd);
    if (!traffic_create(&world->traffic, &world->scenario, NULL, error) ||
        !crowd_create(&world->crowd, &world->scenario, error) ||
        !traffic_decode(&world->traffic, decoder, error)) {
        return false;
    }
    bool ok = world_adopt_roads(world, error) &&
              crowd_decode(&world->crowd, &world->traffic, decoder, error);
    for (size_t i = 0; ok && i < world->memories.count; i++) {
        ok = !remembered_program(world, i) ||
             memory_decode(&world->memories.items[i], remembered_program(world, i), decoder, error);
    }
    return ok;
}

bool world_decode(World *world, Decoder *decoder, Error *error) {
    decode_expect(decoder, "world");
    world->now.seed = decode_value(decoder, 0, INT64_MAX);
    world->now.frame = decode_value(decoder, 0, LARGEST_COUNT);
    world->next_id = (int)decode_value(decoder, 0, LAST_ID);
    world->last_exit = decode_value(decoder, NEVER, world->now.frame);
    world->scenario.grid.wrap = (Wrap)decode_value(decoder, WRAP_NONE, WRAP_BOTH);
    totals_decode(&world->totals, "totals", decoder);
    int64_t last_removal = decode_optional(decoder, "last_removal", 0, world->now.frame);
    const Scenario *scenario = &world->scenario;
    while (world->next_event < scenario->events.count &&
           scenario->events.items[world->next_event].frame < world->now.frame) {
        world->next_event++;
    }
    /* Adding a section compiles frame 0's map again, which removes its actors and may use up ids
     * for its lights. The saved values are the ones that count. */
    int next_id = world->next_id;
    bool ok = decode_changes(world, decoder, error);
    world->next_id = next_id;
    world->last_removal = last_removal;
    return ok && decode_map(world, decoder, error) &&
           (!world->mayor || mayor_decode(world, decoder, error)) &&
           (decoder->failed || decode_actors(world, decoder, error));
}
