#include "view/journal/journal.h"

#include "run/models/world.h"

#include <string.h>

/* A large world gets fewer recent frames after a seek, rather than keep the user waiting. */
enum { MAX_REPLAYED_MOVES = 1000000 };

int64_t course_end(const Course *course) {
    return course->first + (int64_t)(course->samples.count << course->halvings);
}

const Sample *course_sample(const Course *course, int64_t frame) {
    return frame >= course->first && frame < course_end(course)
               ? &course->samples.items[(frame - course->first) >> course->halvings]
               : NULL;
}

static void course_add(Course *course, int64_t frame, Sample sample) {
    if (course->samples.count == COURSE_CAPACITY) {
        course->samples.count /= 2;
        course->halvings++;
        for (size_t i = 0; i < course->samples.count; i++) {
            course->samples.items[i] = course->samples.items[2 * i];
        }
    }
    if (frame == course_end(course) && ARRAY_RESERVE(&course->samples, course->samples.count + 1)) {
        course->samples.items[course->samples.count++] = sample;
    }
}

static void see_frame(void *context, const Simulation *simulation) {
    Journal *journal = context;
    const WorldState *state = simulation->state;
    const World *world = &state->world;
    course_add(&journal->course, simulation->frame,
               (Sample){{[READING_VEHICLE_SPEED] = (float)state->latest.vehicle_speed,
                         [READING_STOPPED_SHARE] = (float)state->latest.stopped_share,
                         [READING_PERSON_SPEED] = (float)state->latest.person_speed,
                         [READING_PEOPLE] = (float)crowd_count(&world->crowd),
                         [READING_PEOPLE_OUT] = (float)world->totals.of[TOTAL_PEOPLE_OUT]}});
    lane_log_take(&journal->lane, world);
    footprints_take(&journal->footprints, world);
}

static void see_fork(void *context, const Simulation *simulation) {
    Journal *journal = context;
    Course *course = &journal->course;
    Course *ghost = &journal->ghost;
    size_t count = course->samples.count;
    ghost->samples.count = 0;
    if (count > 0 && ARRAY_RESERVE(&ghost->samples, count)) {
        memcpy(ghost->samples.items, course->samples.items, count * sizeof(Sample));
        ghost->samples.count = count;
        ghost->first = course->first;
        ghost->halvings = course->halvings;
    }
    size_t past = 1 + (size_t)((simulation->frame - course->first) >> course->halvings);
    course->samples.count = MIN(count, past);
    journal->fork_frame = simulation->frame;
}

void journal_begin(Journal *journal, Simulation *simulation) {
    bool wants_footprints = journal->footprints.wanted;
    journal_destroy(journal);
    journal->course.first = simulation->frame;
    journal->footprints.wanted = wants_footprints;
    simulation->watcher = (Watcher){see_frame, see_fork, journal};
    see_frame(journal, simulation);
}

void journal_destroy(Journal *journal) {
    ARRAY_FREE(&journal->course.samples);
    ARRAY_FREE(&journal->ghost.samples);
    lane_log_destroy(&journal->lane);
    footprints_destroy(&journal->footprints);
    memset(journal, 0, sizeof *journal);
}

bool journal_seek(const Journal *journal, Simulation *simulation, int64_t frame, Error *error) {
    const World *world = &((const WorldState *)simulation->state)->world;
    size_t actors = traffic_count(&world->traffic) + crowd_count(&world->crowd);
    size_t affordable = 1 + MAX_REPLAYED_MOVES / (actors + 1);
    bool needs_recent = journal->lane.length > 0 || journal->footprints.wanted;
    return simulation_seek(simulation, frame,
                           needs_recent ? (int64_t)MIN(affordable, RECENT_FRAMES) : 1, error);
}
