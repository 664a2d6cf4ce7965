/* Real times in place of frames. Any number of frames may be a span, like 90s, 2min or 1.5h, and a
 * moment may be a time of day, like 7:30 or 7:30:15. They become frames once the scenario is
 * finished, since only then is it known how long a frame is. */
#ifndef WORLD_SCENARIO_TIMES_H
#define WORLD_SCENARIO_TIMES_H

#include "world/scenario/command.h"

typedef enum TimeKind { TIME_IN_FRAMES, TIME_SPAN, TIME_OF_DAY } TimeKind;

/* TIME_IN_FRAMES, and no `milliseconds`, for any text that is not a real time. */
TimeKind time_parse(const char *text, int *milliseconds);

/* The time of day at frame 0, in seconds; negative if the scenario names none. */
double scenario_start_seconds(const Scenario *scenario);

/* Turns `time` from milliseconds into the nearest frame, unless it is in frames already. */
bool time_to_frames(const Scenario *scenario, TimeKind kind, int64_t *time, Error *error);

/* The same for a section's setting, which must then be within its range. */
bool section_time_to_frames(const Scenario *scenario, Section *section, SettingId id, Error *error);

#endif
