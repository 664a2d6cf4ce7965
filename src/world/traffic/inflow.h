#include "world/traffic/traffic.h"
