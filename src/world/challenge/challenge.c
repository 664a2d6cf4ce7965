#include "world/challenge/challenge.h"

#include "base/suggest.h"
#include "base/text.h"
#include "language/program.h"

#include <math.h>
#include <string.h>

enum { MAX_DECIMALS = 6, MAX_VALUE_SIZE = 800 };

/* Gives the name the summary's own letter case. */
static bool find_figure(const Figures *figures, char name[LABEL_SIZE], Error *error) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < figures->count; i++) {
        if (text_same(name, figures->items[i].name)) {
            text_format(name, LABEL_SIZE, "%s", figures->items[i].name);
            return true;
        }
        suggestion_offer(&suggestion, figures->items[i].name);
    }
    return FAIL(error, "the summary has no figure '%s'; %p", name, suggestion_advice(&suggestion));
}

static bool read_stars(Challenge *challenge, char *text, Error *error) {
    double *steps = challenge->thresholds;
    bool ok = true;
    for (int star = 0; ok && star < MAX_STARS; star++) {
        const char *word = text_word(&text);
        int decimals = MAX((int)strlen(word + strcspn(word, ".,")), 1);
        challenge->decimals = CLAMP(decimals, challenge->decimals, MAX_DECIMALS);
        ok = text_to_decimal(word, &steps[star]);
    }
    challenge->less_is_better = steps[0] > steps[1] && steps[1] > steps[2];
    return (ok && !*text_word(&text) &&
            (challenge->less_is_better || (steps[0] < steps[1] && steps[1] < steps[2]))) ||
           FAIL(error, "stars takes three numbers, each harder to reach than the one before, "
                       "like 60 50 45 or 100 120 130");
}

static bool read_condition(Condition *condition, const Figures *figures, char *text, Error *error) {
    char *sign = text + strcspn(text, "<>");
    condition->at_most = *sign == '<';
    if (!*sign || sign[1] != '=' || !text_to_decimal(text_trim(sign + 2), &condition->bound)) {
        return FAIL(error, "require takes a figure, <= or >=, and a number, like trips >= 100");
    }
    *sign = '\0';
    text_format(condition->figure, sizeof condition->figure, "%s", text_trim(text));
    return find_figure(figures, condition->figure, error);
}

static bool find_tunable(const Scenario *scenario, Tunable *tunable, Error *error) {
    const char *dot = strrchr(tunable->key, '.');
    if (!dot || dot == tunable->key) {
        return FAIL(error, "'%s' names no section; write section.key, like buses.hold",
                    tunable->key);
    }
    SettingKey key;
    if (!setting_key_parse(tunable->key, &key, error)) {
        return false;
    }
    const Section *section =
        scenario_find_section(scenario, key.kind, *key.label ? key.label : NULL);
    if (!section) {
        return FAIL(error, "there is no [%s%s%s] to change; add one", section_names[key.kind],
                    *key.label ? " " : "", key.label);
    }
    tunable->id = key.id;
    tunable->scenario = scenario;
    tunable->place = (int)(section - scenario->sections.items);
    const Setting *setting = &settings[tunable->id];
    bool steps = setting->type == TYPE_INTEGER || setting->type == TYPE_SHARE || setting->choice;
    tunable->low = setting->low;
    tunable->high = setting->high;
    tunable->step = setting->type == TYPE_SHARE ? 0.01 : 1;
    while (setting->choice && setting->choice((int)tunable->high + 1)) {
        tunable->high++;
    }
    return (steps && setting->live) ||
           FAIL(error, "%s cannot be offered; name a number or a choice that an event could set",
                tunable->key);
}

static bool read_range(Tunable *tunable, char *text, Error *error) {
    double *parts[] = {&tunable->low, &tunable->high, &tunable->step};
    size_t count = 0;
    bool ok = !settings[tunable->id].choice;
    for (const char *part; ok && (part = text_split(&text, ':')); count++) {
        ok = count < COUNT_OF(parts) && text_to_decimal(part, parts[count]);
    }
    return (ok && count >= 2 && tunable->low < tunable->high && tunable->step > 0 &&
            tunable->step <= tunable->high - tunable->low) ||
           FAIL(error,
                "%s has a bad range; only a number takes one, as FROM:TO or FROM:TO:STEP, like "
                "buses.hold=0:60:5",
                tunable->key);
}

