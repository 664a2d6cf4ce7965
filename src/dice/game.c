#include "dice/game.h"

#include <inttypes.h>
#include <string.h>

static void clear(DiceGame *game) {
    for (size_t i = 0; i < game->rules->variables.count; i++) {
        game->variables[i].count = NO_NODE;
    }
    memset(game->coins, 0, sizeof game->coins);
    game->at = 0;
    game->rounds = game->throws = 0;
}

bool dice_game_init(DiceGame *game, const DiceRules *rules, Error *error) {
    *game = (DiceGame){.rules = rules,
                       .variables = calloc(rules->variables.count + 1, sizeof *game->variables),
                       .frame = 1,
                       .ran_in = calloc(rules->statements.count, sizeof *game->ran_in),
                       .last.statement = NO_NODE};
    if (!game->variables || !game->ran_in) {
        return FAIL_NO_MEMORY(error);
    }
    clear(game);
    return true;
}

void dice_game_free(DiceGame *game) {
    free(game->variables);
    free(game->ran_in);
    *game = (DiceGame){0};
}

static void note_payment(DiceGame *game, DiceParty payer, DiceParty payee, int64_t amount) {
    DiceThrow *last = &game->last;
    last->payment_count += last->payment_count < DICE_MAX_PAYMENTS;
    last->payments[last->payment_count - 1] =
        (DicePayment){game->at, payer, payee, amount, last->statement == NO_NODE};
}

/* A negative amount goes the other way. */
static void pay(DiceGame *game, Scope *scope, DiceParty payer, DiceParty payee, int64_t amount) {
    Location place = game->rules->statements.items[game->at].place;
    if (amount < 0) {
        int64_t positive = scope_calculate(scope, place, EXPRESSION_SUBTRACT, 0, amount);
        pay(game, scope, payee, payer, positive);
        return;
    }
    if (amount == 0 || payer == payee) {
        return;
    }
    if (payer == DICE_POT && amount > scope->pot) {
        scope_fail(scope, place, "this overdraws the pot, which holds %s and cannot pay %s",
                   amount_text(scope->pot, game->rules->scale),
                   amount_text(amount, game->rules->scale));
    }
    int64_t left;
    int64_t raised;
    if (__builtin_sub_overflow(game->coins[payer], amount, &left) ||
        __builtin_add_overflow(game->coins[payee], amount, &raised)) {
        scope_overflow(scope, place);
    } else if (!scope->failed) {
        game->coins[payer] = left;
        game->coins[payee] = raised;
        scope->pot = game->coins[DICE_POT];
        note_payment(game, payer, payee, amount);
    }
}

static void refuse_endless(const DiceGame *game, Scope *scope) {
    const Statement *statements = game->rules->statements.items;
    const Statement *loop = &statements[game->at];
    scope_fail(scope, loop->place,
               "the game does not end; it was stopped after %" PRId64
               " rounds in the loop '%.200s'",
               game->rules->max_rounds, loop->text);
    /* Any loop around this one may be the endless one. */
    for (; loop->loop != NO_NODE; loop = &statements[loop->loop]) {
        message_append(&scope->error->message, ", inside the loop of line %d",
                       statements[loop->loop].place.line);
    }
}

static void set_list(DiceGame *game, Scope *scope, const Statement *statement) {
    Value list;
    scope_evaluate_list(scope, statement->value, &list);
    if (!scope->failed) {
        memcpy(&game->variables[statement->variable], &list,
               (size_t)(VALUE_FACES + list.count) * sizeof list.sum);
    }
}

/* The winner takes the pot. In a game without coins, each of the others pays one. */
static void win(DiceGame *game, Scope *scope, DiceParty winner) {
    const DiceRules *rules = game->rules;
    pay(game, scope, DICE_POT, winner, scope->pot);
    for (int loser = DICE_A; rules->win_pays_one && loser <= rules->players; loser++) {
        pay(game, scope, (DiceParty)loser, winner, rules->scale);
    }
}

static int end_game(DiceGame *game, Scope *scope) {
    const DiceRules *rules = game->rules;
    for (int i = 0; i < rules->shown_count; i++) {
        if (game->variables[rules->shown[i]].count == NO_NODE) {
            scope_fail(scope, rules->shown_at[i],
                       "'%s' has no value to show when the game ends on line %d; give it one at "
                       "the top",
                       rules->variables.items[rules->shown[i]].name.text,
                       rules->statements.items[game->at].place.line);
        }
    }
    game->running = false;
    return game->at;
}

