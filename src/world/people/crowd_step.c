/* One frame on foot: everyone chooses a cell, chance decides where several want the same one, and
 * the winners move. */
#include "world/people/headings.h"
#include "world/world.h"

#define ADDRESS_OF(behavior) &(behavior),
const Behavior *const behaviors[BEHAVIOR_IDS] = {BEHAVIORS(ADDRESS_OF)};

enum { HUGE_MAP_CELLS = 1 << 19 }; /* too many for the processor's nearer caches */

/* Points `planning` at a group. Returns its behavior, or NULL if it has nobody on foot. */
static const Behavior *select_group(Planning *planning, size_t number) {
    const Section *section = &planning->crowd->scenario->sections.items[number];
    const Behavior *behavior = section_behavior(section);
    planning->section = section;
    planning->people = &planning->crowd->groups[number].people;
    planning->even_speed = section->speed_spread ? 0 : section->speed;
    planning->usual_pace =
        planning->frame >= section->delay + section->delay_spread ? planning->even_speed : 0;
    planning->crowding =
        section_has(section, SETTING_CROWDING) ? section->crowding : behavior->crowding;
    planning->makes_way = behavior->show_headings != NULL;
    planning->passes =
        behavior->passes && rules_have(planning->crowd->scenario->rules, RULES_CROWDS_SPREAD);
    size_t count = planning->people->count;
    planning->prefetch_end = planning->people->items;
    if (grid_size(planning->grid) > HUGE_MAP_CELLS && count > PREFETCH_FAR) {
        planning->prefetch_end += count - PREFETCH_FAR;
    }
    return count > 0 ? behavior : NULL;
}

/* Before anyone plans: who is heading where, who is held up by whom, and where the jams are. */
static bool look_around(Planning *planning) {
    Crowd *crowd = planning->crowd;
    size_t groups = crowd->scenario->sections.count;
    bool ok = true;
    bool anyone_shows = false;
    bool anyone_avoids_jams = false;
    for (size_t i = 0; ok && i < groups; i++) {
        const Behavior *behavior = select_group(planning, i);
        anyone_avoids_jams |= behavior && behavior->avoids_jams;
        if (behavior && behavior->show_headings) {
            ok = behavior->show_headings(planning);
            anyone_shows = true;
        }
    }
    crowd->held_up.count = 0;
    for (size_t i = 0; ok && anyone_shows && i < groups; i++) {
        const Behavior *behavior = select_group(planning, i);
        ok = !behavior || behavior->stays || behavior->follows || people_note_held_up(planning);
    }
    return ok && (!anyone_avoids_jams || routes_survey(crowd));
}

/* Those who never move, and those whose every step is a script's, let nobody past. */
static bool let_people_pass(Planning *planning, Totals *totals) {
    size_t groups = planning->crowd->scenario->sections.count;
    bool anyone_passes = false;
    for (size_t i = 0; i < groups; i++) {
        anyone_passes |= select_group(planning, i) && planning->passes;
    }
    bool ok = true;
    for (size_t i = 0; ok && anyone_passes && i < groups; i++) {
        const Behavior *behavior = select_group(planning, i);
        ok = !behavior || behavior->stays || planning->section->program ||
             people_note_blocked(planning);
    }
    people_pass(planning, totals);
    return ok;
}

static bool plan_groups(Planning *planning) {
    Crowd *crowd = planning->crowd;
    size_t groups = crowd->scenario->sections.count;
    bool ok = look_around(planning);
    for (size_t i = 0; ok && i < groups; i++) {
        const Behavior *behavior = select_group(planning, i);
        if (!behavior || behavior->stays) {
            continue;
        }
        ok = (!planning->makes_way || people_make_way(planning)) &&
             (!behavior->plan || behavior->plan(planning));
        if (planning->traffic->network.slots.count > 0) {
            people_clear_zebras(planning);
        }
    }
    for (size_t i = 0; i < groups; i++) {
        select_group(planning, i);
        for (size_t j = 0; planning->makes_way && j < planning->people->count; j++) {
            crowd->headings[planning->people->items[j].cell] = 0;
        }
    }
    return ok;
}

/* Leaves only the winner's bit in each contested cell. The draw is keyed by the cell, so the order
 * in which people asked plays no part. */
static void resolve_conflicts(Crowd *crowd, uint64_t key) {
    CellFlags *flags = crowd->flags.of;
    for (size_t i = 0; i < crowd->contested.count; i++) {
        PREFETCH(
            &flags[crowd->contested.items[MIN(i + PREFETCH_AHEAD, crowd->contested.count - 1)]]);
        int cell = crowd->contested.items[i];
        Direction winner = pick_direction(flags[cell] & CELL_WANTED, chance_for(key, cell));
        flags[cell] = (CellFlags)((flags[cell] & CELL_PLAIN) | 1U << winner);
    }
    crowd->contested.count = 0;
}

/* Adds the step to what remains if it was `taken` (1, else 0), and walks as much as `pace` allows.
 * It multiplies where it could branch, because the processor cannot guess who gets to move. */
