/* The Groups page: the sections of the town's text, and their settings. groups_page.c takes the
 * user's actions, picking.c the map's drags, changes.c turns both into a new text, keys.c says what
 * a setting's row holds, and groups_draw.c shows it all. new_actor.c is a page of its own that
 * makes its change in the same way. */
#ifndef APP_PAGES_GROUPS_GROUPS_PAGE_H
#define APP_PAGES_GROUPS_GROUPS_PAGE_H

#include "app/pages/page.h"
#include "run/models/world.h"
#include "view/world/panel/setting_words.h"
#include "world/query/query.h"

typedef enum GroupsAction {
    GROUPS_SHOW = FIRST_GROUPS_ACTION, /* a section's index, or NONE for the list */
    GROUPS_ADD,                        /* a SectionKind */
    GROUPS_SHOW_SCRIPT,                /* for this and the next, a script's index */
    GROUPS_EDIT_SCRIPT,
    GROUPS_NEW_ACTOR, /* a SectionKind */
    GROUPS_REMOVE,
    GROUPS_UNFOLD,
    GROUPS_DONE,   /* with picking */
    GROUPS_CHOOSE, /* see option_action */
    GROUPS_TYPE,   /* a SettingId or NAME_FIELD; from here on, a SettingId */
    GROUPS_LESS,
    GROUPS_MORE,
    GROUPS_SLIDE,
    GROUPS_PICK,
    GROUPS_ALL, /* for a list of cells that can be `all` */
    GROUPS_DEFAULT,
} GroupsAction;

enum { NAME_FIELD = SETTING_IDS, MAX_OPTIONS = 64 };

static inline Action option_action(SettingId id, int option) {
    return (Action){GROUPS_CHOOSE, (int)id * MAX_OPTIONS + option};
}

typedef struct Groups {
    /* The town as it starts, with the user's edits: events may have changed the one that runs. */
    Buffer text;
    WorldState *start;          /* owned; NULL if there is no such text */
    Error failure;              /* why not */
    uint64_t beginnings, edits; /* the scene's, when these were made */

    /* The section that is open. Its index would not outlast an undo. */
    bool is_open, was_open, unfolded;
    SectionKind kind;
    char label[LABEL_SIZE];
    char script[LABEL_SIZE]; /* the one that is open in the place of a section; or empty */

    /* The setting that is typed, picked on the map or dragged. */
    SettingId active;
    TextField field;
    bool adding; /* the place that is picked is for a section of `kind` that is still to be made */
    bool sliding, boxing;
    double slid; /* the slider's value until it is let go */
    Area box;
} Groups;

static inline const Scenario *groups_scenario(const Groups *groups) {
    return &groups->start->world.scenario;
}

/* NULL while the list is shown. */
static inline const Section *groups_section(const Groups *groups) {
    return groups->start && groups->is_open
               ? scenario_find_section(groups_scenario(groups), groups->kind, groups->label)
               : NULL;
}

static inline const Script *groups_script(const Groups *groups) {
    return groups->start ? scenario_find_script(groups_scenario(groups), groups->script) : NULL;
}

/* groups_page.c: for PageType. */
bool groups_open(Page *page, Error *error);
void groups_destroy(Page *page);

/* Asks the app for the Source page, at that script. */
void groups_edit_script(Page *page, const Script *script);

/* changes.c. Each starts the scene anew, in one step that can be undone, or changes nothing. All
 * but the first three are about the open section or script. */

/* Brings `text` and `start` up to date. */
void groups_follow_scene(Page *page);

/* Opens the new section. `place` is its `at` or `area`, and NULL for the kinds that need none. */
typedef struct Place {
    SettingId id;
    const char *value;
    char letter; /* that `painted` is to get first, or 0 */
    Area painted;
} Place;
bool groups_add(Page *page, SectionKind kind, const Place *place, Error *error);

/* Adds a script, under `name` or a numbered form of it, and gives it to a new group or to the
 * town's lights. It is the open script then. */
bool groups_add_scripted(Page *page, SectionKind kind, const char *name, const char *lines,
                         Error *error);

/* `value` is spelled as in a file, or NULL for the default. */
bool groups_set(Page *page, SettingId id, const char *value, Error *error);
bool groups_set_place(Page *page, const Place *place, Error *error);
bool groups_choose(Page *page, SettingId id, int option, Error *error);
bool groups_rename(Page *page, const char *name, Error *error);
bool groups_remove(Page *page, Error *error);

/* keys.c. The world's section has the map's width and height beside its own keys. */
bool key_is_offered(const Scenario *scenario, const Section *section, SettingId id);
bool key_is_idle(const World *world, const Section *section, SettingId id);
bool key_is_folded(const World *world, const Section *section, SettingId id);
bool key_can_be_unset(const Section *section, SettingId id);

/* The number or choice that is in force, wherever it comes from; NAN if none is. */
double key_number(const World *world, const Section *section, SettingId id);

/* A slider's ends, and the step of it and of − and +, in the file's units. */
typedef struct KeyRange {
    double low, high, step;
} KeyRange;
KeyRange key_range(const World *world, const Section *section, SettingId id);

/* One of the buttons for a choice or a label. */
typedef struct KeyOption {
    char word[LABEL_SIZE]; /* as in a file; empty for the default, or a leader that has no label */
    char caption[WORDS_SIZE];
    int index; /* of the leader's section, the exit or the script; else NONE */
    bool chosen;
} KeyOption;

/* Returns how many there are; 0 for other settings. */
int key_options(const World *world, const Section *section, SettingId id,
                KeyOption options[MAX_OPTIONS]);

/* picking.c */
bool groups_pick(Page *page, const Drag *drag, Error *error);
const char *groups_picking_hint(const Groups *groups);
void groups_draw_places(const Page *page, Ui *ui);

/* groups_draw.c */
void groups_draw(const Page *page, Ui *ui, Rect room);

#endif
