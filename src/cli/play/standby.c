/* A frame that is half done has no summary and no hash. So where frames are slow, these are worked
 * out before each one, and Ctrl+C can leave the frame to itself (platform/watchdog.h). */
#include "cli/console.h"
#include "cli/play/command.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "platform/watchdog.h"
#include "run/models/world.h"

#include <math.h>

/* A frame is expected to take as long as the slowest recent one, which fades with each frame. */
static const double SLOW_SECONDS = 0.04;
static const double GUESS_SECONDS = 1;
static const double FADING = 0.8;

/* In times the standby's own cost: how long a frame has to take, and how far apart guesses lie. */
enum { WORTH = 8, GUESS_SPACING = 200 };

/* The town's setup and commands stay as they are in a step, and the other scenes rest. */
static bool finish_files(Play *play, Error *error) {
    const Standby *standby = &play->standby;
    const Simulation *town = &play->session.simulations[SCENE_WORLD];
    Session before = {.project = play->session.project, .top = SCENE_WORLD};
    for (SceneId id = SCENE_WORLD + 1; id < SCENES; id++) {
        before.simulations[id] = play->session.simulations[id];
    }
    before.simulations[SCENE_WORLD] = (Simulation){.model = town->model,
                                                   .setup = town->setup,
                                                   .history = {.end = standby->end},
                                                   .frame = standby->end.frame,
                                                   .next_command = standby->commands,
                                                   .rewound = standby->rewound};
    before.simulations[SCENE_WORLD].history.commands = town->history.commands;
    return recorder_finish_without_state(&play->recorder, &before, &standby->row, error);
}

static void leave_frame(void *context) {
    Play *play = context;
    const Standby *standby = &play->standby;
    Error error;
    progress_clear(&(Progress){.visible = standard_error_is_terminal()});
    if (play->options.control) {
        report_json(play->out, &standby->summary, &standby->notes);
    }
    if (finish_files(play, &error)) {
        play_print_summary(play, standby->end.frame, &standby->summary, &standby->notes);
    } else {
        notice_error(&error);
    }
    recorder_destroy(&play->recorder);
    writer_flush(play->out);
}

static void prepare(Play *play) {
    Standby *standby = &play->standby;
    const Simulation *town = session_top(&play->session);
    standby->summary = standby->row = (Figures){0};
    standby->notes.count = 0;
    play_summarize(play, &standby->summary, &standby->notes);
    simulation_measure(town, &standby->row);
    standby->end = (Checksum){town->frame, simulation_hash(town)};
    standby->commands = town->next_command;
    standby->rewound = town->rewound && simulation_attempt(town);
}

/* At the start, and after an event or a command, recent frames say nothing about the next. */
static bool may_surprise(Play *play) {
    const Simulation *town = session_top(&play->session);
    const World *world = simulation_world(town);
    return play->standby.guessed == 0 || town->next_command != play->standby.commands ||
           (world->next_event < world->scenario.events.count &&
            world->scenario.events.items[world->next_event].frame <= town->frame);
}

void standby_begin_frame(Play *play) {
    Standby *standby = &play->standby;
    const PlayOptions *options = &play->options;
    standby->began = monotonic_seconds();
    /* Whoever has asked for a last picture gets it, which takes a whole frame. */
    if (!options->headless || play->session.top != SCENE_WORLD || options->screenshot ||
        options->out) {
        return;
    }
    if (may_surprise(play) && standby->began - standby->guessed >= GUESS_SPACING * standby->cost) {
        standby->guessed = standby->began;
        standby->expected = fmax(standby->expected, GUESS_SECONDS);
    }
    if (standby->expected > MAX(SLOW_SECONDS, WORTH * standby->cost)) {
        prepare(play);
        standby->cost = monotonic_seconds() - standby->began;
        standby->began += standby->cost;
        watchdog_arm(leave_frame, play);
    }
}

void standby_end_frame(Play *play) {
    Standby *standby = &play->standby;
    watchdog_disarm();
    standby->expected = fmax(monotonic_seconds() - standby->began, FADING * standby->expected);
}
