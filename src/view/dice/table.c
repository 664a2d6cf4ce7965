/* The table: the players at both sides, and between them the dice above the pot. */
#include "base/text.h"
#include "view/dice/panels.h"

#include <inttypes.h>

enum { STACKS = 5, MAX_STACKED = 30, MAX_FLYING = 8, MAX_ROLLS = 3 };
enum { SORTED_FROM = 9, MAX_PIPS = 6, FACES_WHILE_TUMBLING = 5 };

static const Color FELT = 0xffbbd99bU;
static const Color FELT_DARK = 0xffa5c884U;
static const Color FELT_INK = 0xff3f5a36U;
static const Color COIN_EDGE = 0xffcf9422U;
static const Color SKIN = 0xfff2c9a0U;
static const float PLAYER_WIDTH = 78;
static const float TOTAL_OFFSET = 44; /* from a player down to their total, where their coins go */
static const float LARGEST_CELL = 66;
static const float DIE_SHARE_OF_CELL = 0.8F;

typedef struct RollView {
    const DiceRules *rules;
    const Statement *statement;
    const Value *value;
    Color color;
    float progress; /* 0 as the dice are thrown, 1 once they lie still */
    uint64_t key;   /* picks the way they tumble, which has no part in what they show at last */
} RollView;

/* A die has pips on all its faces or on none. */
static bool has_pips(const DiceDie *die) {
    for (int64_t side = 0; side < die->sides; side++) {
        if (side >= MAX_PIPS || dice_face(die, side) < 0 || dice_face(die, side) > MAX_PIPS) {
            return false;
        }
    }
    return true;
}

static void draw_pips(const Canvas *canvas, Box box, int64_t face) {
    /* One bit for each place of a three by three grid, so an octal digit is a row. */
    static const unsigned patterns[MAX_PIPS + 1] = {0, 0020, 0104, 0124, 0505, 0525, 0555};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (patterns[face] >> (3 * row + column) & 1) {
                Vec pip = vec_along(box.center, box.forward, box.length * (float)(column - 1) / 4);
                pip = vec_along(pip, vec_right(box.forward), box.width * (float)(row - 1) / 4);
                draw_circle(canvas, pip, box.width * 0.09F, COLOR_INK);
            }
        }
    }
}

static void draw_number(Ui *ui, Vec center, float size, int64_t face) {
    char text[24];
    text_format(text, sizeof text, "%" PRId64, face);
    TextStyle style = TEXT_STYLE(1, COLOR_INK, .bold = true, .align = ALIGN_CENTER);
    float fitting = size * 0.8F / label_width(ui, style, text);
    style.size = MAX(floorf(MIN(size * 0.55F, fitting)), 4);
    label(ui, rect_around(center, size, size), style, text);
}

/* From -1 to 1. */
static float wobble(uint64_t key, uint64_t purpose) {
    return (float)(random_key(key, purpose) % 2001) / 1000 - 1;
}

static bool is_mixed(const RollView *roll) {
    return dice_roll_die(roll->rules, roll->statement, 0) !=
           dice_roll_die(roll->rules, roll->statement, (int)MAX(roll->value->count - 1, 0));
}

