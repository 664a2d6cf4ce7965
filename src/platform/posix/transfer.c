#include "platform/transfer.h"

const Transfer *transfer(void) {
    return NULL;
}
