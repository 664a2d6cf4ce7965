#include "world/challenge/challenge.h"

#include "base/message.h"
#include "base/random.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

double knob_value(const Knob *knob) {
    const Setting *setting = &settings[knob->id];
    const void *field = (const char *)knob_section(knob) + setting->offset;
    if (setting->type == TYPE_SHARE) {
        return round((double)*(const int64_t *)field / (double)CERTAIN * 1e6) / 1e6;
    }
    bool one_street = knob->id == SETTING_GREEN_NS || knob->id == SETTING_GREEN_EW;
    return one_street && !section_has(knob_section(knob), knob->id) ? knob_section(knob)->green
                                                                    : *(const int *)field;
}

const char *knob_format(const Knob *knob, double value, char *text, size_t size) {
    const Setting *setting = &settings[knob->id];
    return setting->choice ? text_format(text, size, "%s", setting->choice((int)value))
                           : text_format(text, size, "%.10g", value);
}

static void describe_painting(const Challenge *challenge, Buffer *text) {
    const Section *section = challenge_section(challenge);
    buffer_print(text, "paint %d cell%s with '%s'", section->cells, section->cells == 1 ? "" : "s",
                 challenge->letters);
    if (challenge->over[0]) {
        buffer_print(text, " over '%s'", challenge->over);
    }
    if (section_has(section, SETTING_AREA)) {
        buffer_print(text, " from %d,%d to %d,%d", section->area.low.x, section->area.low.y,
                     section->area.high.x, section->area.high.y);
    }
}

bool challenge_refuse(const Challenge *challenge, Error *error) {
    Buffer text = {0};
    for (int i = 0; i < challenge->knob_count; i++) {
        const Knob *knob = &challenge->knobs[i];
        buffer_print(&text, "%s%s", i == 0 ? "set " : ", ", knob->key);
        if (!settings[knob->id].choice) {
            buffer_print(&text, " (%.10g to %.10g)", knob->low, knob->high);
        }
    }
    if (challenge->letters[0]) {
        buffer_print(&text, "%s", challenge->knob_count > 0 ? ", and " : "");
        describe_painting(challenge, &text);
    }
    error_set(error, N_("this challenge only lets you %s"), buffer_text(&text));
    buffer_free(&text);
    return false;
}

bool challenge_check_setting(const Challenge *challenge, const char *key, const char *value,
                             Error *error) {
    for (int i = 0; i < challenge->knob_count; i++) {
        const Knob *knob = &challenge->knobs[i];
        double number;
        if (text_same(key, knob->key) &&
            (settings[knob->id].choice ||
             (text_to_decimal(value, &number) && number >= knob->low && number <= knob->high))) {
            return true;
        }
    }
    return challenge_refuse(challenge, error);
}

bool challenge_offers_cell(const Challenge *challenge, Point at, char original) {
    return challenge->letters[0] && area_contains(challenge_section(challenge)->area, at) &&
           (!challenge->over[0] || strchr(challenge->over, original));
}

bool challenge_check_cell(const Challenge *challenge, Point at, char original, char letter,
                          Error *error) {
    return (challenge_offers_cell(challenge, at, original) && strchr(challenge->letters, letter)) ||
           challenge_refuse(challenge, error);
}

bool challenge_times_evacuation(const Challenge *challenge) {
    return text_same(challenge_section(challenge)->figure, "evacuation_seconds");
}

int challenge_grade(const Challenge *challenge, double score) {
    int stars = 0;
    for (int i = 0; i < MAX_STARS; i++) {
        double threshold = challenge->thresholds[i];
        stars += challenge->less_is_better ? score <= threshold : score >= threshold;
    }
    return stars;
}