/* Where a roll has dice of several kinds, each kind has a tint, and its name below. */
static void draw_die(Ui *ui, Vec home, float size, const RollView *roll, int index) {
    static const Color tints[] = {COLOR_YELLOW, COLOR_BLUE, COLOR_RED, COLOR_PURPLE, COLOR_TEAL};
    const DiceDie *die = dice_roll_die(roll->rules, roll->statement, index);
    Color color = roll->color;
    if (is_mixed(roll)) {
        char name[IDENTIFIER_SIZE];
        text_format(name, sizeof name, tr("d%" PRId64), die->sides);
        color = color_mix(color, tints[(size_t)(die - roll->rules->dice.items) % COUNT_OF(tints)],
                          0.25F);
        label(ui, rect_around((Vec){home.x, home.y + size * 0.6F + 6}, size * 1.2F, 12),
              TEXT_STYLE(TEXT_SMALL - 1, FELT_INK, .align = ALIGN_CENTER),
              roll->progress < 1 || size < 16 || die->is_computed ? ""
              : *die->name.text                                   ? die->name.text
                                                                  : name);
    }
    uint64_t key = random_key(roll->key, (uint64_t)index);
    float left = (1 - roll->progress) * (1 - roll->progress);
    float flips = left * FACES_WHILE_TUMBLING;
    float tilt = fabsf(sinf(flips * FULL_TURN / 2));
    float hop = size * 0.3F * tilt * (1 - roll->progress);
    Vec ground =
        vec_along(home, (Vec){-1.1F + 0.2F * wobble(key, 0), 0.3F * wobble(key, 1)}, size * left);
    Box box = {.center = {ground.x, ground.y + size * 0.11F},
               .forward = vec_at_angle(0.12F * wobble(key, 2) - left * (4 + wobble(key, 3))),
               .length = size * (1 - 0.18F * tilt),
               .width = size,
               .radius = size * 0.2F,
               .blur = size * 0.16F};
    draw_box(&ui->canvas, box, COLOR_SHADOW);
    box.blur = 0;
    box.center.y = ground.y - hop + size * 0.06F;
    draw_box(&ui->canvas, box, color_mix(color, COLOR_INK, 0.2F));
    box.center.y = ground.y - hop;
    draw_box(&ui->canvas, box, color);

    uint64_t flip = (uint64_t)lroundf(flips);
    /* A computed die is only known to reach the face that it shows. */
    int64_t sides = die->is_computed ? MAX(llabs(roll->value->faces[index]), 1) : die->sides;
    int64_t passing = (int64_t)(random_key(~key, flip) % (uint64_t)sides);
    int64_t face = flip ? dice_face(die, passing) : roll->value->faces[index];
    if (has_pips(die) && size >= 14 && face >= 0 && face <= MAX_PIPS) {
        draw_pips(&ui->canvas, box, face);
    } else {
        draw_number(ui, box.center, size, face);
    }
}

/* As large as `rect` allows, in as many rows as that takes. A large pool is sorted, for counting.
 */
static void draw_roll(Ui *ui, Rect rect, RollView roll) {
    int count = (int)roll.value->count;
    float name_height = is_mixed(&roll) ? 11 : 0;
    Value sorted = {0};
    if (count >= SORTED_FROM && !is_mixed(&roll)) {
        for (int i = 0; i < count; i++) {
            value_insert_face(&sorted, roll.value->faces[i]);
        }
        roll.value = &sorted;
    }
    int columns = 1;
    float cell = 0;
    for (int rows = 1; rows <= count; rows++) {
        int across = (count + rows - 1) / rows;
        float size =
            MIN(MIN(rect.w / (float)across, rect.h / (float)rows - name_height), LARGEST_CELL);
        if (size > cell) {
            cell = size;
            columns = across;
        }
    }
    int last_row = (count - 1) / columns;
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        int last_column = MIN(columns, count - row * columns) - 1;
        Vec place = {((float)(i % columns) - (float)last_column / 2) * cell,
                     ((float)row - (float)last_row / 2) * (cell + name_height) - name_height / 2};
        draw_die(ui, vec_add(rect_center(rect), place), cell * DIE_SHARE_OF_CELL, &roll, i);
    }
}

static void draw_coin(const Canvas *canvas, Vec center) {
    draw_rounded(canvas, rect_around((Vec){center.x, center.y + 1.5F}, 19, 14), 7, COIN_EDGE);
    draw_rounded(canvas, rect_around(center, 19, 11), 5.5F, COLOR_YELLOW);
    draw_rounded(canvas, rect_around(center, 10, 4), 2, color_mix(COLOR_YELLOW, COLOR_WHITE, 0.5F));
}

