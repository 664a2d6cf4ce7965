/* Rock-paper-scissors-lizard-Spock: a match to play, a sequence to watch, and the tournament. */

#include "app/app.h"
#include "base/text.h"
#include "rpsls/ladder.h"
#include "view/rpsls/card.h"

#include <SDL_clipboard.h>
#include <SDL_error.h>
#include <string.h>

enum { SEQUENCE_FIELD };

/* The tournament of `gridtown rpsls --tournament`, played a little for each picture. */
enum { TOURNAMENT_THROWS = 1000, TOURNAMENT_MATCHES = 10, THROWS_AT_A_TIME = 50 };
static const double TOURNAMENT_SECONDS_PER_PICTURE = 0.008;

static const float REVEAL_SECONDS = 0.8F;

typedef struct Arena {
    RpslsCard card;
    Tournament *tournament; /* NULL until its page is first seen */
    bool ended;             /* by the player */
} Arena;

/* Who plays, and for how long. */
typedef struct Lineup {
    const BotKind *a, *b; /* NULL for a person */
    int64_t best_of;
    const char *sequence;
} Lineup;

static const RpslsState *state_of(const Scene *scene) {
    return scene->simulation->state;
}

static bool is_over(const Scene *scene) {
    const Arena *arena = scene->data;
    const RpslsState *state = state_of(scene);
    if (rpsls_is_watched(state)) {
        return !simulation_can_step(scene->simulation);
    }
    return rpsls_decided(state) || (arena->ended && !simulation_can_step(scene->simulation));
}

/* The user against the present opponent. */
static Lineup own_lineup(const Scene *scene) {
    return (Lineup){NULL, state_of(scene)->kinds[RPSLS_B], state_of(scene)->best_of, ""};
}

static bool add_player(Setup *setup, char player, const BotKind *kind, Error *error) {
    char setting[64];
    text_format(setting, sizeof setting, "%c=%s", player, kind ? kind->name : "human");
    return setup_add_setting(setup, setting, error);
}

