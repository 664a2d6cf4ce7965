#include "platform/user_data.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

bool user_data_folder(char out[PATH_SIZE], Error *error) {
    const char *data = getenv("XDG_DATA_HOME");
    const char *home = home_folder();
    if (data && data[0] == '/') {
        text_format(out, PATH_SIZE, "%s/gridtown", data);
    } else if (home && home[0]) {
        text_format(out, PATH_SIZE, "%s/.local/share/gridtown", home);
    } else {
        return FAIL(error, "there is no home folder");
    }
    return true;
}

/* The system does both by itself. */
void user_data_refresh(void) {
}

bool user_data_commit(const char *path, Error *error) {
    (void)path;
    (void)error;
    return true;
}

bool lock_take(Lock *lock, const char *path, Error *error) {
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    *lock = (Lock){descriptor >= 0, descriptor};
    if (lock->held && flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    int failure = errno;
    lock_release(lock);
    return failure == EWOULDBLOCK ? FAIL(error, "Another window is using this work.")
                                  : FAIL_ON_FILE(error, failure, path, "cannot be written");
}

void lock_release(Lock *lock) {
    if (lock->held) {
        close(lock->descriptor);
    }
    *lock = (Lock){0};
}
