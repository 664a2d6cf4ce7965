#include "world/scenario/times.h"

#include "base/text.h"
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"

#include <math.h>
#include <string.h>

enum { MAX_HOURS = 500 };

static const char DIGITS[] = "0123456789";

static bool parse_time_of_day(const char *text, double *seconds) {
    size_t digits = strspn(text, DIGITS);
    if (digits < 1 || digits > 2 || text[digits] != ':') {
        return false;
    }
    *seconds = 3600.0 * (double)strtol(text, NULL, 10);
    text += digits;
    for (int unit = 60; unit > 0 && *text == ':'; unit /= 60, text += 3) {
        if (strspn(text + 1, DIGITS) != 2 || text[1] > '5') {
            return false;
        }
        *seconds += unit * (double)strtol(text + 1, NULL, 10);
    }
    return *text == '\0';
}

static bool parse_span(const char *text, double *seconds) {
    char number[32];
    size_t length = strspn(text, "0123456789.,");
    const char *unit = text + length + strspn(text + length, " ");
    int size = text_same(unit, "s")     ? 1
               : text_same(unit, "min") ? 60
               : text_same(unit, "h")   ? 3600
                                        : 0;
    if (size == 0 || length >= sizeof number ||
        !text_to_decimal(text_format(number, sizeof number, "%.*s", (int)length, text), seconds)) {
        return false;
    }
    *seconds *= size;
    return *seconds <= MAX_HOURS * 3600;
}

TimeKind time_parse(const char *text, int *milliseconds) {
    double seconds;
    TimeKind kind = parse_time_of_day(text, &seconds) ? TIME_OF_DAY
                    : parse_span(text, &seconds)      ? TIME_SPAN
                                                      : TIME_IN_FRAMES;
    if (kind != TIME_IN_FRAMES) {
        *milliseconds = (int)round(1000 * seconds);
    }
    return kind;
}

double scenario_start_seconds(const Scenario *scenario) {
    int milliseconds;
    return time_parse(scenario_world(scenario)->start, &milliseconds) == TIME_OF_DAY
               ? milliseconds / 1000.0
               : -1;
}

bool time_to_frames(const Scenario *scenario, TimeKind kind, int64_t *time, Error *error) {
    if (kind == TIME_IN_FRAMES) {
        return true;
    }
    double start = kind == TIME_OF_DAY ? scenario_start_seconds(scenario) : 0;
    double seconds = (double)*time / 1000 - start;
    if (start < 0) {
        return FAIL(
            error,
            "a time of day needs the time of frame 0; in [world], add one like start = 7:00");
    }
    if (seconds < 0) {
        return FAIL(error,
                    "this time is before the start at %s; choose a later one, and count on past "
                    "24:00 for the next day",
                    scenario_world(scenario)->start);
    }
    *time = (int64_t)round(seconds / scenario_world(scenario)->frame_seconds);
    return true;
}

bool section_time_to_frames(const Scenario *scenario, Section *section, SettingId id,
                            Error *error) {
    if (section->time_kinds[id] == TIME_IN_FRAMES) {
        return true;
    }
    int64_t time = (int64_t)section_number(section, id);
    char frames[24];
    return time_to_frames(scenario, (TimeKind)section->time_kinds[id], &time, error) &&
           section_set(section, id, text_format(frames, sizeof frames, "%lld", (long long)time),
                       section->lines[id], error);
}
