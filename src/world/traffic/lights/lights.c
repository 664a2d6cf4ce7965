#include "world/traffic/lights/lights.h"

#include "world/scenario/settings.h"
#include "world/traffic/lights/policy.h"

enum { ZEBRA_REACH = 2 };

/* In the order of the help and the slider. */
#define LIGHT_POLICIES(ROW)                                                                        \
    ROW(fixed_policy)                                                                              \
    ROW(wave_policy)                                                                               \
    ROW(adaptive_policy)                                                                           \
    ROW(pressure_policy)

#define DECLARE(policy) extern const LightPolicy policy; // NOLINT(bugprone-macro-parentheses)
#define ADDRESS_OF(policy) &(policy),
LIGHT_POLICIES(DECLARE)
static const LightPolicy *const light_policies[] = {LIGHT_POLICIES(ADDRESS_OF)};

const LightPolicy *light_policy(int control) {
    return control < (int)COUNT_OF(light_policies) ? light_policies[control] : NULL;
}

const char *light_policy_name(int control) {
    return light_policy(control) ? light_policy(control)->name : NULL;
}

static bool is_local(const Section *section) {
    return section_has(section, SETTING_AT) || section_has(section, SETTING_AREA);
}

bool lights_section_covers(const Traffic *traffic, const Section *section,
                           const Junction *junction) {
    /* The slots of a street map do not fill a junction's cells. */
    Area area = area_grown(section->area, traffic->network.is_street_map);
    for (int slot = junction->first; junction->signaled && slot < junction->first + junction->size;
         slot++) {
        if (area_contains(area, slot_point(&traffic->network, &traffic->scenario->grid, slot))) {
            return true;
        }
    }
    return false;
}

/* Copies the settings that the section gives, and with `defaults` the others too. */
static void copy_settings(LightPlan *plan, const Section *section, bool defaults) {
    const struct {
        SettingId id;
        int value;
        int *field;
    } rows[] = {
        {SETTING_CONTROL, section->control, &plan->control},
        {SETTING_GREEN, section->green, &plan->green[AXIS_NORTH_SOUTH]},
        {SETTING_GREEN, section->green, &plan->green[AXIS_EAST_WEST]},
        {SETTING_AMBER, section->amber, &plan->amber},
        {SETTING_GREEN_LEFT, section->green_left, &plan->green_left},
        {SETTING_ALL_RED, section->all_red, &plan->all_red},
        {SETTING_RED_AMBER, section->red_amber, &plan->red_amber},
        {SETTING_OFFSET, section->offset, &plan->offset},
        {SETTING_MIN_GREEN, section->min_green, &plan->min_green},
        {SETTING_MAX_GREEN, section->max_green, &plan->max_green},
        {SETTING_DIRECTION, section->direction, &plan->wave_direction},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (defaults || section_has(section, rows[i].id)) {
            *rows[i].field = rows[i].value;
        }
    }
    if (defaults || section_has(section, SETTING_WAVE_SPEED)) {
        plan->wave_speed = section->wave_speed;
    }
    if (section_has(section, SETTING_GREEN_NS)) {
        plan->green[AXIS_NORTH_SOUTH] = section->green_ns;
    }
    if (section_has(section, SETTING_GREEN_EW)) {
        plan->green[AXIS_EAST_WEST] = section->green_ew;
    }
}

static void apply_sections(const Traffic *traffic, int junction, bool local) {
    const Scenario *scenario = traffic->scenario;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_LIGHTS && is_local(section) == local &&
            lights_section_covers(traffic, section, &traffic->network.junctions.items[junction])) {
            LightPlan *plan = &traffic->signals[junction].plan;
            copy_settings(plan, section, false);
            if (section->program || section_has(section, SETTING_CONTROL)) {
                plan->script = section->program ? (int)i : NONE;
            }
        }
    }
}

void lights_replan(Traffic *traffic) {
    Section defaults;
    Error impossible; /* without a label, creating a section cannot fail */
    section_create(&defaults, SECTION_LIGHTS, "", NO_LINE, &impossible);
    for (int junction = 0; junction < (int)traffic->network.junctions.count; junction++) {
        LightPlan *plan = &traffic->signals[junction].plan;
        copy_settings(plan, &defaults, true);
        plan->script = NONE;
        apply_sections(traffic, junction, false);
        apply_sections(traffic, junction, true);
        traffic->signals[junction].next_check = 0;
        if (plan->script == NONE && light_policies[plan->control]->delay) {
            plan->offset += light_policies[plan->control]->delay(traffic, junction);
        }
    }
}

