/* A match between two frames, as rows. */
#include "dice/match.h"

#include <string.h>

/* A larger count of halvings would overflow in series_add, and no match is that long. */
enum { MAX_HALVINGS = 50 };

/* 0 for no statement. A line of a def may have several copies, so those go by their negated index.
 */
static int64_t line_of(const DiceRules *rules, int statement) {
    if (statement == NO_NODE) {
        return 0;
    }
    const Statement *self = &rules->statements.items[statement];
    return self->is_derived ? -statement : self->place.line;
}

static void encode_value(Encoder *encoder, const char *name, int64_t owner, const Value *value) {
    int64_t row[2 + DICE_MAX_DICE] = {owner, value->count};
    memcpy(row + 2, value->faces, (size_t)value->count * sizeof *row);
    encode_row(encoder, name, row, 2 + (size_t)value->count);
}

static void encode_game(const DiceGame *game, Encoder *encoder) {
    const DiceRules *rules = game->rules;
    ENCODE(encoder, "game", line_of(rules, game->running ? game->at : NO_NODE),
           game->coins[DICE_POT], game->coins[DICE_A], game->coins[DICE_B], game->rounds,
           game->throws);
    for (size_t i = 0; i < rules->variables.count; i++) {
        if (game->variables[i].count != NO_NODE) {
            encode_value(encoder, "variable", (int64_t)i, &game->variables[i]);
        }
    }
    for (int i = 0; (size_t)i < rules->statements.count; i++) {
        if (dice_game_ran(game, i)) {
            ENCODE(encoder, "ran", i);
        }
    }
    if (game->last.statement != NO_NODE) {
        encode_value(encoder, "throw", line_of(rules, game->last.statement), &game->last.roll);
    }
    for (int i = 0; i < game->last.payment_count; i++) {
        const DicePayment *payment = &game->last.payments[i];
        ENCODE(encoder, "payment", line_of(rules, payment->statement), payment->payer,
               payment->payee, payment->amount, payment->before_throw);
    }
}

/* The largest totals round up to 2^63 as doubles, which no integer holds. */
static int64_t to_integer(double whole) {
    return whole >= 0x1p63 ? INT64_MAX : (int64_t)whole;
}

/* A double is stored as its bits, so that a restored plot is the same plot. */
typedef union Bits {
    double number;
    int64_t integer;
} Bits;

static void encode_history(const DiceMatch *match, Encoder *encoder) {
    for (int i = 0; i < match->trend_count; i++) {
        const DiceTrendPoint *point = &match->trend[i];
        ENCODE(encoder, "trend", point->games, (Bits){point->mean}.integer,
               (Bits){point->low}.integer, (Bits){point->high}.integer);
    }
    for (int64_t i = dice_match_first_line(match); i < match->line_count; i++) {
        DiceLine line = dice_match_line(match, i);
        ENCODE(encoder, "line", line.game, line.gains[DICE_A]);
    }
    ENCODE(encoder, "curve", match->gains.halvings);
    for (size_t i = 0; i < match->gains.count; i++) {
        const SeriesPoint *point = &match->gains.points[i];
        ENCODE(encoder, "point", to_integer(point->x), to_integer(point->y));
    }
}

void dice_match_encode(const DiceMatch *match, Encoder *encoder) {
    const DiceTally *tally = &match->tally;
    const uint32_t *squares = tally->squares;
    ENCODE(encoder, "tally", tally->games, tally->gain, tally->wins[DICE_A], tally->wins[DICE_B],
           tally->throws, tally->most_throws, tally->histogram.least, tally->histogram.most);
    encode_row(encoder, "bins", tally->histogram.counts, (size_t)tally->histogram.bins);
    ENCODE(encoder, "squares", squares[0], squares[1], squares[2], squares[3], squares[4],
           squares[5]);
    ENCODE(encoder, "random", (int64_t)match->random.key, (int64_t)match->random.drawn);
    encode_game(&match->game, encoder);
    if (encoder->text) {
        encode_history(match, &(Encoder){.text = encoder->text});
    }
}

