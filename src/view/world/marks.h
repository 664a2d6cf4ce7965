#include "view/world/map_view.h"
