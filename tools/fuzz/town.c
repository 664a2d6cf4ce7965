/* .town files. Whatever is accepted keeps the world's laws for some frames, goes on alike from its
 * rows, and opens again once it is rewritten. A line that begins with "#set " is also a --set. */
#include "fuzz.h"

#include "base/text.h"
#include "platform/reader.h"
#include "world/challenge/challenge.h"

#include "../../tests/support/laws.h"

#include <string.h>

enum { FRAMES = 24, LARGEST_MAP = 4000 };

static bool override(Scenario *scenario, const char *text, Error *error) {
    char *copy = text_copy(text, error);
    Lines lines = {copy, 0};
    bool ok = copy != NULL;
    for (const char *line; ok && (line = lines_next(&lines));) {
        ok = strncmp(line, "#set ", 5) != 0 || scenario_override(scenario, line + 5, error);
    }
    free(copy);
    return ok;
}

static bool is_small(const Scenario *scenario) {
    const Section *sizes = scenario_find_section(scenario, SECTION_GENERATE, NULL);
    int64_t tile = sizes ? sizes->block + 2 : 0;
    return !sizes || (sizes->ring_length <= LARGEST_MAP &&
                      (int64_t)sizes->width * sizes->height <= LARGEST_MAP &&
                      tile * tile * sizes->columns * sizes->rows <= LARGEST_MAP);
}

static bool load(World *world, const char *text, bool overrides, Error *error) {
    Scenario scenario;
    *world = (World){0};
    bool ok = scenario_read(&scenario, "a.town", text, error) &&
              (!overrides || override(&scenario, text, error)) &&
              (is_small(&scenario) || FAIL(error, "too large to be quick"));
    /* The window takes drafts, and so gets furthest with what is broken. */
    scenario.may_be_draft = true;
    ok = ok && scenario_finish(&scenario, error) &&
         world_create(world, &scenario, scenario_world(&scenario)->seed, error);
    scenario_destroy(&scenario);
    return ok;
}

static uint64_t hash_of(const World *world) {
    Encoder encoder = {0};
    world_encode(world, &encoder);
    return encoder.hash;
}

/* Events may add, remove and repaint, which the laws would take for faults. */
static bool step(World *world) {
    Error error;
    const Scenario *scenario = &world->scenario;
    if (world->waiting_strokes.count > 0 ||
        (world->next_event < scenario->events.count &&
         scenario->events.items[world->next_event].frame <= world->now.frame)) {
        return world_step(world, &error);
    }
    fuzz_require_ok(laws_step(world, &error), &error);
    return true;
}

static void check_rewriting(const World *world, const char *text) {
    if (world->scenario.start_events > 0) {
        return; /* their actors would be placed anew */
    }
    Error error = {0};
    Buffer rewritten = {0};
    World again = {0};
    bool ok = scenario_rewrite(&world->scenario, text, &rewritten, &error) &&
              load(&again, buffer_text(&rewritten), false, &error);
    fuzz_require_ok(ok, &error);
    fuzz_require(hash_of(&again) == hash_of(world), "the rewritten file has the same start");
    world_destroy(&again);
    buffer_free(&rewritten);
}

static void check_rows(World *world, const char *text) {
    Error error = {0};
    Buffer rows = {0};
    World twin;
    world_encode(world, &(Encoder){.text = &rows});
    Decoder decoder = {.cursor = buffer_text(&rows)};
    fuzz_require(load(&twin, text, true, &error) && world_decode(&twin, &decoder, &error) &&
                     decode_finished(&decoder),
                 "the rows can be read");
    for (int frame = 0; frame < FRAMES / 2; frame++) {
        fuzz_require(hash_of(&twin) == hash_of(world), "the world goes on alike from its rows");
        if (!step(world) || !world_step(&twin, &error)) {
            break;
        }
    }
    world_destroy(&twin);
    buffer_free(&rows);
}

static void try_out(World *world, const char *text) {
    Error error;
    Challenge challenge;
    (void)challenge_read(&challenge, world, &error);
    check_rewriting(world, text);
    bool ok = true;
    for (int frame = 0; ok && frame < FRAMES; frame++) {
        ok = step(world);
    }
    if (ok) {
        Figures figures = {0};
        measure_world(world, &(Totals){{0}}, &figures);
        check_rows(world, text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    World world = {0};
    char *text = read_text_file(fuzz_file("a.town", data, size), &error);
    if (text && load(&world, text, true, &error)) {
        try_out(&world, text);
    }
    world_destroy(&world);
    free(text);
    return 0;
}
