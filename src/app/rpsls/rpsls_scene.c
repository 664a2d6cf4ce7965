/* Rock-paper-scissors-lizard-Spock: a match to play, a sequence to watch, and the tournament. */
#include "app/files/work.h"
#include "base/hash.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/threads.h"
#include "rpsls/bot.h"
#include "view/rpsls/card.h"

#include <string.h>

enum { SEQUENCE_FIELD };

/* The tournament of `gridtown rpsls --tournament`. One job after another plays a part of it, and
 * between two of them the table on the screen is brought up to date. */
enum { TOURNAMENT_THROWS = 1000, TOURNAMENT_MATCHES = 10, THROWS_AT_A_TIME = 50 };
static const double SECONDS_PER_JOB = 0.05;

static const float REVEAL_SECONDS = 0.8F;

typedef struct RpslsScene {
    RpslsCard card;
    bool ended; /* by the player */
    CrossTable table;
    Job *job;               /* it has the next two to itself */
    Tournament *tournament; /* NULL until its page is first seen */
    Error failure;
    BotScript *entrant; /* the tournament's copy of the scene's script, or NULL */
} RpslsScene;

/* Who plays, and for how long. */
typedef struct Lineup {
    const BotKind *a, *b; /* NULL for a person */
    int64_t best_of;
    const char *sequence;
} Lineup;

static const RpslsMatch *state_of(const Scene *scene) {
    return scene->simulation->state;
}

static bool is_over(const Scene *scene) {
    const RpslsScene *rpsls = scene->data;
    const RpslsMatch *state = state_of(scene);
    if (rpsls_is_watched(state)) {
        return !simulation_can_step(scene->simulation);
    }
    return rpsls_decided(state) || (rpsls->ended && !simulation_can_step(scene->simulation));
}

/* The user against the present opponent. */
static Lineup own_lineup(const Scene *scene) {
    return (Lineup){NULL, state_of(scene)->kinds[RPSLS_B], state_of(scene)->best_of, ""};
}

/* `more` may be NULL, or a further line or lines. */
static bool add_setting(Setup *setup, const char *key, const char *value, const char *more,
                        Error *error) {
    Buffer setting = {0};
    buffer_print(&setting, "%s=%s%s%s", key, value, more ? "\n" : "", more ? more : "");
    bool ok =
        setting.failed ? FAIL_NO_MEMORY(error) : setup_add_setting(setup, setting.data, error);
    buffer_free(&setting);
    return ok;
}

static bool add_player(Setup *setup, const char *key, const BotKind *kind, const RpslsMatch *state,
                       Error *error) {
    const BotScript *script = bot_script_of(kind);
    if (script && script != state->script) {
        return add_setting(setup, key, script->file, script->text, error);
    }
    return add_setting(setup, key, script ? "script" : kind ? kind->name : "human", NULL, error);
}

/* After a played match the seed goes up by one, or a bot would repeat its hands. */
static bool begin_match(Scene *scene, Lineup lineup, Error *error) {
    RpslsScene *rpsls = scene->data;
    const RpslsMatch *state = state_of(scene);
    bool used = scene->simulation->frame > state->sequence_rounds;
    Setup setup = {.seed = used ? state->seed % INT64_MAX + 1 : state->seed};
    char best_of[32];
    text_format(best_of, sizeof best_of, "best_of=%lld", (long long)lineup.best_of);
    const Setup *old = &scene->simulation->setup;
    bool ok =
        setup_set_source(&setup, old->name, state->script ? old->text : lineup.sequence, error) &&
        (!state->script || add_setting(&setup, "sequence", lineup.sequence, NULL, error)) &&
        add_player(&setup, "a", lineup.a, state, error) &&
        add_player(&setup, "b", lineup.b, state, error) &&
        setup_add_setting(&setup, best_of, error) && scene_restart(scene, &setup, error);
    setup_free(&setup);
    if (rpsls->card.page == PAGE_TOURNAMENT) {
        rpsls->card.page = PAGE_MATCH;
    }
    return ok;
}

