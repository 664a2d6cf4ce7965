/* These are in files.js and links.js. */
#include "platform/transfer.h"

#include "platform/web/browser.h"

FROM_PAGE("pickFiles") void page_pick_files(void);
FROM_PAGE("askForLinks") void page_ask_for_links(const char *prompt, const char *close);
FROM_PAGE("download") void page_download(const char *path);
FROM_PAGE("copyAsLink") void page_copy_as_link(const char *path);

const Transfer *transfer(void) {
    static const Transfer page = {page_pick_files, page_ask_for_links, page_download,
                                  page_copy_as_link};
    return &page;
}