static void require(Decoder *decoder, bool condition) {
    decoder->failed = decoder->failed || !condition;
}

static int64_t decode_any(Decoder *decoder) {
    return decode_value(decoder, INT64_MIN, INT64_MAX);
}

/* The statement on `line`, which must be of a kind from `first` to `last`. 0 after a fault. */
static int find_statement(Decoder *decoder, const DiceRules *rules, int64_t line,
                          StatementKind first, StatementKind last) {
    for (int i = 0; (size_t)i < rules->statements.count; i++) {
        const Statement *statement = &rules->statements.items[i];
        if (line_of(rules, i) == line && statement->kind >= first && statement->kind <= last) {
            return i;
        }
    }
    require(decoder, false);
    return 0;
}

static int find_roll(Decoder *decoder, const DiceRules *rules, int64_t line) {
    return find_statement(decoder, rules, line, STATEMENT_ROLL, STATEMENT_ROLL);
}

static void decode_faces(Decoder *decoder, Value *value) {
    value->count = decode_value(decoder, 0, DICE_MAX_DICE);
    value->sum = 0;
    for (int i = 0; i < value->count; i++) {
        value->faces[i] = decode_any(decoder);
        require(decoder, !__builtin_add_overflow(value->sum, value->faces[i], &value->sum));
    }
}

static bool has_face(const DiceDie *die, int64_t face) {
    for (size_t i = 0; i < die->faces.count; i++) {
        if (die->faces.items[i] == face) {
            return true;
        }
    }
    return die->faces.count == 0 && face >= 1 && face <= die->sides;
}

static void decode_throw(DiceGame *game, Decoder *decoder) {
    DiceThrow *last = &game->last;
    if (decode_row(decoder, "throw")) {
        last->statement = find_roll(decoder, game->rules, decode_any(decoder));
        decode_faces(decoder, &last->roll);
        for (int i = 0; i < last->roll.count && !decoder->failed; i++) {
            require(decoder, has_face(&game->rules->dice.items[dice_game_last_roll(game)->die],
                                      last->roll.faces[i]));
        }
    }
    while (last->payment_count < DICE_MAX_PAYMENTS && decode_row(decoder, "payment")) {
        DicePayment *payment = &last->payments[last->payment_count++];
        payment->statement =
            find_statement(decoder, game->rules, decode_any(decoder), STATEMENT_PAY, STATEMENT_WIN);
        payment->payer = (DiceParty)decode_value(decoder, DICE_POT, DICE_B);
        payment->payee = (DiceParty)decode_value(decoder, DICE_POT, DICE_B);
        payment->amount = decode_value(decoder, 1, INT64_MAX);
        payment->before_throw = decode_value(decoder, 0, 1);
    }
}

static void decode_game(DiceGame *game, Decoder *decoder) {
    const DiceRules *rules = game->rules;
    decode_expect(decoder, "game");
    int64_t line = decode_any(decoder);
    game->running = line != 0;
    game->at = game->running ? find_roll(decoder, rules, line) : 0;
    game->coins[DICE_POT] = decode_value(decoder, 0, game->running ? INT64_MAX : 0);
    game->coins[DICE_A] = decode_any(decoder);
    game->coins[DICE_B] = decode_any(decoder);
    int64_t together;
    require(decoder, !__builtin_add_overflow(game->coins[DICE_A], game->coins[DICE_B], &together) &&
                         together == -game->coins[DICE_POT]);
    game->rounds = decode_value(decoder, 0, rules->max_rounds);
    game->throws = decode_value(decoder, 0, INT64_MAX / 2);
    int64_t variables = (int64_t)rules->variables.count;
    for (int64_t next = 0; next < variables && decode_row(decoder, "variable"); next++) {
        next = decode_value(decoder, next, variables - 1);
        decode_faces(decoder, &game->variables[next]);
    }
    while (decode_row(decoder, "ran")) {
        game->ran_in[decode_value(decoder, 0, (int64_t)rules->statements.count - 1)] = game->frame;
    }
    decode_throw(game, decoder);
}

