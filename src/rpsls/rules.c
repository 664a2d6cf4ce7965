#include "rpsls/rules.h"

#include "base/message.h"

/* Who wins a round: each symbol beats the two that are listed under it, and loses to the others. */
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

bool rpsls_is_symbol(uint32_t character) {
    return character == ROCK || character == PAPER || character == SCISSORS ||
           character == LIZARD || character == SPOCK;
}

const char *rpsls_name(char symbol) {
    switch (symbol) {
    case ROCK:
        return N_("Rock");
    case PAPER:
        return N_("Paper");
    case SCISSORS:
        return N_("Scissors");
    case LIZARD:
        return N_("Lizard");
    case SPOCK:
        return N_("Spock");
    default:
        return "";
    }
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
