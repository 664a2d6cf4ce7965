/* All that the user can ask for, by key or by mouse. A control's action is also its name, which is
 * the same in every language and layout: tests find controls by it. */
#ifndef VIEW_ACTIONS_H
#define VIEW_ACTIONS_H

/* Each enum has a range of its own, so a scene can ignore the ids of another. The challenges' are
 * in view/world. A comment beside an id says what the action's value is. */
typedef struct Action {
    int id;
    int value;
} Action;

/* See app/pages/page.h. */
typedef enum PageId {
    PAGE_NEW,
    PAGE_GROUPS,
    PAGE_SOURCE,
    PAGE_RESULTS,
    PAGE_GRADES,
    PAGE_ACTOR,
    PAGE_IMPORT,
    PAGES
} PageId;

typedef enum CommonAction {
    ACTION_NONE,
    ACTION_START_STOP,
    ACTION_NEXT_FRAME,
    ACTION_BACK, /* a number of frames */
    ACTION_RESET,
    ACTION_SPEED,
    ACTION_SCENE, /* a SceneId */
    ACTION_NEXT_SCENE,
    ACTION_HELP,
    ACTION_CLOSE,
    ACTION_RELOAD,
    ACTION_SCREENSHOT,
    ACTION_GIF,
    ACTION_QUIT,
    ACTION_SAVE,
    ACTION_OPEN,
    ACTION_CHOOSE_FOLDER, /* of hand-ins */
    ACTION_SHARE,         /* 1 to offer the run at first */
    ACTION_PASTE_LINKS,
    ACTION_MENU,
    ACTION_ANSWER, /* an Answer to the dialog */
    ACTION_DISMISS,
    ACTION_BRING_BACK,
    ACTION_NOTES,
    ACTION_SHOW_NOTE,     /* its index */
    ACTION_SHOW_LEFTOVER, /* its index; the next three are about the one that is shown */
    ACTION_RESTORE,
    ACTION_LATER,
    ACTION_DISCARD,
    ACTION_PAGE, /* a PageId, to open it, or to close it if it is open */
    ACTION_CLOSE_PAGE,
    ACTION_SCROLL_BAR, /* a PaneId; it is dragged */
    ACTION_FOCUS,      /* the number of one of the scene's fields, or NO_FOCUS */
    ACTION_SCROLL,     /* notches of the wheel; up is negative */
} CommonAction;

/* For a button that stands for a key. It becomes that key's event before the app acts. */
enum { ACTION_KEY = 99, KEY_CODES = 256 };

static inline Action key_action(int key, int modifiers) {
    return (Action){ACTION_KEY, modifiers * KEY_CODES + key};
}

enum { FIRST_SCENE_ACTION = 100, NEXT_CHOICE = -1, MARKED_CHOICE = -1 };

typedef enum WorldAction {
    WORLD_MAP = FIRST_SCENE_ACTION, /* this and the next two are dragged */
    WORLD_TIMELINE,
    WORLD_SLIDER, /* its number */
    WORLD_TOOL,   /* a ToolId */
    WORLD_BRUSH,  /* its index among the tool's */
    WORLD_UNDO,
    WORLD_REDO,
    WORLD_SWITCH,
    WORLD_EMPTY,
    WORLD_SKIP,     /* -1 for the first frame, 1 for the last */
    WORLD_CATCH_UP, /* goes to the end of the recording */
    WORLD_ZOOM,     /* steps in; negative is out */
    WORLD_FIT,
    WORLD_ARROW, /* a Direction */
    WORLD_FOLLOW,
    WORLD_DESELECT,
    WORLD_TAB,     /* a PanelTab, or NEXT_CHOICE */
    WORLD_OVERLAY, /* an Overlay, or NEXT_CHOICE */
    WORLD_COLOR_BY_SPEED,
    WORLD_BACKDROP,
    WORLD_GALLERY,
    WORLD_OPEN,        /* an index in the gallery, or MARKED_CHOICE */
    WORLD_BOX,         /* of the structogram, by its line, or 0 for the ground; it is dragged */
    WORLD_STOP_ANYONE, /* 1, or 0 for only the watched actor */
    WORLD_CLEAR_BREAKPOINTS,
    WORLD_OPEN_BEST, /* an index in the gallery */
    WORLD_SHELF,     /* the gallery's page: 1 for the examples */
} WorldAction;

typedef enum DiceAction {
    DICE_SCROLL_LINES = 400, /* how many */
    DICE_SCROLL_PAGES,       /* how many */
    DICE_SHOW_TAB,           /* its index */
    DICE_NEXT_TAB,           /* how many tabs on */
    DICE_OPEN_GAME,          /* its index among the bundled ones */
    DICE_NEXT_GAME,          /* 1 or -1 */
    DICE_TOGGLE_EXACT,
    DICE_FIND_FAIR, /* the param's index */
    DICE_USE_FAIR,
    DICE_SHOW_VARIABLE, /* its index among the shown ones */
    DICE_SHOW_CHANCES,  /* a DiceChances */
    DICE_SAVE_TABLE,
} DiceAction;

typedef enum RpslsAction {
    RPSLS_SHOW_PAGE = 500, /* an RpslsPage */
    RPSLS_NEXT_OPPONENT,   /* 1 or -1 */
    RPSLS_BEST_OF,         /* one of rpsls_lengths */
    RPSLS_NEXT_LENGTH,     /* 1 or -1 */
    RPSLS_COPY,
    RPSLS_WRITE_BOT, /* lets the scene's script play, and begins one if it has none */
    RPSLS_EXAMPLE_BOT,
    RPSLS_THROW,    /* the symbol; this and those below also turn to the match's page */
    RPSLS_OPPONENT, /* a rung of the ladder; after the last, a second person and then the script */
    RPSLS_WATCH,    /* A's place among the entrants times MAX_ENTRANTS, plus B's */
    RPSLS_NEW_MATCH,
    RPSLS_SAME_MATCH,
    RPSLS_END_MATCH,
    RPSLS_EDIT_SEQUENCE,
    RPSLS_RUN_SEQUENCE,
} RpslsAction;

/* A page's own enum is in its header, and starts at one of these. */
enum {
    FIRST_PAGE_ACTION = 1000,
    FIRST_NEW_ACTION = FIRST_PAGE_ACTION,
    FIRST_IMPORT_ACTION = 1050,
    FIRST_GROUPS_ACTION = 1100,
    FIRST_SOURCE_ACTION = 1200,
    FIRST_RESULTS_ACTION = 1300,
    FIRST_GRADES_ACTION = 1400
};

#endif
