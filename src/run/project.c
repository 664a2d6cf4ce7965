#include "run/project.h"

#include "base/hash.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

bool project_set_author(Project *project, const char *name, Error *error) {
    char line[AUTHOR_SIZE];
    if (strlen(name) >= sizeof line) {
        return FAIL(error, "a name takes up to %d bytes; shorten it", AUTHOR_SIZE - 1);
    }
    text_make_one_line(text_format(line, sizeof line, "%s", name));
    text_format(project->author, sizeof project->author, "%s", text_trim(line));
    return true;
}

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

void project_put_first(Project *project, int index) {
    Variant first = project->variants[index];
    memmove(project->variants + 1, project->variants, (size_t)index * sizeof first);
    project->variants[0] = first;
}

bool project_copy(Project *copy, const Project *original, Error *error) {
    *copy = (Project){0};
    memcpy(copy->author, original->author, sizeof copy->author);
    for (int i = 0; i < original->variant_count; i++) {
        const Variant *variant = &original->variants[i];
        if (!project_add_variant(copy, variant->name, variant->text, error)) {
            project_free(copy);
            return false;
        }
    }
    return true;
}

void project_free(Project *project) {
    project->author[0] = '\0';
    while (project->variant_count > 0) {
        project_remove_variant(project, 0);
    }
}

uint64_t project_hash(const Project *project) {
    uint64_t hash = project->author[0] ? hash_text(0, project->author) : 0;
    for (int i = 0; i < project->variant_count; i++) {
        hash = hash_text(hash_text(hash, project->variants[i].name), project->variants[i].text);
    }
    return hash;
}
