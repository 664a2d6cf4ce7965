/* The state of the town scene. world_scene.c and challenge_play.c change it, and
 * world_draw.c shows it. */
#ifndef APP_WORLD_WORLD_SCENE_H
#define APP_WORLD_WORLD_SCENE_H

#include "app/world/debugger.h"
#include "app/world/editor/editor.h"
#include "app/world/gallery.h"
#include "app/world/mayor_play.h"
#include "app/world/plan_backdrop.h"
#include "app/world/streetmap/street_editor.h"
#include "view/world/panel/panel.h"

/* What the player of a challenge has asked for. */
typedef struct ChallengePlay {
    uint64_t beginnings, task; /* the scene's, and a hash of its task then */
    bool is_altered;           /* as in ChallengeView */
    int hint, last_hint;       /* likewise; and the one that was shown last */
    bool edits_script;         /* the Source page is to show only the script on offer */
} ChallengePlay;

typedef struct WorldScene {
    MapView map;
    PlanBackdrop plan;
    Journal journal;
    Legend legend;
    PanelTab tab;
    Editor editor;
    MayorPlay play;
    StreetEditor streets;
    int selected;   /* an actor's id, or NONE */
    bool following; /* the camera stays on that actor */
    int junction;   /* a cell of the lights whose card is shown, or NONE */
    Debugger debugger;
    SliderDrag slider;
    ChallengePlay challenge;
    Gallery gallery;
    char best_run[PATH_SIZE]; /* the one that was last asked for in the gallery */
    bool gallery_shown;
    bool is_choosing; /* the New page is open; the first stroke clears this, which closes it */
    int open_page;    /* the PageId of the one that has the side panel's place, if one has */
    bool by_touch;    /* as of the last update */
    int source_line;  /* where the Source page is to open next; or 0 */
} WorldScene;

static inline WorldScene *scene_town(const Scene *scene) {
    return scene->data;
}

static inline bool town_is_replaying(const Scene *scene) {
    return scene->simulation->frame < simulation_replay_end(scene->simulation);
}

/* The button that skips the rest of a replay. */
void town_draw_catch_up(Ui *ui, Vec center);

/* The scene's `update` and `draw`. */
bool world_scene_update(Scene *scene, Ui *ui, Rect area, Error *error);
void world_scene_draw(const Scene *scene, Ui *ui, Rect area);

/* Has the app open that file in place of the town, as by SceneRequest. */
void town_ask_to_open(Scene *scene, const char *name, int64_t seed);

/* Picks what is at a point of the screen: an actor, lights, a section, a street or a lane to plot.
 */
bool world_scene_pick(Scene *scene, Vec point, Error *error);

/* The part of the scene's area that has no tools or tabs. */
Rect world_scene_map_area(const Scene *scene, Rect area);

/* The side panel's place, under the brushes if they are shown. */
Rect world_scene_panel_area(const Scene *scene, Rect area);

/* The frame at a point of the timeline's hotspot. */
int64_t timeline_frame_at(Rect hotspot, const Simulation *simulation, Vec point);

/* Restarts the journal, and has it record every frame from now on. */
void journal_begin(Journal *journal, Simulation *simulation);

/* Like simulation_seek, with as many frames before as the journal needs. Seeking the present frame
 * fills in a lane or footprints that were just asked for. */
bool journal_seek(const Journal *journal, Simulation *simulation, int64_t frame, Error *error);

/* Does nothing unless the scenario is a challenge, and the action a ChallengeAction. */
bool challenge_act(Scene *scene, Action action, Error *error);

/* Call it before each picture. */
void challenge_update(Scene *scene);

/* Zeroed in any other town, and in a game. */
ChallengeView challenge_view_of(const Scene *scene);

/* Whether the brushes are on the Goal page, and not on the toolbar. If so, the two below take a
 * gesture's end, and show its price while it lasts. */
bool challenge_hands_out_brushes(const Scene *scene);
bool challenge_use_brush(Scene *scene, Point from, Point to, Error *error);
void challenge_draw_gesture(const Scene *scene, Ui *ui);

/* Paints the cell if a challenge allows that, and then ends the drag. */
bool challenge_press_cell(Scene *scene, Drag *drag, Point at, Error *error);

/* It lasts until the next seek or restart. */
static inline const Attempt *scene_attempt(const Scene *scene) {
    return &((const WorldState *)scene->simulation->state)->attempt;
}

#endif
