/* Each is as picture_file_read, for an open file that begins as its format does. */
#ifndef PLATFORM_PICTURES_READERS_H
#define PLATFORM_PICTURES_READERS_H

#include "platform/picture_file.h"

#include <stdio.h>

bool png_file_read(FILE *file, Picture *picture, Error *error);
bool jpeg_file_read(FILE *file, Picture *picture, Error *error);

#endif
