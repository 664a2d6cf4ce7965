/* A bot that is written in the language of scripts. */
#ifndef RPSLS_SCRIPT_H
#define RPSLS_SCRIPT_H

#include "language/program.h"
#include "rpsls/bot.h"

extern const Dialect bot_dialect;

/* It never changes, and must outlive the bots that are made from its `kind`. */
typedef struct BotScript {
    BotKind kind;  /* first, so that a pointer to it is a pointer to the script */
    char name[48]; /* the file's, without its ending unless a bot of the ladder is called so */
    char *file, *text;
    Program *program; /* NULL if the text has a mistake */
    Error mistake;
} BotScript;

/* NULL only when memory runs out. A text with a mistake gives a bot that fails at its first throw,
 * so that one faulty entry does not stop a whole class's tournament. */
BotScript *bot_script_create(const char *file, const char *text, Error *error);
void bot_script_destroy(BotScript *script);

/* False if its text has a mistake. */
bool bot_script_check(const BotScript *script, Error *error);

/* NULL for a bot of the ladder, and for NULL. */
const BotScript *bot_script_of(const BotKind *kind);

/* False if the bot has no hand for the coming round, because its script has gone wrong. */
bool bot_check(const Bot *bot, Error *error);

#endif
