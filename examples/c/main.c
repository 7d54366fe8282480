/* Plays the game to its end, and draws the last frame. A console's main loop would draw each one. */
#include <stdio.h>

#include "castle.h"
#include "guards.h"

static char letter(thimble_cell cell) {
    for (int at = GUARDS; at >= 0; at--) {
        const thimble_cell there = thimble_point_cell(everyone[at].position);
        if (there.x == cell.x && there.y == cell.y) {
            return at == GUARDS ? 'T' : 'G';
        }
    }
    uint32_t is_open = 0, weight = 1;
    thimble_grid_is_open(&castle, cell, &is_open);
    thimble_grid_weight(&castle, cell, &weight);
    return !is_open ? '#' : weight > 1 ? '~' : '.';
}

int main(void) {
    uint32_t checksum = 0;
    thimble_status status = guards_init();
    for (int frame = 0; frame < FRAMES && status == THIMBLE_OK; frame++) {
        thimble_budget budget = {FRAME_CREDITS};
        status = guards_update(&budget);
        checksum = guards_checksum(checksum);
    }
    if (status != THIMBLE_OK) {
        puts(thimble_status_name(status));
        return 1;
    }
    for (uint16_t y = 0; y < CASTLE_HEIGHT; y++) {
        for (uint16_t x = 0; x < CASTLE_WIDTH; x++) {
            putchar(letter((thimble_cell){x, y}));
        }
        putchar('\n');
    }
    printf("%lu arrests, checksum %lu\n", (unsigned long)arrests, (unsigned long)checksum);
    return 0;
}
