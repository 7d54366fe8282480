/* The layout of a Linux process: what can be written begins on a page of its own. */

ENTRY(_start)

SECTIONS {
  .text 0x400000 : { *(.start .text .text.*) }
  .rodata ALIGN(0x10000) : { *(.rodata .rodata.*) }
  .data ALIGN(0x10000) : { *(.data .data.* .sdata .sdata.* .got) }
  .bss : { *(.sbss .sbss.* .bss .bss.*) }
  /DISCARD/ : { *(.MIPS.abiflags .reginfo) }
}