static bool load_sequence(Scene *scene, bool running, Error *error) {
    Lineup lineup = own_lineup(scene);
    lineup.sequence = buffer_text(&scene->fields[SEQUENCE_FIELD].text);
    if (lineup.sequence[0]) {
        scene->pace.running = running;
    } else if (!state_of(scene)->sequence[0]) {
        return true;
    }
    /* A sequence that was typed over can be brought back, like a match that has throws. */
    const char *old = state_of(scene)->sequence;
    Work before = {0};
    bool ok = !old[0] || strcmp(old, lineup.sequence) == 0 || scene_has_moves(scene) ||
              work_copy(&before, scene, error);
    free(before.typed);
    before.typed = NULL;
    return scene_put_aside(scene, &before, ok && begin_match(scene, lineup, error));
}

/* The key for this is easily pressed for Rock. */
static bool repeat_match(Scene *scene, Error *error) {
    bool had_throws = scene_has_moves(scene);
    bool ok = scene_reset(scene, error);
    if (had_throws && !scene_has_moves(scene)) {
        notice_show(scene->notice, tr("A small r starts the match again; Rock is Shift+R. "
                                      "Ctrl+Z brings your match back."));
    }
    return ok;
}

/* The bots of the ladder, and after them the script. */
static const BotKind *entrant_at(const BotScript *script, size_t place) {
    return place < ladder_count() ? ladder_bot(place) : &script->kind;
}

static size_t count_opponents(const RpslsMatch *state) {
    return ladder_count() + 1 + (state->script != NULL);
}

static bool choose_opponent(Scene *scene, size_t rung, Error *error) {
    Lineup lineup = own_lineup(scene);
    rung %= count_opponents(state_of(scene));
    lineup.b = rung == ladder_count() ? NULL : entrant_at(state_of(scene)->script, rung);
    return begin_match(scene, lineup, error);
}

static bool begin_script(Scene *scene, Error *error) {
    char name[] = "my-bot.script";
    char text[1024];
    text_format(text, sizeof text,
                "# %s\nif round == 1\n    roll hand = d5\n    throw hand\nelse\n"
                "    # %s\n    throw beats(theirs(1))\nend\n",
                tr("Each throw is one round. Then your bot goes on."),
                tr("This beats their last hand. Can you do better?"));
    Setup setup = {.name = name, .text = text, .seed = state_of(scene)->seed};
    bool ok = scene_restart(scene, &setup, error);
    scene_mark_text_saved(scene); /* nothing in it is the user's yet */
    return ok;
}

/* Whoever changes the bot wants to see it play. */
static bool let_script_play(Scene *scene, Error *error) {
    const RpslsMatch *state = state_of(scene);
    if (!state->script) {
        return begin_script(scene, error);
    }
    const BotKind *kind = &state->script->kind;
    return state->kinds[RPSLS_A] == kind || state->kinds[RPSLS_B] == kind ||
           choose_opponent(scene, rpsls_rung(kind), error);
}

static bool choose_length(Scene *scene, int best_of, Error *error) {
    Lineup lineup = own_lineup(scene);
    lineup.best_of = best_of;
    return begin_match(scene, lineup, error);
}

static int next_length(int64_t best_of, int step) {
    int index = 0;
    while (index < RPSLS_LENGTHS - 1 && (best_of == 0 || rpsls_lengths[index] < best_of)) {
        index++;
    }
    return rpsls_lengths[(index + RPSLS_LENGTHS + step) % RPSLS_LENGTHS];
}

static bool watch_pair(Scene *scene, size_t pair, Error *error) {
    const BotScript *script = state_of(scene)->script;
    Lineup lineup = {entrant_at(script, pair / MAX_ENTRANTS),
                     entrant_at(script, pair % MAX_ENTRANTS), 0, ""};
    scene->pace.running = true;
    return begin_match(scene, lineup, error);
}

/* Someone who throws while watching wants to play, so that begins a match of their own. The field
 * keeps its sequence. */
static bool throw_hand(Scene *scene, int symbol, Error *error) {
    if (rpsls_is_watched(state_of(scene)) && !begin_match(scene, own_lineup(scene), error)) {
        return false;
    }
    if (is_over(scene)) {
        notice_show(scene->notice, tr("The match is over. “New match” begins another."));
        return true;
    }
    char command[16];
    text_format(command, sizeof command, "throw %c", symbol);
    if (!scene_apply(scene, command, error) || !scene_step(scene, error)) {
        return false;
    }
    const RpslsMatch *state = state_of(scene);
    const BotKind *bot = state->kinds[RPSLS_B];
    bool has_won =
        rpsls_decided(state) && scorer_lead(&state->scorer) > 0 && !state->kinds[RPSLS_A];
    return !has_won || rpsls_rung(bot) >= ladder_count() ||
           achievements_beat(scene->achievements, bot->name, error);
}

