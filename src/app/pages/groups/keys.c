/* What a setting's row holds: whether it is shown, its value, its range and its options. */
#include "app/pages/groups/groups_page.h"

#include "sweep/quantity.h"
#include "world/notes/notes.h"

static bool is_map_size(const Section *section, SettingId id) {
    return section->kind == SECTION_WORLD && (id == SETTING_WIDTH || id == SETTING_HEIGHT);
}

bool key_is_offered(const Scenario *scenario, const Section *section, SettingId id) {
    bool is_for_grids = is_map_size(section, id) || id == SETTING_WRAP || id == SETTING_CELL_METERS;
    bool is_for_streets = id == SETTING_STREET || id == SETTING_WAY;
    if (scenario_is_street_map(scenario) ? is_for_grids : is_for_streets) {
        return false;
    }
    return (setting_belongs(id, section->kind) && !setting_reads_plan(id)) ||
           is_map_size(section, id);
}

bool key_is_idle(const World *world, const Section *section, SettingId id) {
    if (section->kind == SECTION_GENERATE) {
        return generate_kind_of_size(id) != NONE && generate_kind_of_size(id) != section->map_kind;
    }
    Need need = setting_unmet_own_need(world, section, id);
    return (need != NEEDS_NOTHING && need_decider(need) != id) ||
           (id == SETTING_INFLOW && section_is_fleet(section) && !query_roads(world).has_inlets);
}

bool key_is_folded(const World *world, const Section *section, SettingId id) {
    if (id == SETTING_SCRIPT) {
        return world->scenario.scripts.count == 0;
    }
    if (id == SETTING_EXIT && section->program) {
        return !section_has(section, id);
    }
    if (section->kind == SECTION_TRIPS && (id == SETTING_TURN || id == SETTING_DAWDLE)) {
        return true;
    }
    /* Actors, places and zones mostly have an area, and all else a cell. */
    bool has_area = section_has_actors(section) || section->kind == SECTION_PLACE ||
                    section->kind == SECTION_ZONE;
    bool is_rare = id == (has_area ? SETTING_AT : SETTING_AREA);
    return key_is_idle(world, section, id) ||
           !((settings[id].main && !is_rare) || (is_rare && section_has(section, id)) ||
             (id == SETTING_DENSITY && section_has(section, id)));
}

bool key_can_be_unset(const Section *section, SettingId id) {
    bool is_place = id == SETTING_AT || id == SETTING_AREA;
    bool needs_place = section->kind == SECTION_DETECTOR || section->kind == SECTION_EXIT ||
                       section->kind == SECTION_LABEL || section->kind == SECTION_PLACE;
    bool is_needed = id == SETTING_BEHAVIOR || id == SETTING_KIND || id == SETTING_TASK ||
                     id == SETTING_FIGURE || id == SETTING_FRAMES || id == SETTING_STARS;
    return section_has(section, id) && !(is_place && needs_place) && !is_needed;
}

double key_number(const World *world, const Section *section, SettingId id) {
    const Grid *grid = &world->scenario.grid;
    if (is_map_size(section, id)) {
        return id == SETTING_WIDTH ? grid->width : grid->height;
    }
    if (section_has(section, id)) {
        return section_number(section, id);
    }
    const Section *general =
        section->kind == SECTION_LIGHTS ? world_lights_section(world, NONE, id) : section;
    if ((id == SETTING_GREEN_NS || id == SETTING_GREEN_EW) &&
        (section_has(section, SETTING_GREEN) || !section_has(general, id))) {
        return key_number(world, section, SETTING_GREEN);
    }
    bool has_value =
        section_has(general, id) || settings[id].initial || section->kind == SECTION_WORLD;
    return id == SETTING_COUNT          ? world_count_starters(world, section)
           : id == SETTING_WRAP         ? (int)grid->wrap
           : id == SETTING_CROWDING     ? section_behavior(section)->crowding
           : id == SETTING_START_DAWDLE ? section_number(section, SETTING_DAWDLE)
           : has_value                  ? section_number(general, id)
                                        : NAN;
}

