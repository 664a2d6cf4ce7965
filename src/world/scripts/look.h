/* What a script shows of its actor: a color, a costume and a speech bubble. */
#ifndef WORLD_SCRIPTS_LOOK_H
#define WORLD_SCRIPTS_LOOK_H

#include "language/machine.h"

/* The slots in which an actor keeps its look, and the ids of the words that set them. Each is 0
 * until then. The costume is kept as 1 + its number, and the speech as SPEECH_FRAMES * its index in
 * Program.strings + the frames that it still lasts, from 1 to SPEECH_FRAMES. */
enum { SHOWN_COLOR, SHOWN_COSTUME, SHOWN_SPEECH, SHOWN_SLOTS };
enum { SPEECH_FRAMES = 8 };

/* Colors count from 1; 0 is that of the actor's group. */
enum { SCRIPT_COLORS = 10 };

/* Rows for a dialect's table. */
// clang-format off
#define SAY_WORD {WORD_EFFECT, "say", SHOWN_SPEECH, {ARGUMENT_TEXT}, "say \"Hello!\"", \
                  N_("shows a speech bubble for 8 frames")}
#define COLOR_NAME(name, number) {WORD_CONSTANT, name, number, {0}, name, N_("a color")}
#define COLOR_WORDS \
    {WORD_EFFECT, "color", SHOWN_COLOR, {ARGUMENT_NUMBER}, "color red", \
     N_("wears that color; 0 is that of its group")}, \
    COLOR_NAME("red", 1), COLOR_NAME("orange", 2), COLOR_NAME("yellow", 3), \
    COLOR_NAME("green", 4), COLOR_NAME("blue", 5), COLOR_NAME("purple", 6), COLOR_NAME("pink", 7), \
    COLOR_NAME("brown", 8), COLOR_NAME("black", 9), COLOR_NAME("white", SCRIPT_COLORS)
// clang-format on

/* Once in each frame, before the script runs. */
static inline void look_fade_speech(int32_t shown[SHOWN_SLOTS]) {
    int32_t *speech = &shown[SHOWN_SPEECH];
    if (*speech > 0) {
        *speech = *speech % SPEECH_FRAMES == 1 ? 0 : *speech - 1;
    }
}

#endif
