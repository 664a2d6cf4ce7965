/* Prints the time that each bot takes for a throw, against a random opponent, and its memory. */
#include "rpsls/bot.h"

#include <stdio.h>
#include <time.h>

enum { THROWS = 20000 };

int main(void) {
    printf("%-10s %7s %11s %10s\n", "bot", "symbols", "ms a throw", "memory KB");
    for (size_t rung = 0; rung < ladder_count(); rung++) {
        for (int symbols = CLASSIC_SYMBOL_COUNT; symbols <= RPSLS_SYMBOL_COUNT; symbols += 2) {
            const BotKind *kind = ladder_bot(rung);
            Error error;
            Bot *bot = bot_create(kind, symbols, 1, &error);
            if (!bot) {
                (void)fprintf(stderr, "bench: %s\n", error_text(&error));
                return 1;
            }
            RandomStream opponent = {.key = 2};
            clock_t start = clock();
            for (int i = 0; i < THROWS; i++) {
                bot_observe(bot, bot_hand(bot), (Hand)random_below(&opponent, (uint64_t)symbols));
            }
            double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
            printf("%-10s %7d %11.4f %10zu\n", kind->name, symbols, 1000 * seconds / THROWS,
                   (sizeof(Bot) + kind->memory_size) / 1024);
            bot_destroy(bot);
        }
    }
    return fflush(stdout) != 0;
}
