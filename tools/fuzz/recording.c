/* Recordings: whatever opens can be replayed, carried on, measured, drawn and saved again. The last
 * line's checksum is added here, or hardly any input would get past it. */
#include "fuzz.h"

#include "app/app.h"
#include "base/hash.h"
#include "base/random.h"
#include "base/text.h"
#include "output/report.h"
#include "output/trace.h"
#include "run/models/world.h"
#include "run/recording.h"

#include <inttypes.h>
#include <string.h>

enum { FRAMES = 12, ONE_DRAWN_IN = 64 };

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
// NOLINTEND(readability-identifier-naming)

static bool is_digit(uint8_t byte) {
    return byte >= '0' && byte <= '9';
}

/* Nearly all changes of bytes only spoil a row's form, so most turns change one of its numbers. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    RandomStream random = {.key = seed};
    size_t start = size ? random_below(&random, size) : 0;
    while (start < size && !(start > 0 && data[start - 1] == ' ' && is_digit(data[start]))) {
        start++;
    }
    if (start == size || size + 24 > room || random_below(&random, 4) == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    size_t end = start;
    while (end < size && is_digit(data[end])) {
        end++;
    }
    uint64_t bits = random_below(&random, 2) ? 3 : 1 + random_below(&random, 63);
    uint64_t largest = (UINT64_C(1) << bits) - 1;
    uint64_t value = random_below(&random, 2) ? largest : random_next(&random) & largest;
    char number[24];
    size_t length = strlen(text_format(number, sizeof number, "%s%" PRIu64,
                                       random_below(&random, 8) ? "" : "-", value));
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, number, length);
    return size - (end - start) + length;
}

static bool generates_a_map(const char *text) {
    for (char word[sizeof "generate"]; *text; text++) {
        if (text_lower(*text) == 'g' &&
            text_same(text_format(word, sizeof word, "%.8s", text), "generate")) {
            return true;
        }
    }
    return false;
}

static void write_outputs(Session *session, Writer *out) {
    for (SceneId id = 0; id < SCENES; id++) {
        Figures summary = {0};
        Figures row = {0};
        simulation_summarize(&session->simulations[id], &summary);
        simulation_measure(&session->simulations[id], &row);
        report_json(out, &summary, NULL);
        report_csv_row(out, &row, CSV_GERMAN);
    }
    const WorldState *state = session->simulations[SCENE_WORLD].state;
    trace_frame(out, &state->world, CSV_PLAIN);
    Error error;
    fuzz_require(recording_write(session, out, &error), "it can be saved again");
}

static void carry_on(Simulation *simulation) {
    /* A changed input fails its first checksum, which would end the replay there. */
    history_truncate(&simulation->history, simulation->history.commands.count, 0);
    simulation->next_checksum = 0;
    Error error;
    for (int i = 0; i < FRAMES && simulation_can_step(simulation); i++) {
        simulation_step(simulation, &error);
    }
}

static void use(Session *session, const char *path, bool drawn) {
    Error error;
    Writer out;
    Tick tick = {.width = 320, .height = 200, .must_draw = true};
    fuzz_require(writer_open(&out, "/dev/null", &error), "/dev/null opens");
    write_outputs(session, &out);
    Font *font = drawn ? font_open(NULL, &error) : NULL;
    App *app = font ? calloc(1, sizeof *app) : NULL;
    drawn = app && app_create(app, session, path, font, &error);
    if (drawn) {
        /* The exact answer is then sought by a job, which is canceled. Waiting takes a minute. */
        app->ui.in_window = true;
        drawn = app_tick(app, &tick, &error);
    }
    for (SceneId id = 0; id < SCENES; id++) {
        carry_on(&session->simulations[id]);
    }
    write_outputs(session, &out);
    writer_discard(&out);
    if (drawn) {
        app_tick(app, &tick, &error);
    }
    if (app) {
        app_destroy(app);
    }
    free(app);
    font_close(font);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t hash = hash_bytes(0, (const char *)data, size);
    char digits[HASH_TEXT_SIZE];
    hash_format(hash, digits);
    Buffer text = {0};
    buffer_append(&text, (const char *)data, size);
    buffer_print(&text, "end %s\n", digits);
    /* A few digits can ask for a legal town of millions. */
    if (!generates_a_map(buffer_text(&text))) {
        SessionRequest request = session_request();
        request.name = fuzz_file("a.run", (const uint8_t *)text.data, text.length);
        Session session;
        Error error;
        if (session_open(&session, &request, &error)) {
            use(&session, request.name, hash % ONE_DRAWN_IN == 0);
        }
        session_destroy(&session);
    }
    buffer_free(&text);
    return 0;
}
