#include "web/transfer_news.h"

#include "base/text.h"
#include "platform/reader.h"
#include "platform/web/browser.h"
#include "view/translate.h"

#include <string.h>

FROM_PAGE("showLink") void page_show_link(const char *prompt, const char *close, const char *link);

/* links.js has these two limits. */
enum { MAX_LINK_LENGTH = 1000000, MAX_LINKED_MIB = 16 };

/* Some chat programs cut a message off here. */
enum { MAX_CHAT_LENGTH = 2000 };

/* `first` is translated. */
static char *describe_link(char out[MESSAGE_SIZE], const char *first, const char *link) {
    char length[MESSAGE_SIZE] = "";
    if (strlen(link) > MAX_CHAT_LENGTH) {
        tr_format(length, sizeof length,
                  tr("It has %zu characters, too many for some chat programs; send it by mail or "
                     "in a document."),
                  strlen(link));
    }
    const char *place = strncmp(link, "file:", strlen("file:")) == 0
                            ? tr("It leads to this computer's copy of the page, so others have to "
                                 "paste it into their own Gridtown.")
                            : "";
    return text_format(out, MESSAGE_SIZE, "%s%s%s%s%s", first, *length ? " " : "", length,
                       *place ? " " : "", place);
}

void transfer_news_show(Notice *notice, News news, const char *text) {
    char words[MESSAGE_SIZE];
    Error error;
    switch (news) {
    case NEWS_FILE_TOO_LARGE:
        error_set(&error, "is too large; the limit is %d MiB", READER_MAX_BYTES >> 20);
        error_locate(&error, text, 0);
        break;
    case NEWS_FILE_UNREADABLE:
        error_set(&error, "cannot be read; if it is a folder, choose the files in it");
        error_locate(&error, text, 0);
        break;
    case NEWS_LINK_DAMAGED:
        error_set(&error, "A link is cut off or damaged. Copy all of it, or ask for the project as "
                          "a file.");
        break;
    case NEWS_LINK_TOO_LARGE:
        error_set(&error,
                  "A link is too large. It may have %d characters and hold %d MiB; ask for the "
                  "project as a file.",
                  MAX_LINK_LENGTH, MAX_LINKED_MIB);
        break;
    case NEWS_TOO_LARGE_TO_SHARE:
        error_set(&error,
                  "This project is too large for a link, which may have %d characters and hold %d "
                  "MiB. Save it, and send the file.",
                  MAX_LINK_LENGTH, MAX_LINKED_MIB);
        break;
    case NEWS_NO_COMPRESSION:
        error_set(&error, "This browser is too old for Gridtown's links. Use a file instead.");
        break;
    case NEWS_LINK_COPIED:
        notice_show(notice, describe_link(words, tr("The link is copied."), text));
        notice->age -= (double)strlen(words) / 20; /* the time that it takes to read */
        return;
    case NEWS_LINK_NOT_COPIED:
        describe_link(words, tr("The browser did not let Gridtown copy the link, so copy it here."),
                      text);
        page_show_link(words, tr("Close"), text);
        return;
    }
    notice_show_error(notice, &error);
}
