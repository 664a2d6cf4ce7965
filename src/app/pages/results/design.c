#include "app/pages/results/design.h"

#include "base/hash.h"
#include "base/text.h"
#include "view/plots/plot.h"
#include "world/notes/notes.h"
#include "world/query/query.h"

#include <string.h>

enum { DEFAULT_SEEDS = 20, DEFAULT_STEPS = 6, MINUTE = 60, LONGEST_DRILL = 120 * MINUTE };

static const double seed_ladder[] = {3, 5, 10, 20, 30, 50, 100, 200, 500};
static const double second_ladder[] = {0, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 14400};

/* The next rung above or below, if there is one. */
static double climb(const double *ladder, size_t rungs, double value, int direction) {
    for (size_t i = 0; i < rungs; i++) {
        double rung = ladder[direction > 0 ? i : rungs - 1 - i];
        if ((rung - value) * direction > 0) {
            return rung;
        }
    }
    return value;
}

/* Trips with an end of their own count from the start, and a run outlasts them and any closure. */
static Duration street_duration(const Scenario *scenario) {
    Duration duration = {20 * MINUTE, 5 * MINUTE};
    int64_t last = 0;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_ZONE) {
            last = MAX(last, zone_closure(scenario, section).until);
        } else if (section_has(section, SETTING_LAST) || section_has(section, SETTING_TRIP_COUNT)) {
            last = MAX(last, section->last);
            duration.warmup = 0;
        }
    }
    double needed = (double)last * scenario_world(scenario)->frame_seconds - duration.warmup;
    duration.length =
        MAX(duration.length, climb(second_ladder, COUNT_OF(second_ladder), needed, 1));
    return duration;
}

double design_street_length(const Scenario *scenario) {
    return street_duration(scenario).length;
}

static Duration fitting_duration(const World *world, double least_length) {
    const Section *challenge = scenario_find_section(&world->scenario, SECTION_CHALLENGE, NULL);
    double seconds = scale_of(world).frame_seconds;
    if (challenge) {
        return (Duration){(challenge->frames - challenge->warmup) * seconds,
                          challenge->warmup * seconds};
    }
    Duration streets = street_duration(&world->scenario);
    streets.length = MAX(streets.length, least_length);
    /* Streets need a while to fill. A crowd's frames are shorter, and so are its ways. */
    return town_is_drill(world) ? (Duration){0, 0}
           : seconds < 1        ? (Duration){5 * MINUTE, MINUTE}
                                : streets;
}

/* The first of the sections that the key reaches in which it has an effect, or NULL. */
static const Section *find_affected(const World *world, SettingKey key) {
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        if (setting_key_reaches(&key, section) &&
            setting_unmet_need(world, section, key.id) == NEEDS_NOTHING) {
            return section;
        }
    }
    return NULL;
}

static int count_reached(const World *world, SettingKey key) {
    int reached = 0;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        reached += setting_key_reaches(&key, &world->scenario.sections.items[i]);
    }
    return reached;
}

static bool find_param(const Design *design, const World *world, ParamInfo *param) {
    for (int i = 0; design->param[0] && param_at(&world->scenario, i, param); i++) {
        if (strcmp(param->key, design->param) == 0) {
            return true;
        }
    }
    return false;
}

void design_fit(Design *design, const World *world, double least_length) {
    Duration fitting = fitting_duration(world, least_length);
    if (fitting.length != design->fitting.length || fitting.warmup != design->fitting.warmup) {
        design->duration = design->fitting = fitting;
    }
    design->seeds = design->seeds ? design->seeds : DEFAULT_SEEDS;
    design->varies =
        design->varies && (design->param[0] ? find_param(design, world, &(ParamInfo){0})
                                            : design_can_vary(world, design->key));
}

int design_group_count(const World *world) {
    return (int)world->scenario.sections.count +
           !scenario_find_section(&world->scenario, SECTION_LIGHTS, "");
}

SettingKey design_group(const World *world, int group) {
    SettingKey key = {.kind = SECTION_LIGHTS};
    if ((size_t)group < world->scenario.sections.count) {
        const Section *section = &world->scenario.sections.items[group];
        key.kind = section->kind;
        text_format(key.label, sizeof key.label, "%s", section->label);
    }
    while (key.id < SETTING_IDS && !design_can_vary(world, key)) {
        key.id++;
    }
    return key;
}

char *design_group_caption(const World *world, SettingKey group, char out[WORDS_SIZE]) {
    Section section = {.kind = group.kind};
    bool is_all = !group.label[0] && count_reached(world, group) > 1;
    text_format(section.label, sizeof section.label, "%s", is_all ? tr("all") : group.label);
    return section_caption(&section, out);
}

