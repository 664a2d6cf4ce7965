/* Whether a setting has what it needs to have an effect. */
#include "world/editing/editing.h"
#include "world/notes/notes.h"
#include "world/scripts/people_dialect.h"
#include "world/traffic/lights/lights.h"
#include "world/traffic/lights/policy.h"

bool events_paint(const Scenario *scenario, char letter) {
    bool paints = false;
    for (size_t i = 0; !paints && i < scenario->events.count; i++) {
        const Command *command = &scenario->events.items[i].command;
        bool road = command->kind == &road_command || command->kind == &lane_command ||
                    command->kind == &street_command || command->kind == &oneway_command ||
                    command->kind == &roundabout_command ||
                    (command->kind != &lights_command && letter_is(command->letter, TERRAIN_ROAD));
        paints = letter ? command->letter == letter : road;
    }
    return paints;
}

static bool has_inflow(const Scenario *scenario, const Section *section) {
    bool flows = section->inflow > 0;
    for (size_t i = 0; !flows && i < scenario->events.count; i++) {
        const SettingKey *target = &scenario->events.items[i].target;
        flows = target->id == SETTING_INFLOW && setting_key_reaches(target, section);
    }
    return flows;
}

/* Whether any script has that action, `become` or `spawn`, with this section's label. */
static bool scripts_send_to(const Scenario *scenario, const Section *section, PersonWord action) {
    for (size_t i = 0; i < scenario->scripts.count; i++) {
        const Program *program = scenario->scripts.items[i].programs[SECTION_PEOPLE];
        for (size_t j = 0; program && j < program->expressions.count; j++) {
            const Expression *call = &program->expressions.items[j];
            if (call->kind == EXPRESSION_HOST && call->value == action &&
                program_node(program, call->operand)->value == section - scenario->sections.items) {
                return true;
            }
        }
    }
    return false;
}

bool section_may_have_actors(const World *world, const Section *section) {
    const Scenario *scenario = &world->scenario;
    bool may_have = section->kind == SECTION_TRIPS ||
                    population_members(world, (int)(section - scenario->sections.items)) > 0 ||
                    (section_has(section, SETTING_COUNT) && section->count > 0) ||
                    section_listed(section) > 0 || has_inflow(scenario, section) ||
                    scripts_send_to(scenario, section, PERSON_BECOME) ||
                    scripts_send_to(scenario, section, PERSON_SPAWN);
    for (size_t i = scenario->start_events; !may_have && i < scenario->events.count; i++) {
        may_have = scenario->events.items[i].command.section == section->kind;
    }
    return may_have;
}

static bool behavior_meets(const Scenario *scenario, const Section *section, SettingId id,
                           Need need) {
    bool met = false;
    for (int i = 0; !met && i < BEHAVIOR_IDS; i++) {
        met = (need == NEEDS_MOTION ? !behaviors[i]->stays : behaviors[i]->own_setting == id) &&
              scenario_ever_chooses(scenario, section, SETTING_BEHAVIOR, i);
    }
    return met;
}

static bool policy_meets(int control, Need need) {
    const LightPolicy *policy = light_policy(control);
    return need == NEEDS_LIGHTS ||
           (need == NEEDS_WAVE ? policy->delay != NULL
                               : (need == NEEDS_SENSORS) == (policy->should_switch != NULL));
}

/* A junction takes its control from any section that covers it, so the signals are asked. */
static bool lights_meet(const World *world, const Section *section, Need need) {
    const Scenario *scenario = &world->scenario;
    const Traffic *traffic = &world->traffic;
    for (size_t i = 0; i < traffic->network.junctions.count; i++) {
        if (policy_meets(traffic->signals[i].plan.control, need) &&
            lights_section_covers(traffic, section, &traffic->network.junctions.items[i])) {
            return true;
        }
    }
    for (size_t i = 0; need != NEEDS_LIGHTS && i < scenario->events.count; i++) {
        const Event *event = &scenario->events.items[i];
        for (int control = 0; event->target.id == SETTING_CONTROL && light_policy(control);
             control++) {
            if (policy_meets(control, need) &&
                text_same(event->command.value, light_policy_name(control))) {
                return true;
            }
        }
    }
    return events_paint(scenario, MAP_SIGNALS);
}

/* Whether scripts have all the junctions that the section covers, and it covers some. */
static bool lights_are_scripted(const Traffic *traffic, const Section *section) {
    bool any = false;
    for (size_t i = 0; traffic->scenario->scripts.count && i < traffic->network.junctions.count;
         i++) {
        if (lights_section_covers(traffic, section, &traffic->network.junctions.items[i])) {
            if (traffic->signals[i].plan.script == NONE) {
                return false;
            }
            any = true;
        }
    }
    return any;
}

