/* The words of a person's script. people/behaviors/script.c carries them out. */
#ifndef WORLD_SCRIPTS_PEOPLE_DIALECT_H
#define WORLD_SCRIPTS_PEOPLE_DIALECT_H

#include "language/dialect.h"

typedef enum PersonWord {
    PERSON_GO,
    PERSON_WAIT,
    PERSON_LEAVE,
    PERSON_BECOME,
    PERSON_SPAWN,
    PERSON_COLOR,
    PERSON_COSTUME,
    PERSON_SAY,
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

/* Colors count from 1; 0 is that of the person's group. */
enum { SCRIPT_COLORS = 10 };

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

/* A scripted person's slots in Person.memory. Each is 0 until the script sets it. The costume is
 * kept as 1 + its number, and the speech as SPEECH_FRAMES * its index in Program.strings + the
 * frames that it still lasts, from 1 to SPEECH_FRAMES. */
enum { SHOWN_COLOR, SHOWN_COSTUME, SHOWN_SPEECH };
enum { SPEECH_FRAMES = 8 };

/* The context of program_create is the Scenario, with all its sections read. */
extern const Dialect people_dialect;

#endif
