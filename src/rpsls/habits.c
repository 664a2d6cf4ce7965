#include "rpsls/habits.h"

#include "base/message.h"
#include "base/text.h"

#include <string.h>

static const double FALSE_ALARMS = 0.05;

enum { ANY_RESULT = 2 };

/* What the player does, given the round before. */
typedef enum Deed { THROWS, SWITCHES_TO, REPEATS, COPIES, BEATS_LAST } Deed;
typedef enum Cue { NO_CUE, OWN_CUE, THEIR_CUE } Cue;

typedef struct Pattern {
    const char *sentence;
    Deed deed;
    int after; /* the result of the round before, or ANY_RESULT */
    Cue cue;
    bool rare; /* the habit is to do it seldom */
} Pattern;

static const Pattern patterns[HABIT_KINDS] = {
    [HABIT_FAVORS] = {N_("You throw {symbol} {percent}% of the time."), THROWS,
                      .after = ANY_RESULT},
    [HABIT_SHUNS] = {N_("You throw {symbol} only {percent}% of the time."), THROWS,
                     .after = ANY_RESULT, .rare = true},
    [HABIT_REPEATS] = {N_("You repeat your hand {percent}% of the time."), REPEATS,
                       .after = ANY_RESULT},
    [HABIT_CHANGES] = {N_("You repeat your hand only {percent}% of the time."), REPEATS,
                       .after = ANY_RESULT, .rare = true},
    [HABIT_COPIES] = {N_("You copy your opponent's last hand {percent}% of the time."), COPIES,
                      .after = ANY_RESULT},
    [HABIT_BEATS_LAST] =
        {N_("You throw what beats your opponent's last hand {percent}% of the time."), BEATS_LAST,
         .after = ANY_RESULT},
    [HABIT_STAYS_AFTER_WIN] = {N_("After winning you keep your hand {percent}% of the time."),
                               REPEATS, .after = 1},
    [HABIT_STAYS_AFTER_LOSS] = {N_("After losing you keep your hand {percent}% of the time."),
                                REPEATS, .after = -1},
    [HABIT_STAYS_AFTER_DRAW] = {N_("After a draw you keep your hand {percent}% of the time."),
                                REPEATS, .after = 0},
    [HABIT_SWITCHES_AFTER_WIN] =
        {N_("After winning you switch to {symbol} {percent}% of the time."), SWITCHES_TO,
         .after = 1},
    [HABIT_SWITCHES_AFTER_LOSS] =
        {N_("After losing you switch to {symbol} {percent}% of the time."), SWITCHES_TO,
         .after = -1},
    [HABIT_SWITCHES_AFTER_DRAW] =
        {N_("After a draw you switch to {symbol} {percent}% of the time."), SWITCHES_TO,
         .after = 0},
    [HABIT_FOLLOWS_OWN] = {N_("After your {cue} you throw {symbol} {percent}% of the time."),
                           THROWS, .after = ANY_RESULT, .cue = OWN_CUE},
    [HABIT_ANSWERS] = {N_("After your opponent's {cue} you throw {symbol} {percent}% of the time."),
                       THROWS, .after = ANY_RESULT, .cue = THEIR_CUE},
};

static bool has_symbol(const Pattern *pattern) {
    return pattern->deed == THROWS || pattern->deed == SWITCHES_TO;
}

static int variants_of(const Pattern *pattern) {
    return (has_symbol(pattern) ? RPSLS_SYMBOL_COUNT : 1) * (pattern->cue ? RPSLS_SYMBOL_COUNT : 1);
}

/* `own` and `their` are the hands of the round before. */
static bool is_chance(const Habit *habit, char own, char their) {
    const Pattern *pattern = &patterns[habit->kind];
    return (pattern->after == ANY_RESULT || pattern->after == rpsls_winner(own, their)) &&
           (!pattern->cue || habit->cue == (pattern->cue == OWN_CUE ? own : their)) &&
           (pattern->deed != SWITCHES_TO || own != habit->symbol);
}

static bool is_deed(const Habit *habit, char own, char their, char thrown) {
    switch (patterns[habit->kind].deed) {
    case REPEATS:
        return thrown == own;
    case COPIES:
        return thrown == their;
    case BEATS_LAST:
        return rpsls_winner(thrown, their) > 0;
    default:
        return thrown == habit->symbol;
    }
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

static Habit examine(HabitKind kind, int variant, const char *letters, int player) {
    const Pattern *pattern = &patterns[kind];
    Habit habit = {.kind = kind};
    if (has_symbol(pattern)) {
        habit.symbol = RPSLS_SYMBOLS[variant % RPSLS_SYMBOL_COUNT];
    }
    if (pattern->cue) {
        habit.cue = RPSLS_SYMBOLS[variant / RPSLS_SYMBOL_COUNT];
    }
    bool counts_first_round = pattern->deed == THROWS && !pattern->cue;
    for (const char *round = letters; round[0] && round[1]; round += 2) {
        const char *before = round == letters ? round : round - 2;
        if (round == letters ? counts_first_round
                             : is_chance(&habit, before[player], before[!player])) {
            habit.chances++;
            habit.times += is_deed(&habit, before[player], before[!player], round[player]);
        }
    }
    double chance = (pattern->deed == BEATS_LAST ? 2.0 : 1.0) / RPSLS_SYMBOL_COUNT;
    habit.by_luck = pattern->rare
                        ? binomial_tail(habit.chances - habit.times, habit.chances, 1 - chance)
                        : binomial_tail(habit.times, habit.chances, chance);
    return habit;
}

Habits habits_find(const char *letters, int player) {
    int looked_at = 0;
    for (HabitKind kind = 0; kind < HABIT_KINDS; kind++) {
        looked_at += variants_of(&patterns[kind]);
    }
    Habits habits = {0};
    for (HabitKind kind = 0; kind < HABIT_KINDS; kind++) {
        Habit surest = {.by_luck = 1};
        for (int variant = 0; variant < variants_of(&patterns[kind]); variant++) {
            Habit habit = examine(kind, variant, letters, player);
            surest = habit.by_luck < surest.by_luck ? habit : surest;
        }
        if (surest.by_luck * looked_at <= FALSE_ALARMS) {
            size_t place = habits.count++;
            for (; place > 0 && habits.items[place - 1].by_luck > surest.by_luck; place--) {
                habits.items[place] = habits.items[place - 1];
            }
            habits.items[place] = surest;
        }
    }
    return habits;
}

static const char *as_it_is(const char *text) {
    return text;
}

char *habit_describe(const Habit *habit, const char *(*translate)(const char *), char *out,
                     size_t size) {
    translate = translate ? translate : as_it_is;
    char percent[8];
    text_format(percent, sizeof percent, "%d",
                (int)((200 * habit->times + habit->chances) / MAX(2 * habit->chances, 1)));
    const char *const blanks[][2] = {
        {"{cue}", habit->cue ? translate(rpsls_name(habit->cue)) : ""},
        {"{symbol}", habit->symbol ? translate(rpsls_name(habit->symbol)) : ""},
        {"{percent}", percent}};
    text_format(out, size, "%s", translate(patterns[habit->kind].sentence));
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
