/* Notes on what a scenario says and probably does not mean: above all, settings without effect. */
#include "world/notes/notes.h"
#include "world/streetmap/shapes.h"

#include <limits.h>
#include <string.h>

enum { KEY_SIZE = 2 * LABEL_SIZE };

static const char *key_text(const SettingKey *key, char text[KEY_SIZE]) {
    return text_format(text, KEY_SIZE, "%s.%s%s%s", section_names[key->kind], key->label,
                       key->label[0] ? "." : "", settings[key->id].name);
}

/* `subject` is a key as the user wrote it. */
static void note_need(Notes *notes, const char *file, int line, const char *subject,
                      const Section *section, SettingId id, Need need) {
    static const char *const texts[] = {
        [NEEDS_ACTORS] = N_("%s has no effect, because nobody is in that section; give it a count"),
        [NEEDS_LIGHTS] =
            N_("%s has no effect, because there are no lights; draw a junction with *"),
        [NEEDS_MOTION] = N_("%s has no effect on people who stand; give them another behavior"),
        // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one text on two lines
        [NEEDS_SCATTERING] = N_("%s only counts for those that count or density places at the "
                                "start; add one of the two"),
        [NEEDS_INFLOW] = N_("%s only holds back newcomers, and none come; add an inflow"),
        [NEEDS_JUNCTION] = N_("%s has no effect, because the map has no junction; leave it out"),
        [NEEDS_SECOND_LANE] = N_(
            "%s has no effect, because no two lanes run the same way side by side; leave it out"),
        [NEEDS_LINE] = N_("%s has no effect, because these buses have no line; draw stops with B, "
                          "and write stops = all"),
        [NEEDS_CLOCK] = N_(
            "%s is for lights that go by the clock; leave it out, or use control = fixed or wave"),
        [NEEDS_SENSORS] = N_("%s is for lights that watch the traffic; leave it out, or use "
                             "control = adaptive or pressure"),
        [NEEDS_WAVE] = N_("%s is for a green wave; leave it out, or use control = wave"),
        [NEEDS_PICTURE] =
            N_("%s has no effect, because the map is not made from a .png or .jpg; leave it out"),
        [NEEDS_NO_SCRIPT] = N_("%s has no effect, because a script decides that; leave it out"),
    };
    if (need == NEEDS_ITS_BEHAVIOR) {
        notes_add(notes, file, line,
                  "%s is for people with behavior = %s; leave it out, or give them that behavior",
                  subject, setting_behavior(section, id)->name);
    } else if (need != NEEDS_NOTHING) {
        notes_add(notes, file, line, texts[need], subject);
    }
}

static void note_file_settings(const World *world, const Section *section, Notes *notes) {
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        /* `stops = all` is there for the stops that are yet to be drawn. */
        if (section->lines[id] <= 0 || (id == SETTING_STOPS && section->stops.all)) {
            continue;
        }
        Need need = setting_unmet_need(world, section, id);
        if (need != NEEDS_NOTHING && !need_is_waived(world, section, need)) {
            note_need(notes, world->scenario.name, section->lines[id], settings[id].name, section,
                      id, need);
            if (need == NEEDS_ACTORS || need == NEEDS_LIGHTS) {
                return; /* that goes for all its keys */
            }
        }
    }
}

/* A key that reaches several sections only has to have an effect in one. If it has none, this gives
 * the section in which the least is missing. */
static Need unmet_everywhere(const World *world, const SettingKey *key, const Section **nearest) {
    Need found = NEEDS_NOTHING;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        if (setting_key_reaches(key, section)) {
            Need need = setting_unmet_need(world, section, key->id);
            if (need == NEEDS_NOTHING) {
                return need;
            }
            *nearest = need > found ? section : *nearest;
            found = MAX(found, need);
        }
    }
    return found;
}

/* The later override after which nothing is left of this one, or NULL. */
static const Override *replacement(const Scenario *scenario, const Override *earlier) {
    const Override *end = scenario->overrides.items + scenario->overrides.count;
    const Override *later = NULL;
    for (size_t i = 0; later != end && i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (setting_key_reaches(&earlier->target, section)) {
            later = earlier + 1;
            while (later != end && !(setting_key_reaches(&later->target, section) &&
                                     setting_replaces(later->target.id, earlier->target.id))) {
                later++;
            }
        }
    }
    return later == end ? NULL : later;
}