static double decode_number(Decoder *decoder) {
    double number = (Bits){.integer = decode_any(decoder)}.number;
    require(decoder, !(fabs(number) > 0x1p66));
    return number;
}

static void decode_trend(DiceMatch *match, Decoder *decoder) {
    for (int64_t games = 0; games < match->games && !decoder->failed;) {
        games = MIN(dice_history_next_trend(games), match->games);
        if (games > match->tally.games) {
            break;
        }
        DiceTrendPoint *point = &match->trend[match->trend_count++];
        decode_expect(decoder, "trend");
        point->games = decode_value(decoder, games, games);
        point->mean = decode_number(decoder);
        point->low = decode_number(decoder);
        point->high = decode_number(decoder);
        require(decoder, !isnan(point->mean) && isnan(point->low) == isnan(point->high));
    }
}

static void decode_histogram(DiceHistogram *histogram, int64_t games, Decoder *decoder) {
    int64_t least = decode_value(decoder, -INT64_MAX, INT64_MAX);
    int64_t most = decode_value(decoder, least, INT64_MAX);
    if (games > 0) {
        dice_histogram_cover(histogram, least, most);
    }
    decode_expect(decoder, "bins");
    for (int i = 0; i < histogram->bins; i++) {
        histogram->counts[i] = decode_value(decoder, 0, games);
        games -= histogram->counts[i];
    }
    require(decoder, games == 0);
}

static void decode_history(DiceMatch *match, Decoder *decoder) {
    decode_trend(match, decoder);
    int64_t games = match->tally.games;
    match->line_count =
        games / match->every + (dice_match_finished(match) && games % match->every != 0);
    for (int64_t i = dice_match_first_line(match); i < match->line_count; i++) {
        decode_expect(decoder, "line");
        require(decoder, decode_any(decoder) == dice_match_line(match, i).game);
        match->line_gains[i % DICE_KEPT_LINES] = decode_value(decoder, -INT64_MAX, INT64_MAX);
    }
    Series *gains = &match->gains;
    decode_expect(decoder, "curve");
    gains->halvings = (unsigned)decode_value(decoder, 0, MAX_HALVINGS);
    gains->samples = (uint64_t)games + 1;
    require(decoder, games <= (int64_t)(SERIES_CAPACITY - 1) << gains->halvings);
    int64_t game = 0;
    for (gains->count = 0; gains->count < SERIES_CAPACITY && decode_row(decoder, "point");) {
        game = decode_value(decoder, game, games);
        gains->points[gains->count++] = (SeriesPoint){(double)game, (double)decode_any(decoder)};
    }
    require(decoder, gains->count > 0 && game == games);
}

void dice_match_decode(DiceMatch *match, Decoder *decoder) {
    DiceTally *tally = &match->tally;
    decode_expect(decoder, "tally");
    tally->games = decode_value(decoder, 0, match->games);
    tally->gain = decode_value(decoder, -INT64_MAX, INT64_MAX);
    tally->wins[DICE_A] = decode_value(decoder, 0, tally->games);
    tally->wins[DICE_B] = decode_value(decoder, 0, tally->games - tally->wins[DICE_A]);
    tally->wins[DICE_POT] = tally->games - tally->wins[DICE_A] - tally->wins[DICE_B];
    tally->throws = decode_value(decoder, tally->games, INT64_MAX / 4);
    tally->most_throws = decode_value(decoder, 0, tally->throws);
    decode_histogram(&tally->histogram, tally->games, decoder);
    decode_expect(decoder, "squares");
    for (int i = 0; i < DICE_SQUARE_DIGITS; i++) {
        tally->squares[i] = (uint32_t)decode_value(decoder, 0, UINT32_MAX);
    }
    decode_expect(decoder, "random");
    match->random.key = (uint64_t)decode_any(decoder);
    match->random.drawn = (uint64_t)decode_any(decoder);
    decode_game(&match->game, decoder);
    require(decoder, !(match->game.running && dice_match_finished(match)));
    decode_history(match, decoder);
}
