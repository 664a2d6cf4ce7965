#include "run/score.h"

#include "base/hash.h"
#include "base/text.h"
#include "run/models/world.h"

#include <string.h>

Score score_of(const Simulation *run) {
    const Attempt *attempt = simulation_attempt(run);
    if (!attempt) {
        return (Score){0};
    }
    const World *world = simulation_world(run);
    ChallengeStanding standing = attempt_standing(attempt, world);
    return (Score){.exists = true,
                   .is_final = attempt_is_over(attempt, world),
                   .counts = standing.eligibility == ELIGIBLE,
                   .rewound = run->rewound,
                   .less_is_better = attempt->challenge.less_is_better,
                   .value = standing.score,
                   .decimals = attempt->challenge.decimals,
                   .stars = standing.stars};
}

bool score_beats(Score score, Score other) {
    if (!score.counts || !other.counts) {
        return score.counts;
    }
    return score.less_is_better ? score.value < other.value : score.value > other.value;
}

typedef enum SourcePart { IN_RULES, IN_WORDS, IN_OWN_SCRIPT, IN_MAP } SourcePart;

/* Goes through the lines of a source that can change a run. */
typedef struct SourceLines {
    const char *rest;
    const char *own_script; /* the name of the one that the player may rewrite; may be empty */
    const char *line;
    int length, number;
    SourcePart part; /* IN_WORDS is a section with keys that are only shown */
    uint64_t script_hash;
} SourceLines;

static SourceLines source_lines(const Simulation *run, const char *source) {
    const Attempt *attempt = simulation_attempt(run);
    return (SourceLines){.rest = source,
                         .own_script = attempt ? challenge_section(&attempt->challenge)->edit : ""};
}

static SourcePart part_after(const char *heading, const char *own_script) {
    char text[2 * LABEL_SIZE];
    char *rest = text_format(text, sizeof text, "%.*s", (int)strcspn(heading, "]\n"), heading);
    rest++;
    const char *kind = text_word(&rest);
    if (text_same(kind, "script") && *own_script && text_same(text_trim(rest), own_script)) {
        return IN_OWN_SCRIPT;
    }
    return text_same(kind, "map")                                     ? IN_MAP
           : text_same(kind, "world") || text_same(kind, "challenge") ? IN_WORDS
                                                                      : IN_RULES;
}

static bool is_only_shown(const char *line) {
    static const char *const keys[] = {"title", "about", "task", "caption", "hints", "guide"};
    char key[16];
    text_format(key, sizeof key, "%.*s", (int)strcspn(line, " \t=\n"), line);
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        found |= text_same(key, keys[i]);
    }
    return found;
}

/* Leaves out the spaces at a line's end. In a map # is a wall, and begins no comment. */
static bool next_source_line(SourceLines *lines) {
    while (*lines->rest) {
        const char *line = lines->line = lines->rest;
        size_t length = strcspn(line, "\n");
        lines->rest = text_next_line(line);
        lines->number++;
        while (length > 0 && line[length - 1] == ' ') {
            length--;
        }
        lines->length = (int)length;
        const char *first = line + strspn(line, " \t");
        if (length == 0 || (lines->part != IN_MAP && strchr("#;", *first))) {
            continue;
        }
        if (lines->part == IN_OWN_SCRIPT && !script_ends_at(line)) {
            lines->script_hash = hash_bytes(lines->script_hash, line, length);
        } else if (lines->part != IN_MAP && script_ends_at(line)) {
            lines->part = part_after(first, lines->own_script);
            return true;
        } else if (lines->part != IN_WORDS || !is_only_shown(first)) {
            return true;
        }
    }
    return false;
}

bool score_check_task(const Simulation *run, const char *source, Error *error) {
    SourceLines ours = source_lines(run, run->setup.text);
    SourceLines theirs = source_lines(run, source);
    while (next_source_line(&ours)) {
        if (!next_source_line(&theirs) || ours.length != theirs.length ||
            memcmp(ours.line, theirs.line, (size_t)ours.length) != 0) {
            char line[60];
            text_format(line, sizeof line, "%.*s", ours.length, ours.line);
            return FAIL(error, "line %d of its source differs: %s", ours.number, line);
        }
    }
    return !next_source_line(&theirs) || FAIL(error, "the end of its source is missing");
}

uint64_t score_hash_task(const Simulation *run) {
    uint64_t hash = 0;
    for (SourceLines lines = source_lines(run, run->setup.text); next_source_line(&lines);) {
        hash = hash_bytes(hash, lines.line, (size_t)lines.length);
    }
    return hash;
}

uint64_t score_hash_script(const Simulation *run, const char *source) {
    SourceLines lines = source_lines(run, source);
    while (next_source_line(&lines)) {
    }
    return lines.script_hash;
}