const Section *lights_deciding_section(const Traffic *traffic, int cell, SettingId id) {
    const Scenario *scenario = traffic->scenario;
    int junction = junction_at(&traffic->network, cell);
    const Section *general = NULL;
    const Section *local = NULL;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind != SECTION_LIGHTS) {
            continue;
        }
        if (!is_local(section) && (!general || section_has(section, id))) {
            general = section;
        } else if (is_local(section) && section_has(section, id) && junction != NONE &&
                   lights_section_covers(traffic, section,
                                         &traffic->network.junctions.items[junction])) {
            local = section;
        }
    }
    return local     ? local
           : general ? general
                     : scenario_find_section(scenario, SECTION_LIGHTS, NULL);
}

bool lights_check_sections(const Traffic *traffic, Error *error) {
    const Scenario *scenario = traffic->scenario;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        bool found = section->kind != SECTION_LIGHTS || !is_local(section);
        for (size_t j = 0; !found && j < traffic->network.junctions.count; j++) {
            found = lights_section_covers(traffic, section, &traffic->network.junctions.items[j]);
        }
        if (!found) {
            error_set(error,
                      traffic->network.is_street_map
                          ? N_("there is no junction with lights at %d,%d; name a cell of 7.5 m")
                          : N_("there is no junction with lights at %d,%d; name a * cell"),
                      section->area.low.x, section->area.low.y);
            return scenario_blame_setting(
                scenario, section, section_has(section, SETTING_AT) ? SETTING_AT : SETTING_AREA,
                error);
        }
    }
    return true;
}

static int planned_frames(const Signal *signal) {
    const LightPlan *plan = &signal->plan;
    const int frames[STAGES] = {plan->green[signal->axis], plan->amber, plan->all_red,
                                plan->red_amber, plan->green_left};
    return frames[signal->stage];
}

static void next_stage(Signal *signal) {
    static const Stage after[STAGES] = {[STAGE_GREEN] = STAGE_AMBER,
                                        [STAGE_AMBER] = STAGE_ARROW,
                                        [STAGE_ARROW] = STAGE_ALL_RED,
                                        [STAGE_ALL_RED] = STAGE_RED_AMBER,
                                        [STAGE_RED_AMBER] = STAGE_GREEN};
    signal->stage = after[signal->stage];
    signal->axis = signal->stage == STAGE_GREEN ? axis_across(signal->axis) : signal->axis;
}

void lights_start(Traffic *traffic) {
    lights_replan(traffic);
    for (size_t i = 0; i < traffic->network.junctions.count; i++) {
        if (traffic->network.junctions.items[i].signaled) {
            Signal *signal = &traffic->signals[i];
            signal->elapsed = plan_time_since(&signal->plan, 0, 0);
            while (signal->elapsed >= planned_frames(signal)) {
                signal->elapsed -= planned_frames(signal);
                next_stage(signal);
            }
            lights_show(traffic, (int)i);
        }
    }
}

void lights_number(Traffic *traffic, int *next_id) {
    const Network *network = &traffic->network;
    for (size_t i = 0; i < network->links.count; i++) {
        if (!junction_has_lights(network, network->links.items[i].to)) {
            traffic->links[i].light = NONE;
        } else if (traffic->links[i].light == NONE) {
            traffic->links[i].light = (*next_id)++;
        }
    }
}

int lights_script_id(const Traffic *traffic, int junction) {
    const Junction *own = &traffic->network.junctions.items[junction];
    bool scripted = traffic->signals[junction].plan.script != NONE && own->entry_count > 0;
    return scripted ? traffic->links[own->first_entry].light : NONE;
}

static LightColor color_for(const Signal *signal, Axis axis) {
    static const LightColor own_turn[STAGES] = {LIGHT_GREEN, LIGHT_AMBER, LIGHT_RED, LIGHT_RED,
                                                LIGHT_ARROW};
    static const LightColor other_turn[STAGES] = {LIGHT_RED, LIGHT_RED, LIGHT_RED, LIGHT_RED_AMBER,
                                                  LIGHT_RED};
    return (signal->axis == axis ? own_turn : other_turn)[signal->stage];
}

