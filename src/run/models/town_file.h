#include "run/models/world.h"
