#include "view/ui.h"
