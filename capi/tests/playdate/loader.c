/* Loads a game that was linked at address 0 as a Playdate is described to: it adds the base to each whole word that holds an
 * address, and mends nothing else. The base is aligned only to 4. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static const uint8_t image[] = {
#include "image.inc"
};
static const uint32_t addresses[] = {
#include "addresses.inc"
};

int main(void) {
    uint8_t *const base = (uint8_t *)0x60000004;
    /* Switches on the floating-point unit. */
    *(volatile uint32_t *)0xE000ED88 |= 0xF << 20;
    memcpy(base, image, sizeof image);
    for (size_t at = 0; at < sizeof addresses / sizeof *addresses; at++) {
        *(uint32_t *)(base + addresses[at]) += (uintptr_t)base;
    }
    uint32_t (*const entry)(void) = (uint32_t(*)(void))((uintptr_t)base + ENTRY);
    printf("checksum %lu\n", (unsigned long)entry());
    return 0;
}
