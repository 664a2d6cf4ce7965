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

static bool is_same_town(const char *first, const char *second) {
    Buffer a = {0};
    Buffer b = {0};
    bool same = print_without_idle_zones(first, &a) && print_without_idle_zones(second, &b) &&
                strcmp(buffer_text(&a), buffer_text(&b)) == 0;
    buffer_free(&a);
    buffer_free(&b);
    return same;
}

bool results_compare_with(Page *page, const char *before, Error *error) {
    Results *results = page->data;
    Project *project = &page->workspace->session->project;
    int index = 0;
    while (index < project->variant_count && !is_same_town(project->variants[index].text, before)) {
        index++;
    }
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
    return page->type->act(page, (Action){RESULTS_COMPARE, 0}, error);
}
