/* .run files: for each scene its setup, its commands, checksums along the way and its final
 * state, as lines of text. docs/recordings.md describes the format. */
#ifndef RUN_RECORDING_H
#define RUN_RECORDING_H

#include "platform/writer.h"
#include "run/session.h"

enum { RECORDING_FORMAT = 1 };

/* Up to each scene's present frame. A scene that is not started has only its setup and commands. */
bool recording_write(const Session *session, Writer *out, Error *error);

/* Fills in the setups and histories of the scenes that the file holds, and leaves the others. */
bool recording_read(Session *session, const char *path, Error *error);

#endif
