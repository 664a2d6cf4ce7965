/* A match between two frames, as rows. */
#include "dice/match.h"

#include <string.h>

/* A larger count of halvings would overflow in series_add, and no match is that long. */
enum { MAX_HALVINGS = 50 };

/* With bars as wide as this, all numbers fit into DICE_MAX_BARS of them. */
enum { MAX_BAR_SHIFT = 54 };

/* 0 for no statement. A def's line may have several copies, so those go by their negated index. */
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
    uint64_t bonus = (uint64_t)value->sum;
    for (int i = 0; i < value->count; i++) {
        bonus -= (uint64_t)value->faces[i];
    }
    encode_optional(encoder, "bonus", (int64_t)bonus);
}

static void encode_game(const DiceGame *game, Encoder *encoder) {
    const DiceRules *rules = game->rules;
    ENCODE(encoder, "game", line_of(rules, game->running ? game->at : NO_NODE),
           game->coins[DICE_POT], game->coins[DICE_A], game->coins[DICE_B], game->rounds,
           game->throws);
    if (rules->players > 2) {
        encode_row(encoder, "coins", &game->coins[DICE_C], (size_t)rules->players - 2);
    }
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

static void encode_curve(const Series *gains, Encoder *encoder) {
    ENCODE(encoder, "curve", gains->halvings);
    for (size_t i = 0; i < gains->count; i++) {
        ENCODE(encoder, "point", to_integer(gains->points[i].x), to_integer(gains->points[i].y));
    }
}

static void encode_history(const DiceMatch *match, Encoder *encoder) {
    for (int i = 0; i < match->trend_count; i++) {
        const DiceTrendPoint *point = &match->trend[i];
        ENCODE(encoder, "trend", point->games, (Bits){point->mean}.integer,
               (Bits){point->low}.integer, (Bits){point->high}.integer);
    }
    for (int64_t i = dice_match_first_line(match); i < match->line_count; i++) {
        DiceLine line = dice_match_line(match, i);
        line.gains[DICE_POT] = line.game; /* which makes them one row */
        encode_row(encoder, "line", line.gains, 2 + (size_t)match->rival_count);
    }
    encode_curve(&match->gains, encoder);
    for (int i = 0; i < match->rival_count; i++) {
        encode_curve(&match->rivals[i].gains, encoder);
    }
    for (int i = 0; i < match->rules->shown_count; i++) {
        const DiceCounts *counts = &match->shown[i];
        ENCODE(encoder, "bars", counts->bar_count, counts->shift);
        for (int bar = 0; bar < counts->bar_count; bar++) {
            ENCODE(encoder, "bar", counts->bars[bar].value, counts->bars[bar].times);
        }
    }
}

static void encode_tally(const DiceTally *tally, const char *name, Encoder *encoder) {
    const uint32_t *squares = tally->squares;
    ENCODE(encoder, name, tally->games, tally->gain, tally->wins[DICE_A], tally->wins[DICE_B],
           tally->throws, tally->most_throws, tally->histogram.least, tally->histogram.most);
    encode_row(encoder, "bins", tally->histogram.counts, (size_t)tally->histogram.bins);
    ENCODE(encoder, "squares", squares[0], squares[1], squares[2], squares[3], squares[4],
           squares[5]);
}

void dice_match_encode(const DiceMatch *match, Encoder *encoder) {
    encode_tally(&match->tally, "tally", encoder);
    for (int i = 0; i < match->rival_count; i++) {
        encode_tally(&match->rivals[i].tally, "rival", encoder);
    }
    encode_optional(encoder, "draws", match->draws);
    for (int i = 0; i < match->rules->shown_count; i++) {
        encode_tally(&match->shown[i].tally, "shown", encoder);
    }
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
    for (int i = 0; i < value->count; i++) {
        value->faces[i] = decode_any(decoder);
    }
    value->sum = decode_optional(decoder, "bonus", INT64_MIN, INT64_MAX);
    for (int i = 0; i < value->count; i++) {
        require(decoder, !__builtin_add_overflow(value->sum, value->faces[i], &value->sum));
    }
}

static bool has_face(const DiceDie *die, int64_t face) {
    for (size_t i = 0; i < die->faces.count; i++) {
        if (die->faces.items[i] == face) {
            return true;
        }
    }
    return die->faces.count == 0 && (die->is_subtracted ? face <= -1 && face >= -die->sides
                                                        : face >= 1 && face <= die->sides);
}

static bool can_throw(const DiceRules *rules, const Statement *roll, int64_t face) {
    bool found = false;
    for (size_t die = 0; die < rules->dice.count; die++) {
        found = found || (dice_roll_has_die(rules, roll, (int)die) &&
                          has_face(&rules->dice.items[die], face));
    }
    return found;
}

static void decode_throw(DiceGame *game, Decoder *decoder) {
    DiceThrow *last = &game->last;
    if (decode_row(decoder, "throw")) {
        last->statement = find_roll(decoder, game->rules, decode_any(decoder));
        decode_faces(decoder, &last->roll);
        for (int i = 0; i < last->roll.count && !decoder->failed; i++) {
            require(decoder,
                    can_throw(game->rules, dice_game_last_roll(game), last->roll.faces[i]));
        }
    }
    while (last->payment_count < DICE_MAX_PAYMENTS && decode_row(decoder, "payment")) {
        DicePayment *payment = &last->payments[last->payment_count++];
        payment->statement =
            find_statement(decoder, game->rules, decode_any(decoder), STATEMENT_PAY, STATEMENT_WIN);
        payment->payer = (DiceParty)decode_value(decoder, DICE_POT, game->rules->players);
        payment->payee = (DiceParty)decode_value(decoder, DICE_POT, game->rules->players);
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
    game->rounds = decode_value(decoder, 0, rules->max_rounds);
    game->throws = decode_value(decoder, 0, INT64_MAX / 2);
    if (rules->players > 2) {
        decode_expect(decoder, "coins");
    }
    int64_t together = game->coins[DICE_A];
    for (int player = DICE_B; player <= rules->players; player++) {
        game->coins[player] = player == DICE_B ? game->coins[player] : decode_any(decoder);
        require(decoder, !__builtin_add_overflow(together, game->coins[player], &together));
    }
    require(decoder, together == -game->coins[DICE_POT]);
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

static void decode_curve(Series *gains, int64_t games, Decoder *decoder) {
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

static void decode_bars(DiceCounts *counts, Decoder *decoder) {
    int64_t games = counts->tally.games;
    const DiceHistogram *seen = &counts->tally.histogram;
    decode_expect(decoder, "bars");
    counts->bar_count = (int)decode_value(decoder, 0, DICE_MAX_BARS);
    counts->shift = (int)decode_value(decoder, 0, MAX_BAR_SHIFT);
    for (int i = 0; i < counts->bar_count && !decoder->failed; i++) {
        DiceBar *bar = &counts->bars[i];
        decode_expect(decoder, "bar");
        bar->value = decode_value(decoder, dice_counts_round(counts, seen->least), seen->most);
        bar->times = decode_value(decoder, 1, games);
        games -= bar->times;
        require(decoder, bar->value == dice_counts_round(counts, bar->value) &&
                             (i == 0 || bar->value > bar[-1].value));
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
        for (int rival = -1; rival < match->rival_count; rival++) {
            int64_t *gains = rival < 0 ? match->line_gains : match->rivals[rival].line_gains;
            gains[i % DICE_KEPT_LINES] = decode_value(decoder, -INT64_MAX, INT64_MAX);
        }
    }
    decode_curve(&match->gains, games, decoder);
    for (int i = 0; i < match->rival_count; i++) {
        decode_curve(&match->rivals[i].gains, games, decoder);
    }
    for (int i = 0; i < match->rules->shown_count; i++) {
        decode_bars(&match->shown[i], decoder);
    }
}

static void decode_tally(DiceTally *tally, const char *name, int64_t least_games,
                         int64_t most_games, Decoder *decoder) {
    decode_expect(decoder, name);
    tally->games = decode_value(decoder, least_games, most_games);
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
}

void dice_match_decode(DiceMatch *match, Decoder *decoder) {
    decode_tally(&match->tally, "tally", 0, match->games, decoder);
    int64_t games = match->tally.games;
    for (int i = 0; i < match->rival_count; i++) {
        decode_tally(&match->rivals[i].tally, "rival", games, games, decoder);
    }
    match->draws = decode_optional(decoder, "draws", 0, match->rivals ? games : 0);
    for (int i = 0; i < match->rules->shown_count; i++) {
        decode_tally(&match->shown[i].tally, "shown", games, games, decoder);
    }
    decode_expect(decoder, "random");
    match->random.key = (uint64_t)decode_any(decoder);
    match->random.drawn = (uint64_t)decode_any(decoder);
    decode_game(&match->game, decoder);
    require(decoder, !(match->game.running && dice_match_finished(match)));
    decode_history(match, decoder);
}
