/* Marks on the ground, and speech bubbles. */
#include "view/world/actors/actors.h"
#include "view/world/map_view.h"

/* A mark of this amount is half as strong as any can look. */
static const float HALF_MARK = 60;

void scripts_draw_marks(const Canvas *canvas, const World *world) {
    const Grid *grid = &world->scenario.grid;
    int step = 1 + (int)(1 / canvas->scale); /* one cell stands for all in a pixel */
    Area cells = visible_cells(canvas, grid, 1);
    for (int y = cells.low.y; query_has_marks(world) && y <= cells.high.y; y += step) {
        for (int x = cells.low.x; x <= cells.high.x; x += step) {
            float amount = (float)query_mark(world, grid_cell(grid, (Point){x, y}));
            float strength = amount / (amount + HALF_MARK);
            Color color = color_fade(COLOR_PURPLE, 0.1F + 0.45F * strength);
            if (amount > 0 && canvas->scale < DETAILED_CELL) {
                draw_rect(canvas, (Rect){(float)x, (float)y, (float)step, (float)step}, color);
            } else if (amount > 0) {
                draw_circle(canvas, cell_center((Point){x, y}), 0.15F + 0.45F * strength, color);
            }
        }
    }
}

enum { MAX_BUBBLES = 24 };

/* Those drawn so far. One that would cover another is left out, so that all can be read. */
typedef struct Bubbles {
    Rect rects[MAX_BUBBLES];
    int count;
} Bubbles;

/* Over the head of whoever is at `place` on the map or, with no room there, under their feet. */
static void draw_bubble(Ui *ui, const Camera *camera, Vec place, const char *speech,
                        Bubbles *bubbles) {
    Rect room = camera->rect;
    Vec tip = camera_to_screen(camera, vec_add(place, (Vec){0, -0.45F}));
    bool is_below = tip.y - 25 < room.y;
    float away = is_below ? 1 : -1;
    tip.y += is_below ? 0.9F * camera->cell : 0;
    if (!*speech || !rect_contains(room, tip) || bubbles->count == MAX_BUBBLES) {
        return;
    }
    const char *text = tr_data(speech);
    TextStyle style = TEXT_STYLE(TEXT_SMALL, COLOR_INK, .bold = true, .align = ALIGN_CENTER);
    float width = MIN(label_width(ui, style, text) + 14, room.w / 2);
    Rect rect = rect_moved_into(rect_around(vec_add(tip, (Vec){0, 15 * away}), width, 20), room);
    for (int i = 0; i < bubbles->count; i++) {
        if (rect_contains(rect_inset(bubbles->rects[i], -rect.w / 2, -rect.h / 2),
                          rect_center(rect))) {
            return;
        }
    }
    bubbles->rects[bubbles->count++] = rect;
    draw_shadow(&ui->canvas, rect_moved(rect, 0, 1.5F), 8, 4, COLOR_SHADOW);
    draw_triangle(&ui->canvas, vec_add(tip, (Vec){-4, 6 * away}), vec_add(tip, (Vec){4, 6 * away}),
                  tip, 0.5F, COLOR_WHITE);
    draw_rounded(&ui->canvas, rect, 8, COLOR_WHITE);
    label(ui, rect_inset(rect, 4, 0), style, text);
}

void scripts_draw_speech(Ui *ui, const Camera *camera, const World *world, float phase) {
    Bubbles bubbles = {0};
    for (SpeakingJunction junction = {0}; query_next_speaking_junction(world, &junction);) {
        Vec above = vec_add(junction_middle(world, junction.cell), (Vec){0, -1.5F});
        draw_bubble(ui, camera, above, junction.speech, &bubbles);
    }
    for (int i = 0; i < (int)world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        bool can_speak =
            section_has_actors(section) && section->program && section->program->strings.count > 0;
        int count = can_speak ? query_counts(world, i).on_map : 0;
        for (int j = 0; j < count && bubbles.count < MAX_BUBBLES; j++) {
            ActorInfo actor = query_actor(world, i, j);
            const char *speech = query_look(world, &actor, (Look){0}).speech;
            if (speech) {
                Vec place = actor.kind == ACTOR_PERSON ? person_shown_at(world, &actor, phase)
                                                       : vehicle_shown_at(world, &actor, phase);
                draw_bubble(ui, camera, place, speech, &bubbles);
            }
        }
    }
}
