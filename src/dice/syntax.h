/* What an editor needs to know about a line of the dice language, even one with a mistake. */
#ifndef DICE_SYNTAX_H
#define DICE_SYNTAX_H

#include <stdbool.h>

typedef enum DiceRole {
    ROLE_OTHER, /* a name, a sign, or a character without a meaning */
    ROLE_DECLARATION,
    ROLE_BLOCK_START, /* if, while */
    ROLE_BRANCH,      /* elif, else */
    ROLE_BLOCK_END,
    ROLE_KEYWORD, /* any other */
    ROLE_FUNCTION,
    ROLE_NUMBER, /* or a plain die */
    ROLE_PLAYER_A,
    ROLE_PLAYER_B,
    ROLE_TEXT,
    ROLE_COMMENT, /* up to the line's end; it may be empty */
    DICE_ROLES
} DiceRole;

/* Moves *cursor past blanks and one token of a line. `first` says that none came before it. */
DiceRole dice_next_role(const char **cursor, bool first);

#endif
