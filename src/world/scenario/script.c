#include "base/suggest.h"
#include "world/scenario/settings.h"
#include "world/scripts/people_dialect.h"
#include "world/scripts/runtime.h"

#include <ctype.h>
#include <string.h>

const Dialect *script_dialect(SectionKind kind) {
    return kind == SECTION_PEOPLE                          ? &people_dialect
           : kind == SECTION_CARS || kind == SECTION_TRIPS ? &car_dialect
           : kind == SECTION_LIGHTS                        ? &light_dialect
                                                           : NULL;
}

bool script_ends_at(const char *line) {
    line += strspn(line, " \t");
    return *line == '[' && isalpha((unsigned char)line[1 + strspn(line + 1, " \t")]) &&
           line[strcspn(line, ",]\n")] != ',';
}

const Program *script_program(const Script *script) {
    for (SectionKind kind = 0; kind < SECTION_KINDS; kind++) {
        if (script->programs[kind]) {
            return script->programs[kind];
        }
    }
    return NULL;
}

bool script_read_name(const char *value, char name[LABEL_SIZE], Error *error) {
    char stem[LABEL_SIZE + UTF8_SIZE];
    if (text_ends_with(value, ".script")) {
        value = text_format(stem, sizeof stem, "%.*s", (int)(strrchr(value, '.') - value), value);
    }
    return label_read(value, name, error);
}

Script *scenario_find_script(const Scenario *scenario, const char *name) {
    for (size_t i = 0; i < scenario->scripts.count; i++) {
        if (text_same(scenario->scripts.items[i].name, name)) {
            return &scenario->scripts.items[i];
        }
    }
    return NULL;
}

static Script *require_script(const Scenario *scenario, const char *name, Error *error) {
    Script *script = scenario_find_script(scenario, name);
    if (!script) {
        Suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < scenario->scripts.count; i++) {
            suggestion_offer(&suggestion, scenario->scripts.items[i].name);
        }
        error_set(error, "there is no [%s %s]; %p", "script", name,
                  scenario->scripts.count
                      ? MESSAGE("%p (or put %s.script beside the scenario)",
                                suggestion_advice(&suggestion), name)
                      : MESSAGE("write one, or put %s.script beside the scenario", name));
    }
    return script;
}

Script *scenario_add_script(Scenario *scenario, const char *name, int line, Error *error) {
    const Script *other = scenario_find_script(scenario, name);
    Script script = {.line = line, .last_line = line};
    bool ok = (*name || FAIL(error, "a script needs a name, like [script stroll]")) &&
              label_read(name, script.name, error) &&
              (!other || FAIL(error, "a script of this name stands on line %d; rename one of them",
                              other->line)) &&
              (scenario->scripts.count < MAX_SCRIPTS ||
               FAIL(error, "too many scripts; the limit is %d", MAX_SCRIPTS)) &&
              (ARRAY_PUSH(&scenario->scripts, script) || FAIL_NO_MEMORY(error));
    return ok ? &scenario->scripts.items[scenario->scripts.count - 1] : NULL;
}

static void destroy_programs(Script *script) {
    for (SectionKind kind = 0; kind < SECTION_KINDS; kind++) {
        program_destroy(script->programs[kind]);
    }
}

void scenario_destroy_scripts(Scenario *scenario) {
    for (size_t i = 0; i < scenario->scripts.count; i++) {
        Script *script = &scenario->scripts.items[i];
        texts_free(&script->settings);
        destroy_programs(script);
        free(script->text);
    }
    ARRAY_FREE(&scenario->scripts);
}

bool script_blame_file(const Script *script, Error *error) {
    if (script->from_file && error_line(error) > script->line) {
        message_append(&error->message, " (line %d of %s.script)", error_line(error) - script->line,
                       script->name);
    }
    return false;
}

static bool compile(const Scenario *scenario, Script *script, SectionKind kind, Error *error) {
    ProgramSource source = {scenario->name, script->text,
                            (const char *const *)script->settings.items, script->settings.count,
                            .rules_version = scenario->rules};
    script->programs[kind] =
        program_create(&source, script->line + 1, script_dialect(kind), (void *)scenario, error);
    return script->programs[kind] || script_blame_file(script, error);
}

bool scenario_compile_scripts(Scenario *scenario, Error *error) {
    int tallies = 0;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        Section *section = &scenario->sections.items[i];
        if (!section->script[0]) {
            continue;
        }
        Script *script = require_script(scenario, section->script, error);
        if (!script) {
            return scenario_blame_setting(scenario, section, SETTING_SCRIPT, error);
        }
        if (!script->programs[section->kind]) {
            if (!compile(scenario, script, section->kind, error)) {
                return false;
            }
            script->first_tally[section->kind] = tallies;
            tallies += (int)script->programs[section->kind]->tallies.count;
        }
        if (tallies > MAX_TALLIES) {
            return FAIL_AT(error, scenario->name, script->line,
                           "too many tallies; the limit is %d in all scripts together",
                           MAX_TALLIES);
        }
        section->program = script->programs[section->kind];
    }
    return true;
}