/* The first event that changes what the key has set, or NULL. */
static const Event *overriding_event(const Scenario *scenario, const SettingKey *key) {
    for (size_t i = 0; i < scenario->events.count; i++) {
        const Event *event = &scenario->events.items[i];
        const SettingKey *other = &event->target;
        bool sets = other->kind == key->kind && setting_replaces(other->id, key->id) &&
                    (!other->label[0] || !key->label[0] || text_same(other->label, key->label));
        bool populates = event->command.kind == &populate_command && i >= scenario->start_events &&
                         event->command.section == key->kind &&
                         setting_replaces(SETTING_COUNT, key->id);
        if (sets || populates) {
            return event;
        }
    }
    return NULL;
}

/* Whether a sweep varies what decides the need, so that other runs may well meet it. */
static bool is_met_in_other_runs(const Scenario *scenario, const Override *override, Need need) {
    bool varied = false;
    for (size_t i = 0; need != NEEDS_NOTHING && i < scenario->overrides.count; i++) {
        const Override *other = &scenario->overrides.items[i];
        varied |= strcmp(other->option, "--vary") == 0 &&
                  other->target.kind == override->target.kind &&
                  setting_replaces(other->target.id, need_decider(need));
    }
    return varied && strcmp(override->option, "--vary") != 0;
}

static void note_override(const World *world, const Override *override, Notes *notes) {
    const Scenario *scenario = &world->scenario;
    const SettingKey *key = &override->target;
    char text[KEY_SIZE];
    char subject[KEY_SIZE + 8];
    text_format(subject, sizeof subject, "%s %s", override->option, key_text(key, text));
    const Override *later = replacement(scenario, override);
    const Event *event = overriding_event(scenario, key);
    const Section *section = NULL;
    Need need = unmet_everywhere(world, key, &section);
    if (later) {
        notes_add(notes, NULL, 0,
                  "%s has no effect, because %s %s comes later and replaces it; keep one of them",
                  subject, later->option, key_text(&later->target, text));
    } else if (need != NEEDS_NOTHING && !is_met_in_other_runs(scenario, override, need)) {
        note_need(notes, NULL, 0, subject, section, key->id, need);
    } else if (event) {
        notes_add(
            notes, scenario->name, event->line,
            "from frame %lld on, this event overrides %s; remove the event to keep your value",
            (long long)event->frame, subject);
    } else if (key->id == SETTING_SEED && scenario_world(scenario)->seed != world->now.seed) {
        notes_add(notes, NULL, 0,
                  "%s has no effect, because the run has a seed of its own; use only --seed",
                  subject);
    }
}

/* Whether an event for the lights at a cell finds what it needs there. */
static bool finds_its_junction(const World *world, const Command *command, Point at) {
    const Scenario *scenario = &world->scenario;
    const Network *network = &world->traffic.network;
    int cell = network_junction_cell_at(network, &scenario->grid, at);
    if (command->kind == &lights_command) {
        return grid_is(&scenario->grid, cell, TERRAIN_JUNCTION) || events_paint(scenario, 0);
    }
    return junction_has_lights(network, junction_at(network, cell)) ||
           events_paint(scenario, MAP_SIGNALS);
}

static bool ever_has_leader(const Scenario *scenario, const Section *section) {
    bool has = section->leader != NONE;
    for (size_t i = 0; !has && i < scenario->events.count; i++) {
        const SettingKey *target = &scenario->events.items[i].target;
        has = target->id == SETTING_FOLLOWS && setting_key_reaches(target, section);
    }
    return has;
}

static bool makes_followers_of_nobody(const Scenario *scenario, const Event *event) {
    bool follows = false;
    for (int i = 0; event->target.id == SETTING_BEHAVIOR && i < BEHAVIOR_IDS; i++) {
        follows |= behaviors[i]->follows && text_same(event->command.value, behaviors[i]->name);
    }
    for (size_t i = 0; follows && i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (setting_key_reaches(&event->target, section) && !ever_has_leader(scenario, section)) {
            return true;
        }
    }
    return false;
}

static void note_event(const World *world, const Event *event, Notes *notes) {
    const Scenario *scenario = &world->scenario;
    const Command *command = &event->command;
    Point at = command->at;
    bool names_cell = command->kind == &lights_command || command->kind == &switch_command ||
                      (event->target.kind == SECTION_LIGHTS &&
                       scenario_label_is_cell(scenario, event->target.label, &at));
    const Section *section = NULL;
    if (names_cell && !finds_its_junction(world, command, at)) {
        notes_add(notes, scenario->name, event->line,
                  command->kind == &lights_command ? N_("this event does nothing, because there is "
                                                        "no junction at %d,%d; name a + or * cell")
                                                   : N_("this event does nothing, because there "
                                                        "are no lights at %d,%d; name a * cell"),
                  at.x, at.y);
    } else if (makes_followers_of_nobody(scenario, event)) {
        notes_add(notes, scenario->name, event->line,
                  "this event makes people follow who have no leader, so they just stand; add "
                  "follows = LABEL to their section");
    } else if (event->target.id != SETTING_IDS) {
        Need need = unmet_everywhere(world, &event->target, &section);
        note_need(notes, scenario->name, event->line, command->key, section, event->target.id,
                  need);
    }
}