static void draw_pot(Ui *ui, Vec center, const DiceRules *rules, double coins) {
    static const Vec stacks[STACKS] = {{0, -3}, {-21, -1}, {21, -1}, {-11, 7}, {11, 7}};
    Rect dish = rect_around(center, 88, 38);
    draw_rounded(&ui->canvas, rect_moved(dish, 0, 3), 19, FELT_DARK);
    draw_rounded(&ui->canvas, dish, 19, COLOR_PAPER);
    draw_rounded(&ui->canvas, rect_inset(dish, 4, 4), 15, COLOR_RULE);
    int shown = (int)CLAMP(ceil(coins / (double)rules->scale), 0, MAX_STACKED);
    for (int stack = 0; stack < STACKS; stack++) {
        Vec place = vec_add(center, stacks[stack]);
        for (int coin = stack; coin < shown; coin += STACKS) {
            draw_coin(&ui->canvas, (Vec){place.x, place.y - 2});
            place.y -= 4;
        }
    }
    label_format(ui, rect_around((Vec){center.x, center.y + 33}, 130, 18),
                 TEXT_STYLE(TEXT_BODY, FELT_INK, .bold = true, .align = ALIGN_CENTER),
                 tr("Pot: %s"), dice_money(rules, MAX(coins, 0)).text);
}

static void draw_player(Ui *ui, Vec seat, float zoom, DiceParty player, bool has_won) {
    static const Color hair[] = {0xff5b4030U, COLOR_INK, 0xffc9862bU, 0xff8c3b23U};
    Canvas whole = ui->canvas;
    ui->canvas = canvas_zoomed(&whole, seat, zoom);
    Vec center = {0, 0};
    const Canvas *canvas = &ui->canvas;
    Vec head = {center.x, center.y - 27};
    draw_circle(canvas, (Vec){center.x, center.y - 9}, 36, has_won ? COLOR_YELLOW : FELT_DARK);
    draw_rounded(canvas, rect_around(center, 42, 36), 15, dice_party_color(player));
    draw_circle(canvas, (Vec){head.x, head.y - 2}, 13, hair[(player - DICE_A) % COUNT_OF(hair)]);
    draw_circle(canvas, (Vec){head.x, head.y + 2}, 11.5F, SKIN);
    draw_circle(canvas, (Vec){head.x - 4, head.y + 1}, 1.4F, COLOR_INK);
    draw_circle(canvas, (Vec){head.x + 4, head.y + 1}, 1.4F, COLOR_INK);
    float smile = FULL_TURN * (has_won ? 0.17F : 0.07F);
    draw_arc(canvas, (Vec){head.x, head.y + 3}, 5, FULL_TURN / 4 - smile, FULL_TURN / 4 + smile,
             1.3F, COLOR_INK);
    label(ui, rect_around((Vec){center.x, center.y + 2}, 30, 20),
          TEXT_STYLE(TEXT_LARGE + 2, COLOR_WHITE, .bold = true, .align = ALIGN_CENTER),
          dice_party_name(player));
    ui->canvas = whole;
}

static void draw_total(Ui *ui, Vec center, float zoom, const DiceRules *rules, double total) {
    Rect tag = rect_around(center, PLAYER_WIDTH * MAX(zoom, 0.8F), 24 * MAX(zoom, 0.62F));
    Wording text = {0};
    wording_add(&text, "%s%s", total > 0 ? "+" : "", dice_money(rules, total).text);
    draw_rounded(&ui->canvas, tag, tag.h / 2, COLOR_PAPER);
    dice_label_fitted(
        ui, rect_inset(tag, 5, 0),
        TEXT_STYLE(TEXT_BODY * MAX(zoom, 0.85F), COLOR_INK, .bold = true, .align = ALIGN_CENTER),
        text.text);
}

/* Clockwise, with A at the top left. */
static Vec seat_of(DiceParty player, int players, Rect left, Rect right) {
    int on_right = (players + 1) / 2;
    int on_left = players - on_right;
    int turn = (int)player - DICE_A;
    bool is_right = turn >= 1 && turn <= on_right;
    float down = is_right ? ((float)turn - 0.5F) / (float)on_right
                          : ((float)((players - turn) % players) + 0.5F) / (float)on_left;
    return (Vec){rect_center(is_right ? right : left).x, left.y + left.h * down};
}

static bool uses_pot(const DiceRules *rules) {
    bool used = false;
    for (size_t i = 0; i < rules->statements.count; i++) {
        const Statement *pay = &rules->statements.items[i];
        used |= pay->kind == STATEMENT_PAY &&
                (dice_is_pot(rules, pay->payer) || dice_is_pot(rules, pay->payee));
    }
    return used;
}

