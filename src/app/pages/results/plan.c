#include "app/pages/results/plan.h"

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

static Duration fitting_duration(const World *world) {
    const Section *challenge = scenario_find_section(&world->scenario, SECTION_CHALLENGE, NULL);
    double seconds = scale_of(world).frame_seconds;
    if (challenge) {
        return (Duration){(challenge->frames - challenge->warmup) * seconds,
                          challenge->warmup * seconds};
    }
    /* Streets need a while to fill. A crowd's frames are shorter, and so are its ways. */
    return town_is_drill(world) ? (Duration){0, 0}
           : seconds < 1        ? (Duration){5 * MINUTE, MINUTE}
                                : street_duration(&world->scenario);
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

static bool find_param(const Plan *plan, const World *world, ParamInfo *param) {
    for (int i = 0; plan->param[0] && param_at(&world->scenario, i, param); i++) {
        if (strcmp(param->key, plan->param) == 0) {
            return true;
        }
    }
    return false;
}

void plan_fit(Plan *plan, const World *world) {
    Duration fitting = fitting_duration(world);
    if (fitting.length != plan->fitting.length || fitting.warmup != plan->fitting.warmup) {
        plan->duration = plan->fitting = fitting;
    }
    plan->seeds = plan->seeds ? plan->seeds : DEFAULT_SEEDS;
    plan->varies = plan->varies && (plan->param[0] ? find_param(plan, world, &(ParamInfo){0})
                                                   : plan_can_vary(world, plan->key));
}

int plan_group_count(const World *world) {
    return (int)world->scenario.sections.count +
           !scenario_find_section(&world->scenario, SECTION_LIGHTS, "");
}

SettingKey plan_group(const World *world, int group) {
    SettingKey key = {.kind = SECTION_LIGHTS};
    if ((size_t)group < world->scenario.sections.count) {
        const Section *section = &world->scenario.sections.items[group];
        key.kind = section->kind;
        text_format(key.label, sizeof key.label, "%s", section->label);
    }
    while (key.id < SETTING_IDS && !plan_can_vary(world, key)) {
        key.id++;
    }
    return key;
}

char *plan_group_caption(const World *world, SettingKey group, char out[WORDS_SIZE]) {
    int reached = count_reached(world, group);
    const char *which = group.label[0] ? tr_data(group.label) : reached > 1 ? tr("all") : "";
    return text_format(out, WORDS_SIZE, "%s%s%s", section_kind_caption(group.kind),
                       *which ? ": " : "", which);
}

bool plan_can_vary(const World *world, SettingKey key) {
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

void plan_vary(Plan *plan, const World *world, SettingKey key) {
    const Section *section = find_affected(world, key);
    double now = section ? section_number(section, key.id) : 0;
    plan->varies = true;
    plan->key = key;
    plan->param[0] = '\0';
    plan->steps = DEFAULT_STEPS;
    if (setting_is_number(key.id)) {
        plan->from = stepped(world, key.id, MAX(now / 2, 0), 0);
        double span = now > 0 ? now : usual_high(key.id) / 2;
        double second = MAX(stepped(world, key.id, plan->from + span / (plan->steps - 1), 0),
                            stepped(world, key.id, plan->from, 1));
        double step = second - plan->from;
        /* Fewer values rather than odd ones. */
        while (plan->steps > 2 && plan->from + step * (plan->steps - 1) > settings[key.id].high) {
            plan->steps--;
        }
        plan->to = MIN(plan->from + step * (plan->steps - 1), settings[key.id].high);
    }
}

/* It leaves out 0, at which a script often does nothing. */
void plan_vary_param(Plan *plan, const ParamInfo *param) {
    plan->varies = true;
    memcpy(plan->param, param->key, sizeof plan->param);
    plan->steps = 5;
    plan->from = param->low + round((param->high - param->low) / plan->steps);
    plan->to = param->high;
}

bool plan_has_range(const Plan *plan) {
    return plan->varies && (plan->param[0] || setting_is_number(plan->key.id));
}

char *plan_caption(const Plan *plan, const World *world, char *out, size_t size) {
    ParamInfo param;
    char group[WORDS_SIZE];
    return find_param(plan, world, &param)
               ? text_format(out, size, "%s (%s)", param.name, param.script)
               : text_format(out, size, "%s (%s)", setting_caption(plan->key.id),
                             plan_group_caption(world, plan->key, group));
}

bool plan_read(const Plan *plan, const World *world, const char *typed, double *value,
               Error *error) {
    int64_t whole;
    if (!plan->param[0]) {
        return setting_read_number(&world->scenario, plan->key.id, typed, value, error);
    }
    if (!text_to_integer(typed, &whole)) {
        return FAIL(error, "a param is a whole number, like 5");
    }
    *value = (double)whole;
    return true;
}

static double turned(const Plan *plan, const World *world, double value, int direction) {
    ParamInfo param;
    return find_param(plan, world, &param) ? value + direction * param.step
                                           : stepped(world, plan->key.id, value, direction);
}

static char *show_value(const Plan *plan, const World *world, double value, char out[WORDS_SIZE]) {
    return plan->param[0] ? text_format(out, WORDS_SIZE, "%.0f", value)
                          : setting_show_number(&world->scenario, plan->key.id, value, out);
}

void plan_turn(Plan *plan, const World *world, Dial dial, int direction) {
    Duration *duration = &plan->duration;
    size_t lowest = world->scenario.exits.count > 0 || town_is_drill(world) ? 0 : 1;
    switch (dial) {
    case DIAL_SEEDS:
        plan->seeds = (int)climb(seed_ladder, COUNT_OF(seed_ladder), plan->seeds, direction);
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
        plan->from = turned(plan, world, plan->from, direction);
        break;
    case DIAL_TO:
        plan->to = turned(plan, world, plan->to, direction);
        break;
    case DIAL_STEPS:
        plan->steps = CLAMP(plan->steps + direction, 2, MAX_CANDIDATES);
        break;
    }
}

static char *show_seconds(double seconds, char out[WORDS_SIZE]) {
    return seconds > 0 && fmod(seconds, MINUTE) == 0
               ? tr_format(out, WORDS_SIZE, tr("%.0f min"), seconds / MINUTE)
               : tr_format(out, WORDS_SIZE, tr("%.0f s"), seconds);
}

char *plan_show(const Plan *plan, const World *world, Dial dial, char out[WORDS_SIZE]) {
    switch (dial) {
    case DIAL_SEEDS:
    case DIAL_STEPS:
        break;
    case DIAL_LENGTH:
        return plan->duration.length > 0 ? show_seconds(plan->duration.length, out)
                                         : text_format(out, WORDS_SIZE, "%s", tr("until empty"));
    case DIAL_WARMUP:
        return show_seconds(plan->duration.warmup, out);
    case DIAL_FROM:
    case DIAL_TO:
        return show_value(plan, world, dial == DIAL_FROM ? plan->from : plan->to, out);
    }
    return text_format(out, WORDS_SIZE, "%d", dial == DIAL_SEEDS ? plan->seeds : plan->steps);
}

uint64_t plan_hash(const Plan *plan) {
    const double runs[] = {plan->seeds, plan->duration.length, plan->duration.warmup};
    const double values[] = {plan->key.kind, plan->key.id, plan->from, plan->to, plan->steps};
    uint64_t hash = hash_bytes(0, (const char *)runs, sizeof runs);
    const char *name = plan->param[0] ? plan->param : plan->key.label;
    return plan->varies ? hash_bytes(hash_bytes(hash, (const char *)values, sizeof values), name,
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
static size_t list_values(const Plan *plan, const World *world, double values[MAX_CANDIDATES]) {
    const Setting *setting =
        plan->param[0] ? &(const Setting){.type = TYPE_INTEGER} : &settings[plan->key.id];
    size_t count = 0;
    for (int i = 0; setting->choice && i < MAX_CANDIDATES && setting->choice(i); i++) {
        if (can_choose(world, plan->key, i)) {
            values[count++] = i;
        }
    }
    for (int i = 0; !setting->choice && i < plan->steps; i++) {
        double value =
            MIN(plan->from, plan->to) + fabs(plan->to - plan->from) * i / (plan->steps - 1);
        value = setting->type == TYPE_INTEGER ? round(value) : value;
        if (count == 0 || value > values[count - 1]) {
            values[count++] = value;
        }
    }
    return count;
}

static bool add_setting(const Plan *plan, const World *world, Comparison *comparison,
                        Error *error) {
    SettingKey key = plan->key;
    RealUnit unit =
        plan->param[0] ? (RealUnit){1, ""} : setting_real_unit(&world->scenario, key.id);
    double values[MAX_CANDIDATES] = {0};
    char words[WORDS_SIZE];
    Buffer vary = {0};
    if (plan->param[0]) {
        buffer_print(&vary, "%s=", plan->param);
    } else {
        buffer_print(&vary, "%s.%s%s%s=", section_names[key.kind], key.label,
                     key.label[0] ? "." : "", settings[key.id].name);
    }
    comparison->count = list_values(plan, world, values);
    for (size_t i = 0; i < comparison->count; i++) {
        Candidate *candidate = &comparison->candidates[i];
        buffer_print(&vary, "%s%s", i ? "," : "",
                     plan->param[0] ? show_value(plan, world, values[i], words)
                                    : setting_spell(key.id, values[i], words));
        text_format(candidate->name, sizeof candidate->name, "%s",
                    show_value(plan, world, values[i], words));
        candidate->x = plan_has_range(plan) ? values[i] * unit.factor : NAN;
    }
    plan_caption(plan, world, comparison->setting, sizeof comparison->setting);
    text_format(comparison->setting_unit, sizeof comparison->setting_unit, "%s", unit.name);
    char *text = buffer_take(&vary, error);
    bool ok = text && sweep_add(&comparison->sweep, text, true, error);
    free(text);
    return ok;
}

bool plan_apply(const Plan *plan, const World *world, Comparison *comparison, Error *error) {
    Sweep *sweep = &comparison->sweep;
    Duration duration = plan->duration;
    double seconds = scale_of(world).frame_seconds;
    sweep->seeds = (size_t)plan->seeds;
    sweep->until_empty = duration.length == 0;
    sweep->warmup = sweep->until_empty ? 0 : llround(duration.warmup / seconds);
    sweep->frames =
        sweep->warmup + llround((sweep->until_empty ? LONGEST_DRILL : duration.length) / seconds);
    return !plan->varies || add_setting(plan, world, comparison, error);
}
