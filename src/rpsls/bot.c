#include "rpsls/bot.h"

#include <stdlib.h>
#include <string.h>

Bot *bot_create(const BotKind *kind, int symbols, uint64_t seed, Error *error) {
    Bot *bot = malloc(sizeof *bot + kind->memory_size); /* its memory comes right after it */
    if (!bot) {
        error_set_no_memory(error);
        return NULL;
    }
    *bot = (Bot){.kind = kind, .history.symbols = symbols, .memory = bot + 1};
    bot_restart(bot, seed);
    return bot;
}

void bot_destroy(Bot *bot) {
    free(bot);
}

void bot_restart(Bot *bot, uint64_t seed) {
    bot->history = (HandHistory){.symbols = bot->history.symbols};
    bot->random = (RandomStream){.key = random_mix(seed)};
    memset(bot->memory, 0, bot->kind->memory_size);
    bot->committed = bot->kind->choose(bot);
}

Hand bot_hand(const Bot *bot) {
    return bot->committed;
}

void bot_observe(Bot *bot, Hand own, Hand their) {
    history_add(&bot->history, own, their);
    bot->committed = bot->kind->choose(bot);
}

Hand bot_random_hand(Bot *bot) {
    return (Hand)random_below(&bot->random, (uint64_t)bot->history.symbols);
}
