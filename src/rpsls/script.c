#include "rpsls/script.h"

#include "base/text.h"
#include "language/machine.h"
#include "platform/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { THROW, ROUND, MINE, THEIRS, BEATS };

// clang-format off
static const DialectWord words[] = {
    {WORD_ACTION, "throw", THROW, {ARGUMENT_NUMBER}, "throw rock", N_("plays that hand, and waits for the next round")},
    {WORD_SENSE, "round", ROUND, {0}, "round", N_("the number of this round, from 1")},
    {WORD_SENSE, "mine", MINE, {ARGUMENT_NUMBER}, "mine(1)", N_("its own hand so many rounds ago; 0 if there was none")},
    {WORD_SENSE, "theirs", THEIRS, {ARGUMENT_NUMBER}, "theirs(1)", N_("the other's hand so many rounds ago; 0 if there was none")},
    {WORD_SENSE, "beats", BEATS, {ARGUMENT_NUMBER}, "beats(rock)", N_("a hand that beats that one")},
    {WORD_CONSTANT, "rock", 1, {0}, "rock", N_("Rock")},
    {WORD_CONSTANT, "paper", 2, {0}, "paper", N_("Paper")},
    {WORD_CONSTANT, "scissors", 3, {0}, "scissors", N_("Scissors")},
    {WORD_CONSTANT, "lizard", 4, {0}, "lizard", N_("Lizard")},
    {WORD_CONSTANT, "spock", 5, {0}, "spock", N_("Spock")},
};
// clang-format on

const Dialect bot_dialect = {.words = words, .word_count = COUNT_OF(words)};

/* By a script's number for the hand, less one. */
static const char letters[] = {ROCK, PAPER, SCISSORS, LIZARD, SPOCK, '\0'};

typedef struct BotMemory {
    Error mistake; /* after which it never runs again */
    int64_t state[];
} BotMemory;

static bool check_hand(int64_t number, int symbols, Error *error) {
    return (number >= 1 && number <= symbols) ||
           FAIL(error, "%" PRId64 " is no hand; use %s", number,
                symbols == CLASSIC_SYMBOL_COUNT
                    ? "rock (1), paper (2), scissors (3)"
                    : "rock (1), paper (2), scissors (3), lizard (4), spock (5)");
}

static bool recall(const HandHistory *history, Side side, int64_t ago, int64_t *number,
                   Error *error) {
    *number = 0;
    if (ago < 1 || ago > history->rounds) {
        return true;
    }
    if (ago > HISTORY_ROUNDS) {
        return FAIL(error, "a bot remembers only the last %d rounds", HISTORY_ROUNDS);
    }
    *number = strchr(letters, hand_letter(history_hand(history, side, (int)ago - 1))) - letters + 1;
    return true;
}

/* Of two it takes the lower, which is also in the classic game. Any hand beats none, so
 * beats(theirs(1)) works in the first round too. */
static bool find_winner(int64_t loser, int64_t *winner, Error *error) {
    if (loser != 0 && !check_hand(loser, RPSLS_SYMBOL_COUNT, error)) {
        return false;
    }
    *winner = 1;
    while (loser != 0 && rpsls_winner(letters[*winner - 1], letters[loser - 1]) <= 0) {
        ++*winner;
    }
    return true;
}

static bool sense(void *context, const ScriptAction *asked, int64_t *value, Error *error) {
    const HandHistory *history = context;
    if (asked->id == ROUND) {
        *value = history->rounds + 1;
        return true;
    }
    return asked->id == BEATS ? find_winner(asked->arguments[0], value, error)
                              : recall(history, asked->id == MINE ? OWN : THEIR,
                                       asked->arguments[0], value, error);
}

static Hand choose(Bot *bot) {
    const BotScript *script = (const BotScript *)bot->kind;
    BotMemory *memory = bot->memory;
    Error *error = &memory->mistake;
    int symbols = bot->history.symbols;
    Machine machine = {.program = script->program,
                       .frame = bot->history.rounds,
                       .key = random_key(bot->random.key, (uint64_t)bot->history.rounds),
                       .context = &bot->history,
                       .sense = sense};
    ScriptAction action;
    bool ok = error->kind == ERROR_NONE && bot_script_check(script, error) &&
              machine_run(&machine, memory->state, 1, &action, error) &&
              (check_hand(action.arguments[0], symbols, error) ||
               machine_blame(script->program, memory->state, error));
    return ok ? hand_from_letter(letters[action.arguments[0] - 1], symbols) : NO_HAND;
}

static void give_name(BotScript *script) {
    const char *file = path_name(script->file);
    const char *ending = strstr(file, ".script");
    int length = (int)(ending && ending > file ? (size_t)(ending - file) : strlen(file));
    text_format(script->name, sizeof script->name, "%.*s", length, file);
    if (ladder_find(script->name, &(Error){0})) {
        text_format(script->name, sizeof script->name, "%.*s.script", length, file);
    }
    text_make_printable(script->name);
}

BotScript *bot_script_create(const char *file, const char *text, Error *error) {
    BotScript *script = calloc(1, sizeof *script);
    if (script && (script->file = strdup(file)) && (script->text = strdup(text))) {
        ProgramSource source = {.file = file, .text = text, .rules_version = RULES_TODAY};
        script->program = program_create(&source, 1, &bot_dialect, NULL, &script->mistake);
    }
    if (!script || !script->text || script->mistake.kind == ERROR_NO_MEMORY) {
        bot_script_destroy(script);
        error_set_no_memory(error);
        return NULL;
    }
    give_name(script);
    size_t state_size = script->program ? script->program->state_size : 0;
    script->kind = (BotKind){script->name, N_("Does what its script says."), choose,
                             sizeof(BotMemory) + state_size * sizeof(int64_t)};
    return script;
}

void bot_script_destroy(BotScript *script) {
    if (script) {
        program_destroy(script->program);
        free(script->file);
        free(script->text);
        free(script);
    }
}

bool bot_script_check(const BotScript *script, Error *error) {
    if (!script->program) {
        *error = script->mistake;
    }
    return script->program != NULL;
}

const BotScript *bot_script_of(const BotKind *kind) {
    return kind && kind->choose == choose ? (const BotScript *)kind : NULL;
}

bool bot_check(const Bot *bot, Error *error) {
    if (bot_hand(bot) == NO_HAND) {
        *error = ((const BotMemory *)bot->memory)->mistake;
    }
    return bot_hand(bot) != NO_HAND;
}
