/* The data folder is in memory like all files. storage.js copies it from and to the browser's
 * storage, which all tabs share. */
#include "platform/user_data.h"

#include "base/text.h"
#include "platform/web/browser.h"

/* storage.js has these numbers too. */
typedef enum Storage { STORAGE_FINE, STORAGE_FULL, STORAGE_FORBIDDEN } Storage;

FROM_PAGE("loadData") void page_load_data(void);
FROM_PAGE("storeData") Storage page_store_data(const char *path);
FROM_PAGE("takeLock") int page_take_lock(const char *path); /* its number, or -1 */
FROM_PAGE("releaseLock") void page_release_lock(int number);

bool user_data_folder(char out[PATH_SIZE], Error *error) {
    (void)error;
    text_format(out, PATH_SIZE, "/gridtown");
    return true;
}

void user_data_refresh(void) {
    page_load_data();
}

bool user_data_commit(const char *path, Error *error) {
    Storage storage = page_store_data(path);
    return storage == STORAGE_FINE ||
           (storage == STORAGE_FULL ? FAIL(error, "the browser's storage is full")
                                    : FAIL(error, "the browser lets this page store nothing"));
}

bool lock_take(Lock *lock, const char *path, Error *error) {
    int number = page_take_lock(path);
    *lock = (Lock){number >= 0, number};
    return lock->held || FAIL(error, "Another window is using this work.");
}

void lock_release(Lock *lock) {
    if (lock->held) {
        page_release_lock(lock->descriptor);
    }
    *lock = (Lock){0};
}
