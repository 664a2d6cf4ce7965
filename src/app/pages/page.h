/* A page is a tool for the user's project that lies beside the map or over a scene, such as the
 * source or the results. One is open at a time. Each is a PageType, with a row in page.c, and like
 * a scene it knows nothing of the app around it. */
#ifndef APP_PAGES_PAGE_H
#define APP_PAGES_PAGE_H

#include "app/files/workspace.h"
#include "platform/writer.h"

typedef struct Page Page;

/* A file that a page can write. The app asks for its name. */
typedef struct Export {
    const char *title, *ending; /* such as N_("Save table") and ".csv" */
    bool (*write)(Page *page, Writer *out, Error *error);
} Export;

/* What a page's `act` or `drag` wants from the app, which carries it out afterwards; `update` may
 * only ask for ACTION_CLOSE_PAGE. The app copies `new_text`, and leaves out the action if the user
 * calls the new project off. */
typedef struct PageRequest {
    Action action;        /* as if the user had asked for it */
    const Export *export; /* or NULL */
    const char *new_text; /* or NULL: a project that takes the place of the one in `new_scene` */
    SceneId new_scene;
    bool is_unsaved;  /* that project has taken work to make */
    const char *open; /* or NULL: a file, which the app copies too */
} PageRequest;

typedef struct PageType PageType;

/* Its data lasts while it is closed. */
struct Page {
    const PageType *type;
    Workspace *workspace; /* borrowed */
    Font *font;           /* borrowed */
    PageRequest request;
    TextField *focus; /* a field in `data` that takes the keys, or NULL; the page sets it */
    bool takes_map;   /* drags on the map come to the page, and not to the town */
    void *data;       /* the type's own: `data_size` bytes, zeroed at first */
};

/* The functions are as those of a SceneType, and `room` is what lies under the title. */
struct PageType {
    const char *title;
    unsigned scenes;   /* a bit for each SceneId that it is about */
    float panel_width; /* in the town it takes the side panel's place, so wide; 0 if it does not */
    float width, height; /* of the card that it is otherwise */
    size_t data_size;

    bool (*act)(Page *page, Action action, Error *error);
    void (*draw)(const Page *page, Ui *ui, Rect room);

    /* The others are optional. */
    bool (*open)(Page *page, Error *error);
    void (*destroy)(Page *page);
    bool (*update)(Page *page, Ui *ui, Rect room, Error *error);
    bool (*drag)(Page *page, Drag *drag, Error *error);
    float (*pinch)(Page *page, Vec from, Vec to, float factor); /* the wheel calls it too */
    bool (*is_busy)(const Page *page);

    /* For a field that is left with a changed text. */
    bool (*submit)(Page *page, TextField *field, Error *error);

    /* Esc. True if it has called something off, so that the page stays open. */
    bool (*cancel)(Page *page);
};

extern const PageType new_page, groups_page, source_page, results_page, grades_page, actor_page,
    import_page;

/* Call pages_destroy either way. */
bool pages_create(Page pages[PAGES], Workspace *workspace, Font *font, Error *error);
void pages_destroy(Page pages[PAGES]);

/* The scene on top. */
static inline Scene *page_scene(const Page *page) {
    return &page->workspace->scenes[page->workspace->session->top];
}

static inline bool page_suits_scene(const Page *page) {
    return page->type->scenes >> page->workspace->session->top & 1;
}

/* `text` is translated already. */
static inline void page_notice(const Page *page, const char *text) {
    notice_show(page_scene(page)->notice, text);
}

/* What it takes of the town's width; 0 if it is a card. */
float page_panel_width(const Page *page);

/* Takes the focus from its field, and submits that if the user has changed it. */
bool page_leave_field(Page *page, Error *error);

/* `area` is the scenes'. */
bool page_update(Page *page, Ui *ui, Rect area, Error *error);
void page_draw(const Page *page, Ui *ui, Rect area);

#endif
