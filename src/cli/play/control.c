/* --control: another program steers the run, and gets a line of JSON for each line that it sends.
 */
#include "base/text.h"
#include "cli/play/command.h"
#include "output/trace.h"
#include "platform/process.h"
#include "platform/reader.h"
#include "run/models/world.h"

#include <string.h>

enum { MAX_LINE_BYTES = 1 << 16 };

/* False at the end of the input. Of an overlong line it keeps only enough to tell that. */
static bool read_line(Reader *reader, Buffer *line) {
    buffer_truncate(line, 0);
    int32_t character;
    while ((character = reader_next(reader)) != READER_END && character != '\n') {
        char bytes[UTF8_SIZE];
        if (line->length <= MAX_LINE_BYTES) {
            /* A zero byte would hide the rest of the line. */
            buffer_append(line, bytes,
                          utf8_encode(character ? (uint32_t)character : UTF8_INVALID, bytes));
        }
    }
    return !line->failed && !reader->failure && (character == '\n' || line->length > 0);
}

static void answer_error(Writer *out, const Error *error) {
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_text(&json, "error", error_text(error));
    json_close(&json, '}');
}

/* A frame is recorded when it is left, so that its rows show its commands, as in a replay. */
static bool record_frame(Play *play, Error *error) {
    const Simulation *top = session_top(&play->session);
    return top->failed || play->recorder.frames_added > top->frame ||
           recorder_add_frame(&play->recorder, error);
}

/* It fails only if a file cannot be written. Why a step has failed is kept for the answer. */
static bool step(Play *play, int64_t frames, Error *error) {
    for (; frames > 0 && play_goes_on(play, play->options.frames) && !interrupt_requested();
         frames--) {
        if (!record_frame(play, error)) {
            return false;
        }
        if (!play_step(play, error)) {
            return play->mistake.kind || session_top(&play->session)->failed;
        }
    }
    return true;
}

static bool answer_summary(Play *play, Writer *out, Error *refusal) {
    Figures figures = {0};
    Notes notes = {0};
    *refusal = play->mistake;
    if (play->mistake.kind || !simulation_check(session_top(&play->session), refusal)) {
        return false;
    }
    play_summarize(play, &figures, &notes);
    report_json(out, &figures, &notes);
    return true;
}

static bool answer_actors(const Play *play, Writer *out, Error *refusal) {
    const WorldState *town = play->session.simulations[SCENE_WORLD].state;
    return play->session.top == SCENE_WORLD ? trace_json(out, &town->world, refusal)
                                            : FAIL(refusal, "only a town has actors");
}

static bool answer_command(Play *play, const char *command, Writer *out, Error *refusal) {
    if (!simulation_apply(session_top(&play->session), command, refusal)) {
        return false;
    }
    writer_print(out, "{\"ok\": true}\n");
    return true;
}

/* False only for what ends the run. What is wrong with the line is told to the controller. */
static bool answer(Play *play, Buffer *line, Writer *out, Error *error) {
    Error refusal;
    const char *text = line->length ? text_trim(line->data) : "";
    size_t verb = strcspn(text, " \t");
    const char *rest = text + verb + strspn(text + verb, " \t");
    int64_t frames = 1;
    bool ok;
    if (line->length > MAX_LINE_BYTES) {
        ok = FAIL(&refusal, "a line has at most %d bytes", MAX_LINE_BYTES);
    } else if (!*text) {
        ok = FAIL(&refusal, "the line is empty; send step N, actors, or a command");
    } else if (strcmp(text, "actors") == 0) {
        ok = answer_actors(play, out, &refusal);
    } else if (verb != strlen("step") || strncmp(text, "step", verb) != 0) {
        ok = answer_command(play, text, out, &refusal);
    } else if (*rest && !(text_to_integer(rest, &frames) && frames >= 0)) {
        ok = FAIL(&refusal, "step takes a number of frames, like step 10");
    } else if (step(play, frames, error)) {
        ok = answer_summary(play, out, &refusal);
    } else {
        answer_error(out, error);
        return false;
    }
    if (!ok) {
        answer_error(out, &refusal);
    }
    writer_flush(out);
    return true;
}

bool control_run(Play *play, Writer *out, Error *error) {
    Reader reader;
    Buffer line = {0};
    if (!reader_open(&reader, "-", error)) {
        return false;
    }
    /* If the controller has gone, the files are still completed. main reports the lost answer. */
    bool ok = true;
    while (ok && !out->failure && !interrupt_requested() && read_line(&reader, &line)) {
        ok = answer(play, &line, out, error);
    }
    ok = ok && (!line.failed || FAIL_NO_MEMORY(error));
    buffer_free(&line);
    ok = (reader_close(&reader, ok ? error : &(Error){0}) || interrupt_requested()) && ok;
    return ok && record_frame(play, error);
}
