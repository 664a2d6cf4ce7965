#include "cli/play/command.h"

#include "base/text.h"
#include "dice/match.h"
#include "input/source.h"
#include "platform/files.h"

#include <string.h>

#define FIELD(name) offsetof(PlayOptions, name)

const Option play_options[] = {
    {"--seed", "S", OPTION_INTEGER, FIELD(request.seed), 0, INT64_MAX,
     "the same seed gives the same run (the scenario's, or 1)"},
    {"--set", "KEY=VALUE", OPTION_PAIRS, FIELD(settings), 0, 0,
     "change a setting, like cars.count=20, or a dice param; repeatable"},
    {"--scene", "world|dice|rpsls", OPTION_CHOICE, FIELD(request.scene), 0, 0,
     "the scene to show first"},
    {"--games", "N", OPTION_INTEGER, FIELD(request.games), 1, DICE_MAX_GAMES,
     "dice scene: how many games"},
    {"--every", "K", OPTION_INTEGER, FIELD(request.every), 1, DICE_MAX_GAMES,
     "stats of each K-th frame; dice scene: a line each K games"},
    {"--sequence", "LETTERS", OPTION_TEXT, FIELD(request.sequence), 0, 0,
     "RPSLS scene: the hands to step through"},
    {"--headless", NULL, OPTION_FLAG, FIELD(headless), 0, 0,
     "no window; records to recordings/ unless an output is named"},
    {"--control", NULL, OPTION_FLAG, FIELD(control), 0, 0,
     "answer step N, actors and commands on standard input in JSON"},
    {"--frames", "N", OPTION_INTEGER, FIELD(frames), 0, MAX_FRAMES,
     "end at frame N; a frame is one step, and 0 is the start"},
    {"--until-empty", NULL, OPTION_FLAG, FIELD(until_empty), 0, 0,
     "end when the last person is out"},
    {"--warmup", "W", OPTION_INTEGER, FIELD(request.warmup), 0, MAX_FRAMES,
     "leave the first W frames out of the averages"},
    {"--json", NULL, OPTION_FLAG, FIELD(json), 0, 0, "print the summary as one JSON object"},
    {"--stats", "F.csv", OPTION_TEXT, FIELD(stats), 0, 0,
     "a table with a row for each frame; - prints it"},
    {"--trace", "F.csv", OPTION_TEXT, FIELD(trace), 0, 0,
     "a table of where everyone is in each frame; - prints it"},
    {"--record", "F", OPTION_TEXT, FIELD(record), 0, 0,
     "moving pictures: .gif, .mp4, or a folder of PNGs"},
    {"--screenshot", "F.png", OPTION_TEXT, FIELD(screenshot), 0, 0,
     "the last frame, as the window shows it"},
    {"--save", "F.run", OPTION_TEXT, FIELD(save), 0, 0,
     "a recording, to watch, check or carry on from"},
    {"--name", "TEXT", OPTION_TEXT, FIELD(author), 0, 0,
     "your name, to store in the recording for grade"},
    {"--out", "DIR", OPTION_TEXT, FIELD(out), 0, 0,
     "the .run, the stats and the last picture, in DIR"},
    {"--smooth", "K", OPTION_INTEGER, FIELD(smooth), 1, 12,
     "record K pictures for each frame, for fluid motion (1)"},
    {"--csv-style", "en|de", OPTION_CHOICE, FIELD(csv_style), 0, 0,
     "de: semicolons and decimal commas, for German spreadsheets"},
    {"--size", "WxH", OPTION_TEXT, FIELD(size), 0, 0,
     "of the window and of pictures (1280x720; a GIF alone 960x540)"},
    {"--threads", "N", OPTION_INTEGER, FIELD(request.threads), 1, 1024,
     "share heavy traffic among N threads; the run stays the same (1)"},
    {"--font", "F", OPTION_TEXT, FIELD(font), 0, 0, "a font file, or an installed family"},
    {"--show-errors", NULL, OPTION_FLAG, FIELD(show_errors), 0, 0,
     "if it fails, say why in a window too, and wait there"},
    {0},
};

static bool check_outputs(const PlayOptions *options, Error *error) {
    if (is_standard_output(options->record) || is_standard_output(options->screenshot) ||
        is_standard_output(options->out)) {
        return FAIL(error, "only a CSV can go to standard output; give the others a name");
    }
    if (options->out && !options->out[0]) {
        return FAIL(error, "--out needs the name of a folder");
    }
    if (options->screenshot && strchr(path_name(options->screenshot), '.') &&
        !text_ends_with(options->screenshot, ".png")) {
        return FAIL(error, "--screenshot writes PNG; end '%s' with .png", options->screenshot);
    }
    if (options->save && !session_is_recording(options->save)) {
        return FAIL(error,
                    "--save takes a name that ends in .run, or the file could not be opened again");
    }
    return true;
}

static bool check_run(const PlayOptions *options, Error *error) {
    const SessionRequest *request = &options->request;
    bool recorded = session_is_recording(request->name);
    if (recorded && (request->seed != SEED_UNSET || request->setting_count || request->games ||
                     request->sequence)) {
        return FAIL(error, "a recording has its own seed and settings; leave out --seed, --set, "
                           "--games and --sequence");
    }
    if (options->control && !options->headless) {
        return FAIL(error, "--control works without a window; add --headless");
    }
    if (options->control && is_standard_output(request->name)) {
        return FAIL(error,
                    "--control needs standard input for itself; give the scenario as a file");
    }
    if (options->headless && options->frames == FRAMES_UNSET && !options->until_empty &&
        !options->control && !recorded) {
        return FAIL(error, "--headless needs to know when to end; add --frames N or --until-empty");
    }
    if (options->frames != FRAMES_UNSET && request->warmup > options->frames) {
        return FAIL(error, "--warmup is part of --frames, so it cannot be larger");
    }
    return true;
}

/* GIFs go into slides and chats, where a smaller file counts for more than a larger picture. */
static const char *size_for(const PlayOptions *options) {
    bool only_gif = options->headless && options->record &&
                    text_ends_with(options->record, ".gif") && !options->screenshot &&
                    !options->out;
    return options->size ? options->size : only_gif ? "960x540" : "1280x720";
}

bool play_options_parse(PlayOptions *options, char **arguments, Error *error) {
    *options = (PlayOptions){.request = session_request(), .frames = FRAMES_UNSET, .smooth = 1};
    if (!options_parse(play_options, arguments, options, &options->request.name, 1, error)) {
        return false;
    }
    options->request.settings = options->settings.items;
    options->request.setting_count = options->settings.count;
    options->request.load = source_load;
    options->request.may_be_draft = !options->headless;
    options->request.unattended = options->headless;
    return size_option_parse(size_for(options), &options->width, &options->height, error) &&
           check_outputs(options, error) && check_run(options, error);
}

bool play_options_name_an_output(const PlayOptions *options) {
    return options->json || options->stats || options->trace || options->record ||
           options->screenshot || options->save;
}
