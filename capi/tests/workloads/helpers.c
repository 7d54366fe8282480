/* A game's own `memset`, `memcpy` and arithmetic, which must take as long whether or not it links Thimble. */
#include <string.h>

#include "thimble_meter.h"

void use_thimble(void);

static uint32_t from[256], to[256];
static volatile size_t size = sizeof to;
static volatile float real = 1.5f;
static volatile uint32_t whole = 1000003;

static void work(void *context) {
    (void)context;
    memset(from, 7, size);
    memcpy(to, from, size);
    real = (real * real + 3.25f) / (real - 0.125f);
    whole = whole / (uint32_t)size + (uint32_t)real;
}

void thimble_workload(void) {
    use_thimble();
    THIMBLE_METER_CALL(1, work, 0);
    thimble_meter_answer(to[255] + whole);
}