/* Whoever overrides cars.count expects it to replace the events that add cars. Any other event that
 * is left out gets a note. */
static void note_overruled_events(const Scenario *scenario, Notes *notes) {
    for (size_t i = 0; i < scenario->start_events; i++) {
        const Event *event = &scenario->events.items[i];
        const Override *override = scenario_overrules(scenario, event);
        char text[KEY_SIZE];
        if (override && (override->target.label[0] || event->command.kind == &remove_command)) {
            notes_add(notes, scenario->name, event->line,
                      "this event is left out, because %s %s changes who starts; to have both, "
                      "save the town from the window first",
                      override->option, key_text(&override->target, text));
            return;
        }
    }
}

/* Meters per second. A frame_seconds that gives a full speed in this range may well be meant. */
#define SLOWEST_WALK 0.5
#define FASTEST_WALK 3.0

static void note_units(const World *world, Notes *notes) {
    const Scenario *scenario = &world->scenario;
    const Section *general = scenario_world(scenario);
    double speed = general->cell_meters / general->frame_seconds;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind != SECTION_PEOPLE || section->program ||
            setting_unmet_need(world, section, SETTING_EXIT) != NEEDS_NOTHING) {
            continue;
        }
        if (general->cell_meters != CROWD_CELL_METERS) {
            notes_add(notes, scenario->name, section->line,
                      "people who head for an exit are made for cells of %g m, and these are %g m, "
                      "so their seconds are not realistic; "
                      "in [world], set cell_meters = %s and frame_seconds = %s",
                      CROWD_CELL_METERS, general->cell_meters, "0.4", "0.3");
        } else if (speed < SLOWEST_WALK || speed > FASTEST_WALK) {
            notes_add(notes, scenario->name, section->line,
                      "with frames of %g s, people walk at %.2g m/s, so their seconds are not "
                      "realistic; in [world], set frame_seconds = %s",
                      general->frame_seconds, speed, "0.3");
        }
        return;
    }
}

static void note_map(const Scenario *scenario, Notes *notes) {
    if (scenario->comma_line) {
        notes_add(notes, scenario->name, scenario->comma_line,
                  "this map looks like a table, but each comma counts as a cell of grass; take the "
                  "commas out");
    }
    if (scenario->gap_line) {
        notes_add(
            notes, scenario->name, scenario->gap_line,
            "this table has empty cells, which count as ground; fill them with . if that is meant");
    }
}

/* A place that misses its door by a little lies in the wall too. */
static void note_walled_exits(const Scenario *scenario, Notes *notes) {
    for (int i = 0; scenario->events.count == 0 && i < scenario->exits.named; i++) {
        const Exit *exit = &scenario->exits.items[i];
        if (scenario->grid.cells[grid_cell(&scenario->grid, exit->area.low)] == MAP_WALL &&
            !area_holds_exit(&scenario->grid, exit->area)) {
            notes_add(notes, scenario->name, 0,
                      "[exit %s] is walled up, so everyone takes another exit", exit->label);
        }
    }
}

static void note_pockets(const World *world, Notes *notes) {
    const StreetMap *map = &world->scenario.streets;
    const Street *longest = NULL;
    double meters = 0;
    for (size_t i = 0; i < map->streets.count; i++) {
        const Street *street = &map->streets.items[i];
        if (world->traffic.network.street_fates[i] == STREET_IN_POCKET) {
            meters += street_length(map, street);
            longest = longest && street_length(map, longest) >= street_length(map, street) ? longest
                                                                                           : street;
        }
    }
    if (longest) {
        notes_add(notes, world->scenario.name, 0,
                  "%.0f m of street get no traffic, because no way leads into them or out again, "
                  "such as way %lld; look for a missing link or a wrong one-way street",
                  meters, (long long)longest->way);
    }
}

/* The first line that gives the variable a value, if it has been read by then; otherwise 0. */
static int line_set_after_read(const Program *program, int variable) {
    int line = INT_MAX;
    for (size_t i = 0; i < program->statements.count; i++) {
        const Statement *statement = &program->statements.items[i];
        line = statement->variable == variable ? MIN(line, statement->place.line) : line;
    }
    for (size_t i = 0; i < program->expressions.count; i++) {
        const Expression *read = &program->expressions.items[i];
        if (read->kind == EXPRESSION_VARIABLE && read->value == variable &&
            read->place.line <= line) {
            return line;
        }
    }
    return 0;
}