bool design_can_vary(const World *world, SettingKey key) {
    if (!setting_belongs(key.id, key.kind) || key.kind == SECTION_CHALLENGE ||
        setting_reads_plan(key.id) || !(setting_is_number(key.id) || settings[key.id].choice)) {
        return false;
    }
    int reached = count_reached(world, key);
    /* A count of 20 for all groups would be 20 in each, even in one that is meant to be empty. */
    if (reached > 1 && setting_brings_actors(key.id)) {
        return false;
    }
    return reached > 0
               ? find_affected(world, key) != NULL
               : key.kind == SECTION_LIGHTS && !key.label[0] && query_roads(world).has_lights;
}

static double usual_high(SettingId id) {
    return settings[id].usual > 0 ? settings[id].usual : settings[id].high;
}

/* Moves a value by so many steps that are round in its real unit, or else whole in the file's. */
static double stepped(const World *world, SettingId id, double value, int steps) {
    bool whole = settings[id].type == TYPE_INTEGER;
    double factor = whole ? 1 : setting_real_unit(&world->scenario, id).factor;
    double step = round_step(MAX(usual_high(id), value) * factor, 30) / factor;
    step = whole ? MAX(step, 1) : step;
    return CLAMP((round(value / step) + steps) * step, settings[id].low, settings[id].high);
}

void design_vary(Design *design, const World *world, SettingKey key) {
    const Section *section = find_affected(world, key);
    double now = section ? section_number(section, key.id) : 0;
    design->varies = true;
    design->key = key;
    design->param[0] = '\0';
    design->steps = DEFAULT_STEPS;
    if (setting_is_number(key.id)) {
        design->from = stepped(world, key.id, MAX(now / 2, 0), 0);
        double span = now > 0 ? now : usual_high(key.id) / 2;
        double second = MAX(stepped(world, key.id, design->from + span / (design->steps - 1), 0),
                            stepped(world, key.id, design->from, 1));
        double step = second - design->from;
        /* Fewer values rather than odd ones. */
        while (design->steps > 2 &&
               design->from + step * (design->steps - 1) > settings[key.id].high) {
            design->steps--;
        }
        design->to = MIN(design->from + step * (design->steps - 1), settings[key.id].high);
    }
}

/* It leaves out 0, at which a script often does nothing. */
void design_vary_param(Design *design, const ParamInfo *param) {
    design->varies = true;
    memcpy(design->param, param->key, sizeof design->param);
    design->steps = 5;
    design->from = param->low + round((param->high - param->low) / design->steps);
    design->to = param->high;
}

bool design_has_range(const Design *design) {
    return design->varies && (design->param[0] || setting_is_number(design->key.id));
}

char *design_caption(const Design *design, const World *world, char *out, size_t size) {
    ParamInfo param;
    char group[WORDS_SIZE];
    return find_param(design, world, &param)
               ? text_format(out, size, "%s (%s)", param.name, tr_data(param.script))
               : text_format(out, size, "%s (%s)", setting_caption(design->key.id),
                             design_group_caption(world, design->key, group));
}

bool design_read(const Design *design, const World *world, const char *typed, double *value,
                 Error *error) {
    int64_t whole;
    if (!design->param[0]) {
        return setting_read_number(&world->scenario, design->key.id, typed, value, error);
    }
    if (!text_to_integer(typed, &whole)) {
        return FAIL(error, "a param is a whole number, like 5");
    }
    *value = (double)whole;
    return true;
}

static double turned(const Design *design, const World *world, double value, int direction) {
    ParamInfo param;
    return find_param(design, world, &param) ? value + direction * param.step
                                             : stepped(world, design->key.id, value, direction);
}

static char *show_value(const Design *design, const World *world, double value,
                        char out[WORDS_SIZE]) {
    return design->param[0] ? text_format(out, WORDS_SIZE, "%.0f", value)
                            : setting_show_number(&world->scenario, design->key.id, value, out);
}

void design_turn(Design *design, const World *world, Dial dial, int direction) {
    Duration *duration = &design->duration;
    size_t lowest = world->scenario.exits.count > 0 || town_is_drill(world) ? 0 : 1;
    switch (dial) {
    case DIAL_SEEDS:
        design->seeds = (int)climb(seed_ladder, COUNT_OF(seed_ladder), design->seeds, direction);
        break;
    case DIAL_LENGTH:
        duration->length = climb(second_ladder + lowest, COUNT_OF(second_ladder) - lowest,
                                 duration->length, direction);
        break;
    case DIAL_WARMUP:
        duration->warmup =
            climb(second_ladder, COUNT_OF(second_ladder), duration->warmup, direction);
        break;
    case DIAL_FROM:
        design->from = turned(design, world, design->from, direction);
        break;
    case DIAL_TO:
        design->to = turned(design, world, design->to, direction);
        break;
    case DIAL_STEPS:
        design->steps = CLAMP(design->steps + direction, 2, MAX_CANDIDATES);
        break;
    }
}

