#include "view/notes_card.h"

#include "base/text.h"

void notes_badge_draw(const NotesCard *card, Ui *ui, Rect *bar) {
    if (card->notes.count == 0) {
        return;
    }
    Rect rect = cut_right(bar, 52);
    cut_right(bar, 8);
    bool hovered = ui_hotspot(ui, rect, (Action){ACTION_NOTES, 0});
    draw_rounded(&ui->canvas, rect, 8, color_mix(COLOR_YELLOW, COLOR_WHITE, hovered ? 0.3F : 0));
    rect = rect_inset(rect, 6, 0);
    Rect sign = cut_left(&rect, 18);
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_YELLOW, .bold = true, .align = ALIGN_CENTER);
    draw_circle(&ui->canvas, rect_center(sign), 9, COLOR_INK);
    label(ui, sign, style, "!");
    style.color = COLOR_INK;
    label_format(ui, rect, style, "%zu", card->notes.count);
}

void notes_card_draw(const NotesCard *card, Ui *ui, Rect *area, bool at_bottom) {
    if (!notes_card_is_open(card)) {
        return;
    }
    size_t index = MIN(card->index, card->notes.count - 1);
    /* The file is the one that is open, and a new project has none. */
    Message note = card->notes.items[index];
    int line = message_take_location(&note).line;
    char *text = tr_message(line > 0 ? MESSAGE("%p (line %d of the source)", &note, line) : &note);
    text_make_printable(text);
    float height = widget_banner_height(ui, area->w, text);
    Rect room = at_bottom ? cut_bottom(area, height + 10) : cut_top(area, height);
    ui->notice_lift = at_bottom ? height : 0;
    Rect row = widget_banner(ui, &room, COLOR_YELLOW, tr("Is this what you meant?"), text);
    widget_button_right(ui, &row, ui_keyed(ui, tr("Put away (!)")), false,
                        (Action){ACTION_NOTES, 0});
    widget_pager(ui, &row, (int)index, (int)card->notes.count, ACTION_SHOW_NOTE);
}