/* Checks that `set` would accept both ends of the range, and the first step. */
static bool try_tunable(const Scenario *scenario, const Tunable *tunable, Error *error) {
    const double values[] = {tunable->low, tunable->high,
                             MIN(tunable->low + tunable->step, tunable->high)};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(values); i++) {
        Command set = {.kind = &set_command};
        memcpy(set.key, tunable->key, sizeof set.key);
        tunable_format(tunable, values[i], set.value, sizeof set.value);
        ok = command_check(&set, scenario, error);
    }
    return ok;
}

static bool read_tunables(Challenge *challenge, char *text, Error *error) {
    for (char *word; *(word = text_word(&text));) {
        if (challenge->tunable_count == MAX_TUNABLES) {
            return FAIL(error, "too many keys; the limit is %d", MAX_TUNABLES);
        }
        Tunable *tunable = &challenge->tunables[challenge->tunable_count++];
        char *range = strchr(word, '=');
        text_format(tunable->key, sizeof tunable->key, "%.*s", (int)strcspn(word, "="), word);
        if (!find_tunable(challenge->scenario, tunable, error) ||
            (range && !read_range(tunable, range + 1, error)) ||
            !try_tunable(challenge->scenario, tunable, error)) {
            return false;
        }
    }
    return true;
}

static bool read_letters(const char *text, char *letters, Error *error) {
    for (uint32_t character; (character = utf8_next(&text));) {
        char letter;
        if (character == ' ' || character == '\t') {
            continue;
        }
        if (!grid_read_letter(character, &letter, error)) {
            return false;
        }
        if (!strchr(letters, letter) && strlen(letters) < MAX_LETTERS) {
            letters[strlen(letters)] = letter;
        }
    }
    return true;
}

bool challenge_allows_word(const DialectWord *word) {
    static const char *const refused[] = {"leave", "become", "spawn", "tally"};
    bool is_refused = false;
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        is_refused |= text_same(word->name, refused[i]);
    }
    return !is_refused;
}

static bool check_statement(const Program *program, const Statement *statement, Error *error) {
    if (statement->kind != STATEMENT_ACTION && statement->kind != STATEMENT_EFFECT) {
        return true;
    }
    WordKind kind = statement->kind == STATEMENT_ACTION ? WORD_ACTION : WORD_EFFECT;
    int64_t id = program_node(program, statement->value)->value;
    const DialectWord *word;
    for (int i = 0; (word = dialect_word(program->dialect, i)); i++) {
        if (word->kind == kind && word->id == id && !challenge_allows_word(word)) {
            return PROGRAM_FAIL(error, program, statement->place,
                                "in a challenge your script may not use '%s'", word->name);
        }
    }
    return true;
}

static bool check_own_script(const Challenge *challenge, Error *error) {
    const Scenario *scenario = challenge->scenario;
    const Script *script = challenge_script(challenge);
    if (!script || !script_program(script)) {
        error_set(error, "edit names a [script] that people, cars or lights use");
        return scenario_blame_setting(scenario, challenge_section(challenge), SETTING_EDIT, error);
    }
    for (SectionKind kind = 0; kind < SECTION_KINDS; kind++) {
        const Program *program = script->programs[kind];
        for (size_t i = 0; program && i < program->statements.count; i++) {
            if (!check_statement(program, &program->statements.items[i], error)) {
                return false;
            }
        }
    }
    return true;
}

