/* The cards of the dialog's questions. */
#include "app/files/dialog.h"
#include "base/text.h"
#include "platform/transfer.h"

static const Vec SMALL_CARD = {540, 180};
static const Vec LARGE_CARD = {720, 540};
static const float LINE = 32;
static const float GAP = 10;

static Action answer_of(Answer answer) {
    return (Action){ACTION_ANSWER, (int)answer};
}

static Rect begin_card(Ui *ui, Rect area, Vec size, const char *title) {
    Rect card = widget_card(ui, area, size.x, size.y);
    label(ui, cut_top(&card, 30), TEXT_STYLE(TEXT_TITLE - 2, COLOR_INK, .bold = true), title);
    ui_say(ui, "%s", title);
    cut_top(&card, 8);
    return card;
}

/* Returns the room that is left beside them. */
static Rect draw_answers(Ui *ui, Rect *card, const char *yes) {
    Rect row = cut_bottom(card, LINE);
    cut_bottom(card, GAP);
    widget_button_right(ui, &row, ui_keyed(ui, yes), true, answer_of(ANSWER_YES));
    widget_button_right(ui, &row, ui_keyed(ui, tr("Cancel (Esc)")), false,
                        answer_of(ANSWER_CANCEL));
    return row;
}

static void explain(Ui *ui, Rect rect, const char *text) {
    paragraph(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), text);
}

static void draw_name(const Dialog *dialog, Ui *ui, Rect rect) {
    bool wants_folder = dialog->question == QUESTION_OPEN && dialog->wants_folder;
    text_field_draw(&dialog->name, ui, rect,
                    wants_folder ? tr("The folder's name") : tr("The file's name"),
                    !dialog->in_author, answer_of(ANSWER_NAME));
}

static void draw_folder(const Dialog *dialog, Ui *ui, Rect rect) {
    Rect row = cut_top(&rect, 30);
    cut_top(&rect, 8);
    if (dialog->question == QUESTION_SAVE) {
        widget_button_right(ui, &row, tr("New folder"), false, answer_of(ANSWER_NEW_FOLDER));
    }
    widget_button_right(ui, &row, tr("Home folder"), false, answer_of(ANSWER_HOME));
    widget_button_right(ui, &row, tr("↑ Up"), false, answer_of(ANSWER_UP));
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .bold = true);
    label(ui, row, style, label_tail(ui, style, dialog->list.shown, row.w));
    file_list_draw(&dialog->list, ui, rect, answer_of(ANSWER_FILE));
}

static const char *describe_kind(FileKind kind, const SaveOffer *offer) {
    if (kind == FILE_KIND_SCRIPT) {
        return tr("The bot's script, to play against or to enter in a tournament.");
    }
    if (kind == FILE_KIND_DICE) {
        return tr("The game's rules, to play or to write on.");
    }
    if (kind == FILE_KIND_TOWN) {
        return offer->as_link
                   ? tr("To hand out: the town with your changes. Whoever opens it starts afresh.")
               : offer->has_variants
                   ? tr("Only this town. Your variants and your name are left out; a .run "
                        "holds them.")
                   : tr("The map and the settings with your changes, to start from.");
    }
    return offer->as_link
               ? tr("To hand in: the run up to this frame, with your variants and your name.")
           : offer->has_variants
               ? tr("The whole project: the town, its run up to this frame, and your variants.")
               : tr("All that has happened up to this frame, to watch again or to carry on.");
}

/* Cuts the choice of what to save off the bottom of the card. */
static void draw_kinds(const Dialog *dialog, Ui *ui, Rect *card) {
    static const struct {
        const char *text;
        FileKind kind;
        Answer answer;
    } choices[] = {{N_("The town (.town)"), FILE_KIND_TOWN, ANSWER_TOWN},
                   {N_("The run (.run)"), FILE_KIND_RECORDING, ANSWER_RUN},
                   {N_("The game (.dice)"), FILE_KIND_DICE, ANSWER_DICE},
                   {N_("The bot (.script)"), FILE_KIND_SCRIPT, ANSWER_BOT}};
    FileKind kind = dialog_kind(dialog);
    explain(ui, cut_bottom(card, 38), describe_kind(kind, &dialog->offer));
    cut_bottom(card, 8);
    Rect row = cut_bottom(card, 28);
    cut_bottom(card, GAP);
    cut_left(&row, widget_key(ui, row, "Tab", false));
    bool has_bot = dialog->offer.has_bot || kind == FILE_KIND_SCRIPT;
    int count = has_bot || dialog->offer.has_dice || kind == FILE_KIND_DICE ? 3 : 2;
    for (int i = 0; i < count; i++) {
        cut_left(&row, i > 0 || !ui->by_touch ? 8 : 0);
        Rect button = cut_left(&row, (row.w + 8) / (float)(count - i) - 8);
        int at = i == 2 && has_bot ? 3 : i; /* the bot takes the game's place */
        widget_button(ui, button, tr(choices[at].text), choices[at].kind == kind,
                      answer_of(choices[at].answer));
    }
}