static bool script_decides(const World *world, const Section *section, SettingId id) {
    Need need = settings[id].needs;
    if (section->kind == SECTION_LIGHTS) {
        return (id == SETTING_CONTROL || need == NEEDS_CLOCK || need == NEEDS_SENSORS ||
                need == NEEDS_WAVE) &&
               lights_are_scripted(&world->traffic, section);
    }
    return section->program &&
           (id == SETTING_DAWDLE || id == SETTING_START_DAWDLE || id == SETTING_BEHAVIOR ||
            (id != SETTING_EXIT && setting_behavior(section, id)));
}

static bool picture_meets(const Scenario *scenario, SettingId id) {
    const Section *general = scenario_world(scenario);
    return general->map ? text_names_picture(general->map)
                        : scenario->from_picture || text_names_picture(scenario->name) ||
                              (general->backdrop && setting_places_backdrop(id));
}

static bool is_met(const World *world, const Section *section, SettingId id, Need need) {
    const Scenario *scenario = &world->scenario;
    const Network *network = &world->traffic.network;
    switch (need) {
    case NEEDS_NOTHING:
        break;
    case NEEDS_ACTORS:
        return setting_brings_actors(id) || section_may_have_actors(world, section);
    case NEEDS_ITS_BEHAVIOR:
    case NEEDS_MOTION:
        return section->program || behavior_meets(scenario, section, id, need);
    case NEEDS_NO_SCRIPT:
        return !script_decides(world, section, id);
    case NEEDS_SCATTERING:
        return !section_has(section, SETTING_AT) && (section->count > 0 || section->density > 0);
    case NEEDS_INFLOW:
        return has_inflow(scenario, section) || scripts_send_to(scenario, section, PERSON_SPAWN);
    case NEEDS_JUNCTION:
        return network->junctions.count > 0 || events_paint(scenario, 0);
    case NEEDS_SECOND_LANE:
        return network->has_parallel || events_paint(scenario, 0);
    case NEEDS_LINE:
        return world->traffic.fleets[section - scenario->sections.items].line.count > 0 ||
               (section->stops.all &&
                (events_paint(scenario, MAP_STOP) || events_paint(scenario, 0)));
    case NEEDS_LIGHTS:
    case NEEDS_CLOCK:
    case NEEDS_SENSORS:
    case NEEDS_WAVE:
        return lights_meet(world, section, need);
    case NEEDS_PICTURE:
        return picture_meets(scenario, id);
    }
    return true;
}

Need setting_unmet_own_need(const World *world, const Section *section, SettingId id) {
    Need own = script_decides(world, section, id) ? NEEDS_NO_SCRIPT
               : setting_behavior(section, id)    ? NEEDS_ITS_BEHAVIOR
                                                  : settings[id].needs;
    return is_met(world, section, id, own) ? NEEDS_NOTHING : own;
}

Need setting_unmet_need(const World *world, const Section *section, SettingId id) {
    Need basic = section->kind == SECTION_LIGHTS ? NEEDS_LIGHTS
                 : section_has_actors(section)   ? NEEDS_ACTORS
                                                 : NEEDS_NOTHING;
    return is_met(world, section, id, basic) ? setting_unmet_own_need(world, section, id) : basic;
}

SettingId need_decider(Need need) {
    return need == NEEDS_ACTORS || need == NEEDS_SCATTERING                     ? SETTING_COUNT
           : need == NEEDS_ITS_BEHAVIOR || need == NEEDS_MOTION                 ? SETTING_BEHAVIOR
           : need == NEEDS_CLOCK || need == NEEDS_SENSORS || need == NEEDS_WAVE ? SETTING_CONTROL
           : need == NEEDS_INFLOW                                               ? SETTING_INFLOW
           : need == NEEDS_LINE                                                 ? SETTING_STOPS
           : need == NEEDS_NO_SCRIPT                                            ? SETTING_SCRIPT
           : need == NEEDS_PICTURE                                              ? SETTING_MAP
                                                                                : SETTING_IDS;
}

bool need_is_waived(const World *world, const Section *section, Need need) {
    const Scenario *scenario = &world->scenario;
    SettingId decider = need_decider(need);
    if (decider == SETTING_COUNT) {
        return need == NEEDS_ACTORS
                   ? section_says_how_many(section)
                   : section_has(section, SETTING_COUNT) || section_has(section, SETTING_DENSITY);
    }
    bool waived = decider != SETTING_IDS && section->lines[decider] == NO_LINE;
    for (size_t i = 0; decider == SETTING_CONTROL && i < scenario->sections.count; i++) {
        waived |= scenario->sections.items[i].lines[decider] == NO_LINE;
    }
    return waived;
}