static inline void walk_on(Person *person, int taken, Distance pace) {
    Distance remaining_step =
        person->remaining_step + taken * step_length((Direction)person->direction);
    person->trail = (uint16_t)(person->trail << taken * TRAIL_BITS | taken * person->direction);
    person->just_arrived = false;
    Distance walked = MIN(remaining_step, pace);
    person->walked = (uint32_t)MIN(walked, UINT32_MAX);
    person->remaining_step = remaining_step - walked;
    int stalls = (walked == 0) & !person->trapped;
    person->stalled = (uint16_t)(stalls * (person->stalled + (person->stalled < UINT16_MAX)));
}

/* One group's moves in one frame. */
typedef struct GroupMoves {
    const Planning *planning;
    PeopleGroup *group;
    Traffic *traffic;
    Totals *totals;
    bool has_goal;
    int64_t steps[ALL_DIRECTIONS]; /* how many were taken in each direction */
} GroupMoves;

static bool hold_zebra(const GroupMoves *moves, int cell, Error *error) {
    return moves->planning->grid->cells[cell] != MAP_ZEBRA ||
           zebra_hold_for_person(moves->traffic, cell, error);
}

static bool let_out(const GroupMoves *moves, const Person *person, Error *error) {
    Crowd *crowd = moves->planning->crowd;
    int exit = exits_find(&crowd->scenario->exits, person->at);
    return crowd_let_out(crowd, moves->group, person, exit, moves->totals) || FAIL_NO_MEMORY(error);
}

/* Whether there are walls on both sides of someone who goes straight over the cell. */
static bool is_narrow(const Grid *grid, int cell, Direction way) {
    Point at = grid_point(grid, cell);
    Direction right = direction_turned(way, TURN_RIGHT);
    return grid_letter(grid, point_moved(at, right, 1)) == MAP_WALL &&
           grid_letter(grid, point_moved(at, right, -1)) == MAP_WALL;
}

/* Counts someone who had to wait, if the step from that cell has led into a narrow gap. */
static void note_narrow_gap(const Planning *planning, const Person *person, int from) {
    NarrowGap *gap = &planning->crowd->narrow_gap;
    Direction way = (Direction)person->direction;
    if (planning->passes && planning->crowding && person->stalled > 0 && way <= NORTH &&
        is_narrow(planning->grid, person->cell, way) && !is_narrow(planning->grid, from, way)) {
        *gap = (NarrowGap){person->cell, gap->queued + (gap->queued < INT32_MAX)};
    }
}

static bool move_slow(GroupMoves *moves, Person *person, Error *error) {
    const Planning *planning = moves->planning;
    const Grid *grid = planning->grid;
    CellFlags *flags = planning->flags.of;
    int from = person->cell;
    bool taken = person_has_step(planning, person);
    if (taken) {
        grid_move(grid, &person->at, (Direction)person->direction);
        person->cell = grid_cell(grid, person->at);
        flags[from] &= CELL_PLAIN;
        flags[person->cell] = (flags[person->cell] & CELL_PLAIN) | CELL_TAKEN;
        moves->steps[person->direction]++;
        note_narrow_gap(planning, person, from);
    }
    char ground = grid->cells[person->cell];
    person->trapped &= moves->has_goal;
    walk_on(person, taken, person_pace(planning, person, ground));
    /* In a crowd a doorway takes time to pass, so they hold the exit's cell for a frame. */
    bool leaves = ground == MAP_EXIT && !(planning->crowding && taken);
    return hold_zebra(moves, from, error) && hold_zebra(moves, person->cell, error) &&
           (!leaves || let_out(moves, person, error));
}

/* The same for the usual case, which needs no look at the map. False if it is not that case. */
static inline bool move_on_plain_ground(const Planning *planning, Person *person, int64_t *steps) {
    CellFlags *flags = planning->flags.of;
    Direction direction = (Direction)person->direction;
    int from = person->cell;
    int stride = planning->flags.strides[direction];
    if (!USUALLY(direction <= NORTH && (flags[from] & flags[from + stride] & CELL_PLAIN))) {
        return false;
    }
    int taken = flags[from + stride] >> direction & 1;
    person->cell += taken * stride;
    person->at.x += taken * direction_steps[direction].x;
    person->at.y += taken * direction_steps[direction].y;
    flags[from] = CELL_PLAIN;
    flags[person->cell] = CELL_PLAIN | CELL_TAKEN;
    steps[direction] += taken;
    person->trapped = false;
    walk_on(person, taken, planning->even_speed);
    return true;
}

void people_count_steps(const Section *section, Direction direction, int64_t steps,
                        Totals *totals) {
    if (section_behavior(section)->goes_straight) {
        Point step = direction_steps[direction];
        Point aim = direction_steps[section->direction];
        totals->of[TOTAL_STRAIGHT_STEPS] += steps * (step.x * aim.x + step.y * aim.y);
    } else {
        totals->of[direction <= NORTH ? TOTAL_STRAIGHT_STEPS : TOTAL_DIAGONAL_STEPS] += steps;
    }
}

