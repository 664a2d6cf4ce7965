/* The gallery's picture. */
#include "app/world/gallery.h"

#include "rpsls/bot.h"
#include "view/world/challenge_view.h"

#include <string.h>

static const float CAPTION_HEIGHT = 22;

GalleryLayout gallery_lay_out(Rect area) {
    Rect card = widget_card_inside(area, GALLERY_WIDTH, GALLERY_HEIGHT);
    GalleryLayout layout = {.heading = cut_top(&card, 32)};
    layout.about = cut_bottom(&card, is_narrow(card) ? 96 : 62);
    layout.page = rect_inset(card, -4, 4);
    return layout;
}

Rect gallery_picture_of(Rect tile) {
    cut_bottom(&tile, CAPTION_HEIGHT - 4);
    return rect_inset(tile, 8, 8);
}

static void draw_thumbnail(const Canvas *canvas, Rect rect, Bitmap thumbnail) {
    Vec corner = canvas_to_pixel(canvas, (Vec){rect.x, rect.y});
    int left = (int)lroundf(corner.x);
    int top = (int)lroundf(corner.y + (rect.h * canvas->scale - (float)thumbnail.height) / 2);
    int from = MAX(left, canvas->clip.left);
    int to = MIN(left + thumbnail.width, canvas->clip.right);
    int bottom = MIN(top + thumbnail.height, canvas->clip.bottom);
    for (int y = MAX(top, canvas->clip.top); from < to && y < bottom; y++) {
        memcpy(canvas_row(canvas, y) + from,
               thumbnail.pixels + (size_t)(y - top) * (size_t)thumbnail.width + (from - left),
               (size_t)(to - from) * sizeof(uint32_t));
    }
}

/* Yesterday's town of the day is another town. */
static const Best *best_of(const Achievements *achievements, const GalleryItem *item) {
    const Best *best = achievements_best(achievements, gallery_best_name(item));
    return best && (!item->seed || best->seed == item->seed) ? best : NULL;
}

static const char *title_of(const GalleryItem *item) {
    return item->seed ? tr("Town of the day") : tr_data(item->title);
}

/* The stars, a game's best score, and a button that replays the best run. */
static void draw_progress(Ui *ui, Rect picture, const Achievements *achievements,
                          const GalleryItem *item, int index) {
    const Best *best = best_of(achievements, item);
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_WHITE, .bold = true);
    char score[32] = "";
    if (best && item->shelf == SHELF_GAME) {
        tr_format(score, sizeof score, "%.10g", best->score.value);
    }
    Rect pill = {picture.x + 4, picture.y + 4,
                 48 + (*score ? label_width(ui, style, score) + 6 : 0), 18};
    draw_rounded(&ui->canvas, pill, 9, color_fade(COLOR_BAR, best ? 1 : 0.7F));
    for (int star = 0; star < MAX_STARS; star++) {
        draw_star(&ui->canvas, (Vec){pill.x + 11 + 13 * (float)star, pill.y + 9.5F}, 6.2F,
                  best && star < best->score.stars ? COLOR_YELLOW : color_fade(COLOR_WHITE, 0.4F));
    }
    cut_left(&pill, 47);
    label(ui, pill, style, score);
    if (best && achievements->is_kept) {
        Rect button = {picture.x + picture.w - 32, picture.y - 2, 34, 34};
        Vec middle = rect_center(button);
        bool hovered = ui_hotspot(ui, button, (Action){WORLD_OPEN_BEST, index});
        draw_circle(&ui->canvas, middle, 11, hovered ? COLOR_ACCENT : COLOR_BAR);
        draw_triangle(&ui->canvas, vec_add(middle, (Vec){-3, -4}), vec_add(middle, (Vec){-3, 4}),
                      vec_add(middle, (Vec){4, 0}), 1, COLOR_WHITE);
    }
}

static void draw_item(const Gallery *gallery, const Achievements *achievements, Ui *ui, Rect tile,
                      int index) {
    const GalleryItem *item = &gallery->items.items[index];
    bool marked = index == gallery->marked;
    Rect rect = rect_inset(tile, 4, 4);
    ui->explains |= ui_hotspot(ui, tile, (Action){WORLD_OPEN, index});
    draw_rounded(&ui->canvas, rect, 7, marked ? COLOR_ACCENT : COLOR_WELL);
    Canvas picture = canvas_clipped(&ui->canvas, gallery_picture_of(tile));
    draw_thumbnail(&picture, gallery_picture_of(tile), item->thumbnail);
    if (item->shelf != SHELF_EXAMPLES) {
        draw_progress(ui, gallery_picture_of(tile), achievements, item, index);
    }
    Rect caption = rect_inset(cut_bottom(&rect, CAPTION_HEIGHT), 5, 0);
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, marked ? COLOR_WHITE : COLOR_INK, .bold = true);
    style.size = label_width(ui, style, title_of(item)) > caption.w ? TEXT_SMALL : style.size;
    label(ui, caption, style, title_of(item));
}

