/* A Playdate game is one segment that begins at address 0. */
ENTRY(eventHandlerShim)

PHDRS { game PT_LOAD FLAGS(7); }

SECTIONS {
    .text 0 : { *(.text .text.* .rodata .rodata.*) } :game
    .data : ALIGN(4) { *(.data .data.*) } :game
    .bss : ALIGN(4) { *(.bss .bss.*) } :game
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
