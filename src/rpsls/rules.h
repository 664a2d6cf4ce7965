/* The rules of rock-paper-scissors-lizard-Spock. A symbol is its capital letter. */
#ifndef RPSLS_RULES_H
#define RPSLS_RULES_H

#include "base/common.h"

enum { ROCK = 'R', PAPER = 'P', SCISSORS = 'S', LIZARD = 'L', SPOCK = 'W' };

/* In this order, taken as a circle, each symbol beats the next and the third next. The bots
 * calculate with it, so it must stay. */
#define RPSLS_SYMBOLS "SPRLW"
enum { RPSLS_SYMBOL_COUNT = 5 };

/* 1 if A's symbol wins, -1 if B's does, 0 for a draw. Both must be symbols. */
int rpsls_winner(char a, char b);

/* `character` is any Unicode character. */
bool rpsls_is_symbol(uint32_t character);

/* "Lizard"; "" for what is no symbol. */
const char *rpsls_name(char symbol);

/* "Lizard poisons Spock", whichever player threw which, or "Both chose the same". Each is a whole
 * constant sentence, so that it can be translated. */
const char *rpsls_reason(char a, char b);

#endif
