/* A comparison that the map asks for, of the town before and after a change. */
#include "app/pages/results/results.h"
#include "world/scenario/town_text.h"

#include <string.h>

/* A zone stays in the text when its rules are lifted, and then makes no difference. */
static bool print_without_idle_zones(const char *text, Buffer *out) {
    Scenario scenario = {0};
    Error ignored;
    buffer_print(out, "%s", text);
    bool ok = !out->failed && scenario_read(&scenario, "", text, &ignored);
    for (size_t i = 0; ok && scenario.events.count == 0 && i < scenario.sections.count; i++) {
        const Section *zone = &scenario.sections.items[i];
        ok = zone->kind != SECTION_ZONE || zone->closed || zone->priority || zone->buses_only ||
             zone->speed_limit > 0 || town_text_remove(out, SECTION_ZONE, zone->label, &ignored);
    }
    scenario_destroy(&scenario);
    return ok;
}

/* The first variant that is the same town, or else the number of variants. */
static int find_same_town(const Project *project, const char *text) {
    Buffer wanted = {0};
    Buffer variant = {0};
    int index = print_without_idle_zones(text, &wanted) ? 0 : project->variant_count;
    for (; index < project->variant_count; index++) {
        buffer_truncate(&variant, 0);
        if (print_without_idle_zones(project->variants[index].text, &variant) &&
            strcmp(buffer_text(&variant), buffer_text(&wanted)) == 0) {
            break;
        }
    }
    buffer_free(&wanted);
    buffer_free(&variant);
    return index;
}

bool results_compare_with(Page *page, const char *before, Error *error) {
    Results *results = page->data;
    Project *project = &page->workspace->session->project;
    int index = find_same_town(project, before);
    char name[MESSAGE_SIZE];
    text_format(name, sizeof name, "%s", tr("Before"));
    for (int number = 2; results_find_variant(project, name) != NONE; number++) {
        text_format(name, sizeof name, "%s %d", tr("Before"), number);
    }
    if (index == project->variant_count && !project_add_variant(project, name, before, error)) {
        return false;
    }
    project_put_first(project, index); /* all are measured against the first */
    results->design.varies = false;
    results->design.only_first = true;
    return page->type->act(page, (Action){RESULTS_COMPARE, 0}, error);
}
