#include "view/world/journal.h"

#include "world/query/cells.h"
#include "world/scripts/people_dialect.h"

#include <string.h>

enum { MAX_SAMPLES = 1 << 17, MAX_FOOTPRINTS = 1000000 };

/* A large world gets fewer recent frames after a seek, rather than keep the user waiting. */
enum { MAX_REPLAYED_MOVES = 1000000 };

int64_t series_end(const TimeSeries *series) {
    return series->first + (int64_t)(series->samples.count << series->halvings);
}

const Metrics *series_sample(const TimeSeries *series, int64_t frame) {
    return frame >= series->first && frame < series_end(series)
               ? &series->samples.items[(frame - series->first) >> series->halvings]
               : NULL;
}

static void series_add(TimeSeries *series, int64_t frame, Metrics sample) {
    if (series->samples.count == MAX_SAMPLES) {
        series->samples.count /= 2;
        series->halvings++;
        for (size_t i = 0; i < series->samples.count; i++) {
            series->samples.items[i] = series->samples.items[2 * i];
        }
    }
    if (frame == series_end(series) && ARRAY_RESERVE(&series->samples, series->samples.count + 1)) {
        series->samples.items[series->samples.count++] = sample;
    }
}

void lane_log_choose(LaneLog *log, int cell) {
    log->chosen = true;
    log->chosen_cell = cell;
    log->map_fingerprint = 0;
}

const int16_t *lane_log_row(const LaneLog *log, int64_t frame) {
    bool kept = frame >= log->first && frame < log->end && log->end - frame <= RECENT_FRAMES;
    return kept ? log->rows[frame % RECENT_FRAMES] : NULL;
}

static void lane_log_add(LaneLog *log, const World *world) {
    Lane *lane = &log->watched;
    bool continues = world->now.frame == log->end;
    if (!lane->lookup || log->map_fingerprint != world->scenario.map_fingerprint) {
        Lane old = *lane;
        bool found = query_lane(world, log->chosen ? log->chosen_cell : NONE, lane);
        continues &= found && lane->length == old.length &&
                     memcmp(lane->cells, old.cells, sizeof old.cells) == 0;
        log->map_fingerprint = world->scenario.map_fingerprint;
        lane_destroy(&old);
    }
    log->first = continues ? log->first : world->now.frame;
    log->end = world->now.frame + 1;
    query_lane_traffic(world, lane, log->rows[world->now.frame % RECENT_FRAMES]);
}

static void forget_oldest(Footprints *footprints) {
    FootprintArray *oldest = &footprints->frames[footprints->first++ % RECENT_FRAMES];
    for (size_t i = 0; i < oldest->count; i++) {
        footprints->visits[oldest->items[i].cell]--;
    }
    footprints->count -= oldest->count;
    ARRAY_FREE(oldest);
}

static void footprints_destroy(Footprints *footprints) {
    for (size_t i = 0; i < RECENT_FRAMES; i++) {
        ARRAY_FREE(&footprints->frames[i]);
    }
    free(footprints->visits);
    *footprints = (Footprints){.wanted = footprints->wanted};
}

static void add_frame(Footprints *footprints, const World *world) {
    FootprintArray *newest = &footprints->frames[footprints->end++ % RECENT_FRAMES];
    for (int section = 0; section < (int)world->scenario.sections.count; section++) {
        bool on_foot = world->scenario.sections.items[section].kind == SECTION_PEOPLE;
        for (int i = 0, count = query_counts(world, section).on_map; on_foot && i < count; i++) {
            ActorInfo person = query_actor(world, section, i);
            Footprint print = {grid_cell(&world->scenario.grid, person.at),
                               person.speed > 0 ? query_person(world, &person).steps[0]
                                                : NO_DIRECTION};
            if (ARRAY_PUSH(newest, print)) {
                footprints->visits[print.cell]++;
            }
        }
    }
    footprints->count += newest->count;
}

static void footprints_add(Footprints *footprints, const World *world) {
    if (footprints->visits && (!footprints->wanted || world->now.frame != footprints->end)) {
        footprints_destroy(footprints);
    }
    if (footprints->wanted && !footprints->visits) {
        footprints->visits = calloc((size_t)grid_size(&world->scenario.grid), 1);
        footprints->first = footprints->end = world->now.frame;
    }
    if (!footprints->visits) {
        return;
    }
    while (footprints->end - footprints->first >= RECENT_FRAMES ||
           footprints->count > MAX_FOOTPRINTS) {
        forget_oldest(footprints);
    }
    add_frame(footprints, world);
}

static void street_log_destroy(StreetLog *log) {
    free(log->by_cell);
    free(log->fresh);
    *log = (StreetLog){.wanted = log->wanted};
}

static void street_log_add(StreetLog *log, const World *world) {
    size_t cells = (size_t)query_cell_count(world);
    int64_t frame = world->now.frame;
    if (log->wanted && log->by_cell && frame == log->last) {
        return; /* a command has moved nobody */
    }
    if (!log->wanted || !log->by_cell || !log->fresh || frame != log->last + 1) {
        street_log_destroy(log);
        log->first = log->fresh_first = log->last = frame;
        log->by_cell = log->wanted ? calloc(cells, sizeof(CellUse)) : NULL;
        log->fresh = log->wanted ? calloc(cells, sizeof(CellUse)) : NULL;
        return;
    }
    query_add_use(world, log->by_cell);
    query_add_use(world, log->fresh);
    log->last = frame;
    if (frame % STREET_PERIOD == 0) {
        memcpy(log->by_cell, log->fresh, cells * sizeof(CellUse));
        memset(log->fresh, 0, cells * sizeof(CellUse));
        log->first = log->fresh_first;
        log->fresh_first = frame;
    }
}

