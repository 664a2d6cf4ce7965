#include "world/editing/editing.h"
