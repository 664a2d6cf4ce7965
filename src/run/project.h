/* What a recording holds beside its runs: who made it, and the variants to be compared. */
#ifndef RUN_PROJECT_H
#define RUN_PROJECT_H

#include "base/error.h"

/* A town that was pinned to be compared with others. It owns its strings. */
typedef struct Variant {
    char *name, *text; /* the text is a whole .town file */
} Variant;

enum { MAX_VARIANTS = 8, AUTHOR_SIZE = 200 };

/* Zeroed, it is empty. */
typedef struct Project {
    char author[AUTHOR_SIZE];
    Variant variants[MAX_VARIANTS];
    int variant_count;
} Project;

/* Trims the name, and makes it one printable line. Fails if it is too long. */
bool project_set_author(Project *project, const char *name, Error *error);

/* Copies the strings. Fails if there are MAX_VARIANTS already. */
bool project_add_variant(Project *project, const char *name, const char *text, Error *error);
void project_remove_variant(Project *project, int index);

/* The others keep their order. */
void project_put_first(Project *project, int index);

/* `copy` is overwritten; after a failure it is empty. */
bool project_copy(Project *copy, const Project *original, Error *error);

/* Leaves it empty. */
void project_free(Project *project);

static inline bool project_is_empty(const Project *project) {
    return !project->author[0] && project->variant_count == 0;
}

/* For noticing a change; 0 if it is empty. */
uint64_t project_hash(const Project *project);

#endif
