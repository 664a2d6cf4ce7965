#include "rpsls/rules.h"

#include "base/message.h"

bool rpsls_is_symbol(uint32_t character) {
    return character == ROCK || character == PAPER || character == SCISSORS ||
           character == LIZARD || character == SPOCK;
}

int rpsls_winner(char a, char b) {
    if (a == b) {
        return 0;
    }
    switch (a) {
    case ROCK:
        switch (b) {
        case SCISSORS:
        case LIZARD:
            return 1;
        default:
            return -1;
        }
    case PAPER:
        switch (b) {
        case ROCK:
        case SPOCK:
            return 1;
        default:
            return -1;
        }
    case SCISSORS:
        switch (b) {
        case PAPER:
        case LIZARD:
            return 1;
        default:
            return -1;
        }
    case LIZARD:
        switch (b) {
        case PAPER:
        case SPOCK:
            return 1;
        default:
            return -1;
        }
    case SPOCK:
        switch (b) {
        case ROCK:
        case SCISSORS:
            return 1;
        default:
            return -1;
        }
    default:
        return 0;
    }
}

const char *rpsls_name(char symbol) {
    static const char *const names[] = {N_("Scissors"), N_("Paper"), N_("Rock"), N_("Lizard"),
                                        N_("Spock")};
    Hand hand = hand_from_letter(symbol, RPSLS_SYMBOL_COUNT);
    return hand == NO_HAND ? "" : names[hand];
}

const char *rpsls_reason(char a, char b) {
    static const struct {
        char winner, loser;
        const char *sentence;
    } reasons[] = {
        {SCISSORS, PAPER, N_("Scissors cuts Paper")},
        {PAPER, ROCK, N_("Paper covers Rock")},
        {ROCK, LIZARD, N_("Rock crushes Lizard")},
        {LIZARD, SPOCK, N_("Lizard poisons Spock")},
        {SPOCK, SCISSORS, N_("Spock smashes Scissors")},
        {SCISSORS, LIZARD, N_("Scissors decapitates Lizard")},
        {LIZARD, PAPER, N_("Lizard eats Paper")},
        {PAPER, SPOCK, N_("Paper disproves Spock")},
        {SPOCK, ROCK, N_("Spock vaporizes Rock")},
        {ROCK, SCISSORS, N_("Rock crushes Scissors")},
    };
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        if ((reasons[i].winner == a && reasons[i].loser == b) ||
            (reasons[i].winner == b && reasons[i].loser == a)) {
            return reasons[i].sentence;
        }
    }
    return N_("Both chose the same");
}
