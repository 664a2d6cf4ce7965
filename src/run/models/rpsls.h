#ifndef RUN_MODELS_RPSLS_H
#define RUN_MODELS_RPSLS_H

#include "rpsls/match.h"
#include "run/model.h"

typedef RpslsMatch RpslsState;

#endif
