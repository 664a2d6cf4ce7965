#include "output/image.h"
