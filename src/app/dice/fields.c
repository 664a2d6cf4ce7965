#include "app/dice/dice_scene.h"

#include "base/hash.h"
#include "base/text.h"
#include "dice/match.h"
#include "view/dice/panels.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_PARAMS = MAX_FIELDS - DICE_FIELD_PARAMS, PARAMS_PER_PAGE = 6, TYPED_SIZE = 64 };

static const float ROW_HEIGHT = 52;
static const float HINT_HEIGHT = 20;
static const float GAP = 8;

static const Param *param_of(const Scene *scene, int field) {
    const DiceMatch *match = scene->simulation->state;
    return &match->rules->params.items[field - DICE_FIELD_PARAMS];
}

bool dice_fields_fill(Scene *scene, Error *error) {
    const DiceMatch *match = scene->simulation->state;
    scene->field_count = DICE_FIELD_PARAMS + (int)MIN(match->rules->params.count, MAX_PARAMS);
    bool ok = true;
    for (int field = 0; ok && field < scene->field_count; field++) {
        int64_t value = field == DICE_FIELD_SEED    ? match->seed
                        : field == DICE_FIELD_GAMES ? match->games
                        : field == DICE_FIELD_EVERY ? match->every
                                                    : param_of(scene, field)->value;
        int64_t scale = field < DICE_FIELD_PARAMS ? 1 : param_of(scene, field)->scale;
        ok = text_field_set(&scene->fields[field], dice_number(value, scale).text, error);
    }
    return ok;
}

/* An empty field stands for the default, which a setup holds as 0. */
static bool read_count(const char *typed, int64_t *count) {
    *count = 0;
    return !*typed || (text_to_integer(typed, count) && *count >= 1 && *count <= DICE_MAX_GAMES);
}

static bool set_param(Setup *setup, const char *name, const char *typed, Error *error) {
    if (!*typed || typed[strspn(typed, "+-0123456789.,/")]) {
        return FAIL(error, "%s must be a number like 3, 0.80 or 5/7, not '%s'", name, typed);
    }
    size_t kept = 0;
    for (size_t i = 0; i < setup->settings.count; i++) {
        char *old = setup->settings.items[i];
        if (strncmp(old, name, strlen(name)) == 0 && old[strlen(name)] == '=') {
            free(old);
        } else {
            setup->settings.items[kept++] = old;
        }
    }
    setup->settings.count = kept;
    char setting[IDENTIFIER_SIZE + TYPED_SIZE];
    text_format(setting, sizeof setting, "%s=%s", name, typed);
    return setup_add_setting(setup, setting, error);
}

static bool read_field(const Scene *scene, int field, Setup *setup, Error *error) {
    char text[TYPED_SIZE];
    text_format(text, sizeof text, "%s", buffer_text(&scene->fields[field].text));
    const char *typed = text_trim(text);
    if (field == DICE_FIELD_SEED) {
        setup->seed = SEED_UNSET;
        return !*typed || (text_to_integer(typed, &setup->seed) && setup->seed >= 0) ||
               FAIL(error, "The seed must be a whole number of 0 or more, not '%s'", typed);
    }
    if (field == DICE_FIELD_GAMES) {
        return read_count(typed, &setup->games) ||
               FAIL(error,
                    "The number of games must be a whole number from 1 to %" PRId64 ", not '%s'",
                    DICE_MAX_GAMES, typed);
    }
    if (field == DICE_FIELD_EVERY) {
        return read_count(typed, &setup->every) ||
               FAIL(error, "k must be a whole number from 1 to %" PRId64 ", not '%s'",
                    DICE_MAX_GAMES, typed);
    }
    return set_param(setup, param_of(scene, field)->name.text, typed, error);
}

bool dice_fields_submit(Scene *scene, int field, Error *error) {
    Setup setup;
    bool ok = setup_copy(&setup, &scene->simulation->setup, error) &&
              read_field(scene, field, &setup, error) && scene_restart(scene, &setup, error);
    setup_free(&setup);
    return ok;
}