const char *scenario_tally_name(const Scenario *scenario, int place) {
    for (size_t i = 0; i < scenario->scripts.count; i++) {
        const Script *script = &scenario->scripts.items[i];
        for (SectionKind kind = 0; kind < SECTION_KINDS; kind++) {
            int own = place - script->first_tally[kind];
            if (script->programs[kind] && own >= 0 &&
                own < (int)script->programs[kind]->tallies.count) {
                return script->programs[kind]->tallies.items[own].text;
            }
        }
    }
    return NULL;
}

bool scenario_counts_group(const Scenario *scenario, size_t section) {
    int groups = 0;
    for (size_t i = 0; scenario->scripts.count > 0 && groups < MAX_COUNTED_GROUPS; i++) {
        const Section *other = &scenario->sections.items[i];
        bool counts = other->kind == SECTION_PEOPLE && other->label[0];
        if (i == section) {
            return counts;
        }
        groups += counts;
    }
    return false;
}

bool key_names_param(const char *key) {
    char start[sizeof "script."];
    return text_same(text_format(start, sizeof start, "%s", key), "script.");
}

/* Whether an actor's state means the same to both. A param may say how many dice are kept. */
static bool same_layout(const Program *a, const Program *b) {
    bool same = a->statements.count == b->statements.count && a->state_size == b->state_size &&
                a->variables.count == b->variables.count;
    for (size_t i = 0; same && i < a->variables.count; i++) {
        same = a->variables.items[i].capacity == b->variables.items[i].capacity;
    }
    return same;
}

/* Makes the programs anew, with one setting more. They take the place of the old ones if `keep`. */
static bool recompile(const Scenario *scenario, Script *script, bool keep, Error *error) {
    Script trial = *script;
    memset((void *)trial.programs, 0, sizeof trial.programs);
    bool ok = true;
    for (SectionKind kind = 0; ok && kind < SECTION_KINDS; kind++) {
        ok = !script->programs[kind] ||
             (compile(scenario, &trial, kind, error) &&
              (same_layout(script->programs[kind], trial.programs[kind]) ||
               FAIL(error, "this param changes how many dice an actor keeps, so it only counts at "
                           "the start; set it in the script")));
    }
    for (SectionKind kind = 0; ok && keep && kind < SECTION_KINDS; kind++) {
        if (script->programs[kind]) {
            Program old = *script->programs[kind];
            *script->programs[kind] = *trial.programs[kind];
            *trial.programs[kind] = old;
        }
    }
    destroy_programs(&trial);
    return ok;
}

/* If an earlier setting is for the same param as the last one, the last takes its place. */
static void drop_replaced(Script *script) {
    char **given = script->settings.items;
    size_t last = script->settings.count - 1;
    for (size_t i = 0; i < last; i++) {
        if (strncmp(given[i], given[last], strcspn(given[last], "=") + 1) == 0) {
            free(given[i]);
            given[i] = given[--script->settings.count];
            return;
        }
    }
}

static bool try_param(const Scenario *scenario, const char *key, const char *value, bool keep,
                      Error *error) {
    const char *start = strchr(key, '.') + 1;
    const char *dot = strchr(start, '.');
    if (!dot) {
        return FAIL(error, "'%s' names no param; write script.NAME.PARAM", key);
    }
    char name[LABEL_SIZE + UTF8_SIZE];
    text_format(name, sizeof name, "%.*s", (int)(dot - start), start);
    Script *script = require_script(scenario, name, error);
    if (!script) {
        return false;
    }
    Buffer setting = {0};
    buffer_print(&setting, "%s=%s", dot + 1, value);
    if (setting.failed || !ARRAY_PUSH(&script->settings, setting.data)) {
        buffer_free(&setting);
        return FAIL_NO_MEMORY(error);
    }
    bool ok = recompile(scenario, script, keep, error);
    if (ok && keep) {
        drop_replaced(script);
    } else {
        free(script->settings.items[--script->settings.count]);
    }
    return ok;
}

bool scenario_check_param(const Scenario *scenario, const char *key, const char *value,
                          Error *error) {
    return try_param(scenario, key, value, false, error);
}

bool scenario_set_param(Scenario *scenario, const char *key, const char *value, Error *error) {
    return try_param(scenario, key, value, true, error);
}
