#include "base/hash.h"
#include "base/text.h"
#include "platform/path.h"
#include "platform/reader.h"
#include "run/recording.h"

#include <inttypes.h>
#include <string.h>

/* Far beyond any run, and far enough from overflow to count on. */
#define LAST_FRAME (INT64_MAX / 4)

typedef struct Parser {
    Decoder decoder;
    Buffer text; /* the newest text that was read */
} Parser;

static void append_unescaped(Parser *parser) {
    size_t length;
    const char *text = decode_text(&parser->decoder, &length);
    for (size_t i = 0; i < length; i++) {
        char byte = text[i];
        if (byte == '\\' && i + 2 < length) {
            byte = (char)strtoul((char[]){text[i + 1], text[i + 2], '\0'}, NULL, 16);
            i += 2;
        }
        buffer_append(&parser->text, &byte, 1);
    }
}

/* The rest of the row; it lasts until the next text is read. */
static const char *read_text(Parser *parser) {
    buffer_truncate(&parser->text, 0);
    append_unescaped(parser);
    return buffer_text(&parser->text);
}

/* Joins the rows of that name into lines. The caller frees them. */
static char *read_lines(Parser *parser, const char *name, Error *error) {
    buffer_truncate(&parser->text, 0);
    decode_expect(&parser->decoder, name);
    append_unescaped(parser);
    while (decode_row(&parser->decoder, name)) {
        buffer_append(&parser->text, "\n", 1);
        append_unescaped(parser);
    }
    return buffer_take(&parser->text, error);
}

static int64_t read_number(Parser *parser, const char *name, int64_t low, int64_t high) {
    decode_expect(&parser->decoder, name);
    return decode_value(&parser->decoder, low, high);
}

static Checksum read_checksum(Parser *parser, int64_t earliest) {
    Checksum checksum = {.frame = decode_value(&parser->decoder, earliest, LAST_FRAME)};
    parser->decoder.failed |= !hash_parse(read_text(parser), &checksum.hash);
    return checksum;
}

static SceneId read_scene_name(Parser *parser, const char *row) {
    decode_expect(&parser->decoder, row);
    const char *name = read_text(parser);
    for (SceneId scene = 0; scene < SCENES; scene++) {
        if (strcmp(name, scene_models[scene]->name) == 0) {
            return scene;
        }
    }
    parser->decoder.failed = true;
    return SCENE_WORLD;
}

static bool read_setup(Parser *parser, Setup *setup, Error *error) {
    decode_expect(&parser->decoder, "name");
    if (!setup_set_source(setup, path_name(read_text(parser)), "", error)) {
        return false;
    }
    setup->seed = read_number(parser, "seed", SEED_UNSET, INT64_MAX);
    setup->may_be_draft = true;
    setup->warmup = read_number(parser, "warmup", 0, INT64_MAX);
    setup->games = read_number(parser, "games", 0, INT64_MAX);
    setup->every = decode_value(&parser->decoder, 0, INT64_MAX);
    while (decode_row(&parser->decoder, "set")) {
        if (!setup_add_setting(setup, read_text(parser), error)) {
            return false;
        }
    }
    free(setup->text);
    setup->text = read_lines(parser, "text", error);
    return setup->text != NULL;
}

static bool read_history(Parser *parser, History *history, Error *error) {
    Decoder *decoder = &parser->decoder;
    if (decode_row(decoder, "origin")) {
        history->origin.frame = decode_value(decoder, 0, LAST_FRAME);
        history->origin.rows = read_lines(parser, "state", error);
        if (!history->origin.rows) {
            return false;
        }
    }
    for (int64_t frame = history->origin.frame; decode_row(decoder, "command");) {
        frame = decode_value(decoder, frame, LAST_FRAME);
        if (!history_add_command(history, frame, read_text(parser), error)) {
            return false;
        }
    }
    for (int64_t earliest = history->origin.frame; decode_row(decoder, "check");) {
        Checksum checksum = read_checksum(parser, earliest);
        earliest = checksum.frame + 1;
        if (!ARRAY_PUSH(&history->checksums, checksum)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    decode_expect(decoder, "final");
    history->end = read_checksum(parser, history->origin.frame);
    return true;
}

static bool read_scene(Parser *parser, Session *session, SceneId scene, Error *error) {
    Simulation *simulation = &session->simulations[scene];
    History *history = &simulation->history;
    parser->decoder.failed |= read_scene_name(parser, "scene") != scene;
    int64_t rules = read_number(parser, "rules", 0, INT32_MAX);
    if (rules > simulation->model->rules_version) {
        return FAIL(error, "was recorded under newer rules; open it with a newer Gridtown");
    }
    if (!read_setup(parser, &simulation->setup, error) || !read_history(parser, history, error)) {
        return false;
    }
    char *final_rows = read_lines(parser, "state", error);
    if (!final_rows) {
        return false;
    }
    if (rules == simulation->model->rules_version) {
        free(final_rows);
        return true;
    }
    /* Today's rules would take another course, so all that can be shown is where it ended. */
    free(history->origin.rows);
    history->origin = (Snapshot){history->end.frame, final_rows};
    history_truncate(history, 0, 0);
    session->older_rules |= history->origin.frame > 0;
    return true;
}

/* Checks the first line and the last, and cuts the last one off. */
static bool check_envelope(char *text, Parser *parser, Error *error) {
    int64_t format = read_number(parser, "gridtown-run", 1, INT32_MAX);
    if (parser->decoder.failed && strncmp(text, "gridtown-run ", strlen(text)) == 0) {
        return FAIL(error, "is empty or cut off; copy or record it again");
    }
    if (parser->decoder.failed) {
        return FAIL(error, "is not a Gridtown recording; make one with --save");
    }
    if (format > RECORDING_FORMAT) {
        return FAIL(error,
                    "has format %" PRId64 ", and this Gridtown reads up to %d; use a newer one",
                    format, RECORDING_FORMAT);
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
    Parser parser = {.decoder.cursor = text};
    bool ok = check_envelope(text, &parser, error);
    if (ok) {
        session->top = read_scene_name(&parser, "top");
    }
    for (SceneId scene = 0; ok && scene < SCENES; scene++) {
        ok = read_scene(&parser, session, scene, error);
    }
    ok = ok && (!parser.text.failed || FAIL_NO_MEMORY(error));
    int line = 0;
    if (ok && !decode_finished(&parser.decoder)) {
        ok = FAIL(error, "this line is not what a recording has here; record it again");
        line = 1;
        for (const char *at = text; at < parser.decoder.cursor; at++) {
            line += *at == '\n';
        }
    }
    buffer_free(&parser.text);
    free(text);
    return ok || LOCATE(error, path, line);
}