/* `figures` are those of frame 0, for their names. */
static bool read_part(Challenge *challenge, const Figures *figures, SettingId id, const char *value,
                      Error *error) {
    char text[MAX_VALUE_SIZE];
    if (strcspn(value, "#;") >= sizeof text) {
        return FAIL(error, "%s is too long; the limit is %zu characters", settings[id].name,
                    sizeof text - 1);
    }
    text_format(text, sizeof text, "%.*s", (int)strcspn(value, "#;"), value);
    return id == SETTING_FIGURE
               ? find_figure(figures, challenge->scenario->sections.items[challenge->place].figure,
                             error)
           : id == SETTING_STARS   ? read_stars(challenge, text, error)
           : id == SETTING_REQUIRE ? read_condition(&challenge->condition, figures, text, error)
           : id == SETTING_DRAW    ? supplies_read(text, challenge->budgets, error)
           : id == SETTING_SET
               ? read_tunables(challenge, text, error)
               : read_letters(value, id == SETTING_PAINT ? challenge->letters : challenge->over,
                              error);
}

static bool check_whole(const Challenge *challenge, const Scenario *scenario, Error *error) {
    static const SettingId needed[] = {SETTING_TASK, SETTING_FIGURE, SETTING_FRAMES, SETTING_STARS};
    const Section *section = challenge_section(challenge);
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        if (!section_has(section, needed[i])) {
            return FAIL_AT(error, scenario->name, section->line, "[challenge] needs %s: %p",
                           settings[needed[i]].name, PHRASE(settings[needed[i]].help));
        }
    }
    if (section->warmup >= section->frames) {
        error_set(error, "the warm-up is part of the frames, so it must be less than %d",
                  section->frames);
        return scenario_blame_setting(scenario, section, SETTING_WARMUP, error);
    }
    if (!challenge->letters[0] != !section_has(section, SETTING_CELLS)) {
        error_set(error, "paint and cells go together, like paint = X and cells = 4");
        return scenario_blame_setting(scenario, section,
                                      section->paint ? SETTING_PAINT : SETTING_CELLS, error);
    }
    bool draws = challenge->letters[0] || challenge_has_supplies(challenge);
    if (!draws && (section->over || section_has(section, SETTING_AREA))) {
        error_set(error, "over and area only limit drawing; add draw, or paint and cells");
        return scenario_blame_setting(scenario, section,
                                      section->over ? SETTING_OVER : SETTING_AREA, error);
    }
    if (section->edit[0] && (draws || challenge->tunable_count > 0)) {
        error_set(error, "a challenge with edit offers nothing else; drop set, paint and draw");
        return scenario_blame_setting(scenario, section, SETTING_EDIT, error);
    }
    if (section->edit[0]) {
        return check_own_script(challenge, error);
    }
    return draws || challenge->tunable_count > 0 ||
           scenario_find_section(scenario, SECTION_MAYOR, NULL) ||
           FAIL_AT(error, scenario->name, section->line,
                   "the player can change nothing; add set, draw, edit, or paint and cells");
}

bool challenge_read(Challenge *challenge, const World *world, Error *error) {
    const Scenario *scenario = &world->scenario;
    Section *section = scenario_find_section(scenario, SECTION_CHALLENGE, NULL);
    *challenge = (Challenge){0};
    if (!section) {
        return true;
    }
    challenge->scenario = scenario;
    challenge->place = (int)(section - scenario->sections.items);
    Figures figures = {0};
    measure_world(world, &world->totals, &figures);
    const struct {
        SettingId id;
        const char *value;
    } parts[] = {{SETTING_FIGURE, section->figure},   {SETTING_STARS, section->stars},
                 {SETTING_REQUIRE, section->require}, {SETTING_SET, section->set},
                 {SETTING_PAINT, section->paint},     {SETTING_OVER, section->over},
                 {SETTING_DRAW, section->draw}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (section_has(section, parts[i].id) &&
            !read_part(challenge, &figures, parts[i].id, parts[i].value, error)) {
            return scenario_blame_setting(scenario, section, parts[i].id, error);
        }
    }
    return check_whole(challenge, scenario, error);
}

double tunable_value(const Tunable *tunable) {
    const Section *section = tunable_section(tunable);
    bool one_street = tunable->id == SETTING_GREEN_NS || tunable->id == SETTING_GREEN_EW;
    SettingId id = one_street && !section_has(section, tunable->id) ? SETTING_GREEN : tunable->id;
    return round(section_number(section, id) * 1e6) / 1e6;
}

