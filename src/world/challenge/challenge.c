#include "world/challenge/challenge.h"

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

static const Message *describe_painting(const Challenge *challenge, Message *text) {
    const Section *section = challenge_section(challenge);
    message_append(text, section->cells == 1 ? "%d cell with '%s'" : "%d cells with '%s'",
                   section->cells, challenge->letters);
    if (challenge->over[0]) {
        message_append(text, " over '%s'", challenge->over);
    }
    if (section_has(section, SETTING_AREA)) {
        message_append(text, " from %d,%d to %d,%d", section->area.low.x, section->area.low.y,
                       section->area.high.x, section->area.high.y);
    }
    return text;
}

bool challenge_refuse(const Challenge *challenge, Error *error) {
    Message keys = {0};
    for (int i = 0; i < challenge->knob_count; i++) {
        const Knob *knob = &challenge->knobs[i];
        message_append(&keys, i == 0 ? "%s" : ", %s", knob->key);
        if (!settings[knob->id].choice) {
            message_append(&keys, " (%.10g to %.10g)", knob->low, knob->high);
        }
    }
    if (!challenge->letters[0]) {
        return FAIL(error, "this challenge only lets you set %p", &keys);
    }
    const Message *cells = describe_painting(challenge, &(Message){0});
    return challenge->knob_count == 0
               ? FAIL(error, "this challenge only lets you paint %p", cells)
               : FAIL(error, "this challenge only lets you set %p, and paint %p", &keys, cells);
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
