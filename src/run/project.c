#include "base/text.h"
#include "run/session.h"

#include <string.h>

bool project_add_variant(Project *project, const char *name, const char *text, Error *error) {
    if (project->variant_count == MAX_VARIANTS) {
        return FAIL(error, "a project holds up to %d variants; remove one first", MAX_VARIANTS);
    }
    Variant *variant = &project->variants[project->variant_count++];
    *variant = (Variant){text_copy(name, error), text_copy(text, error)};
    if (!variant->name || !variant->text) {
        project_remove_variant(project, project->variant_count - 1);
        return false;
    }
    return true;
}

void project_remove_variant(Project *project, int index) {
    Variant *variant = &project->variants[index];
    free(variant->name);
    free(variant->text);
    memmove(variant, variant + 1, (size_t)(--project->variant_count - index) * sizeof *variant);
}

void project_free(Project *project) {
    while (project->variant_count > 0) {
        project_remove_variant(project, 0);
    }
}