void lights_show(Traffic *traffic, int junction) {
    const Network *network = &traffic->network;
    const Junction *shown = &network->junctions.items[junction];
    traffic->signals[junction].next_check = 0;
    for (int link = shown->first_entry;
         shown->signaled && link < shown->first_entry + shown->entry_count; link++) {
        LightColor color =
            color_for(&traffic->signals[junction], axis_of(link_heading(network, link)));
        traffic->links[link].color = (uint8_t)color;
        traffic->track[link_last(&network->links.items[link]) + 1] =
            color == LIGHT_GREEN || color == LIGHT_ARROW ? TRACK_END : TRACK_RED;
    }
}

void lights_end_green(Traffic *traffic, int cell) {
    int junction = junction_at(&traffic->network, cell);
    if (junction_has_lights(&traffic->network, junction) &&
        traffic->signals[junction].stage == STAGE_GREEN) {
        Signal *signal = &traffic->signals[junction];
        do {
            next_stage(signal);
        } while (planned_frames(signal) == 0 &&
                 rules_have(traffic->scenario->rules, RULES_SWITCH_SKIPS_AMBER));
        signal->elapsed = 0;
        lights_show(traffic, junction);
    }
}

/* How many frames from `frame` on the stage is sure to last; 0 if it is over. Where that depends on
 * the traffic, only the next frame is sure. */
static int frames_left(const Traffic *traffic, int junction, int64_t frame) {
    const Signal *signal = &traffic->signals[junction];
    const LightPlan *plan = &signal->plan;
    if (signal->stage != STAGE_GREEN) {
        return MAX(planned_frames(signal) - signal->elapsed, 0);
    }
    if (signal->elapsed == 0 || plan->script != NONE) {
        return 1; /* no green is skipped, and a script ends its own */
    }
    const LightPolicy *policy = light_policies[plan->control];
    if (policy->should_switch) {
        return signal->elapsed < plan->max_green &&
               (signal->elapsed < plan->min_green || !policy->should_switch(traffic, junction));
    }
    /* By the clock. After a change of plan, a green that has come a little early is kept. */
    int since_start = plan_time_since(plan, plan_green_start(plan, signal->axis), frame);
    bool early = since_start >= plan_cycle(plan) - plan_clearance(plan);
    return early ? 1 : MAX(plan->green[signal->axis] - since_start, 0);
}

void lights_step(Traffic *traffic, int64_t frame) {
    for (size_t i = 0; i < traffic->lit.count; i++) {
        int junction = traffic->lit.items[i];
        Signal *signal = &traffic->signals[junction];
        signal->elapsed = MIN(signal->elapsed + 1, INT32_MAX - 1);
        if (frame < signal->next_check) {
            continue;
        }
        int left;
        while ((left = frames_left(traffic, junction, frame)) == 0) {
            next_stage(signal);
            signal->elapsed = 0;
        }
        if (signal->elapsed == 0) {
            lights_show(traffic, junction);
        }
        signal->next_check = frame + left;
    }
}

/* The junction whose lights a zebra on `slot` belongs to, or NONE. */
static int zebra_junction(const Network *network, int slot) {
    if (slot_link(network, slot) == NONE) {
        return slot_junction(network, slot);
    }
    const Link *link = link_at(network, slot);
    if (link_last(link) - slot < ZEBRA_REACH && junction_has_lights(network, link->to)) {
        return link->to;
    }
    return slot - link->first < ZEBRA_REACH ? link->from : NONE;
}

bool lights_let_people_cross(const Traffic *traffic, int cell) {
    const Network *network = &traffic->network;
    int slot = network->cell_slots[cell];
    int junction = zebra_junction(network, slot);
    return !junction_has_lights(network, junction) ||
           color_for(&traffic->signals[junction],
                     axis_across(axis_of(slot_heading(network, slot)))) == LIGHT_GREEN;
}

int vehicles_near_end(const Traffic *traffic, int link, int reach) {
    const Link *lane = &traffic->network.links.items[link];
    int count = 0;
    for (int slot = link_last(lane); slot >= lane->first && slot > link_last(lane) - reach;
         slot--) {
        count += traffic->track[slot] & TRACK_VEHICLE;
    }
    return count;
}