static void measure_trips(const World *world, Metrics *sample) {
    for (int i = 0; i < (int)world->scenario.sections.count; i++) {
        if (world->scenario.sections.items[i].kind == SECTION_TRIPS) {
            TripsInfo trips = query_trips(world, i);
            sample->of[METRIC_TRIPS_DRIVING] += (float)trips.driving;
            sample->of[METRIC_TRIPS_QUEUING] += (float)trips.waiting;
        }
    }
    const int64_t *totals = &world->totals.of[trip_total(ALL_TRIPS, 0)];
    sample->of[METRIC_TRIP_FRAMES] =
        (float)totals[TRIPS_FRAMES] / (float)MAX(totals[TRIPS_ARRIVED], 1);
}

static bool changes_groups(const Program *program) {
    for (size_t i = 0; program && i < program->statements.count; i++) {
        const Statement *statement = &program->statements.items[i];
        int64_t word = statement->kind == STATEMENT_ACTION
                           ? program_node(program, statement->value)->value
                           : NONE;
        if (word == PERSON_BECOME || word == PERSON_SPAWN) {
            return true;
        }
    }
    return false;
}

int journal_groups(const Scenario *scenario, int sections[MAX_CURVES]) {
    bool change = false;
    int count = 0;
    for (size_t i = 0; i < scenario->scripts.count && !change; i++) {
        change = changes_groups(scenario->scripts.items[i].programs[SECTION_PEOPLE]);
    }
    for (int i = 0; change && i < (int)scenario->sections.count && count < MAX_CURVES; i++) {
        if (scenario->sections.items[i].kind == SECTION_PEOPLE &&
            scenario->sections.items[i].label[0]) {
            sections[count++] = i;
        }
    }
    return count;
}

static Metrics measure(const WorldState *state) {
    const World *world = &state->world;
    Metrics sample = {{[METRIC_VEHICLE_SPEED] = (float)state->latest.vehicle_speed,
                       [METRIC_STOPPED_SHARE] = (float)state->latest.stopped_share,
                       [METRIC_PERSON_SPEED] = (float)state->latest.person_speed,
                       [METRIC_PEOPLE] = (float)query_people_count(world),
                       [METRIC_PEOPLE_OUT] = (float)world->totals.of[TOTAL_PEOPLE_OUT]}};
    measure_trips(world, &sample);
    int sections[MAX_CURVES];
    for (int i = 0, count = journal_groups(&world->scenario, sections); i < count; i++) {
        sample.of[METRIC_GROUP + i] = (float)query_population(world, sections[i]);
    }
    TallyInfo tallies[MAX_TALLIES];
    int count = query_tallies(&world->scenario, &world->totals, tallies);
    for (int i = 0; i < MIN(count, MAX_CURVES); i++) {
        sample.of[METRIC_TALLY + i] = (float)tallies[i].count;
    }
    return sample;
}

void journal_record(Journal *journal, const WorldState *state) {
    const World *world = &state->world;
    series_add(&journal->series, world->now.frame, measure(state));
    lane_log_add(&journal->lane, world);
    footprints_add(&journal->footprints, world);
    street_log_add(&journal->streets, world);
}

void journal_fork(Journal *journal, int64_t frame) {
    TimeSeries *series = &journal->series;
    TimeSeries *replaced = &journal->replaced;
    size_t count = series->samples.count;
    replaced->samples.count = 0;
    if (count > 0 && ARRAY_RESERVE(&replaced->samples, count)) {
        memcpy(replaced->samples.items, series->samples.items, count * sizeof(Metrics));
        replaced->samples.count = count;
        replaced->first = series->first;
        replaced->halvings = series->halvings;
    }
    size_t past = 1 + (size_t)((frame - series->first) >> series->halvings);
    series->samples.count = MIN(count, past);
    journal->fork_frame = frame;
}

void journal_restart(Journal *journal, const WorldState *state) {
    bool wants_footprints = journal->footprints.wanted;
    bool wants_streets = journal->streets.wanted;
    journal_destroy(journal);
    journal->streets.wanted = wants_streets;
    journal->series.first = state->world.now.frame;
    journal->footprints.wanted = wants_footprints;
    journal_record(journal, state);
}

void journal_destroy(Journal *journal) {
    ARRAY_FREE(&journal->series.samples);
    ARRAY_FREE(&journal->replaced.samples);
    lane_destroy(&journal->lane.watched);
    footprints_destroy(&journal->footprints);
    street_log_destroy(&journal->streets);
    memset(journal, 0, sizeof *journal);
}

int64_t journal_frames_needed(const Journal *journal, const World *world) {
    size_t actors = query_vehicle_count(world) + query_people_count(world);
    size_t affordable = 1 + MAX_REPLAYED_MOVES / (actors + 1);
    bool needs_recent = journal->lane.watched.length > 0 || journal->footprints.wanted;
    size_t needed = journal->streets.wanted ? 2 * STREET_PERIOD : needs_recent ? RECENT_FRAMES : 1;
    return (int64_t)MIN(affordable, needed);
}
