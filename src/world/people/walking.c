/* One frame on foot: everyone picks a cell, and then moves.c moves those who get theirs. */
#include "world/people/make_way.h"
#include "world/people/moves.h"
#include "world/people/routes.h"

#define ADDRESS_OF(behavior) &(behavior),
const Behavior *const behaviors[BEHAVIOR_IDS] = {BEHAVIORS(ADDRESS_OF)};

enum { HUGE_MAP_CELLS = 1 << 19 }; /* too many for the processor's nearer caches */

static bool has_leavers(const Crowd *crowd) {
    for (size_t i = 0; i < crowd->scenario->sections.count; i++) {
        if (crowd->scenario->sections.items[i].behavior == BEHAVIOR_EXIT &&
            crowd->parties[i].people.count > 0) {
            return true;
        }
    }
    return false;
}

/* The party's behavior, or NULL if it has nobody on foot. */
static const Behavior *turn_to_party(Planning *planning, size_t number) {
    const Section *section = &planning->crowd->scenario->sections.items[number];
    planning->section = section;
    planning->people = &planning->crowd->parties[number].people;
    planning->even_speed = section->speed_spread ? 0 : section->speed;
    planning->usual_pace =
        planning->frame >= section->delay + section->delay_spread ? planning->even_speed : 0;
    planning->crowding = section_has(section, SETTING_CROWDING)
                             ? section->crowding
                             : section->behavior == BEHAVIOR_EXIT;
    size_t count = planning->people->count;
    planning->prefetch_end = planning->people->items;
    if (grid_size(planning->grid) > HUGE_MAP_CELLS && count > PREFETCH_FAR) {
        planning->prefetch_end += count - PREFETCH_FAR;
    }
    return count > 0 ? behaviors[section->behavior] : NULL;
}

/* Before anyone plans: who is heading where, and who is held up by whom. */
static bool look_around(Planning *planning) {
    Crowd *crowd = planning->crowd;
    size_t parties = crowd->scenario->sections.count;
    bool ok = true;
    bool anyone_shows = false;
    for (size_t i = 0; ok && i < parties; i++) {
        const Behavior *behavior = turn_to_party(planning, i);
        if (behavior && behavior->show_headings) {
            ok = behavior->show_headings(planning);
            anyone_shows = true;
        }
    }
    crowd->held_up.count = 0;
    for (size_t i = 0; ok && anyone_shows && i < parties; i++) {
        const Behavior *behavior = turn_to_party(planning, i);
        ok = !behavior || behavior == &stand_behavior || behavior == &follow_behavior ||
             people_note_held_up(planning);
    }
    return ok;
}

static bool plan_steps(Planning *planning) {
    Crowd *crowd = planning->crowd;
    size_t parties = crowd->scenario->sections.count;
    bool ok = ARRAY_RESERVE(&crowd->contested, crowd_count(crowd)) &&
              (!has_leavers(crowd) || routes_survey(crowd)) && look_around(planning);
    for (size_t i = 0; ok && i < parties; i++) {
        const Behavior *behavior = turn_to_party(planning, i);
        ok = !behavior ||
             ((!behavior->show_headings || people_make_way(planning)) && behavior->plan(planning));
        if (behavior && behavior != &stand_behavior && planning->traffic->network.slots.count > 0) {
            people_clear_zebras(planning);
        }
    }
    for (size_t i = 0; i < parties; i++) {
        const Behavior *behavior = turn_to_party(planning, i);
        for (size_t j = 0; behavior && behavior->show_headings && j < planning->people->count;
             j++) {
            crowd->headings[planning->people->items[j].cell] = 0;
        }
    }
    return ok;
}

bool crowd_step(Crowd *crowd, Traffic *traffic, Moment now, Totals *totals, Error *error) {
    const Scenario *scenario = crowd->scenario;
    if (crowd_count(crowd) > 0) {
        spots_mark_plain(&crowd->spots, &scenario->grid, scenario->map_fingerprint);
    }
    Planning planning = {crowd,
                         traffic,
                         &scenario->grid,
                         .frame = now.frame,
                         .spots = crowd->spots,
                         .key = chance_key(now, PURPOSE_STEP),
                         .hesitation_key = chance_key(now, PURPOSE_HESITATE),
                         .traits_key = chance_key((Moment){now.seed, 0}, PURPOSE_TRAITS),
                         .order_key = chance_key((Moment){now.seed, 0}, PURPOSE_ORDER)};
    bool ok = plan_steps(&planning) || FAIL_NO_MEMORY(error);
    moves_draw_lots(crowd, chance_key(now, PURPOSE_RIVALS));
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        crowd->parties[i].departed.count = 0;
        ok = !turn_to_party(&planning, i) ||
             moves_carry_out(&planning, &crowd->parties[i], traffic, totals, error);
    }
    return ok;
}
