#include "view/actions.h"
