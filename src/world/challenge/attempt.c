/* Holds the player's changes against what a challenge allows, and scores the run. */
#include "base/text.h"
#include "world/challenge/challenge.h"
#include "world/editing/editing.h"
#include "world/mayor/mayor.h"
#include "world/standstill.h"

#include <math.h>
#include <string.h>

static bool allows_override(const Challenge *challenge, const char *assignment) {
    char text[256];
    char *value = text_format(text, sizeof text, "%s", assignment);
    char *key = text_split(&value, '=');
    Error refusal;
    return key && strlen(assignment) < sizeof text &&
           challenge_check_setting(challenge, text_trim(key), text_trim(value), &refusal);
}

bool attempt_begin(Attempt *attempt, const World *world, char *const *overrides, size_t count,
                   Error *error) {
    *attempt = (Attempt){0};
    if (!challenge_read(&attempt->challenge, world, error)) {
        return false;
    }
    for (size_t i = 0; attempt->challenge.scenario && i < count; i++) {
        if (!attempt->bad_setting[0] && !allows_override(&attempt->challenge, overrides[i])) {
            text_format(attempt->bad_setting, sizeof attempt->bad_setting, "%s", overrides[i]);
        }
    }
    return true;
}

/* The cell's index in `originals`, or the first unused index. */
static int find_painted(const Attempt *attempt, int cell) {
    int place = 0;
    while (place < attempt->painted && attempt->originals[place].cell != cell) {
        place++;
    }
    return place;
}

char attempt_original(const Attempt *attempt, const World *world, int cell) {
    int place = find_painted(attempt, cell);
    return (char)(place < attempt->painted ? attempt->originals[place].letter
                                           : world->scenario.grid.cells[cell]);
}

static bool charge_cell(Attempt *attempt, const World *world, Point at, char letter, Error *error) {
    int cell = grid_cell(&world->scenario.grid, at);
    int place = find_painted(attempt, cell);
    char original = attempt_original(attempt, world, cell);
    if (letter == original) {
        if (place < attempt->painted) {
            attempt->originals[place] = attempt->originals[--attempt->painted];
        }
        return true;
    }
    if (!challenge_check_cell(&attempt->challenge, at, original, letter, error)) {
        return false;
    }
    if (place == challenge_section(&attempt->challenge)->cells) {
        return FAIL(error,
                    place == 1
                        ? N_("this challenge only lets you paint %d cell; paint one back first")
                        : N_("this challenge only lets you paint %d cells; paint one back first"),
                    place);
    }
    attempt->originals[place] = (Stroke){cell, original};
    attempt->painted = MAX(attempt->painted, place + 1);
    return true;
}

/* Cells that go back to their own letter come first, which frees allowance for the others. */
static bool charge_drawing(Attempt *attempt, const World *world, const Command *command,
                           Error *error) {
    Grid map = {0};
    bool ok = paint_planned_map(world, &map, error) && command->kind->draw(&map, command, error);
    Grid before = {0};
    ok = ok && paint_planned_map(world, &before, error);
    for (int pass = 0; pass < 2; pass++) {
        for (int cell = 0; ok && cell < grid_size(&map); cell++) {
            char letter = map.cells[cell];
            if (letter != before.cells[cell] &&
                (pass == 1 || letter == attempt_original(attempt, world, cell))) {
                ok = charge_cell(attempt, world, grid_point(&map, cell), letter, error);
                before.cells[cell] = letter;
            }
        }
    }
    grid_destroy(&before);
    grid_destroy(&map);
    return ok;
}

static bool is_supplied(const Attempt *attempt, const Command *command) {
    Supply supply = supply_of(command);
    return supply != SUPPLIES && attempt->challenge.budgets[supply] > 0;
}

bool attempt_price(const Attempt *attempt, const World *world, const Command *command, int *price,
                   Error *error) {
    *price = 0;
    if (!is_supplied(attempt, command)) {
        return challenge_refuse(&attempt->challenge, error);
    }
    if (!supply_price(world, command, challenge_site(&attempt->challenge), price, error)) {
        *price = 0;
        return false;
    }
    Supply supply = supply_of(command);
    int left = attempt->challenge.budgets[supply] - attempt->spent[supply];
    return *price <= left ||
           FAIL(error, "that needs %d, and you have %d left; take something back first", *price,
                left);
}

static bool charge(Attempt *attempt, const World *world, const Command *command, Error *error) {
    if (is_supplied(attempt, command)) {
        int price;
        bool ok = attempt_price(attempt, world, command, &price, error);
        attempt->spent[supply_of(command)] += price;
        return ok;
    }
    switch (command->kind->in_challenge) {
    case CHALLENGE_CHECKS_SETTING:
        return challenge_check_setting(&attempt->challenge, command->key, command->value, error);
    case CHALLENGE_CHECKS_CELL:
        return command_check(command, &world->scenario, error) &&
               charge_cell(attempt, world, command->at, command->letter, error);
    case CHALLENGE_CHECKS_DRAWING:
        return command_check(command, &world->scenario, error) &&
               charge_drawing(attempt, world, command, error);
    case CHALLENGE_REFUSES:
        break;
    }
    return challenge_refuse(&attempt->challenge, error);
}

