/* Edits to the text of a .town file, which keep its other lines and its comments. A section is
 * named by its kind and its label, which may be empty. The result need not be a town that opens,
 * and after a failure the text may be half changed: so work on a copy. */
#ifndef WORLD_SCENARIO_TOWN_TEXT_H
#define WORLD_SCENARIO_TOWN_TEXT_H

#include "world/scenario/scenario.h"

/* `value` is spelled as in a file, or NULL for the default. Makes the section if there is none, and
 * drops the keys that cannot stand beside this one. In a text, line breaks become blanks. */
bool town_text_set(Buffer *text, SectionKind kind, const char *label, SettingId id,
                   const char *value, Error *error);

/* Adds an empty section under the first label of 1, 2, 3… that is free, and gives that in `label`.
 * A kind that takes no label gets none. */
bool town_text_add(Buffer *text, SectionKind kind, char label[LABEL_SIZE], Error *error);

/* Keys, events, scripts and a challenge's offers that name the section follow. */
bool town_text_rename(Buffer *text, SectionKind kind, const char *label, const char *new_label,
                      Error *error);

/* Its followers wander, those whose exit it was take the nearest, and its events become comments.
 * Trips from or to a place go with it. The map of a [generate] is written out. */
bool town_text_remove(Buffer *text, SectionKind kind, const char *label, Error *error);

/* Adds a line to the end of [events], which it makes if there is none. */
bool town_text_add_event(Buffer *text, const char *event, Error *error);

/* Deletes the events that set this key of the section. */
bool town_text_drop_events(Buffer *text, SectionKind kind, const char *label, SettingId id,
                           Error *error);

/* Appends a [script] with these lines to the sections. */
bool town_text_add_script(Buffer *text, const char *name, const char *lines, Error *error);

/* The sections that use it, and the events and offers for its params, follow. With a `new_name` of
 * NULL it is removed: those sections lose their `script`, and those events become comments. */
bool town_text_rename_script(Buffer *text, const char *name, const char *new_name, Error *error);

/* Makes the line with that number a comment. */
bool town_text_comment_out(Buffer *text, int number, Error *error);

/* Reads and finishes the text as a draft. Call scenario_destroy either way. */
bool town_text_read(const Buffer *text, Scenario *scenario, Error *error);

/* Writes `map` in the place of the [map] or the [generate] of `old`, which was read from the text.
 */
bool town_text_set_map(Buffer *text, const Scenario *old, const Grid *map, Error *error);

/* Writes the [streets] block anew, and keeps its comments. */
bool town_text_set_streets(Buffer *text, const StreetMap *map, Error *error);

/* Paints a box that lies on the map. A generated map is written out. */
bool town_text_fill(Buffer *text, Area area, char letter, Error *error);

/* Crops or extends the map at the right and the bottom; a generated one is written out. New cells
 * are ground, but lanes that ran over the edge go on. Areas are cut to fit. A section or a listed
 * cell that is wholly outside is removed, and such an event becomes a comment: `lost` counts them.
 */
bool town_text_resize(Buffer *text, int width, int height, int *lost, Error *error);

#endif
