/* What the page has to tell of files and links, some time after the user has asked for them. */
#ifndef WEB_TRANSFER_NEWS_H
#define WEB_TRANSFER_NEWS_H

#include "app/scene.h"

/* input.js has these numbers too. */
typedef enum News {
    NEWS_FILE_TOO_LARGE, /* the text of these two is the file's name */
    NEWS_FILE_UNREADABLE,
    NEWS_LINK_DAMAGED,
    NEWS_LINK_TOO_LARGE,
    NEWS_TOO_LARGE_TO_SHARE,
    NEWS_NO_COMPRESSION,
    NEWS_LINK_COPIED, /* the text of these two is the link */
    NEWS_LINK_NOT_COPIED,
} News;

void transfer_news_show(Notice *notice, News news, const char *text);

#endif
