#include "rpsls/hand.h"