bool dice_set_param(Scene *scene, const char *name, const char *value, Error *error) {
    Setup setup;
    bool ok = setup_copy(&setup, &scene->simulation->setup, error) &&
              set_param(&setup, name, value, error) && scene_restart(scene, &setup, error);
    setup_free(&setup);
    return ok;
}

uint64_t dice_fields_hash(const Scene *scene) {
    const Setup *setup = &scene->simulation->setup;
    const int64_t counts[] = {setup->games, setup->every};
    uint64_t hash =
        setup->games || setup->every ? hash_bytes(0, (const char *)counts, sizeof counts) : 0;
    for (size_t i = 0; i < setup->settings.count; i++) {
        hash = hash_text(hash, setup->settings.items[i]);
    }
    return hash;
}

bool dice_print_source(const Simulation *simulation, Buffer *out, Error *error) {
    const DiceRules *rules = ((const DiceMatch *)simulation->state)->rules;
    const char *text = simulation->setup.text;
    size_t copied = 0;
    for (size_t i = 0; i < rules->params.count; i++) {
        const Param *param = &rules->params.items[i];
        if (!param->option) {
            continue;
        }
        size_t start = text_place(text, 0, param->name.place.line - 1, 0);
        start += strcspn(text + start, "=") + 1;
        size_t end = start + strcspn(text + start, "#\r\n");
        while (text[end - 1] == ' ') {
            end--;
        }
        buffer_append(out, text + copied, start - copied);
        buffer_print(out, " %s", amount_text(param->value, param->scale));
        copied = end;
    }
    buffer_print(out, "%s", text + copied);
    return !out->failed || FAIL_NO_MEMORY(error);
}

void dice_seed_draw(const Scene *scene, Ui *ui, Rect rect) {
    widget_heading(ui, &rect, tr("Seed"));
    scene_draw_field(scene, ui, rect, DICE_FIELD_SEED, NULL);
}

static int shown_fields(const Scene *scene) {
    return MIN(scene->field_count, DICE_FIELD_PARAMS + PARAMS_PER_PAGE);
}

float dice_fields_height(const Scene *scene) {
    int rows = (shown_fields(scene) - DICE_FIELD_GAMES + 1) / 2;
    return ROW_HEIGHT * (float)rows + (shown_fields(scene) < scene->field_count ? HINT_HEIGHT : 0);
}

void dice_fields_draw(const Scene *scene, Ui *ui, Rect room) {
    const DiceMatch *match = scene->simulation->state;
    /* Params show a page at a time, the one with the focus, so that the rules keep their room. */
    int skipped = MAX(scene->focus - DICE_FIELD_PARAMS, 0) / PARAMS_PER_PAGE * PARAMS_PER_PAGE;
    int shown = shown_fields(scene);
    if (shown < scene->field_count) {
        bool beyond =
            skipped + shown >= scene->field_count && match->rules->params.count > MAX_PARAMS;
        label(ui, cut_bottom(&room, HINT_HEIGHT), TEXT_STYLE(TEXT_SMALL, COLOR_FAINT),
              beyond ? tr("Change the other params with --set.")
                     : tr("In a field, Tab leads to more."));
    }
    Rect row = {0};
    for (int i = DICE_FIELD_GAMES; i < MIN(shown, scene->field_count - skipped); i++) {
        int field = i < DICE_FIELD_PARAMS ? i : i + skipped;
        if ((i - DICE_FIELD_GAMES) % 2 == 0) {
            row = cut_top(&room, ROW_HEIGHT);
        }
        Rect cell = cut_left(&row, (room.w - GAP) / 2);
        cut_left(&row, GAP);
        if (field == DICE_FIELD_EVERY && match->rules->only_shows && scene->focus != field) {
            continue; /* there are no lines */
        }
        widget_heading(ui, &cell,
                       field == DICE_FIELD_GAMES ? tr("Games")
                       : field == DICE_FIELD_EVERY
                           ? tr("Games per line (k)")
                           : dice_name_in_words(match->rules, param_of(scene, field)->name.text));
        scene_draw_field(scene, ui, cell, field, field < DICE_FIELD_PARAMS ? tr("default") : NULL);
    }
}