/* The largest of 1, 2 and 5 times a power of ten that is no more than `most`. */
static double step_at_most(double most) {
    double power = pow(10, floor(log10(most) + 1e-9));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

KeyRange key_range(const World *world, const Section *section, SettingId id) {
    const Setting *setting = &settings[id];
    double factor = setting_real_unit(&world->scenario, id).factor;
    double high = setting->usual > 0 ? setting->usual : setting->high;
    double step = setting->type == TYPE_INTEGER ? MAX(step_at_most(high / 150), 1)
                  : setting->unit == UNIT_SHARE ? 0.05
                                                : step_at_most(high * factor / 25) / factor;
    if (setting->unit == UNIT_WALKING || setting->unit == UNIT_PER_FRAME) {
        step = MIN(step, (setting->unit == UNIT_WALKING ? 0.1 : 1) / factor);
    }
    if (id == SETTING_COUNT && section->kind == SECTION_BUSES) {
        high = 20;
    }
    double now = key_number(world, section, id);
    return (KeyRange){MAX(setting->low, 0), now > high && now < setting->high ? now : high, step};
}

static void add_option(KeyOption *options, int *count, const char *word, const char *caption,
                       int index, bool chosen) {
    if (*count < MAX_OPTIONS) {
        KeyOption *option = &options[(*count)++];
        *option = (KeyOption){.index = index, .chosen = chosen};
        text_format(option->word, sizeof option->word, "%s", word);
        text_format(option->caption, sizeof option->caption, "%s", caption);
    }
}

static void add_figures(const World *world, const Section *challenge, KeyOption *options,
                        int *count) {
    Quantities quantities = {.word_label = tr_data};
    Figures allowed = {0}; /* a challenge's own score is not among them */
    quantities_add(&quantities, world);
    measure_world(world, &world->totals, &allowed);
    for (size_t i = 0; i < quantities.count; i++) {
        const Quantity *quantity = &quantities.items[i];
        if (!figures_find(&allowed, quantity->name)) {
            continue;
        }
        add_option(options, count, quantity->name,
                   tr_message(quantity_caption(quantity, &(Message){0})), NONE,
                   text_same(quantity->name, challenge->figure));
    }
    if (!quantities_find(&quantities, challenge->figure)) {
        add_option(options, count, challenge->figure, challenge->figure, NONE, true);
    }
}

/* A script that drives another kind of actor has other words. */
static void add_scripts(const Scenario *scenario, const Section *section, KeyOption *options,
                        int *count) {
    add_option(options, count, "", tr("No script"), NONE, !section->program);
    for (size_t i = 0; i < scenario->scripts.count; i++) {
        const Script *script = &scenario->scripts.items[i];
        const Program *program = script->programs[section->kind];
        if (program || !script_program(script)) {
            add_option(options, count, script->name, script->name, (int)i,
                       program && program == section->program);
        }
    }
}

static void add_places(const Scenario *scenario, const Section *trips, SettingId id,
                       KeyOption *options, int *count) {
    static const char *const built_in[] = {"edge", "anywhere"};
    const char *now = id == SETTING_FROM ? trips->from : id == SETTING_TO ? trips->to : trips->then;
    char caption[WORDS_SIZE];
    if (id == SETTING_THEN) {
        add_option(options, count, "", tr("Nowhere"), NONE, !*now);
    }
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        add_option(options, count, built_in[i], place_caption(built_in[i], caption), NONE,
                   text_same(now, built_in[i]));
    }
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *place = &scenario->sections.items[i];
        if (place->kind == SECTION_PLACE) {
            add_option(options, count, place->label, place_caption(place->label, caption), NONE,
                       text_same(now, place->label));
        }
    }
}

int key_options(const World *world, const Section *section, SettingId id,
                KeyOption options[MAX_OPTIONS]) {
    const Scenario *scenario = &world->scenario;
    char caption[WORDS_SIZE];
    int count = 0;
    for (int i = 0; settings[id].choice && settings[id].choice(i); i++) {
        add_option(options, &count, settings[id].choice(i), setting_choice_caption(id, i), NONE,
                   key_number(world, section, id) == i &&
                       !(section->program && (id == SETTING_BEHAVIOR || id == SETTING_CONTROL)));
    }
    if (id == SETTING_FOLLOWS) {
        add_option(options, &count, "", tr("Nobody"), NONE, section->leader == NONE);
        for (int i = 0; i < (int)scenario->sections.count; i++) {
            const Section *other = &scenario->sections.items[i];
            if (section_has_actors(other) && (other != section || section->leader == i)) {
                add_option(options, &count, other->label, section_caption(other, caption), i,
                           section->leader == i);
            }
        }
    }
    if (id == SETTING_EXIT) {
        add_option(options, &count, "", tr("The nearest"), NONE, section->exit == NONE);
        for (int i = 0; i < scenario->exits.count; i++) {
            const char *label = scenario->exits.items[i].label;
            text_format(caption, sizeof caption, "%s: %s", section_kind_caption(SECTION_EXIT),
                        label);
            add_option(options, &count, label, caption, i, section->exit == i);
        }
    }
    if (id == SETTING_SCRIPT) {
        add_scripts(scenario, section, options, &count);
    }
    if (id == SETTING_FROM || id == SETTING_TO || id == SETTING_THEN) {
        add_places(scenario, section, id, options, &count);
    }
    if (id == SETTING_FIGURE) {
        add_figures(world, section, options, &count);
    }
    return count;
}
