#include "run/recording.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/reader.h"
#include "run/models/world.h"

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

/* Only a challenge needs it, but a simulation that is not started may turn out to be one. */
static bool has_rewound_row(const Simulation *simulation) {
    return simulation->rewound && (!simulation->state || simulation_attempt(simulation));
}

static void write_scene(Buffer *out, const Simulation *simulation, bool brief) {
    const History *history = &simulation->history;
    RulesVersion rules = simulation->setup.rules;
    buffer_print(out, "scene %s\nrules %d\n", simulation->model->name,
                 rules == RULES_TODAY ? NEWEST_RULES : (int)rules);
    write_setup(out, &simulation->setup);
    if (has_rewound_row(simulation)) {
        buffer_print(out, "rewound 1\n");
    }
    for (size_t i = 0; i < simulation->next_command; i++) {
        buffer_print(out, "command %" PRId64, history->commands.items[i].frame);
        write_text(out, "", history->commands.items[i].text);
    }
    for (size_t i = 0; i < simulation->next_checksum; i++) {
        write_checksum(out, "check", history->checksums.items[i]);
    }
    Buffer rows = {0};
    Encoder encoder = {.text = &rows};
    Checksum end = history->end;
    if (simulation->state) {
        simulation->model->encode(simulation->state, &encoder);
        end = (Checksum){simulation->frame, encoder.hash};
    }
    write_checksum(out, "final", end);
    write_lines(out, "state", brief ? "" : buffer_text(&rows));
    out->failed |= rows.failed;
    buffer_free(&rows);
}

static void write_project(Buffer *out, const Project *project) {
    if (project->author[0]) {
        write_text(out, "author", project->author);
    }
    for (int i = 0; i < project->variant_count; i++) {
        write_text(out, "variant", project->variants[i].name);
        write_lines(out, "text", project->variants[i].text);
    }
}

/* Format 1 began with three scenes. A later one is left out while nobody has used it. */
static bool is_worth_writing(const Session *session, SceneId scene) {
    const Simulation *simulation = &session->simulations[scene];
    return scene <= SCENE_RPSLS || scene == session->top || simulation->frame > 0 ||
           simulation->next_command > 0;
}