static Vec flight_point(Vec from, Vec to, float share) {
    Vec point = vec_between(from, to, share * share * (3 - 2 * share));
    return (Vec){point.x, point.y - 36 * share * (1 - share)};
}

/* A short train of coins, with the amount above its middle. */
static void draw_payment(Ui *ui, Vec from, Vec to, const DiceRules *rules, int64_t amount,
                         float progress) {
    int coins = (int)CLAMP(amount / rules->scale, 1, MAX_FLYING);
    const float lag = 0.06F;
    for (int i = 0; i < coins; i++) {
        float share = (progress - lag * (float)i) / (1 - lag * (float)(coins - 1));
        draw_coin(&ui->canvas, flight_point(from, to, CLAMP(share, 0, 1)));
    }
    Vec middle = flight_point(from, to, progress);
    label(ui, rect_around((Vec){middle.x, middle.y - 17}, PLAYER_WIDTH, 16),
          TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true, .align = ALIGN_CENTER),
          dice_money(rules, (double)amount).text);
}

/* The newest roll, and some of this game's other rolls to compare it with, in the rules' order. */
static int find_rolls(const DiceGame *game, const Statement *rolls[MAX_ROLLS]) {
    const Statement *newest = dice_game_last_roll(game);
    bool seen[PROGRAM_MAX_NAMES] = {0};
    int count = 0;
    int others = 0;
    for (size_t i = 0; newest && i < game->rules->statements.count; i++) {
        const Statement *roll = &game->rules->statements.items[i];
        bool other = roll->kind == STATEMENT_ROLL && roll->variable != newest->variable &&
                     !seen[roll->variable] && game->variables[roll->variable].count > 0;
        if (roll == newest || (other && ++others < MAX_ROLLS)) {
            seen[roll->variable] = true;
            rolls[count++] = roll;
        }
    }
    return count;
}

/* "r = 11", or with what the roll adds to its dice "r = 11 + 1 = 12". */
static Wording caption_of(const char *name, const Value *roll, int64_t scale) {
    uint64_t faces = 0; /* which may wrap around on the way */
    for (int i = 0; i < roll->count; i++) {
        faces += (uint64_t)roll->faces[i];
    }
    int64_t added = (int64_t)((uint64_t)roll->sum - faces);
    Wording caption;
    text_format(caption.text, sizeof caption.text, added ? "%s = %s %c %s = %s" : "%s = %s", name,
                dice_number((int64_t)faces, scale).text, added < 0 ? '-' : '+',
                dice_number(added, scale).text + (added < 0), dice_number(roll->sum, scale).text);
    return caption;
}

static void draw_rolls(Ui *ui, Rect rect, const DiceGame *game, int64_t frame, float progress) {
    const Statement *rolls[MAX_ROLLS];
    int count = find_rolls(game, rolls);
    TextStyle style = TEXT_STYLE(TEXT_SMALL, FELT_INK, .bold = true, .align = ALIGN_CENTER);
    for (int i = 0; i < count; i++) {
        bool newest = rolls[i] == dice_game_last_roll(game);
        const Value *value = newest ? &game->last.roll : &game->variables[rolls[i]->variable];
        const Variable *variable = &game->rules->variables.items[rolls[i]->variable];
        const char *name = dice_name_in_words(game->rules, variable->name.text);
        Rect room = rect_inset(cut_left(&rect, rect.w / (float)(count - i)), 4, 0);
        Rect caption = cut_top(&room, 16);
        RollView roll = {game->rules,
                         rolls[i],
                         value,
                         newest ? COLOR_WHITE : color_mix(COLOR_WHITE, FELT, 0.45F),
                         newest ? progress : 1,
                         newest ? (uint64_t)frame : 0};
        if (roll.progress > 0) {
            draw_roll(ui, room, roll);
        }
        if (roll.progress >= 1 && value->count == 0) {
            label(ui, room, style, tr("No dice"));
        } else if (roll.progress >= 1) {
            dice_label_fitted(ui, caption, style, caption_of(name, value, variable->scale).text);
        }
    }
}

