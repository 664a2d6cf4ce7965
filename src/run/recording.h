/* .run files: for each scene its setup, its commands, checksums along the way and its final
 * state, as lines of text. docs/reference/recordings.md describes the format. */
#ifndef RUN_RECORDING_H
#define RUN_RECORDING_H

#include "platform/writer.h"
#include "run/session.h"

/* A file names the oldest format that can hold it, so that older programs open all they can. */
enum { FORMAT_OF_1_0_0 = 1, FORMAT_WITH_PROJECT, NEWEST_FORMAT = FORMAT_WITH_PROJECT };

/* Up to each scene's present frame. A scene that is not started has only its setup and commands. */
bool recording_write(const Session *session, Writer *out, Error *error);

/* The same without the rows of the final states, which are long, and only for other programs. */
bool recording_write_brief(const Session *session, Writer *out, Error *error);

/* Fills in the session's project, which must be empty, and the setups and histories of the scenes
 * that the file holds. It leaves the other scenes. */
bool recording_read(Session *session, const char *path, Error *error);

#endif