static bool write_session(const Session *session, bool brief, Writer *out, Error *error) {
    Buffer text = {0};
    bool is_plain = project_is_empty(&session->project);
    for (SceneId scene = 0; scene < SCENES; scene++) {
        is_plain &= !has_rewound_row(&session->simulations[scene]);
    }
    buffer_print(&text, "gridtown-run %d\n", is_plain ? FORMAT_OF_1_0_0 : FORMAT_WITH_PROJECT);
    write_project(&text, &session->project);
    buffer_print(&text, "top %s\n", scene_models[session->top]->name);
    for (SceneId scene = 0; scene < SCENES; scene++) {
        if (is_worth_writing(session, scene)) {
            write_scene(&text, &session->simulations[scene], brief);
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

bool recording_write(const Session *session, Writer *out, Error *error) {
    return write_session(session, false, out, error);
}

bool recording_write_brief(const Session *session, Writer *out, Error *error) {
    return write_session(session, true, out, error);
}

/* Far beyond any run, and far enough from overflow to count on. */
#define LAST_FRAME (INT64_MAX / 4)

typedef struct RunReader {
    Decoder decoder;
    Buffer text; /* the newest text that was read */
} RunReader;

static void append_unescaped(RunReader *reader) {
    size_t length;
    const char *text = decode_text(&reader->decoder, &length);
    for (size_t i = 0; i < length; i++) {
        char byte = text[i];
        if (byte == '\\' && i + 2 < length) {
            byte = (char)strtoul((char[]){text[i + 1], text[i + 2], '\0'}, NULL, 16);
            i += 2;
        }
        buffer_append(&reader->text, &byte, 1);
    }
}

/* The rest of the row; it lasts until the next text is read. */
static const char *read_text(RunReader *reader) {
    buffer_truncate(&reader->text, 0);
    append_unescaped(reader);
    return buffer_text(&reader->text);
}

/* Joins the rows of that name into lines. The caller frees them. */
static char *read_lines(RunReader *reader, const char *name, Error *error) {
    buffer_truncate(&reader->text, 0);
    decode_expect(&reader->decoder, name);
    append_unescaped(reader);
    while (decode_row(&reader->decoder, name)) {
        buffer_append(&reader->text, "\n", 1);
        append_unescaped(reader);
    }
    return buffer_take(&reader->text, error);
}

static int64_t read_number(RunReader *reader, const char *name, int64_t low, int64_t high) {
    decode_expect(&reader->decoder, name);
    return decode_value(&reader->decoder, low, high);
}

static Checksum read_checksum(RunReader *reader, int64_t earliest) {
    Checksum checksum = {.frame = decode_value(&reader->decoder, earliest, LAST_FRAME)};
    reader->decoder.failed |= !hash_parse(read_text(reader), &checksum.hash);
    return checksum;
}

static SceneId read_scene_name(RunReader *reader) {
    const char *name = read_text(reader);
    for (SceneId scene = 0; scene < SCENES; scene++) {
        if (strcmp(name, scene_models[scene]->name) == 0) {
            return scene;
        }
    }
    reader->decoder.failed = true;
    return SCENE_WORLD;
}

static bool read_setup(RunReader *reader, Setup *setup, Error *error) {
    decode_expect(&reader->decoder, "name");
    if (!setup_set_source(setup, path_name(read_text(reader)), "", error)) {
        return false;
    }
    setup->seed = read_number(reader, "seed", SEED_UNSET, INT64_MAX);
    setup->may_be_draft = true;
    setup->warmup = read_number(reader, "warmup", 0, INT64_MAX);
    setup->games = read_number(reader, "games", 0, INT64_MAX);
    setup->every = decode_value(&reader->decoder, 0, INT64_MAX);
    while (decode_row(&reader->decoder, "set")) {
        if (!setup_add_setting(setup, read_text(reader), error)) {
            return false;
        }
    }
    free(setup->text);
    setup->text = read_lines(reader, "text", error);
    return setup->text != NULL;
}

static bool read_history(RunReader *reader, History *history, Error *error) {
    Decoder *decoder = &reader->decoder;
    for (int64_t frame = 0; decode_row(decoder, "command");) {
        frame = decode_value(decoder, frame, LAST_FRAME);
        if (!history_add_command(history, frame, read_text(reader), error)) {
            return false;
        }
    }
    for (int64_t earliest = 0; decode_row(decoder, "check");) {
        Checksum checksum = read_checksum(reader, earliest);
        earliest = checksum.frame + 1;
        if (!ARRAY_PUSH(&history->checksums, checksum)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    decode_expect(decoder, "final");
    history->end = read_checksum(reader, 0);
    return true;
}

static bool read_scene(RunReader *reader, Simulation *simulation, Error *error) {
    int64_t rules = read_number(reader, "rules", 0, INT32_MAX);
    if (rules > NEWEST_RULES) {
        return FAIL(error, "was recorded under newer rules; open it with a newer Gridtown");
    }
    simulation->setup.rules = (RulesVersion)MAX(rules, RULES_OF_1_0_0);
    if (!read_setup(reader, &simulation->setup, error)) {
        return false;
    }
    simulation->rewound =
        decode_row(&reader->decoder, "rewound") && decode_value(&reader->decoder, 1, 1);
    if (!read_history(reader, &simulation->history, error)) {
        return false;
    }
    /* The final state is there for other programs to read. A replay arrives at it by itself. */
    char *final_rows = read_lines(reader, "state", error);
    bool ok = final_rows != NULL;
    free(final_rows);
    return ok;
}

static bool read_project(RunReader *reader, Project *project, Error *error) {
    bool ok = !decode_row(&reader->decoder, "author") ||
              project_set_author(project, read_text(reader), error);
    while (ok && decode_row(&reader->decoder, "variant")) {
        char *name = text_copy(read_text(reader), error);
        char *text = name ? read_lines(reader, "text", error) : NULL;
        ok = text && project_add_variant(project, name, text, error);
        free(name);
        free(text);
    }
    return ok;
}

/* They stand in the order of their ids. Any but the one on top may be left out. */
static bool read_scenes(RunReader *reader, Session *session, Error *error) {
    decode_expect(&reader->decoder, "top");
    session->top = read_scene_name(reader);
    bool ok = true;
    bool has_top = false;
    for (SceneId earliest = 0; ok && decode_row(&reader->decoder, "scene");) {
        SceneId scene = read_scene_name(reader);
        reader->decoder.failed |= scene < earliest;
        ok = reader->decoder.failed || read_scene(reader, &session->simulations[scene], error);
        has_top |= scene == session->top;
        earliest = scene + 1;
    }
    reader->decoder.failed |= !has_top;
    return ok && (!reader->text.failed || FAIL_NO_MEMORY(error));
}

/* Checks the first line and the last, and cuts the last one off. */
static bool check_envelope(char *text, RunReader *reader, Error *error) {
    int64_t format = read_number(reader, "gridtown-run", 1, INT32_MAX);
    if (reader->decoder.failed && strncmp(text, "gridtown-run ", strlen(text)) == 0) {
        return FAIL(error, "is empty or cut off; copy or record it again");
    }
    if (reader->decoder.failed) {
        return FAIL(error, "is not a Gridtown recording; make one with --save");
    }
    if (format > NEWEST_FORMAT) {
        return FAIL(error,
                    "has format %" PRId64 ", and this Gridtown reads up to %d; use a newer one",
                    format, NEWEST_FORMAT);
    }
    size_t length = strlen(text);
    while (strchr(" \t\n", text[length - 1])) {
        text[--length] = '\0';
    }
    char *last = strrchr(text, '\n');
    uint64_t hash;
    if (!last || strncmp(++last, "end ", 4) != 0 || !hash_parse(last + 4, &hash)) {
        return FAIL(error, "is cut off: its last line is missing; copy or record it again");
    }
    if (hash != hash_bytes(0, text, (size_t)(last - text))) {
        return FAIL(error,
                    "was altered or damaged: its checksum does not match; copy or record it again");
    }
    *last = '\0';
    return true;
}

bool recording_read(Session *session, const char *path, Error *error) {
    char *text = read_text_file(path, error);
    if (!text) {
        return false;
    }
    RunReader reader = {.decoder.cursor = text};
    bool ok = check_envelope(text, &reader, error) &&
              read_project(&reader, &session->project, error) &&
              read_scenes(&reader, session, error);
    int line = 0;
    if (ok && !decode_finished(&reader.decoder)) {
        ok = FAIL(error, "this line is not what a recording has here; record it again");
        line = 1;
        for (const char *at = text; at < reader.decoder.cursor; at++) {
            line += *at == '\n';
        }
    }
    buffer_free(&reader.text);
    free(text);
    return ok || LOCATE(error, path, line);
}
