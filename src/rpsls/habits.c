#include "rpsls/habits.h"

#include "base/text.h"

#include <string.h>

static const double SIGNIFICANCE = 0.05;

/* What the player does, given the round before. */
typedef enum Response { THROWS, SWITCHES_TO, REPEATS, COPIES, BEATS_LAST } Response;
typedef enum LastResult { AFTER_ANY, AFTER_LOSS, AFTER_DRAW, AFTER_WIN } LastResult;
typedef enum Cue { NO_CUE, OWN_CUE, THEIR_CUE } Cue;

typedef struct HabitPattern {
    const char *sentence;
    Response response;
    LastResult after;
    Cue cue;
    bool rare; /* the habit is to do it seldom */
} HabitPattern;

static const HabitPattern patterns[] = {
    {N_("You throw {symbol} {percent}% of the time."), THROWS, .after = AFTER_ANY},
    {N_("You throw {symbol} only {percent}% of the time."), THROWS, .rare = true},
    {N_("You repeat your hand {percent}% of the time."), REPEATS, .after = AFTER_ANY},
    {N_("You repeat your hand only {percent}% of the time."), REPEATS, .rare = true},
    {N_("You copy your opponent's last hand {percent}% of the time."), COPIES, .after = AFTER_ANY},
    {N_("You throw what beats your opponent's last hand {percent}% of the time."), BEATS_LAST,
     .after = AFTER_ANY},
    {N_("After winning you keep your hand {percent}% of the time."), REPEATS, .after = AFTER_WIN},
    {N_("After losing you keep your hand {percent}% of the time."), REPEATS, .after = AFTER_LOSS},
    {N_("After a draw you keep your hand {percent}% of the time."), REPEATS, .after = AFTER_DRAW},
    {N_("After winning you switch to {symbol} {percent}% of the time."), SWITCHES_TO,
     .after = AFTER_WIN},
    {N_("After losing you switch to {symbol} {percent}% of the time."), SWITCHES_TO,
     .after = AFTER_LOSS},
    {N_("After a draw you switch to {symbol} {percent}% of the time."), SWITCHES_TO,
     .after = AFTER_DRAW},
    {N_("After your {cue} you throw {symbol} {percent}% of the time."), THROWS, .cue = OWN_CUE},
    {N_("After your opponent's {cue} you throw {symbol} {percent}% of the time."), THROWS,
     .cue = THEIR_CUE},
};

_Static_assert(COUNT_OF(patterns) == HABIT_KINDS, "Habits has room for one of each kind");

static bool has_symbol(const HabitPattern *pattern) {
    return pattern->response == THROWS || pattern->response == SWITCHES_TO;
}

static int variants_of(const HabitPattern *pattern) {
    return (has_symbol(pattern) ? RPSLS_SYMBOL_COUNT : 1) * (pattern->cue ? RPSLS_SYMBOL_COUNT : 1);
}

/* `own` and `their` are the hands of the round before. */
static bool applies(const HabitPattern *pattern, const Habit *habit, char own, char their) {
    return (!pattern->after || (int)pattern->after == AFTER_DRAW + rpsls_winner(own, their)) &&
           (!pattern->cue || habit->cue == (pattern->cue == OWN_CUE ? own : their)) &&
           (pattern->response != SWITCHES_TO || own != habit->symbol);
}

static bool is_response(const HabitPattern *pattern, const Habit *habit, char own, char their,
                        char thrown) {
    switch (pattern->response) {
    case REPEATS:
        return thrown == own;
    case COPIES:
        return thrown == their;
    case BEATS_LAST:
        return rpsls_winner(thrown, their) > 0;
    case THROWS:
    case SWITCHES_TO:
        break;
    }
    return thrown == habit->symbol;
}

/* The chance of `times` or more in `chances` tries. The terms are taken relative to the one at
 * `times`, so none underflows; a chance below 1e-200 is not told apart from 0. */
static double binomial_tail(int64_t times, int64_t chances, double chance) {
    if ((double)times <= (double)chances * chance) {
        return 1;
    }
    double odds = chance / (1 - chance);
    double tail = 1;
    double term = 1;
    for (int64_t k = times; k < chances && term > 1e-20; k++) {
        term *= odds * (double)(chances - k) / (double)(k + 1);
        tail += term;
    }
    double rest = 0;
    term = 1;
    for (int64_t k = times; k > 0 && term > 1e-20 && rest < 1e200; k--) {
        term *= (double)k / (odds * (double)(chances - k + 1));
        rest += term;
    }
    return rest < 1e200 ? tail / (tail + rest) : 0;
}

static Habit examine(const HabitPattern *pattern, int variant, const char *letters, int player) {
    Habit habit = {.sentence = pattern->sentence};
    if (has_symbol(pattern)) {
        habit.symbol = RPSLS_SYMBOLS[variant % RPSLS_SYMBOL_COUNT];
    }
    if (pattern->cue) {
        habit.cue = RPSLS_SYMBOLS[variant / RPSLS_SYMBOL_COUNT];
    }
    bool counts_first_round = pattern->response == THROWS && !pattern->cue;
    for (const char *round = letters; round[0] && round[1]; round += 2) {
        const char *before = round == letters ? round : round - 2;
        if (round == letters ? counts_first_round
                             : applies(pattern, &habit, before[player], before[!player])) {
            habit.chances++;
            habit.times +=
                is_response(pattern, &habit, before[player], before[!player], round[player]);
        }
    }
    double chance = (pattern->response == BEATS_LAST ? 2.0 : 1.0) / RPSLS_SYMBOL_COUNT;
    habit.p_value = pattern->rare
                        ? binomial_tail(habit.chances - habit.times, habit.chances, 1 - chance)
                        : binomial_tail(habit.times, habit.chances, chance);
    return habit;
}

Habits habits_find(const char *letters, int player) {
    int looked_at = 0;
    for (int kind = 0; kind < HABIT_KINDS; kind++) {
        looked_at += variants_of(&patterns[kind]);
    }
    Habits habits = {0};
    for (int kind = 0; kind < HABIT_KINDS; kind++) {
        Habit surest = {.p_value = 1};
        for (int variant = 0; variant < variants_of(&patterns[kind]); variant++) {
            Habit habit = examine(&patterns[kind], variant, letters, player);
            surest = habit.p_value < surest.p_value ? habit : surest;
        }
        if (surest.p_value * looked_at <= SIGNIFICANCE) {
            size_t place = habits.count++;
            for (; place > 0 && habits.items[place - 1].p_value > surest.p_value; place--) {
                habits.items[place] = habits.items[place - 1];
            }
            habits.items[place] = surest;
        }
    }
    return habits;
}

char *habit_describe(const Habit *habit, Translator *translate, char *out, size_t size) {
    char percent[8];
    text_format(percent, sizeof percent, "%d",
                (int)((200 * habit->times + habit->chances) / MAX(2 * habit->chances, 1)));
    const char *const blanks[][2] = {
        {"{cue}", habit->cue ? translate(rpsls_name(habit->cue)) : ""},
        {"{symbol}", habit->symbol ? translate(rpsls_name(habit->symbol)) : ""},
        {"{percent}", percent}};
    text_format(out, size, "%s", translate(habit->sentence));
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        char *blank = strstr(out, blanks[i][0]);
        if (blank) {
            char rest[256];
            text_format(rest, sizeof rest, "%s", blank + strlen(blanks[i][0]));
            text_format(blank, size - (size_t)(blank - out), "%s%s", blanks[i][1], rest);
        }
    }
    return out;
}