static void draw_result(Ui *ui, Rect *rest, const DiceGame *game) {
    DiceParty winner = dice_game_winner(game);
    char text[128];
    text_format(text, sizeof text,
                winner == DICE_POT                          ? tr("Nobody wins")
                : game->rules->win_pays_one                 ? tr("%s wins")
                : game->coins[winner] == game->rules->scale ? tr("%s wins 1 coin")
                                                            : tr("%s wins %s coins"),
                dice_party_name(winner), dice_money(game->rules, (double)game->coins[winner]).text);
    dice_badge_draw(ui, rest, text, dice_party_color(winner));
}

static void draw_game_number(Ui *ui, Rect rect, int64_t number, int64_t games) {
    TextStyle style = TEXT_STYLE(TEXT_BODY, FELT_INK, .bold = true);
    char text[96];
    text_format(text, sizeof text, tr("Game %" PRId64 " of %" PRId64), number, games);
    if (label_width(ui, style, text) > rect.w) {
        text_format(text, sizeof text, tr("Game %" PRId64), number);
    }
    label(ui, rect, style, text);
}

void dice_table_update(TableView *view, const DiceMatch *match, int64_t frame) {
    if (frame != view->frame) {
        bool same_game = frame == view->frame + 1 && match->game.throws > 1;
        view->before = same_game ? view->after : (Wording){0};
        view->frame = frame;
    }
    view->after = dice_variables(&match->game);
}

void dice_table_draw(const TableView *view, Ui *ui, Rect rect, const DiceMatch *match,
                     int64_t frame, double phase) {
    const DiceGame *game = &match->game;
    const DiceRules *rules = match->rules;
    ThrowAnimation animation = dice_animation(game, phase);
    bool counted = !game->running && match->tally.games > 0;
    bool shows_result = counted && animation.shows_result;
    draw_rounded(&ui->canvas, rect, DICE_PANEL_RADIUS, FELT);
    Rect rest = rect_inset(rect, 12, 8);
    dice_label_fitted(ui, cut_bottom(&rest, 16),
                      TEXT_STYLE(TEXT_SMALL, FELT_INK, .align = ALIGN_CENTER),
                      animation.settled ? view->after.text : view->before.text);
    Rect header = cut_top(&rest, 24);
    if (shows_result && !rules->only_shows) {
        draw_result(ui, &header, game);
    }
    draw_game_number(ui, header, match->tally.games + !counted, match->games);

    int rows = (rules->players + 1) / 2;
    float zoom = MIN(rest.h / (float)rows / 104, 1);
    float width = rules->only_shows
                      ? 0
                      : MAX(PLAYER_WIDTH * MAX(zoom, 0.8F), rest.w * (rows > 1 ? 0.14F : 0.2F));
    Rect left = cut_left(&rest, width);
    Rect right = cut_right(&rest, width);
    Vec places[DICE_PARTIES] = {rect_center(rest)};
    FOR_EACH_PLAYER(player, rules) {
        Vec seat = seat_of(player, rules->players, left, right);
        seat.y -= rows > 1 ? 5 * zoom : 0;
        double earlier = (double)dice_match_tally(match, player).gain -
                         (counted ? (double)game->coins[player] : 0);
        places[player] = (Vec){seat.x, seat.y + TOTAL_OFFSET * zoom};
        draw_player(ui, seat, zoom, player, shows_result && game->coins[player] > 0);
        draw_total(ui, places[player], zoom, rules, earlier + animation.coins[player]);
    }
    if (uses_pot(rules)) {
        places[DICE_POT] = vec_add(rect_center(cut_bottom(&rest, 80)), (Vec){0, -2});
        draw_pot(ui, places[DICE_POT], rules, animation.coins[DICE_POT]);
    }
    if (frame == 0) {
        paragraph(ui, rect_inset(rest, 8, rest.h / 4),
                  TEXT_STYLE(TEXT_BODY, FELT_INK, .align = ALIGN_CENTER),
                  tr("Ready for the first throw."));
    }
    draw_rolls(ui, rest, game, frame, animation.roll);
    for (int i = 0; i < game->last.payment_count; i++) {
        const DicePayment *payment = &game->last.payments[i];
        if (animation.payments[i] > 0 && animation.payments[i] < 1) {
            draw_payment(ui, places[payment->payer], places[payment->payee], rules, payment->amount,
                         animation.payments[i]);
        }
    }
}
