/* The source page: an editor for the text of the town, the dice game or a bot. Text that has been
 * typed runs when the editor is left. Until it can, it is the scene's draft. */
#ifndef APP_PAGES_SOURCE_SOURCE_PAGE_H
#define APP_PAGES_SOURCE_SOURCE_PAGE_H

#include "app/pages/page.h"
#include "language/dialect.h"
#include "platform/threads.h"
#include "world/scenario/section.h"

typedef enum SourceAction {
    SOURCE_TEXT = FIRST_SOURCE_ACTION,
    SOURCE_RUN,
    SOURCE_UNDO, /* this and the next four are in the order of their buttons */
    SOURCE_REDO,
    SOURCE_CUT,
    SOURCE_COPY,
    SOURCE_PASTE,
    SOURCE_DISCARD,
    SOURCE_REPORT,
    SOURCE_NEXT_MARK,
    SOURCE_SLIDE,      /* notches to the right; also the bar that is dragged for it */
    SOURCE_SNIPPET,    /* its index */
    SOURCE_BREAKPOINT, /* a line's number, or 0 for that of the caret */
} SourceAction;

/* blocks.c */

typedef struct Heading {
    char kind[16], label[LABEL_SIZE];
} Heading;

/* False if the line is no [heading], and then changes nothing. */
bool heading_read(const char *line, Heading *heading);

/* A program within a text, and where its first line starts. Without a dialect it is none. */
typedef struct Block {
    const Dialect *dialect;
    size_t start;
    char name[LABEL_SIZE];                   /* of a town's script */
    bool (*offers)(const DialectWord *word); /* which words the list has; NULL for all */
    bool is_streets; /* no program, but a [place], [trips] or [zone], which has snippets too */
} Block;

static inline bool block_has_snippets(Block block) {
    return block.dialect || block.is_streets;
}

/* That of the first section that uses the script, or else a person's. */
const Dialect *source_script_dialect(const char *text, const char *name);

/* The block whose heading or lines a place in a town is in. */
Block source_block_at(const char *text, size_t place);

/* colors.c */

typedef struct Ink {
    Color letter, ground; /* a ground of 0 is none */
} Ink;

typedef enum TownPart { IN_SETTINGS, IN_EVENTS, IN_MAP, IN_STREETS } TownPart;

/* What earlier lines have begun. */
typedef struct Coloring {
    const char *town;       /* the whole text; NULL if it is one program */
    const Dialect *dialect; /* within a program; else NULL */
    TownPart part;
} Coloring;

/* Gives each byte of a line its ink. With `inks` NULL it only keeps `state` up to date. */
void color_line(const char *line, Coloring *state, Ink *inks);

/* For TextEditor.nesting. */
unsigned program_line_nesting(const char *line);

/* check.c */

/* Something that is said about a place in the text. */
typedef struct Mark {
    int line, column; /* from 1; 0 if it is not known */
    bool is_mistake;  /* else it is a note */
    Message words;
} Mark;

typedef struct Marks {
    Mark items[MAX_NOTES + 1];
    int count;
} Marks;

void marks_add(Marks *marks, const Message *message, bool is_mistake);

/* Tries a text out, as a job. Zeroed, it is idle. It must not move while it works. */
typedef struct SourceCheck {
    Job *job; /* until it is done, it has the other fields to itself */
    const Model *model;
    Setup setup;
    Marks marks;
} SourceCheck;

/* The check must be idle. Stopping makes it so, and leaves the marks. */
bool source_check_start(SourceCheck *check, const Simulation *simulation, const char *text,
                        Error *error);
void source_check_stop(SourceCheck *check);

/* snippets.c: a dialect's words and the language's statements, to be clicked together. Without a
 * dialect they are the lines for places, trips and zones. */

int snippet_count(const Block *block);
bool snippet_insert(TextField *field, Block block, int index, Error *error);
void snippets_draw(Ui *ui, Rect rect, const Block *block);

/* source_page.c */

/* One scene's text. */
typedef struct Document {
    TextField field;
    TextEditor editor;
    Error failure; /* why there is no text to show, if so */

    /* What it was last compared with. All but the flags are hashes. */
    uint64_t file, stamp, source, clean;
    bool has_draft;
    bool is_stale; /* the project has changed since the draft was begun */
    double print_seconds, print_at;

    /* In a challenge the editor may hold only the script on offer, below so many lines of the town.
     * Lines have the numbers that they have in the town. */
    int lines_above;

    /* These follow from the editor's `revision`. */
    uint64_t revision;
    int lines, columns;
    size_t followed; /* where the caret was when it was last scrolled into sight */
    Block block;     /* that the caret is in */

    /* The debugger's lines, as they lie in this text. */
    int current_line;
    bool had_mistake;
    ARRAY(int) breakpoints;

    SourceCheck check;
    double check_at; /* when the text is to be checked; 0 if it has been */
    Marks marks;
} Document;

typedef struct SourceLayout {
    Rect buttons, frame, numbers, text, slider, message, snippets;
} SourceLayout;

typedef struct SourcePage {
    Document documents[SCENES];
    const Document *shown; /* in the last update */
    bool wants_focus;
    int wanted_line; /* to be scrolled to the top; or 0 */
} SourcePage;

static inline Document *source_document(const Page *page) {
    return &((SourcePage *)page->data)->documents[page->workspace->session->top];
}

static inline bool source_is_town(const Page *page) {
    return page->workspace->session->top == SCENE_WORLD;
}

/* excerpt.c */

/* The part of the town's text, or of its draft, that the editor is to hold. Returns how many lines
 * are above it: 0 if it is all. */
int excerpt_find(const Scene *scene, TextRange *range);

/* Makes the scene's draft of the town's text, with these lines as its script on offer. */
bool excerpt_keep_draft(Scene *scene, const char *lines, Error *error);

/* Fails for a heading, which would begin another section. */
bool excerpt_check(const char *lines, int lines_above, Error *error);

/* source_draw.c */

SourceLayout source_lay_out(const Page *page, Rect room);
void source_draw(const Page *page, Ui *ui, Rect room);

/* Draws the first line of `text`, with the corner of its first cell at `corner`. */
void source_draw_line(Ui *ui, Vec corner, const char *text, Coloring *state);

/* The one at the caret's line, or else the first. There must be one. */
int source_shown_mark(const Document *document);

/* The number of the line that a place is in, from 1. */
int source_line_number(const char *text, size_t place);

static inline int source_caret_line(const Document *document) {
    return document->lines_above +
           source_line_number(buffer_text(&document->field.text), document->field.caret);
}

#endif