bool attempt_apply(Attempt *attempt, World *world, const Command *command, Error *error) {
    if (world->mayor) {
        return mayor_allows(world, command, error) && world_apply(world, command, error);
    }
    if (!attempt->challenge.scenario) {
        return world_apply(world, command, error);
    }
    Attempt charged = *attempt;
    if (!charge(&charged, world, command, error) || !world_apply(world, command, error)) {
        return false;
    }
    *attempt = charged;
    attempt->last_change = world->now.frame;
    return true;
}

void attempt_follow(Attempt *attempt, const World *world) {
    if (attempt->challenge.scenario &&
        world->now.frame <= challenge_section(&attempt->challenge)->warmup) {
        attempt->after_warmup = world->totals;
    }
}

static bool drill_has_ended(const World *world) {
    return world_is_evacuated(world) ||
           (rules_have(world->scenario.rules, RULES_ACTORS_AT_FRAME_0) && world_is_stuck(world));
}

bool attempt_is_over(const Attempt *attempt, const World *world) {
    const Section *section = challenge_section(&attempt->challenge);
    if (mayor_lost_house(world) != NONE) {
        return true;
    }
    if (!section) {
        return false;
    }
    return world->now.frame >= section->frames ||
           (challenge_times_evacuation(&attempt->challenge) && world->now.frame > section->warmup &&
            drill_has_ended(world));
}

static double value_of(const Figures *figures, const char *name) {
    const Figure *figure = figures_find(figures, name);
    return figure ? figure_value(figure) : NAN;
}

static Eligibility find_eligibility(const Attempt *attempt, ChallengeStanding standing) {
    const Condition *condition = &attempt->challenge.condition;
    bool met = condition->at_most ? standing.required <= condition->bound
                                  : standing.required >= condition->bound;
    if (attempt->bad_setting[0]) {
        return INELIGIBLE_SETTING;
    }
    if (attempt->last_change > 0) {
        return INELIGIBLE_LATE;
    }
    if (isnan(standing.score)) {
        return INELIGIBLE_NO_SCORE;
    }
    return condition->figure[0] && !met ? INELIGIBLE_CONDITION : ELIGIBLE;
}

ChallengeStanding attempt_standing(const Attempt *attempt, const World *world) {
    const Challenge *challenge = &attempt->challenge;
    Figures figures = {0};
    if (world->now.frame > challenge_section(challenge)->warmup) {
        measure_world(world, &attempt->after_warmup, &figures);
    }
    double scale = 1;
    for (int i = 0; i < challenge->decimals; i++) {
        scale *= 10;
    }
    ChallengeStanding standing = {
        .score = round(value_of(&figures, challenge_section(challenge)->figure) * scale) / scale,
        .required = value_of(&figures, challenge->condition.figure),
    };
    standing.eligibility = find_eligibility(attempt, standing);
    standing.stars =
        standing.eligibility == ELIGIBLE ? challenge_grade(challenge, standing.score) : 0;
    return standing;
}

void attempt_summarize(const Attempt *attempt, const World *world, Figures *figures) {
    if (attempt->challenge.scenario) {
        ChallengeStanding standing = attempt_standing(attempt, world);
        figures_number(figures, "score", standing.score);
        figures_integer(figures, "stars", standing.stars)->missing =
            !attempt_is_over(attempt, world);
    }
}

void attempt_encode(const Attempt *attempt, Encoder *encoder) {
    if (!attempt->challenge.scenario) {
        return;
    }
    ENCODE(encoder, "attempt", attempt->last_change);
    for (int i = 0; i < attempt->painted; i++) {
        ENCODE(encoder, "original", attempt->originals[i].cell, attempt->originals[i].letter);
    }
    for (Supply supply = 0; supply < SUPPLIES; supply++) {
        if (attempt->spent[supply] > 0) {
            ENCODE(encoder, "spent", supply, attempt->spent[supply]);
        }
    }
    totals_encode(&attempt->after_warmup, "attempt_warmup", encoder);
}

void attempt_decode(Attempt *attempt, const World *world, Decoder *decoder) {
    if (!attempt->challenge.scenario) {
        return;
    }
    decode_expect(decoder, "attempt");
    attempt->last_change = decode_value(decoder, 0, world->now.frame);
    while (attempt->painted < challenge_section(&attempt->challenge)->cells &&
           decode_row(decoder, "original")) {
        Stroke *original = &attempt->originals[attempt->painted++];
        original->cell = (int)decode_value(decoder, 0, grid_size(&world->scenario.grid) - 1);
        original->letter = (char)decode_value(decoder, 0, INT8_MAX);
        decoder->failed |= !letter_terrain[(unsigned char)original->letter];
    }
    while (decode_row(decoder, "spent")) {
        int64_t supply = decode_value(decoder, 0, SUPPLIES - 1);
        attempt->spent[supply] = (int)decode_value(decoder, 0, attempt->challenge.budgets[supply]);
    }
    totals_decode(&attempt->after_warmup, "attempt_warmup", decoder);
}