/* A match that was played uses up its seed, or a bot would repeat its hands in the next. */
static bool begin_match(Scene *scene, Lineup lineup, Error *error) {
    Arena *arena = scene->data;
    const RpslsState *state = state_of(scene);
    bool used = scene->simulation->frame > state->sequence_rounds;
    Setup setup = {.seed = used ? state->seed % INT64_MAX + 1 : state->seed};
    char best_of[32];
    text_format(best_of, sizeof best_of, "best_of=%lld", (long long)lineup.best_of);
    bool ok = setup_set_source(&setup, scene->simulation->setup.name, lineup.sequence, error) &&
              add_player(&setup, 'a', lineup.a, error) &&
              add_player(&setup, 'b', lineup.b, error) &&
              setup_add_setting(&setup, best_of, error) && scene_restart(scene, &setup, error);
    setup_free(&setup);
    if (arena->card.page == PAGE_TOURNAMENT) {
        arena->card.page = PAGE_MATCH;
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
    return begin_match(scene, lineup, error);
}

static bool choose_opponent(Scene *scene, size_t rung, Error *error) {
    Lineup lineup = own_lineup(scene);
    rung %= ladder_count() + 1;
    lineup.b = rung < ladder_count() ? ladder_bot(rung) : NULL;
    return begin_match(scene, lineup, error);
}

static bool choose_length(Scene *scene, int best_of, Error *error) {
    Lineup lineup = own_lineup(scene);
    lineup.best_of = best_of;
    return begin_match(scene, lineup, error);
}

static int next_length(int64_t best_of, int step) {
    int place = 0;
    while (place < RPSLS_LENGTHS - 1 && (best_of == 0 || rpsls_lengths[place] < best_of)) {
        place++;
    }
    return rpsls_lengths[(place + RPSLS_LENGTHS + step) % RPSLS_LENGTHS];
}

static bool watch_pair(Scene *scene, size_t pair, Error *error) {
    Lineup lineup = {ladder_bot(pair / MAX_ENTRANTS), ladder_bot(pair % MAX_ENTRANTS), 0, ""};
    scene->pace.running = true;
    return begin_match(scene, lineup, error);
}

/* Someone who throws while watching wants to play, so that begins a match of their own. The field
 * keeps its sequence. */
static bool throw_hand(App *app, Scene *scene, int symbol, Error *error) {
    Arena *arena = scene->data;
    if (rpsls_is_watched(state_of(scene)) && !begin_match(scene, own_lineup(scene), error)) {
        return false;
    }
    if (is_over(scene)) {
        app_notify(app, tr("The match is over. Press Space for another."));
        return true;
    }
    char command[16];
    text_format(command, sizeof command, "throw %c", symbol);
    if (!simulation_apply(scene->simulation, command, error) || !scene_step(scene, error)) {
        return false;
    }
    const RpslsState *state = state_of(scene);
    if (rpsls_decided(state) && scorer_lead(&state->scorer) > 0) {
        arena->card.beaten[rpsls_rung(state->kinds[RPSLS_B])] = true;
    }
    return true;
}

static bool copy_letters(App *app, const RpslsState *state, Error *error) {
    if (!state->letters[0]) {
        app_notify(app, tr("There is no round to copy yet."));
        return true;
    }
    if (SDL_SetClipboardText(state->letters) != 0) {
        return FAIL(error, "cannot copy: %s", SDL_GetError());
    }
    char notice[256];
    app_notify(app, rpsls_letters_complete(state)
                        ? tr("Copied the match as letters. Paste them after \"gridtown rpsls\" to "
                             "score it.")
                        : text_format(notice, sizeof notice,
                                      tr("The match is too long to keep. Rounds copied from its "
                                         "end: %zu."),
                                      strlen(state->letters) / 2));
    return true;
}

static bool paste_sequence(App *app, Scene *scene, Error *error) {
    char *pasted = SDL_GetClipboardText();
    bool ok = scene_focus(app, scene, SEQUENCE_FIELD, error) &&
              text_field_insert(&scene->fields[SEQUENCE_FIELD], pasted ? pasted : "", error);
    SDL_free(pasted);
    return ok;
}

static bool act_on_match(App *app, Scene *scene, RpslsControl control, int value, Error *error) {
    Arena *arena = scene->data;
    switch (control) {
    case CONTROL_THROW:
        return throw_hand(app, scene, value, error);
    case CONTROL_OPPONENT:
        return choose_opponent(scene, (size_t)value, error);
    case CONTROL_WATCH:
        return watch_pair(scene, (size_t)value, error);
    case CONTROL_NEW_MATCH:
        return begin_match(scene, own_lineup(scene), error);
    case CONTROL_END_MATCH:
        arena->ended = scene->simulation->frame > 0;
        return true;
    case CONTROL_EDIT_SEQUENCE:
        return scene_focus(app, scene, SEQUENCE_FIELD, error);
    case CONTROL_PASTE_SEQUENCE:
        return paste_sequence(app, scene, error);
    case CONTROL_RUN_SEQUENCE:
        return scene->fields[SEQUENCE_FIELD].text.length > 0
                   ? load_sequence(scene, true, error)
                   : scene_focus(app, scene, SEQUENCE_FIELD, error);
    default:
        return true;
    }
}

static bool act(App *app, Scene *scene, Action action, Error *error) {
    Arena *arena = scene->data;
    const RpslsState *state = state_of(scene);
    if (action.id < ACTION_OF_SCENE) {
        return action.id != ACTION_SUBMIT || load_sequence(scene, false, error);
    }
    RpslsControl control = (RpslsControl)(action.id - ACTION_OF_SCENE);
    switch (control) {
    case CONTROL_PAGE:
        arena->card.page = (RpslsPage)action.value;
        scene->pace.phase = 1;
        return true;
    case CONTROL_NEXT_OPPONENT:
        return choose_opponent(
            scene, rpsls_rung(state->kinds[RPSLS_B]) + (action.value > 0 ? 1 : ladder_count()),
            error);
    case CONTROL_BEST_OF:
        return choose_length(scene, action.value, error);
    case CONTROL_NEXT_LENGTH:
        return choose_length(scene, next_length(state->best_of, action.value), error);
    case CONTROL_COPY:
        return copy_letters(app, state, error);
    default:
        arena->card.page = PAGE_MATCH;
        return act_on_match(app, scene, control, action.value, error);
    }
}

static bool refresh(Scene *scene, Error *error) {
    Arena *arena = scene->data;
    TextField *field = &scene->fields[SEQUENCE_FIELD];
    const char *sequence = state_of(scene)->sequence;
    arena->ended = arena->card.over = false;
    scene->field_count = 1;
    field->refused = " ";
    /* A sequence from a file can be too long for the field, and plays all the same. */
    return !sequence[0] || text_field_set(field, sequence, error) ||
           text_field_set(field, "", error);
}

static bool advance_tournament(Scene *scene, Error *error) {
    Arena *arena = scene->data;
    if (!arena->tournament) {
        arena->card.plan = (TournamentPlan){RPSLS_SYMBOL_COUNT, TOURNAMENT_THROWS,
                                            TOURNAMENT_MATCHES, (uint64_t)state_of(scene)->seed};
        arena->card.tournament = arena->tournament = tournament_of_ladder(arena->card.plan, error);
    }
    bool ok = arena->tournament != NULL;
    double deadline = clock_seconds() + TOURNAMENT_SECONDS_PER_PICTURE;
    while (ok && !tournament_finished(arena->tournament) && clock_seconds() < deadline) {
        ok = tournament_advance(arena->tournament, THROWS_AT_A_TIME, error);
        /* The window goes on drawing only while some motion is unfinished. */
        scene->pace.phase = 0;
    }
    return ok;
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

static bool draw(Scene *scene, Ui *ui, Rect area, Error *error) {
    RpslsCard *card = &((Arena *)scene->data)->card;
    if (card->page == PAGE_TOURNAMENT && !advance_tournament(scene, error)) {
        return false;
    }
    card->state = state_of(scene);
    card->phase = reveal_phase(scene);
    card->first_action = ACTION_OF_SCENE;
    if (is_over(scene) && !card->over) {
        card->habits[RPSLS_A] = habits_find(card->state->letters, RPSLS_A);
        card->habits[RPSLS_B] = habits_find(card->state->letters, RPSLS_B);
    }
    card->over = is_over(scene);
    Rect field = rpsls_card_draw(ui, area, card);
    if (field.w > 0) {
        scene_draw_field(scene, ui, field, SEQUENCE_FIELD,
                         tr("Type or paste a sequence, such as SRWL"));
    }
    return true;
}

static void destroy(Scene *scene) {
    tournament_destroy(((Arena *)scene->data)->tournament);
}

#define ASK(control, value)                                                                        \
    { ACTION_OF_SCENE + (control), value }

static const Key keys[] = {
    {SDLK_r, KEY_CAPITAL, ASK(CONTROL_THROW, ROCK), "R P S L W", NULL,
     N_("Capitals throw a hand; W is Spock")},
    {SDLK_p, KEY_CAPITAL, ASK(CONTROL_THROW, PAPER), NULL, NULL, NULL},
    {SDLK_s, KEY_CAPITAL, ASK(CONTROL_THROW, SCISSORS), NULL, NULL, NULL},
    {SDLK_l, KEY_CAPITAL, ASK(CONTROL_THROW, LIZARD), NULL, NULL, NULL},
    {SDLK_w, KEY_CAPITAL, ASK(CONTROL_THROW, SPOCK), NULL, NULL, NULL},
    {SDLK_RETURN, 0, ASK(CONTROL_EDIT_SEQUENCE, 0), "Enter", N_("Sequence"), N_("Type a sequence")},
    {SDLK_v, KEY_CONTROL, ASK(CONTROL_PASTE_SEQUENCE, 0), N_("Ctrl+V"), NULL,
     N_("Paste a sequence")},
    {SDLK_SPACE, 0, ASK(CONTROL_NEW_MATCH, 0), N_("Space"), NULL, N_("A new match")},
    {SDLK_e, 0, ASK(CONTROL_END_MATCH, 0), "e", NULL, N_("End the match, and see your habits")},
    {SDLK_c, 0, ASK(CONTROL_COPY, 0), "c", NULL, N_("Copy the match as letters")},
    {SDLK_c, KEY_CONTROL, ASK(CONTROL_COPY, 0), NULL, NULL, NULL},
    {SDLK_RIGHT, 0, ASK(CONTROL_NEXT_OPPONENT, 1), "← →", NULL, N_("Another opponent")},
    {SDLK_LEFT, 0, ASK(CONTROL_NEXT_OPPONENT, -1), NULL, NULL, NULL},
    {SDLK_UP, 0, ASK(CONTROL_NEXT_LENGTH, 1), "↑ ↓", NULL, N_("A longer or shorter match")},
    {SDLK_DOWN, 0, ASK(CONTROL_NEXT_LENGTH, -1), NULL, NULL, NULL},
    {SDLK_m, 0, ASK(CONTROL_PAGE, PAGE_MATCH), "m o t", NULL,
     N_("Match, opponents, or tournament")},
    {SDLK_o, 0, ASK(CONTROL_PAGE, PAGE_OPPONENTS), NULL, NULL, NULL},
    {SDLK_t, 0, ASK(CONTROL_PAGE, PAGE_TOURNAMENT), NULL, NULL, NULL},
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
    .data_size = sizeof(Arena),
    .is_over = is_over,
    .refresh = refresh,
    .destroy = destroy,
    .act = act,
    .draw = draw,
};