int dice_game_execute(DiceGame *game, Scope *scope, const Statement *statement) {
    int64_t value = statement->value == NO_NODE ? 1 : scope_evaluate(scope, statement->value);
    switch (statement->kind) {
    case STATEMENT_ASSIGN: {
        Value *variable = &game->variables[statement->variable];
        variable->count = 1;
        variable->sum = variable->faces[0] = value;
        return statement->next;
    }
    case STATEMENT_SET_LIST:
        set_list(game, scope, statement);
        return statement->next;
    case STATEMENT_PAY: {
        DiceParty payer = scope_evaluate_party(scope, statement->payer);
        pay(game, scope, payer, scope_evaluate_party(scope, statement->payee), value);
        return statement->next;
    }
    case STATEMENT_WIN:
        win(game, scope, scope_evaluate_party(scope, statement->payee));
        return end_game(game, scope);
    case STATEMENT_STOP:
        if (scope->pot != 0) {
            scope_fail(scope, statement->place,
                       "the game ends with %s left in the pot; 'win' or 'pay' it out",
                       amount_text(scope->pot, game->rules->scale));
        }
        return end_game(game, scope);
    case STATEMENT_WHILE:
        if (value && !scope->failed && ++game->rounds > game->rules->max_rounds) {
            refuse_endless(game, scope);
        }
        break;
    default: /* a branch, or a jump; a roll never comes here */
        break;
    }
    return value ? statement->when_true : statement->next;
}

static void play_up_to_roll(DiceGame *game, Scope *scope) {
    const Statement *statements = game->rules->statements.items;
    while (game->running && !scope->failed && statements[game->at].kind != STATEMENT_ROLL) {
        game->ran_in[game->at] = game->frame;
        game->at = dice_game_execute(game, scope, &statements[game->at]);
    }
}

/* One draw serves as many dice as fit in 64 bits. A roll of no dice takes one too. */
static void throw_dice(const DiceRules *rules, const RollPlan *plan, RandomStream *random,
                       int64_t *faces) {
    int end = 0;
    do {
        int first = end;
        uint64_t ways = 1;
        for (uint64_t more;
             end < plan->count && !__builtin_mul_overflow(ways, (uint64_t)plan->sides[end], &more);
             end++) {
            ways = more;
        }
        dice_faces_of_draw(rules, plan, first, end, dice_draw(random, ways), faces);
    } while (end < plan->count);
}

static void roll_dice(DiceGame *game, Scope *scope, RandomStream *random) {
    const Statement *statement = &game->rules->statements.items[game->at];
    Value *roll = &game->last.roll;
    Value *variable = &game->variables[statement->variable];
    game->ran_in[game->at] = game->frame;
    RollPlan plan;
    scope_plan_roll(scope, statement, &plan);
    if (scope->failed) {
        return;
    }
    roll->count = variable->count = plan.count;
    throw_dice(game->rules, &plan, random, roll->faces);
    int64_t sum = plan.bonus;
    for (int i = 0, count = plan.count; i < count; i++) {
        int64_t face = variable->faces[i] = roll->faces[i];
        if (__builtin_add_overflow(sum, face, &sum)) {
            scope_overflow(scope, statement->place);
        }
    }
    variable->sum = roll->sum = sum;
    game->last.statement = game->at;
    game->at = statement->next;
}

static void begin_frame(DiceGame *game) {
    if (!game->running) {
        clear(game);
        game->running = true;
    }
    game->frame++;
    game->throws++;
    game->last.statement = NO_NODE;
    game->last.roll.sum = game->last.roll.count = game->last.payment_count = 0;
}

bool dice_game_throw(DiceGame *game, RandomStream *random, Error *error) {
    begin_frame(game);
    Scope scope = {game->rules, game->variables, game->coins[DICE_POT], error,
                   .divisions = game->divisions};
    play_up_to_roll(game, &scope); /* in a new game: the antes */
    if (game->running && !scope.failed) {
        roll_dice(game, &scope, random);
        play_up_to_roll(game, &scope); /* what the rules make of the throw */
    }
    return !scope.failed;
}

DiceParty dice_game_winner(const DiceGame *game) {
    DiceParty winner = DICE_POT; /* which is empty by now */
    for (int player = DICE_A; player <= game->rules->players; player++) {
        winner = game->coins[player] > game->coins[winner] ? (DiceParty)player : winner;
    }
    return winner;
}

bool dice_game_ran_written(const DiceGame *game, int written) {
    bool ran = false;
    for (int at = 0; (size_t)at < game->rules->statements.count && !ran; at++) {
        ran = game->rules->statements.items[at].source == written && dice_game_ran(game, at);
    }
    return ran;
}

const Statement *dice_game_last_roll(const DiceGame *game) {
    int statement = game->last.statement;
    return statement == NO_NODE ? NULL : &game->rules->statements.items[statement];
}
