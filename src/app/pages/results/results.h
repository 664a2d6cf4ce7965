/* The Results page's state, shared by its actions and its drawing. */
#ifndef APP_PAGES_RESULTS_RESULTS_H
#define APP_PAGES_RESULTS_RESULTS_H

#include "app/pages/results/design.h"
#include "app/pages/results/street_counts.h"
#include "platform/threads.h"
#include "run/models/world.h"

enum { THUMBNAIL_WIDTH = 84, THUMBNAIL_HEIGHT = 60 };

typedef struct Thumbnail {
    Bitmap bitmap;
    uint64_t hash; /* of the text and the size that it was drawn for */
    bool from_osm;
} Thumbnail;

/* The town as it would be saved, at its start. */
typedef struct PresentTown {
    uint64_t version; /* of the scene, when this was made */
    Buffer text;
    WorldState *state; /* NULL if it cannot be made; `failure` says why */
    Error failure;
} PresentTown;

/* One comparison from its start. While there is a job, that has the last three fields to itself. */
typedef struct Experiment {
    Job *job;
    uint64_t question; /* a hash of all that it was asked */
    size_t runs;
    Comparison comparison;
    StreetCounts streets;
    Error failure;
} Experiment;

typedef struct Results {
    PresentTown present;
    Design design;
    Experiment *experiment; /* or NULL */
    bool is_stale;          /* something that it depends on has changed since */
    char figure[sizeof(Quantity){0}.name];
    ResultsList list;
    SettingKey group; /* whose settings are listed */
    TextField fields[RESULTS_FIELDS];
    Thumbnail thumbnails[MAX_VARIANTS];
    bool lacks_thumbnail;
    bool asks_to_remove; /* a variant goes only at the second click, since that cannot be undone */
    int to_remove;
} Results;

/* The one of that name, or NONE. */
int results_find_variant(const Project *project, const char *name);

/* The first variant that is the same as the present town, or NONE. */
int results_present_variant(const Page *page);

/* Starts an experiment in place of the last. The present town must have a state. */
bool results_compare(const Page *page, Error *error);
void results_drop_experiment(Results *results);

/* Whether there is an experiment, and nothing that it depends on has changed since. */
bool results_are_current(const Page *page);

/* The comparison that has ended well, even if it is out of date; or NULL. */
const Comparison *results_finished(const Results *results);

/* Fills zeroed quantities with the figures to choose from. */
void results_list_figures(const Results *results, Quantities *quantities);

/* The chosen one if it is among them, else the first. */
const Quantity *results_choose(const Results *results, const Quantities *quantities);

void results_draw(const Page *page, Ui *ui, Rect room);

#endif