static bool copy_letters(Scene *scene, Error *error) {
    const RpslsMatch *state = state_of(scene);
    if (!state->letters[0]) {
        notice_show(scene->notice, tr("There is no round to copy yet."));
        return true;
    }
    if (!clipboard_set(state->letters, error)) {
        return false;
    }
    char notice[256];
    notice_show(scene->notice,
                rpsls_letters_complete(state)
                    ? tr("Copied the match as letters. Paste them after \"gridtown rpsls\" to "
                         "score it.")
                    : text_format(notice, sizeof notice,
                                  tr("The match is too long to keep. Rounds copied from its "
                                     "end: %zu."),
                                  strlen(state->letters) / 2));
    return true;
}

static bool act(Scene *scene, Action action, Error *error) {
    RpslsScene *rpsls = scene->data;
    RpslsCard *card = &rpsls->card;
    const RpslsMatch *state = state_of(scene);
    int value = action.value;
    if (action.id >= RPSLS_THROW && action.id <= RPSLS_RUN_SEQUENCE) {
        card->page = PAGE_MATCH;
    }
    switch ((RpslsAction)action.id) {
    case RPSLS_SHOW_PAGE:
        card->page = (RpslsPage)value;
        scene->pace.phase = 1;
        return true;
    case RPSLS_NEXT_OPPONENT:
        return choose_opponent(
            scene, rpsls_rung(state->kinds[RPSLS_B]) + (value > 0 ? 1 : count_opponents(state) - 1),
            error);
    case RPSLS_BEST_OF:
        return choose_length(scene, value, error);
    case RPSLS_NEXT_LENGTH:
        return choose_length(scene, next_length(state->best_of, value), error);
    case RPSLS_COPY:
        return copy_letters(scene, error);
    case RPSLS_WRITE_BOT:
        return let_script_play(scene, error);
    case RPSLS_EXAMPLE_BOT:
        scene->request.open = "sleuth";
        return true;
    case RPSLS_WATCH:
        return watch_pair(scene, (size_t)value, error);
    case RPSLS_THROW:
        return throw_hand(scene, value, error);
    case RPSLS_OPPONENT:
        return choose_opponent(scene, (size_t)value, error);
    case RPSLS_NEW_MATCH:
        return begin_match(scene, own_lineup(scene), error);
    case RPSLS_SAME_MATCH:
        return repeat_match(scene, error);
    case RPSLS_END_MATCH:
        rpsls->ended = !rpsls->ended && scene->simulation->frame > 0;
        return true;
    case RPSLS_EDIT_SEQUENCE:
    case RPSLS_RUN_SEQUENCE:
        return action.id == RPSLS_RUN_SEQUENCE && scene->fields[SEQUENCE_FIELD].text.length > 0
                   ? load_sequence(scene, true, error)
                   : scene_focus(scene, SEQUENCE_FIELD, error);
    }
    return true;
}

static bool submit(Scene *scene, int field, Error *error) {
    return field != SEQUENCE_FIELD || load_sequence(scene, false, error);
}

static void end_tournament(RpslsScene *rpsls) {
    job_end(rpsls->job);
    tournament_destroy(rpsls->tournament);
    bot_script_destroy(rpsls->entrant);
    rpsls->job = NULL;
    rpsls->tournament = NULL;
    rpsls->entrant = NULL;
    rpsls->table.count = 0;
}

static bool is_same_script(const BotScript *a, const BotScript *b) {
    return a && b ? strcmp(a->name, b->name) == 0 && strcmp(a->text, b->text) == 0 : a == b;
}

/* Another script needs another tournament. */
static bool enter_script(RpslsScene *rpsls, const BotScript *script, Error *error) {
    if (is_same_script(script, rpsls->entrant)) {
        return true;
    }
    end_tournament(rpsls);
    if (rpsls->card.page == PAGE_OPPONENTS) {
        rpsls->card.page = PAGE_MATCH;
    }
    rpsls->entrant = script ? bot_script_create(script->file, script->text, error) : NULL;
    return !script || rpsls->entrant;
}

