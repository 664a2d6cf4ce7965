/* The words of a person's script. people/behaviors/script.c carries them out. */
#ifndef WORLD_SCRIPTS_PEOPLE_DIALECT_H
#define WORLD_SCRIPTS_PEOPLE_DIALECT_H

#include "world/scripts/look.h"

typedef enum PersonWord {
    PERSON_GO = SHOWN_SLOTS,
    PERSON_WAIT,
    PERSON_LEAVE,
    PERSON_BECOME,
    PERSON_SPAWN,
    PERSON_MARK,
    PERSON_X,
    PERSON_Y,
    PERSON_FREE,
    PERSON_MARKED,
    PERSON_NEAR,
    PERSON_DISTANCE,
    PERSON_TOWARD,
    PERSON_AWAY,
} PersonWord;

/* A label stands for the index of its section, and `exit` for this. */
enum { LABEL_EXIT = -1 };

/* The numbers are in recordings. */
typedef enum Costume {
    COSTUME_PERSON,
    COSTUME_ANT,
    COSTUME_SHEEP,
    COSTUME_DOG,
    COSTUME_BALL,
    COSTUME_HOUSE,
    COSTUMES
} Costume;

/* The context of program_create is the Scenario, with all its sections read. */
extern const Dialect people_dialect;

#endif