/* Both lists are in the order of the ids. */
static void drop_departed(PeopleGroup *group) {
    size_t gone = 0;
    for (size_t i = 0; group->departed.count > 0 && i < group->people.count; i++) {
        if (gone < group->departed.count &&
            group->departed.items[gone].id == group->people.items[i].id) {
            gone++;
        } else {
            group_move_member(group, i, i - gone);
        }
    }
    group->people.count -= gone;
}

/* Moves the selected group, holds its zebras and lets it out by the exits. */
static bool move_group(const Planning *planning, PeopleGroup *group, Traffic *traffic,
                       Totals *totals, Error *error) {
    GroupMoves moves = {planning, group, traffic, totals,
                        .has_goal = section_behavior(planning->section)->has_goal};
    /* Those with a goal spend their time on finding the way, so the shortcut would gain little. */
    bool simple = planning->even_speed > 0 && !moves.has_goal;
    const Person *end = group->people.items + group->people.count;
    for (Person *person = group->people.items; person < end; person++) {
        person_prefetch(planning, person);
        if (!(USUALLY(simple) && move_on_plain_ground(planning, person, moves.steps)) &&
            !move_slow(&moves, person, error)) {
            return false;
        }
    }
    totals->of[TOTAL_PERSON_FRAMES] += (int64_t)group->people.count;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        people_count_steps(planning->section, direction, moves.steps[direction], totals);
    }
    drop_departed(group);
    return true;
}

/* Brings CELL_PLAIN up to date, if the map has changed. */
static void mark_plain_cells(FlagGrid *flags, const Grid *grid, uint64_t map_fingerprint) {
    if (flags->map_fingerprint == map_fingerprint) {
        return;
    }
    flags->map_fingerprint = map_fingerprint;
    CellFlags marks[COUNT_OF(letter_terrain)];
    for (int letter = 0; letter < (int)COUNT_OF(marks); letter++) {
        bool special =
            letter == MAP_ZEBRA || letter == MAP_EXIT || (letter_terrain[letter] & TERRAIN_STAIRS);
        marks[letter] = (letter_terrain[letter] & TERRAIN_WALKABLE) && !special ? CELL_PLAIN : 0;
    }
    for (int y = 1; y < grid->height - 1; y++) {
        int row = grid_cell(grid, (Point){0, y});
        for (int cell = row + 1; cell < row + grid->width - 1; cell++) {
            flags->of[cell] =
                (flags->of[cell] & CELL_TAKEN) | marks[(unsigned char)grid->cells[cell]];
        }
    }
}

static bool run_scripts(World *world, Planning *planning, Error *error) {
    size_t groups = world->scenario.sections.count;
    bool ok = true;
    for (size_t i = 0; ok && i < groups; i++) {
        ok = select_group(planning, i) != &script_behavior ||
             people_run_scripts(world, planning, (int)i, error);
    }
    for (size_t i = 0; i < groups; i++) {
        world->crowd.groups[i].target.is_current = false; /* its members are about to move */
    }
    return ok;
}

static bool move_groups(World *world, Planning *planning, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < world->scenario.sections.count; i++) {
        PeopleGroup *group = &world->crowd.groups[i];
        group->departed.count = 0;
        ok = !select_group(planning, i) ||
             move_group(planning, group, &world->traffic, &world->totals, error);
    }
    return ok;
}

bool crowd_step(World *world, Error *error) {
    Crowd *crowd = &world->crowd;
    Totals *totals = &world->totals;
    Moment now = world->now;
    const Scenario *scenario = crowd->scenario;
    if (crowd_count(crowd) > 0) {
        mark_plain_cells(&crowd->flags, &scenario->grid, scenario->map_fingerprint);
    }
    Planning planning = {crowd,
                         &world->traffic,
                         &scenario->grid,
                         .frame = now.frame,
                         .flags = crowd->flags,
                         .key = chance_key(now, PURPOSE_STEP),
                         .hesitation_key = chance_key(now, PURPOSE_HESITATE),
                         .traits_key = chance_key((Moment){now.seed, 0}, PURPOSE_TRAITS),
                         .order_key = chance_key((Moment){now.seed, 0}, PURPOSE_ORDER)};
    bool scripted = scenario->scripts.count > 0;

    bool ok = ARRAY_RESERVE(&crowd->contested, crowd_count(crowd)) || FAIL_NO_MEMORY(error);
    ok = ok && (!scripted || run_scripts(world, &planning, error));
    ok = ok && (plan_groups(&planning) || FAIL_NO_MEMORY(error));
    ok = ok && (let_people_pass(&planning, totals) || FAIL_NO_MEMORY(error));
    resolve_conflicts(crowd, chance_key(now, PURPOSE_CONFLICT));
    ok = ok && move_groups(world, &planning, error);
    ok = ok && (!scripted || crowd_regroup(crowd, totals) || FAIL_NO_MEMORY(error));
    return ok && (!scripted || marks_step(&crowd->marks, &scenario->grid) || FAIL_NO_MEMORY(error));
}
