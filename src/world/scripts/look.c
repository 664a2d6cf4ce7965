#include "world/scripts/look.h"

#include <inttypes.h>

bool look_change(int32_t shown[SHOWN_SLOTS], const ScriptAction *effect, Error *error) {
    int64_t value = effect->arguments[0];
    if (effect->id == SHOWN_COLOR && (value < 0 || value > SCRIPT_COLORS)) {
        return FAIL(error, "%" PRId64 " is no color; they are 1 to %d, and 0 is the group's", value,
                    SCRIPT_COLORS);
    }
    shown[effect->id] = (int32_t)(effect->id == SHOWN_COLOR     ? value
                                  : effect->id == SHOWN_COSTUME ? value + 1
                                                                : (value + 1) * SPEECH_FRAMES);
    return true;
}