static char *show_seconds(double seconds, char out[WORDS_SIZE]) {
    return seconds > 0 && fmod(seconds, MINUTE) == 0
               ? tr_format(out, WORDS_SIZE, tr("%.0f min"), seconds / MINUTE)
               : tr_format(out, WORDS_SIZE, tr("%.0f s"), seconds);
}

char *design_show(const Design *design, const World *world, Dial dial, char out[WORDS_SIZE]) {
    switch (dial) {
    case DIAL_SEEDS:
    case DIAL_STEPS:
        break;
    case DIAL_LENGTH:
        return design->duration.length > 0 ? show_seconds(design->duration.length, out)
                                           : text_format(out, WORDS_SIZE, "%s", tr("until empty"));
    case DIAL_WARMUP:
        return show_seconds(design->duration.warmup, out);
    case DIAL_FROM:
    case DIAL_TO:
        return show_value(design, world, dial == DIAL_FROM ? design->from : design->to, out);
    }
    return text_format(out, WORDS_SIZE, "%d", dial == DIAL_SEEDS ? design->seeds : design->steps);
}

uint64_t design_hash(const Design *design) {
    const double runs[] = {design->seeds, design->duration.length, design->duration.warmup};
    const double values[] = {design->key.kind, design->key.id, design->from, design->to,
                             design->steps};
    uint64_t hash = hash_bytes(0, (const char *)runs, sizeof runs);
    const char *name = design->param[0] ? design->param : design->key.label;
    return design->varies ? hash_bytes(hash_bytes(hash, (const char *)values, sizeof values), name,
                                       strlen(name))
                          : hash;
}

/* Followers need a leader and commuters a bus line, so only a group that is so already can try. */
static bool can_choose(const World *world, SettingKey key, int choice) {
    return key.id != SETTING_BEHAVIOR ||
           !(behaviors[choice]->follows || behaviors[choice]->takes_bus) ||
           (count_reached(world, key) == 1 && find_affected(world, key)->behavior == choice);
}

/* From low to high. Whole numbers may be fewer than the steps. */
static size_t list_values(const Design *design, const World *world, double values[MAX_CANDIDATES]) {
    const Setting *setting =
        design->param[0] ? &(const Setting){.type = TYPE_INTEGER} : &settings[design->key.id];
    size_t count = 0;
    for (int i = 0; setting->choice && i < MAX_CANDIDATES && setting->choice(i); i++) {
        if (can_choose(world, design->key, i)) {
            values[count++] = i;
        }
    }
    for (int i = 0; !setting->choice && i < design->steps; i++) {
        double value = MIN(design->from, design->to) +
                       fabs(design->to - design->from) * i / (design->steps - 1);
        value = setting->type == TYPE_INTEGER ? round(value) : value;
        if (count == 0 || value > values[count - 1]) {
            values[count++] = value;
        }
    }
    return count;
}

static bool add_setting(const Design *design, const World *world, Comparison *comparison,
                        Error *error) {
    SettingKey key = design->key;
    RealUnit unit =
        design->param[0] ? (RealUnit){1, ""} : setting_real_unit(&world->scenario, key.id);
    double values[MAX_CANDIDATES] = {0};
    char words[WORDS_SIZE];
    Buffer vary = {0};
    if (design->param[0]) {
        buffer_print(&vary, "%s=", design->param);
    } else {
        buffer_print(&vary, "%s.%s%s%s=", section_names[key.kind], key.label,
                     key.label[0] ? "." : "", settings[key.id].name);
    }
    comparison->count = list_values(design, world, values);
    for (size_t i = 0; i < comparison->count; i++) {
        Candidate *candidate = &comparison->candidates[i];
        buffer_print(&vary, "%s%s", i ? "," : "",
                     design->param[0] ? show_value(design, world, values[i], words)
                                      : setting_spell(key.id, values[i], words));
        text_format(candidate->name, sizeof candidate->name, "%s",
                    show_value(design, world, values[i], words));
        candidate->x = design_has_range(design) ? values[i] * unit.factor : NAN;
    }
    design_caption(design, world, comparison->setting, sizeof comparison->setting);
    text_format(comparison->setting_unit, sizeof comparison->setting_unit, "%s", unit.name);
    char *text = buffer_take(&vary, error);
    bool ok = text && sweep_add(&comparison->sweep, text, true, error);
    free(text);
    return ok;
}

bool design_apply(const Design *design, const World *world, Comparison *comparison, Error *error) {
    Sweep *sweep = &comparison->sweep;
    Duration duration = design->duration;
    double seconds = scale_of(world).frame_seconds;
    sweep->seeds = (size_t)design->seeds;
    sweep->until_empty = duration.length == 0;
    sweep->warmup = sweep->until_empty ? 0 : llround(duration.warmup / seconds);
    sweep->frames =
        sweep->warmup + llround((sweep->until_empty ? LONGEST_DRILL : duration.length) / seconds);
    return !design->varies || add_setting(design, world, comparison, error);
}
