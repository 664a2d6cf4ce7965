#include "view/world/labels.h"

#include "view/world/terrain/terrain.h"

#include <string.h>

static bool is_shown(const Section *section) {
    return section->kind == SECTION_LABEL && section->text && section_has(section, SETTING_AT);
}

/* It grows with the map in whole steps, but stays readable and never gets huge. */
static float text_size(const Camera *camera) {
    return roundf(CLAMP(0.5F * camera->cell + 7, TEXT_SMALL - 1, TEXT_TITLE + 5));
}

void labels_draw(Ui *ui, const Camera *camera, const Scenario *scenario) {
    float size = text_size(camera);
    TextStyle style = TEXT_STYLE(size, COLOR_INK, .bold = true, .align = ALIGN_CENTER);
    Rect room = camera->rect;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        Vec at = camera_to_screen(camera, cell_center(section->at));
        if (is_shown(section) && rect_contains(room, at)) {
            const char *text = tr_data(section->text);
            float width = label_width(ui, style, text) + size;
            Rect plate = rect_around(at, MIN(width, room.w), 1.6F * size);
            plate.x = CLAMP(plate.x, room.x, room.x + room.w - plate.w);
            draw_rounded(&ui->canvas, plate, 0.45F * size, color_fade(COLOR_PAPER, 0.82F));
            label(ui, plate, style, text);
        }
    }
}

const Section *labels_find(const Camera *camera, const Scenario *scenario, Point at) {
    const float letter_width = 0.55F; /* on average, as a share of the size */
    float size = text_size(camera) / camera->cell;
    for (size_t i = scenario->sections.count; i-- > 0;) {
        const Section *section = &scenario->sections.items[i];
        if (is_shown(section) &&
            rect_contains(rect_around(cell_center(section->at),
                                      size * letter_width * (float)strlen(section->text) + 1,
                                      size + 1),
                          cell_center(at))) {
            return section;
        }
    }
    return NULL;
}
