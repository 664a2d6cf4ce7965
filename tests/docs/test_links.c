/* Every relative link and picture in the manual leads to a file, and to a heading if it names one.
 */
#include "docs/pages.h"

#include <ctype.h>

/* As GitHub makes it: in lower case, with hyphens for spaces and no other punctuation. */
static const char *anchor_of(const char *heading) {
    char *anchor = kept(calloc(strlen(heading) + 1, 1));
    size_t length = 0;
    for (const char *at = heading + strspn(heading, "# "); *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte == ' ') {
            anchor[length++] = '-';
        } else if (isalnum(byte) || byte > 127 || byte == '-' || byte == '_') {
            anchor[length++] = text_lower(*at);
        }
    }
    return anchor;
}

static bool has_heading(const char *path, const char *anchor) {
    for (const Piece *piece = read_page(path); piece; piece = piece->next) {
        if (!piece->language && *piece->text == '#' &&
            strcmp(anchor_of(piece->text), anchor) == 0) {
            return true;
        }
    }
    return false;
}

static bool resolves(const char *page, const char *link) {
    int folder_length = (int)(strrchr(page, '/') - page);
    int file_length = (int)strcspn(link, "#");
    const char *path =
        file_length ? formatted("%.*s/%.*s", folder_length, page, file_length, link) : page;
    return file_exists(path) && (!link[file_length] || has_heading(path, link + file_length + 1));
}

static const char *check_links(const char *path) {
    const char *faults = "";
    for (const Piece *piece = read_page(path); piece; piece = piece->next) {
        const char *at = piece->language ? NULL : strstr(piece->text, "](");
        for (; at; at = strstr(at + 2, "](")) {
            const char *link = copy_of(at + 2, strcspn(at + 2, ") "));
            if (!strstr(link, "://") && !resolves(path, link)) {
                faults = formatted("%s%s:%d: %s leads nowhere\n", faults, path, piece->line, link);
            }
        }
    }
    return faults;
}

START_TEST(every_link_in_the_manual_resolves) {
    assert_every_page_passes(check_links);
}
END_TEST

START_TEST(a_missing_file_or_heading_is_found) {
    write_file("other.md", "## Undo, `reset` and reload\n```\n# comment\n```\n");
    ck_assert_str_eq(faults_of(check_links, "# Top\n"
                                            "[a](#top) [b](other.md#undo-reset-and-reload)\n"
                                            "[c](other.md) ![d](gone.png) [e](other.md#comment)\n"),
                     "./page.md:3: gone.png leads nowhere\n"
                     "./page.md:3: other.md#comment leads nowhere\n");
}
END_TEST

TEST_SUITE("links", every_link_in_the_manual_resolves, a_missing_file_or_heading_is_found)