static bool refresh(Scene *scene, Error *error) {
    RpslsScene *rpsls = scene->data;
    if (!enter_script(rpsls, state_of(scene)->script, error)) {
        return false;
    }
    TextField *field = &scene->fields[SEQUENCE_FIELD];
    const char *sequence = state_of(scene)->sequence;
    rpsls->ended = rpsls->card.over = false;
    scene->field_count = 1;
    field->refused = " ";
    /* A sequence from a file can be too long for the field, and plays all the same. */
    return !sequence[0] || text_field_set(field, sequence, error) ||
           text_field_set(field, "", error);
}

/* The typed sequence, and the throws. */
static uint64_t hash_work(const Scene *scene) {
    const Buffer *typed = &scene->fields[SEQUENCE_FIELD].text;
    uint64_t hash = typed->length ? hash_bytes(0, typed->data, typed->length) : 0;
    for (size_t i = 0; i < simulation_command_count(scene->simulation); i++) {
        const char *command = simulation_command(scene->simulation, i).text;
        hash = hash_bytes(hash, command, strlen(command));
    }
    return hash;
}

static void play_tournament(void *context, Job *job) {
    RpslsScene *rpsls = context;
    double deadline = monotonic_seconds() + SECONDS_PER_JOB;
    while (!job_is_canceled(job) && monotonic_seconds() < deadline &&
           !tournament_finished(rpsls->tournament) &&
           tournament_advance(rpsls->tournament, THROWS_AT_A_TIME, &rpsls->failure)) {
    }
}

static void copy_results(CrossTable *table, const Tournament *tournament, const BotScript *script) {
    table->count = tournament_count(tournament);
    const Message *forfeit = tournament_forfeit(tournament, table->count - 1);
    table->forfeit = forfeit ? *forfeit : (Message){0};
    table->matches_done = tournament_matches_done(tournament);
    table->matches_planned = tournament_matches_planned(tournament);
    tournament_rank(tournament, table->order);
    for (size_t entrant = 0; entrant < table->count; entrant++) {
        table->kinds[entrant] = entrant_at(script, entrant);
        table->overall[entrant] = tournament_overall(tournament, entrant);
        for (size_t opponent = 0; opponent < table->count; opponent++) {
            table->results[entrant][opponent] = tournament_result(tournament, entrant, opponent);
        }
    }
}

static bool update_tournament(RpslsScene *rpsls, uint64_t seed, Error *error) {
    if (rpsls->job && !job_is_done(rpsls->job)) {
        return true;
    }
    job_end(rpsls->job);
    rpsls->job = NULL;
    if (!rpsls->tournament) {
        rpsls->table.plan =
            (TournamentPlan){RPSLS_SYMBOL_COUNT, TOURNAMENT_THROWS, TOURNAMENT_MATCHES, seed};
        rpsls->tournament = tournament_of_ladder(
            rpsls->table.plan, rpsls->entrant ? &rpsls->entrant->kind : NULL, &rpsls->failure);
    }
    if (rpsls->failure.kind != ERROR_NONE) {
        *error = rpsls->failure;
        return false;
    }
    copy_results(&rpsls->table, rpsls->tournament, rpsls->entrant);
    if (tournament_finished(rpsls->tournament)) {
        return true;
    }
    rpsls->job = job_start(play_tournament, rpsls, error);
    return rpsls->job != NULL;
}

static bool is_busy(const Scene *scene) {
    const RpslsScene *rpsls = scene->data;
    return rpsls->card.page == PAGE_TOURNAMENT && rpsls->job;
}

/* In a run the reveal takes only part of a round, which leaves time to read the result. A fast
 * run has none, because it would flicker. */
static float reveal_phase(const Scene *scene) {
    const Pace *pace = &scene->pace;
    if (!pace->running) {
        return (float)pace->phase;
    }
    float seconds = (float)(pace->phase / scene_rate(scene));
    return pace->speed == SPEED_FAST ? 1 : MIN(seconds / REVEAL_SECONDS, 1);
}

static bool update(Scene *scene, Ui *ui, Rect area, Error *error) {
    (void)ui;
    (void)area;
    RpslsScene *rpsls = scene->data;
    RpslsCard *card = &rpsls->card;
    card->state = state_of(scene);
    card->phase = reveal_phase(scene);
    card->table = &rpsls->table;
    for (size_t rung = 0; rung < ladder_count(); rung++) {
        card->beaten[rung] = achievements_has_beaten(scene->achievements, ladder_bot(rung)->name);
    }
    if (is_over(scene) && !card->over) {
        card->habits[RPSLS_A] = habits_find(card->state->letters, RPSLS_A);
        card->habits[RPSLS_B] = habits_find(card->state->letters, RPSLS_B);
    }
    card->over = is_over(scene);
    return card->page != PAGE_TOURNAMENT ||
           update_tournament(rpsls, (uint64_t)card->state->seed, error);
}