const char *tunable_format(const Tunable *tunable, double value, char *text, size_t size) {
    const Setting *setting = &settings[tunable->id];
    return setting->choice ? text_format(text, size, "%s", setting->choice((int)value))
                           : text_format(text, size, "%.10g", value);
}

static const Message *describe_painting(const Challenge *challenge, Message *text) {
    const Section *section = challenge_section(challenge);
    message_append(text, section->cells == 1 ? N_("%d cell with '%s'") : N_("%d cells with '%s'"),
                   section->cells, challenge->letters);
    if (challenge->over[0]) {
        message_append(text, " over '%s'", challenge->over);
    }
    if (section_has(section, SETTING_AREA)) {
        message_append(text, " from %d,%d to %d,%d", section->area.low.x, section->area.low.y,
                       section->area.high.x, section->area.high.y);
    }
    return text;
}

bool challenge_has_supplies(const Challenge *challenge) {
    bool has = false;
    for (Supply supply = 0; supply < SUPPLIES; supply++) {
        has |= challenge->budgets[supply] > 0;
    }
    return has;
}

BuildingSite challenge_site(const Challenge *challenge) {
    return (BuildingSite){challenge_section(challenge)->area,
                          challenge->over[0] ? challenge->over : ".,"};
}

const Script *challenge_script(const Challenge *challenge) {
    const Section *section = challenge_section(challenge);
    return section && section->edit[0] ? scenario_find_script(challenge->scenario, section->edit)
                                       : NULL;
}

bool challenge_refuse(const Challenge *challenge, Error *error) {
    if (challenge_script(challenge) || challenge_has_supplies(challenge)) {
        return FAIL(error, "this challenge does not offer that; its goal says what you may change");
    }
    Message keys = {0};
    for (int i = 0; i < challenge->tunable_count; i++) {
        const Tunable *tunable = &challenge->tunables[i];
        message_append(&keys, i == 0 ? "%s" : ", %s", tunable->key);
        if (!settings[tunable->id].choice) {
            message_append(&keys, " (%.10g to %.10g)", tunable->low, tunable->high);
        }
    }
    if (!challenge->letters[0]) {
        return FAIL(error, "this challenge only lets you set %p", &keys);
    }
    const Message *cells = describe_painting(challenge, &(Message){0});
    return challenge->tunable_count == 0
               ? FAIL(error, "this challenge only lets you paint %p", cells)
               : FAIL(error, "this challenge only lets you set %p, and paint %p", &keys, cells);
}

bool challenge_check_setting(const Challenge *challenge, const char *key, const char *value,
                             Error *error) {
    for (int i = 0; i < challenge->tunable_count; i++) {
        const Tunable *tunable = &challenge->tunables[i];
        double number;
        if (text_same(key, tunable->key) &&
            (settings[tunable->id].choice || (text_to_decimal(value, &number) &&
                                              number >= tunable->low && number <= tunable->high))) {
            return true;
        }
    }
    return challenge_refuse(challenge, error);
}

bool challenge_offers_cell(const Challenge *challenge, Point at, char original) {
    return challenge->letters[0] && area_contains(challenge_section(challenge)->area, at) &&
           (!challenge->over[0] || strchr(challenge->over, original));
}

bool challenge_check_cell(const Challenge *challenge, Point at, char original, char letter,
                          Error *error) {
    return (challenge_offers_cell(challenge, at, original) && strchr(challenge->letters, letter)) ||
           challenge_refuse(challenge, error);
}

bool challenge_times_evacuation(const Challenge *challenge) {
    return text_same(challenge_section(challenge)->figure, "evacuation_seconds");
}

int challenge_grade(const Challenge *challenge, double score) {
    int stars = 0;
    for (int i = 0; i < MAX_STARS; i++) {
        double threshold = challenge->thresholds[i];
        stars += challenge->less_is_better ? score <= threshold : score >= threshold;
    }
    return stars;
}
