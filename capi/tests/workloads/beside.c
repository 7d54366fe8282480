#include "thimble_meter.h"

void use_thimble(void) {
    static THIMBLE_MEMORY(memory, THIMBLE_CROWD_BODIES_BYTES(1));
    thimble_crowd *crowd;
    THIMBLE_METER_ASSERT(thimble_crowd_init_bodies(&crowd, memory, sizeof memory, 1) == THIMBLE_OK);
}
