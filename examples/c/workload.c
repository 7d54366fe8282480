/* The same game for `cargo thimble budget`, which measures it on an emulated board. */
#include "guards.h"
#include "thimble_meter.h"

static thimble_status update(void *context, thimble_budget *budget) {
    (void)context;
    return guards_update(budget);
}

void thimble_workload(void) {
    uint32_t checksum = 0;
    thimble_status status = guards_init();
    thimble_meter_set_frame_credits(FRAME_CREDITS);
    for (int frame = 0; frame < FRAMES && status == THIMBLE_OK; frame++) {
        status = THIMBLE_METER_FRAME(update, 0);
        checksum = guards_checksum(checksum);
    }
    THIMBLE_METER_ASSERT(status == THIMBLE_OK);
    thimble_meter_answer(checksum);
}