static void draw_save(const Dialog *dialog, Ui *ui, Rect area) {
    const SaveOffer *offer = &dialog->offer;
    const char *title = offer->as_link ? tr("Share as a link")
                        : offer->title ? tr(offer->title)
                                       : tr("Save");
    Vec size = LARGE_CARD;
    if (transfer()) { /* without the folder */
        size.y =
            166.0F + (offer->ending ? 0.0F : 84.0F) + (dialog_asks_author(dialog) ? 44.0F : 0.0F);
    }
    Rect card = begin_card(ui, area, size, title);
    Rect beside = draw_answers(ui, &card,
                               offer->as_link ? tr("Copy the link (Enter)")
                               : transfer()   ? tr("Download (Enter)")
                                              : tr("Save (Enter)"));
    if (!offer->ending) {
        draw_kinds(dialog, ui, &card);
    }
    if (dialog_asks_author(dialog)) {
        if (transfer()) {
            beside = cut_bottom(&card, 34);
            cut_bottom(&card, GAP);
        } else {
            cut_right(&beside, GAP);
        }
        cut_left(&beside,
                 label(ui, beside, TEXT_STYLE(TEXT_BODY, COLOR_INK), tr("Your name")) + GAP);
        text_field_draw(&dialog->author, ui, beside, tr("For handing it in"), dialog->in_author,
                        answer_of(ANSWER_AUTHOR));
    }
    draw_name(dialog, ui, cut_bottom(&card, 34));
    cut_bottom(&card, GAP);
    if (!transfer()) {
        draw_folder(dialog, ui, card);
    }
}

static void draw_open(const Dialog *dialog, Ui *ui, Rect area) {
    bool wants_folder = dialog->wants_folder;
    Rect card =
        begin_card(ui, area, LARGE_CARD,
                   wants_folder ? tr("Choose the folder with the hand-ins") : tr("Open a file"));
    Rect beside = draw_answers(ui, &card,
                               wants_folder ? tr("Check this folder (Enter)") : tr("Open (Enter)"));
    if (!wants_folder && dialog->list.run_count > 1) {
        widget_button_right(ui, &beside, tr("Check all as hand-ins"), false,
                            answer_of(ANSWER_WHOLE_FOLDER));
    }
    draw_name(dialog, ui, cut_bottom(&card, 34));
    cut_bottom(&card, GAP);
    draw_folder(dialog, ui, card);
}

static void draw_new_folder(const Dialog *dialog, Ui *ui, Rect area) {
    Rect card = begin_card(ui, area, SMALL_CARD, tr("New folder"));
    draw_answers(ui, &card, tr("Make it (Enter)"));
    text_field_draw(&dialog->folder_name, ui, cut_top(&card, 34), tr("The folder's name"), true,
                    answer_of(ANSWER_NAME));
}

static void draw_replace(const Dialog *dialog, Ui *ui, Rect area) {
    char text[400];
    Rect card = begin_card(ui, area, SMALL_CARD, tr("Replace the file?"));
    draw_answers(ui, &card, tr("Replace (Enter)"));
    explain(ui, card,
            text_format(text, sizeof text, tr("There is a file called %s already."),
                        path_name(dialog->path)));
}

static void draw_unsaved(const Dialog *dialog, Ui *ui, Rect area) {
    Rect card = begin_card(ui, area, SMALL_CARD, tr("Save your changes first?"));
    Rect row = draw_answers(ui, &card, tr("Save (Enter)"));
    widget_button_right(ui, &row, ui_keyed(ui, tr("Discard (d)")), false,
                        answer_of(ANSWER_DISCARD));
    explain(ui, card, tr(dialog->at_stake));
}

static void draw_discard(Ui *ui, Rect area) {
    Rect card = begin_card(ui, area, SMALL_CARD, tr("Discard this work?"));
    draw_answers(ui, &card, tr("Discard (Enter)"));
    explain(ui, card, tr("It was never saved, and cannot be brought back."));
}

void dialog_draw(const Dialog *dialog, Ui *ui, Rect area) {
    switch (dialog->question) {
    case QUESTION_NONE:
        break;
    case QUESTION_SAVE:
        draw_save(dialog, ui, area);
        break;
    case QUESTION_OPEN:
        draw_open(dialog, ui, area);
        break;
    case QUESTION_NEW_FOLDER:
        draw_new_folder(dialog, ui, area);
        break;
    case QUESTION_REPLACE:
        draw_replace(dialog, ui, area);
        break;
    case QUESTION_UNSAVED:
        draw_unsaved(dialog, ui, area);
        break;
    case QUESTION_DISCARD:
        draw_discard(ui, area);
        break;
    }
}
