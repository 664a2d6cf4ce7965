#include "base/hash.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/reader.h"
#include "run/recording.h"

#include <inttypes.h>
#include <string.h>

/* Whether reading a file would give this character back unchanged. */
static bool survives_reading(uint32_t character) {
    return character >= ' ' && character != '\\' && character != UTF8_INVALID &&
           (character < 0x7f || character >= 0xa0) && reader_keeps(character);
}

static void write_line(Buffer *out, const char *name, const char *text, size_t length) {
    buffer_print(out, "%s ", name);
    for (const char *end = text + length; text < end;) {
        const char *start = text;
        if (survives_reading(utf8_next(&text))) {
            buffer_append(out, start, (size_t)(text - start));
            continue;
        }
        for (; start < text; start++) {
            buffer_print(out, "\\%02x", (unsigned char)*start);
        }
    }
    buffer_append(out, "\n", 1);
}

static void write_text(Buffer *out, const char *name, const char *text) {
    write_line(out, name, text, strlen(text));
}

/* One row for each line of the text, the one after its last line end included. */
static void write_lines(Buffer *out, const char *name, const char *text) {
    do {
        size_t length = strcspn(text, "\n");
        write_line(out, name, text, length);
        text += length;
    } while (*text++);
}

static void write_checksum(Buffer *out, const char *name, Checksum checksum) {
    char hash[HASH_TEXT_SIZE];
    hash_format(checksum.hash, hash);
    buffer_print(out, "%s %" PRId64 " %s\n", name, checksum.frame, hash);
}

static void write_setup(Buffer *out, const Setup *setup) {
    Encoder encoder = {.text = out};
    /* The folder would say something about the user and nothing about the run. */
    write_text(out, "name", path_name(setup->name));
    ENCODE(&encoder, "seed", setup->seed);
    ENCODE(&encoder, "warmup", setup->warmup);
    ENCODE(&encoder, "games", setup->games, setup->every);
    for (size_t i = 0; i < setup->settings.count; i++) {
        write_text(out, "set", setup->settings.items[i]);
    }
    write_lines(out, "text", setup->text);
}

static void write_scene(Buffer *out, const Simulation *simulation) {
    const History *history = &simulation->history;
    RulesVersion rules = simulation->setup.rules;
    buffer_print(out, "scene %s\nrules %d\n", simulation->model->name,
                 rules == RULES_TODAY ? NEWEST_RULES : (int)rules);
    write_setup(out, &simulation->setup);
    for (size_t i = 0; i < simulation->next_command; i++) {
        buffer_print(out, "command %" PRId64, history->commands.items[i].frame);
        write_text(out, "", history->commands.items[i].text);
    }
    for (size_t i = 0; i < simulation->next_checksum; i++) {
        write_checksum(out, "check", history->checksums.items[i]);
    }
    Buffer rows = {0};
    Encoder encoder = {.text = &rows};
    simulation->model->encode(simulation->state, &encoder);
    write_checksum(out, "final", (Checksum){simulation->frame, encoder.hash});
    write_lines(out, "state", buffer_text(&rows));
    out->failed |= rows.failed;
    buffer_free(&rows);
}

/* Format 1 began with three scenes. A later one is left out while nobody has used it. */
static bool is_worth_writing(const Session *session, SceneId scene) {
    const Simulation *simulation = &session->simulations[scene];
    return scene <= SCENE_RPSLS || scene == session->top || simulation->frame > 0 ||
           simulation->next_command > 0;
}

bool recording_write(const Session *session, Writer *out, Error *error) {
    Buffer text = {0};
    buffer_print(&text, "gridtown-run %d\ntop %s\n", RECORDING_FORMAT,
                 scene_models[session->top]->name);
    for (SceneId scene = 0; scene < SCENES; scene++) {
        if (is_worth_writing(session, scene)) {
            write_scene(&text, &session->simulations[scene]);
        }
    }
    char hash[HASH_TEXT_SIZE];
    hash_format(hash_bytes(0, buffer_text(&text), text.length), hash);
    buffer_print(&text, "end %s\n", hash);
    bool ok = (!text.failed || FAIL_NO_MEMORY(error)) &&
              (text.length <= READER_MAX_BYTES ||
               FAIL_AT(error, out->path, 0,
                       "would be over %d MiB, too large to open again; record a smaller town",
                       READER_MAX_BYTES >> 20));
    if (ok) {
        writer_bytes(out, text.data, text.length);
    }
    buffer_free(&text);
    return ok;
}