/* Whoever writes `speed = speed + 1` means the car's speed, but gets a variable of their own. */
static void note_hidden_senses(const Scenario *scenario, const Program *program, Notes *notes) {
    for (size_t i = 0; i < program->variables.count; i++) {
        const Variable *variable = &program->variables.items[i];
        int word = dialect_find_value(program->dialect, variable->name.text);
        bool hides = word >= 0 && dialect_word(program->dialect, word)->kind == WORD_SENSE;
        int line = hides && variable->def == NO_NODE ? line_set_after_read(program, (int)i) : 0;
        if (line) {
            notes_add(notes, scenario->name, line,
                      "this line makes '%s' a variable that starts at 0, so the script no longer "
                      "senses it; use another name for what you calculate",
                      variable->name.text);
        }
    }
}

static void note_side(const Scenario *scenario, Notes *notes) {
    const Section *general = scenario_world(scenario);
    if (!section_has(general, SETTING_DRIVE_ON)) {
        return;
    }
    StreetSides sides = grid_count_sides(&scenario->grid);
    if (scenario->grid.keeps_left ? sides.right > sides.left : sides.left > sides.right) {
        notes_add(notes, scenario->name, general->lines[SETTING_DRIVE_ON],
                  scenario->grid.keeps_left
                      ? N_("drive_on is left, but the map's two-way streets keep right; leave "
                           "drive_on out, or draw the streets anew")
                      : N_("drive_on is right, but the map's two-way streets keep left; leave "
                           "drive_on out, or draw the streets anew"));
    }
}

static void note_zone(const World *world, const Section *zone, Notes *notes) {
    const Scenario *scenario = &world->scenario;
    bool ruled = false;
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        ruled |= setting_is_zone_rule(id) && section_has(zone, id);
    }
    for (size_t i = 0; i < scenario->events.count; i++) {
        ruled |= setting_key_reaches(&scenario->events.items[i].target, zone);
    }
    if (!zone_covers_road(&world->traffic.network, scenario, zone) && !events_paint(scenario, 0)) {
        notes_add(notes, scenario->name, MAX(zone->lines[SETTING_AREA], zone->line),
                  "this zone has no effect, because there is no road in it; correct its area");
    } else if (!ruled) {
        notes_add(notes, scenario->name, zone->line,
                  "this zone has no rule; add speed_limit, priority, closed or buses_only");
    }
}

/* An override may have put another script in a script's place on purpose. */
static void note_scripts(const Scenario *scenario, Notes *notes) {
    for (size_t i = 0; i < scenario->overrides.count; i++) {
        if (scenario->overrides.items[i].target.id == SETTING_SCRIPT) {
            return;
        }
    }
    for (size_t i = 0; i < scenario->scripts.count; i++) {
        const Script *script = &scenario->scripts.items[i];
        if (!script_program(script)) {
            notes_add(notes, scenario->name, script->line,
                      "nobody runs this script; write script = %s in [people], [cars] or [lights]",
                      script->name);
        } else {
            note_hidden_senses(scenario, script_program(script), notes);
        }
    }
}

void world_add_scenario_notes(const World *world, Notes *notes) {
    const Scenario *scenario = &world->scenario;
    note_map(scenario, notes);
    note_walled_exits(scenario, notes);
    note_pockets(world, notes);
    if (setting_unmet_need(world, scenario_world(scenario), SETTING_CROP) == NEEDS_NOTHING &&
        world->traffic.network.road_cells == 0) {
        world_add_plan_notes(world, notes);
    }
    note_side(scenario, notes);
    note_scripts(scenario, notes);
    note_units(world, notes);
    note_overruled_events(scenario, notes);
    for (size_t i = 0; i < scenario->overrides.count; i++) {
        note_override(world, &scenario->overrides.items[i], notes);
    }
    /* A challenge's keys may be waiting for what its player will do. */
    bool is_challenge = world->mayor || scenario_find_section(scenario, SECTION_CHALLENGE, NULL);
    for (size_t i = 0; !is_challenge && i < scenario->sections.count && notes->count < MAX_NOTES;
         i++) {
        const Section *section = &scenario->sections.items[i];
        note_file_settings(world, section, notes);
        if (section->kind == SECTION_ZONE && section->line > 0) {
            note_zone(world, section, notes);
        }
    }
    for (size_t i = 0; !is_challenge && i < scenario->events.count && notes->count < MAX_NOTES;
         i++) {
        note_event(world, &scenario->events.items[i], notes);
    }
}
