/* What an editor needs to know about a line of a program, even one with a mistake. */
#ifndef LANGUAGE_SYNTAX_H
#define LANGUAGE_SYNTAX_H

#include "language/dialect.h"

typedef enum SyntaxRole {
    ROLE_OTHER, /* a name, a sign, or a character without a meaning */
    ROLE_DECLARATION,
    ROLE_BLOCK_START, /* if, while, for, def */
    ROLE_BRANCH,      /* elif, else */
    ROLE_BLOCK_END,
    ROLE_KEYWORD,  /* any other, and a dialect's actions and effects */
    ROLE_FUNCTION, /* or a sense */
    ROLE_NUMBER,   /* or a plain die, or a dialect's constant */
    ROLE_PLAYER_A,
    ROLE_PLAYER_B,
    ROLE_PLAYER_C,
    ROLE_PLAYER_D,
    ROLE_PLAYER_E,
    ROLE_PLAYER_F,
    ROLE_TEXT,
    ROLE_COMMENT, /* up to the line's end; it may be empty */
    SYNTAX_ROLES
} SyntaxRole;

/* Moves *cursor past blanks and one token of a line. `first` says that none came before it. */
SyntaxRole syntax_next_role(const Dialect *dialect, const char **cursor, bool first);

#endif
