#include "rpsls/bot.h"

#include <stdlib.h>
#include <string.h>

struct Bot {
    const BotKind *kind;
    Mind mind;
    Hand committed;
};

Bot *bot_create(const BotKind *kind, int symbols, uint64_t seed, Error *error) {
    Bot *bot = malloc(sizeof *bot);
    void *memory = malloc(MAX(kind->memory_size, 1));
    if (!bot || !memory) {
        free(bot);
        free(memory);
        error_set_no_memory(error);
        return NULL;
    }
    *bot = (Bot){.kind = kind, .mind = {.history.symbols = symbols, .memory = memory}};
    bot_restart(bot, seed);
    return bot;
}

void bot_destroy(Bot *bot) {
    if (bot) {
        free(bot->mind.memory);
        free(bot);
    }
}

void bot_restart(Bot *bot, uint64_t seed) {
    Mind *mind = &bot->mind;
    int symbols = mind->history.symbols;
    mind->history = (HandHistory){.symbols = symbols};
    mind->random = (RandomStream){.key = random_mix(seed)};
    memset(mind->memory, 0, bot->kind->memory_size);
    bot->committed = bot->kind->choose(mind);
}

Hand bot_hand(const Bot *bot) {
    return bot->committed;
}

void bot_observe(Bot *bot, Hand own, Hand their) {
    history_add(&bot->mind.history, own, their);
    bot->committed = bot->kind->choose(&bot->mind);
}

Hand mind_any_hand(Mind *mind) {
    return (Hand)random_below(&mind->random, (uint64_t)mind->history.symbols);
}
