/* The values of people.behavior. Each is one file in behaviors/ and one row of BEHAVIORS. Other
 * code never asks which behavior someone has, only what its traits are. */
#ifndef WORLD_PEOPLE_BEHAVIOR_H
#define WORLD_PEOPLE_BEHAVIOR_H

#include "world/scenario/section.h"

/* In the order of the help and the legend. */
#define BEHAVIORS(ROW)                                                                             \
    ROW(wander_behavior)                                                                           \
    ROW(follow_behavior)                                                                           \
    ROW(walk_behavior)                                                                             \
    ROW(stand_behavior)                                                                            \
    ROW(commute_behavior)                                                                          \
    ROW(exit_behavior)

typedef struct Planning Planning; /* see steps.h */

/* How the view draws a person. The body is a trapezoid with rounded corners. */
typedef struct PersonCostume {
    uint32_t color;               /* 0xAARRGGBB */
    float shoulders, hem, radius; /* in cells: the half widths before rounding, and the rounding */
    bool bag;
} PersonCostume;

/* All but the name, the label, the costume and `plan` may be left out. */
typedef struct Behavior {
    const char *name;        /* as a .town file spells it */
    const char *label;       /* a message id: what the window calls it */
    const char *count_label; /* likewise, if the legend needs other words before the head count */
    PersonCostume costume;

    /* Chooses the steps of one group, by way of plan_steps. False when memory runs out. */
    bool (*plan)(const Planning *planning);
    /* Fills in Crowd.headings before anyone plans; false likewise. People who show a heading also
     * make way for others (headings.h). */
    bool (*show_headings)(const Planning *planning);

    SettingId own_setting; /* a setting of [people] that means nothing to other behaviors */
    bool crowding;         /* the default of people.crowding */
    bool has_goal;         /* takes any step that nears it, and keeps Person.trapped up to date */
    bool stays;            /* never moves, not even to clear a crossing; needs no `plan` */
    bool roams;            /* is content with a step in any direction */
    bool goes_straight;    /* in people.direction, along which its progress is measured */
    bool follows;          /* the leaders in Section.leader */
    bool takes_bus;        /* has a Leg (crowd.h) */
    bool passes;           /* faces whoever is in its way, and squeezes past (passing.c) */
    bool avoids_jams;      /* needs Crowd.routes to be kept up to date */
} Behavior;

// NOLINTBEGIN(bugprone-macro-parentheses): these are parts of a declaration and of a sum
#define DECLARE_BEHAVIOR(behavior) extern const Behavior behavior;
#define COUNT_BEHAVIOR(behavior) +1
// NOLINTEND(bugprone-macro-parentheses)
BEHAVIORS(DECLARE_BEHAVIOR)
enum { BEHAVIOR_IDS = 0 BEHAVIORS(COUNT_BEHAVIOR) };

/* Section.behavior is an index into this. */
extern const Behavior *const behaviors[BEHAVIOR_IDS];

/* A script takes the place of people.behavior. */
extern const Behavior script_behavior;

static inline const Behavior *section_behavior(const Section *section) {
    return section->kind == SECTION_PEOPLE && section->script[0] ? &script_behavior
                                                                 : behaviors[section->behavior];
}

#endif
