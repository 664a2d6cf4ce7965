/* A frame that is half done has no summary, no hash and no picture. So where frames are slow, a
 * copy of the process stands by during each one, and Ctrl+C lets that copy end the run in the usual
 * way, at the frame before (platform/watchdog.h). */
#include "cli/play/command.h"
#include "platform/clock.h"
#include "platform/watchdog.h"
#include "run/models/world.h"

#include <math.h>

/* A frame is expected to take as long as the slowest recent one, which fades with each frame. */
static const double SLOW_SECONDS = 0.06;
static const double GUESS_SECONDS = 0.25;
static const double FADING = 0.8;

/* In times the cost of a copy: how long a frame has to take, and how far apart guesses lie. */
enum { WORTH = 2, GUESS_SPACING = 200 };

/* Without scripts, no frame on a smaller map is slow. */
enum { LARGE_MAP_CELLS = 40000 };

/* At the start, and after an event or a command, recent frames say nothing about the next. */
static bool may_surprise(const Standby *standby, const Simulation *town) {
    const World *world = simulation_world(town);
    const Scenario *scenario = &world->scenario;
    return (grid_size(&scenario->grid) >= LARGE_MAP_CELLS || scenario->scripts.count > 0) &&
           (standby->guessed == 0 || town->next_command != standby->commands ||
            (world->next_event < scenario->events.count &&
             scenario->events.items[world->next_event].frame <= town->frame));
}

bool standby_begin_frame(Play *play) {
    Standby *standby = &play->standby;
    const Simulation *town = session_top(&play->session);
    standby->began = monotonic_seconds();
    /* A copy could not wait for the ffmpeg that the original has started. */
    if (!play->options.headless || play->session.top != SCENE_WORLD || play->options.record) {
        return true;
    }
    if (may_surprise(standby, town) &&
        standby->began - standby->guessed >= GUESS_SPACING * standby->cost) {
        standby->guessed = standby->began;
        standby->commands = town->next_command;
        standby->expected = fmax(standby->expected, GUESS_SECONDS);
    }
    if (standby->expected > MAX(SLOW_SECONDS, WORTH * standby->cost)) {
        standby->system_before = system_seconds();
        if (watchdog_arm_with_copy()) {
            return false;
        }
        standby->has_copy = true;
    }
    return true;
}

/* The two processes share their memory until the frame writes to it, so most of a copy's cost comes
 * as page faults. If those counted as the frame's own time, each copy would call for the next. */
void standby_end_frame(Play *play) {
    Standby *standby = &play->standby;
    double took = monotonic_seconds() - standby->began;
    if (standby->has_copy) {
        double cost = system_seconds() - standby->system_before;
        standby->cost = (standby->cost + cost) / 2; /* a first frame has faults of its own */
        standby->has_copy = false;
        took -= cost;
    }
    standby->expected = fmax(took, FADING * standby->expected);
    watchdog_disarm();
}
