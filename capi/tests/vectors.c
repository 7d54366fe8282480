/* All that QEMU's MPS2 board needs to start newlib's own start-up code. */
#include <stdint.h>

extern void _start(void);

__attribute__((section(".vectors"), used)) const uintptr_t vectors[] = {
    0x20400000,
    (uintptr_t)_start,
};
