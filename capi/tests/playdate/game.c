/* The example's game behind a Playdate's entry point. It gives the checksum, or 0 if a call has failed. */
#include "guards.h"

uint32_t eventHandlerShim(void) {
    uint32_t checksum = 0;
    thimble_status status = guards_init();
    for (int frame = 0; frame < FRAMES && status == THIMBLE_OK; frame++) {
        status = guards_update(&(thimble_budget){FRAME_CREDITS});
        checksum = guards_checksum(checksum);
    }
    return *thimble_status_name(status) == 'T' && status == THIMBLE_OK ? checksum : 0;
}
