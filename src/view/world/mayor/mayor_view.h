/* The mayor game on the screen: its town, its controls, and its end. */
#ifndef VIEW_WORLD_MAYOR_MAYOR_VIEW_H
#define VIEW_WORLD_MAYOR_MAYOR_VIEW_H

#include "run/score.h"
#include "view/ui.h"
#include "view/world/camera.h"
#include "world/challenge/challenge.h"
#include "world/mayor/mayor.h"

/* Their numbers keep clear of the other actions' ids. */
typedef enum MayorAction {
    MAYOR_TOOL = 380, /* an OrderKind */
    MAYOR_REWARD,     /* a Reward */
    MAYOR_TIME_LAPSE, /* starts or stops it */
    MAYOR_NEW_TOWN,
} MayorAction;

/* What letting go would do. */
typedef struct Quote {
    Order order;    /* it has no tiles if there is nothing to show */
    int affordable; /* so many of its tiles can be built */
    int64_t cost;   /* of those; negative for a refund */
    TownPlan plan;  /* with them */
    Error refusal;  /* if there are none */
} Quote;

/* These draw on a canvas in cells, and draw nothing unless the world is a game. The first goes
 * under the vehicles, and the second over them. */
void mayor_draw_ground(const Canvas *canvas, const World *world, float phase);
void mayor_draw_people(const Canvas *canvas, const World *world, float phase);

/* The color of the workplace that a car's driver belongs to; `usual` for any other car. */
Color mayor_paint(const World *world, int vehicle, Color usual);
Color workplace_color(int number);

/* Over the map: where the tool can be used, and what it would do. */
void mayor_draw_quote(Ui *ui, const Camera *camera, const World *world, const Quote *quote,
                      bool is_dragging);

/* The tools with their prices, in a row or a column. */
void mayor_draw_tools(Ui *ui, Rect rect, const World *world, OrderKind tool);

/* The week, the money and the score. */
void mayor_draw_status(Ui *ui, Rect rect, const World *world, const Challenge *challenge,
                       float phase);

/* Over the map: the week's rewards, if they are due. */
void mayor_draw_offer(Ui *ui, const Camera *camera, const World *world);

/* On the map, clear of its buildings. */
Rect mayor_advice_place(const Camera *camera, const World *world);

/* What the tool does, or what the town needs most; often nothing. */
void mayor_draw_advice(Ui *ui, Rect rect, const World *world, OrderKind tool);

/* What the end of a game shows beside the map. `best` may be NULL. */
typedef struct MayorResult {
    Score score;
    const Score *best;
    bool is_new_best, shows_time_lapse;
    double afterglow; /* as in Pace */
} MayorResult;

void mayor_draw_result(Ui *ui, Rect rect, const World *world, MayorResult result);

/* Over the map: where the time was lost, with the result's numbers. */
void mayor_draw_losses(Ui *ui, const Camera *camera, const World *world);

/* In cells. */
static inline Vec tile_center(const TownPlan *plan, int tile) {
    Point at = tile_middle(plan, tile).high;
    return (Vec){(float)at.x, (float)at.y};
}

#endif