static int count_stars(const Achievements *achievements, int first, int count) {
    int stars = 0;
    for (int place = first; place < first + count; place++) {
        const Best *best = achievements_best(achievements, path_challenge_at(place));
        stars += best ? best->score.stars : 0;
    }
    return stars;
}

/* Above the first tile of a shelf. */
static void draw_shelf(Ui *ui, Rect tile, const Achievements *achievements, Shelf shelf) {
    Rect row = {tile.x + 6, tile.y - SHELF_HEADING + 4, 2.5F * tile.w, SHELF_HEADING - 4};
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true);
    if (shelf == SHELF_GAME) {
        label(ui, row, style, tr("Be the mayor"));
    } else if (shelf != SHELF_EXAMPLES) {
        int chapter = (int)shelf - 1;
        int stars = count_stars(achievements, chapter * CHAPTER_LENGTH, CHAPTER_LENGTH);
        bool is_done = stars == CHAPTER_LENGTH * MAX_STARS;
        cut_left(&row, 10 + label_format(ui, row, style, "%d  %s", chapter + 1,
                                         tr(chapters[chapter].title)));
        label_format(ui, row, TEXT_STYLE(TEXT_SMALL, is_done ? COLOR_GREEN : COLOR_FAINT),
                     tr("%d of %d stars"), stars, CHAPTER_LENGTH * MAX_STARS);
    }
}

static void draw_about(Ui *ui, Rect rect, const Achievements *achievements,
                       const GalleryItem *item) {
    const Best *best = item->shelf == SHELF_EXAMPLES ? NULL : best_of(achievements, item);
    const Hotspot *under = ui_hotspot_at(ui, ui->pointer);
    Rect line = cut_top(&rect, 26);
    cut_left(&line,
             12 + label(ui, line, TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true), title_of(item)));
    if (best) {
        label_format(ui, line, TEXT_STYLE(TEXT_BODY, COLOR_FAINT),
                     best->score.rewound ? tr("Your best: %.10g, with rewinding")
                                         : tr("Your best: %.10g"),
                     best->score.value);
    }
    rect.h += 10; /* into the card's margin */
    paragraph(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_INK),
              under && under->action.id == WORLD_OPEN_BEST
                  ? tr("Watch your best run again. You can save it from there, to hand it in.")
              : item->seed ? tr("Everyone who plays today gets this same town. Who keeps it going "
                                "the longest?")
                           : tr_data(item->about));
}

static void draw_heading(Ui *ui, Rect row, const Achievements *achievements, bool shows_examples) {
    widget_button(ui, cut_right(&row, 92), tr("Close"), false, (Action){WORLD_GALLERY, 0});
    cut_right(&row, 12);
    widget_button(ui, cut_left(&row, 104), tr("Play"), !shows_examples, (Action){WORLD_SHELF, 0});
    cut_left(&row, 6);
    widget_button(ui, cut_left(&row, 104), tr("Examples"), shows_examples,
                  (Action){WORLD_SHELF, 1});
    cut_left(&row, 12);
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_RIGHT);
    int beaten = 0;
    for (size_t rung = 0; rung < ladder_count(); rung++) {
        beaten += achievements_has_beaten(achievements, ladder_bot(rung)->name);
    }
    if (shows_examples && row.w > 200) {
        label(ui, row, style,
              ui->by_touch ? tr("Rest a finger on one to read about it.")
                           : tr("You can also drop a file on the window."));
    } else if (!shows_examples) {
        label_format(ui, row, style,
                     row.w > 380 ? tr("%d of %d stars  ·  %d of %d RPSLS bots beaten")
                                 : tr("%d of %d stars"),
                     count_stars(achievements, 0, PATH_LENGTH), PATH_LENGTH * MAX_STARS, beaten,
                     (int)ladder_count());
    }
}

void gallery_draw(const Gallery *gallery, const Achievements *achievements, Ui *ui, Rect area) {
    widget_card(ui, area, GALLERY_WIDTH, GALLERY_HEIGHT);
    GalleryLayout layout = gallery_lay_out(area);
    const GalleryItem *marked = &gallery->items.items[gallery->marked];
    draw_heading(ui, layout.heading, achievements, marked->shelf == SHELF_EXAMPLES);
    Rect rest = pane_begin(ui, PANE_GALLERY, layout.page);
    float height = 0;
    for (int i = 0; i < (int)gallery->items.count; i++) {
        const GalleryItem *item = &gallery->items.items[i];
        if (!gallery_shows(gallery, item)) {
            continue;
        }
        Rect tile = rect_moved(item->tile, rest.x, rest.y);
        if (i == 0 || item[-1].shelf != item->shelf) {
            draw_shelf(ui, tile, achievements, item->shelf);
        }
        draw_item(gallery, achievements, ui, tile, i);
        height = item->tile.y + item->tile.h;
    }
    cut_top(&rest, height);
    pane_end(ui, rest);
    draw_about(ui, layout.about, achievements, marked);
}