static void draw(const Scene *scene, Ui *ui, Rect area) {
    Rect field = rpsls_card_draw(ui, area, &((const RpslsScene *)scene->data)->card);
    if (field.w > 0) {
        scene_draw_field(scene, ui, field, SEQUENCE_FIELD,
                         tr("Type or paste a sequence, such as SRWL"));
    }
}

static void destroy(Scene *scene) {
    end_tournament(scene->data);
}

static const KeyBinding keys[] = {
    {'r', WITH_SHIFT, RPSLS_THROW, ROCK, "R P S L W", NULL,
     N_("Capitals throw a hand; W is Spock")},
    {'p', WITH_SHIFT, RPSLS_THROW, PAPER, NULL, NULL, NULL},
    {'s', WITH_SHIFT, RPSLS_THROW, SCISSORS, NULL, NULL, NULL},
    {'l', WITH_SHIFT, RPSLS_THROW, LIZARD, NULL, NULL, NULL},
    {'w', WITH_SHIFT, RPSLS_THROW, SPOCK, NULL, NULL, NULL},
    {KEY_ENTER, 0, RPSLS_EDIT_SEQUENCE, 0, "Enter", N_("Sequence"), N_("Type a sequence")},
    {'v', WITH_CONTROL, RPSLS_EDIT_SEQUENCE, 0, N_("Ctrl+V"), NULL, N_("Paste a sequence")},
    {' ', 0, RPSLS_NEW_MATCH, 0, N_("Space"), NULL, N_("A new match")},
    {'r', 0, RPSLS_SAME_MATCH, 0, NULL, NULL, NULL},
    {'z', WITH_CONTROL, ACTION_BRING_BACK, 0, N_("Ctrl+Z"), NULL,
     N_("Undo: back to the match before")},
    {'e', 0, RPSLS_END_MATCH, 0, "e", NULL, N_("End the match, and see your habits")},
    {'c', 0, RPSLS_COPY, 0, "c", NULL, N_("Copy the match as letters")},
    {'c', WITH_CONTROL, RPSLS_COPY, 0, NULL, NULL, NULL},
    {'u', 0, ACTION_PAGE, PAGE_SOURCE, "u", NULL, N_("Write a bot of your own")},
    {KEY_RIGHT, 0, RPSLS_NEXT_OPPONENT, 1, "← →", NULL, N_("Another opponent")},
    {KEY_LEFT, 0, RPSLS_NEXT_OPPONENT, -1, NULL, NULL, NULL},
    {KEY_UP, 0, RPSLS_NEXT_LENGTH, 1, "↑ ↓", NULL, N_("A longer or shorter match")},
    {KEY_DOWN, 0, RPSLS_NEXT_LENGTH, -1, NULL, NULL, NULL},
    {'m', 0, RPSLS_SHOW_PAGE, PAGE_MATCH, "m o t", NULL, N_("Match, opponents, or tournament")},
    {'o', 0, RPSLS_SHOW_PAGE, PAGE_OPPONENTS, NULL, NULL, NULL},
    {'t', 0, RPSLS_SHOW_PAGE, PAGE_TOURNAMENT, NULL, NULL, NULL},
    {0},
};

const SceneType rpsls_scene = {
    .tab = N_("RPSLS"),
    .title = N_("Rock, paper, scissors, lizard, Spock"),
    .introduction = N_(
        "Each symbol beats two others and loses to two; the arrows show which. Click a symbol or "
        "type its capital letter to play a bot or a friend. Draws do not count toward a best-of "
        "match.\nA sequence such as SRWL is A's letter and then B's, round after round."),
    .keys = keys,
    .rates = {0.35, 0.7, 8},
    .data_size = sizeof(RpslsScene),
    .put_aside = N_("Undo, in the bar below, returns to the match as it was."),
    .keeps_field = true,
    .hash_work = hash_work,
    .is_over = is_over,
    .refresh = refresh,
    .destroy = destroy,
    .act = act,
    .submit = submit,
    .update = update,
    .is_busy = is_busy,
    .draw = draw,
};
