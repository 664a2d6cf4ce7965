#include "view/world/gallery.h"

#include "base/text.h"
#include "view/widgets.h"
#include "view/world/challenge_view.h"
#include "view/world/controls.h"
#include "view/world/map_view.h"

#include <string.h>

/* So that open roads have filled a little. */
enum { FRAMES_BEFORE_THUMBNAIL = 30 };

static const float CAPTION_HEIGHT = 22;

static bool collect(Gallery *gallery, Error *error) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        if (text_same(bundled_files[i].extension, ".town") &&
            !ARRAY_PUSH(&gallery->exhibits, (Exhibit){.file = &bundled_files[i]})) {
            return FAIL_NO_MEMORY(error);
        }
    }
    return true;
}

/* The mean of a square of pixels. */
static Color blend_square(const Canvas *canvas, int left, int top, int size) {
    uint32_t red_blue = 0;
    uint32_t green = 0;
    for (int i = 0; i < size * size; i++) {
        Color pixel = canvas_row(canvas, top + i / size)[left + i % size];
        red_blue += pixel & 0xff00ff;
        green += pixel >> 8 & 0xff;
    }
    uint32_t count = (uint32_t)(size * size);
    return 0xff000000 | (red_blue >> 16) / count << 16 | green / count << 8 |
           (red_blue & 0xffff) / count;
}

/* Drawn larger and then shrunk, so that small cells keep their shapes. */
static bool photograph(Bitmap thumbnail, const World *world, Error *error) {
    const int larger = 3;
    Bitmap large = {0};
    MapView view = {0};
    bool ok = bitmap_resize(&large, larger * thumbnail.width, larger * thumbnail.height, error);
    Canvas from = canvas_of(large, 1);
    Canvas to = canvas_of(thumbnail, 1);
    ok = ok && map_view_update(&view, &from, canvas_visible(&from), world, error);
    if (ok) {
        map_view_draw(&view, &from, world, 1);
    }
    for (int y = 0; ok && y < thumbnail.height; y++) {
        for (int x = 0; x < thumbnail.width; x++) {
            canvas_row(&to, y)[x] = blend_square(&from, larger * x, larger * y, larger);
        }
    }
    map_view_destroy(&view);
    bitmap_free(&large);
    return ok;
}

static bool prepare(Exhibit *exhibit, int width, int height, Error *error) {
    Setup setup = {.seed = SEED_UNSET};
    WorldState *state = setup_set_source(&setup, exhibit->file->name, exhibit->file->text, error)
                            ? world_model.create(&setup, error)
                            : NULL;
    setup_free(&setup);
    if (!state) {
        return false;
    }
    const Section *section = scenario_world(&state->world.scenario);
    text_format(exhibit->title, sizeof exhibit->title, "%s",
                section->title ? tr_data(section->title) : exhibit->file->name);
    text_format(exhibit->about, sizeof exhibit->about, "%s",
                section->about ? tr_data(section->about) : "");
    bool ok = bitmap_resize(&exhibit->thumbnail, width, height, error);
    for (int frame = 0; ok && frame < FRAMES_BEFORE_THUMBNAIL; frame++) {
        ok = world_model.step(state, error);
    }
    ok = ok && photograph(exhibit->thumbnail, &state->world, error);
    world_model.destroy(state);
    return ok;
}

