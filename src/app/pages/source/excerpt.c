/* In a challenge with a script on offer, the source page shows that script and nothing else. */
#include "app/pages/source/source_page.h"
#include "app/world/world_scene.h"
#include "base/text.h"

#include <string.h>

/* The script in the text that runs, without the line ends before the next heading. */
static const Script *find_script(const Scene *scene, TextRange *range) {
    const Attempt *attempt = simulation_attempt(scene->simulation);
    const Script *script = attempt ? challenge_script(&attempt->challenge) : NULL;
    if (!script) {
        return NULL;
    }
    const char *text = scene->simulation->setup.text;
    range->start = text_place(text, 0, script->line, 0);
    size_t end = range->end = range->start + strlen(script->text);
    while (range->end > range->start && end - range->end < 2 && text[range->end - 1] == '\n') {
        range->end--;
    }
    return range->end < end || !text[end] ? script : NULL;
}

/* Whoever writes a challenge of their own gets all of it, unless they ask from its Goal page. */
int excerpt_find(const Scene *scene, TextRange *range) {
    const Script *script = find_script(scene, range);
    const WorldScene *town = scene->data;
    if (!script || !(town->challenge.edits_script || bundled_task_of(scene->simulation))) {
        return 0;
    }
    const char *text = scene->simulation->setup.text;
    const char *draft = scene->draft ? scene->draft : text;
    const char *below = text + range->end;
    if (strlen(draft) < range->start + strlen(below) || strncmp(draft, text, range->start) != 0) {
        return 0;
    }
    range->end = strlen(draft) - strlen(below);
    return strcmp(draft + range->end, below) == 0 ? script->line : 0;
}

bool excerpt_keep_draft(Scene *scene, const char *lines, Error *error) {
    const char *text = scene->simulation->setup.text;
    TextRange range;
    if (!find_script(scene, &range)) {
        return true; /* another town has been opened */
    }
    Buffer draft = {0};
    buffer_print(&draft, "%.*s%s%s", (int)range.start, text, lines, text + range.end);
    bool ok = draft.failed ? FAIL_NO_MEMORY(error) : scene_set_draft(scene, draft.data, error);
    buffer_free(&draft);
    return ok;
}

bool excerpt_check(const char *lines, int lines_above, Error *error) {
    for (const char *line = lines; *line; line = text_next_line(line), lines_above++) {
        if (script_ends_at(line)) {
            return FAIL_AT(error, "script", lines_above + 1,
                           "only this script may be changed here; take the heading out");
        }
    }
    return true;
}
