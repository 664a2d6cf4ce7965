/* The release, for --version and for reports. */
#ifndef RUN_VERSION_H
#define RUN_VERSION_H

#define GRIDTOWN_VERSION "2.0.0"

#endif