/* Only one thumbnail is made for each picture, so that the window goes on answering. */
static bool draw_exhibit(Gallery *gallery, Ui *ui, Rect rect, int place, Error *error) {
    Exhibit *exhibit = &gallery->exhibits.items[place];
    bool marked = place == gallery->marked;
    draw_rounded(&ui->canvas, rect, 7, marked ? COLOR_ACCENT : COLOR_WELL);
    Rect caption = cut_bottom(&rect, CAPTION_HEIGHT);
    PixelBox box =
        canvas_pixels(&ui->canvas, (Rect){rect.x + 4, rect.y + 4, rect.w - 8, rect.h - 4});
    int width = box.right - box.left;
    int height = box.bottom - box.top;
    if (exhibit->thumbnail.width == width && exhibit->thumbnail.height == height) {
        for (int y = 0; width > 0 && y < height; y++) {
            memcpy(canvas_row(&ui->canvas, box.top + y) + box.left,
                   exhibit->thumbnail.pixels + (size_t)y * (size_t)width,
                   (size_t)width * sizeof(uint32_t));
        }
    } else if (gallery->complete && width > 0 && height > 0) {
        gallery->complete = false;
        return prepare(exhibit, width, height, error);
    }
    if (strstr(exhibit->file->text, "\n[challenge]")) {
        Vec corner = {rect.x + 19, rect.y + 19};
        draw_circle(&ui->canvas, corner, 12, COLOR_BAR);
        draw_star(&ui->canvas, corner, 9.5F, COLOR_YELLOW);
    }
    label(ui, rect_inset(caption, 7, 0),
          TEXT_STYLE(TEXT_SMALL + 1, marked ? COLOR_WHITE : COLOR_INK, .bold = true),
          exhibit->title);
    return true;
}

static void draw_about(Ui *ui, Rect rect, const Exhibit *exhibit) {
    Rect line = cut_top(&rect, 28);
    cut_left(&line,
             10 + label(ui, line, TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true), exhibit->title));
    label_format(ui, line, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), "gridtown %s", exhibit->file->name);
    paragraph(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_INK), exhibit->about);
}

bool gallery_draw(Gallery *gallery, Ui *ui, Rect area, Error *error) {
    if (gallery->exhibits.count == 0 && !collect(gallery, error)) {
        return false;
    }
    int count = (int)gallery->exhibits.count;
    Rect card = widget_card(ui, area, 1140, 640);
    Rect heading = cut_top(&card, 30);
    widget_button(ui, cut_right(&heading, 92), tr("Close"), false, (Action){WORLD_GALLERY, 0});
    cut_right(&heading, 12);
    label(ui, heading, TEXT_STYLE(TEXT_TITLE, COLOR_INK, .bold = true), tr("Scenarios"));
    label(ui, heading, TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_RIGHT),
          tr("Stars mark challenges. You can also drop a file on the window."));
    Rect about = cut_bottom(&card, 86);
    card = rect_inset(card, -4, 6);
    gallery->columns = 3;
    while (gallery->columns * (gallery->columns - 1) < count) {
        gallery->columns++;
    }
    int rows = (count + gallery->columns - 1) / gallery->columns;
    Rect tile = {card.x, card.y, card.w / (float)gallery->columns, card.h / (float)rows};
    tile.h = MIN(tile.h, tile.w * 0.8F);
    bool pointed = ui->pointer.x != gallery->pointer.x || ui->pointer.y != gallery->pointer.y;
    gallery->pointer = ui->pointer;
    gallery->complete = true;
    int marked_before = gallery->marked;
    bool ok = true;
    for (int place = 0; ok && place < count; place++) {
        div_t spot = div(place, gallery->columns);
        Rect rect = rect_moved(tile, tile.w * (float)spot.rem, tile.h * (float)spot.quot);
        if (ui_hotspot(ui, rect, (Action){WORLD_OPEN, place}) && pointed) {
            gallery->marked = place;
        }
        ok = draw_exhibit(gallery, ui, rect_inset(rect, 4, 4), place, error);
    }
    draw_about(ui, about, &gallery->exhibits.items[gallery->marked]);
    gallery->complete &= gallery->marked == marked_before;
    return ok;
}

void gallery_move_mark(Gallery *gallery, int right, int down) {
    int wanted = gallery->marked + right + down * gallery->columns;
    if (wanted >= 0 && wanted < (int)gallery->exhibits.count) {
        gallery->marked = wanted;
    }
}

void gallery_destroy(Gallery *gallery) {
    for (size_t i = 0; i < gallery->exhibits.count; i++) {
        bitmap_free(&gallery->exhibits.items[i].thumbnail);
    }
    ARRAY_FREE(&gallery->exhibits);
}
