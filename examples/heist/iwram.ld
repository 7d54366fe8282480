/* agb's own .iwram section, with Thimble's code added. */
OVERWRITE_SECTIONS {
    .iwram : {
        _iwram_first = .;
        *(.iwram .iwram.* .text_iwram .text_iwram.*)
        *(.text.*nav_core* .text.*plan_core* .text.*adversary_core*)
        . = ALIGN(4);
        _iwram_last = .;
    } > iwram AT > rom
}

/* What agb's start-up code copies. Its own script would measure the section that this one replaces. */
__iwram_data_start = _iwram_first;
__iwram_end = _iwram_last;
__iwram_rom_start = LOADADDR(.ewram) - (_iwram_last - _iwram_first);
__iwram_rom_length_halfwords = (_iwram_last - _iwram_first) / 2;
