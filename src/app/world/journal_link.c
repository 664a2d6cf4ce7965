#include "app/world/journal_link.h"

static void see_frame(void *journal, const Simulation *simulation) {
    journal_record(journal, simulation->state);
}

static void see_fork(void *journal, const Simulation *simulation) {
    journal_fork(journal, simulation->frame);
}

void journal_begin(Journal *journal, Simulation *simulation) {
    simulation->watcher = (Watcher){see_frame, see_fork, journal};
    journal_restart(journal, simulation->state);
}

bool journal_seek(const Journal *journal, Simulation *simulation, int64_t frame, Error *error) {
    const WorldState *state = simulation->state;
    return simulation_seek(simulation, frame, journal_frames_needed(journal, &state->world), error);
}
