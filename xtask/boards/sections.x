/* The layout on the timed boards. MEMORY names FLASH, RAM, FAST, which holds whatever is moved
   there, and STACK. The last three may be one region. The harness's start.rs reads the table of
   stretches. */

ENTRY(_start)

SECTIONS {
  .start : { KEEP(*(.start)) *(.start.*) } > FLASH

  /* Before the others, since a section goes where it is first matched. */
  .fast_text : ALIGN(4) { *(.text_iwram .text_iwram.* FAST_TEXT) . = ALIGN(4); } > FAST AT > FLASH
  .fast_data : ALIGN(4) { *(.iwram .iwram.* FAST_DATA) . = ALIGN(4); } > FAST AT > FLASH
  .fast_bss (NOLOAD) : ALIGN(4) { *(.fast_bss FAST_BSS) . = ALIGN(4); } > FAST

  .text : ALIGN(4) { *(.text .text.*) } > FLASH
  .rodata : ALIGN(4) {
    _stretches = .;
    LONG(ADDR(.fast_text)) LONG(ADDR(.fast_text) + SIZEOF(.fast_text)) LONG(LOADADDR(.fast_text))
    LONG(ADDR(.fast_data)) LONG(ADDR(.fast_data) + SIZEOF(.fast_data)) LONG(LOADADDR(.fast_data))
    LONG(ADDR(.fast_bss)) LONG(ADDR(.fast_bss) + SIZEOF(.fast_bss)) LONG(0)
    LONG(ADDR(.data)) LONG(ADDR(.data) + SIZEOF(.data)) LONG(LOADADDR(.data))
    LONG(ADDR(.bss)) LONG(ADDR(.bss) + SIZEOF(.bss)) LONG(0)
    *(.rodata .rodata.* .srodata .srodata.*)
  } > FLASH
  /* The constructors of a workload in C++. */
  .init_array : ALIGN(4) {
    _constructors = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    _constructors_end = .;
  } > FLASH
  .data : ALIGN(4) { *(.data .data.* .sdata .sdata.* .ewram .ewram.*) . = ALIGN(4); } > RAM AT > FLASH
  .bss (NOLOAD) : ALIGN(4) { *(.bss .bss.* .sbss .sbss.* .uninit .uninit.*) . = ALIGN(4); } > RAM

  /* The stack has what is left of its region. */
  .stack (NOLOAD) : ALIGN(4) { _stack_end = .; } > STACK
  _stack_start = ORIGIN(STACK) + LENGTH(STACK);

  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab.* .eh_frame) }
}
