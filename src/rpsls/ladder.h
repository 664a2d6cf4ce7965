#include "rpsls/bot.h"
