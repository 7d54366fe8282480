/* agb's own .iwram section, with the hottest of the AI's code added. */
OVERWRITE_SECTIONS {
    .iwram : {
        _iwram_first = .;
        *(.iwram .iwram.* .text_iwram .text_iwram.*)
        /* What runs in every frame, and the inner loops. All of it would not fit. */
        *(.text.*nav_core*glide_all* .text.*nav_core*Floor*walk* .text.*nav_core*Frontier*advance*)
        *(.text.*nav_core*Sight* .text.*nav_core*Overlaid*probe* .text.*nav_core*hunt*)
        *(.text.*budget_core* .text.*heist_rules*Game*think*)
        . = ALIGN(4);
        _iwram_last = .;
    } > iwram AT > rom
}

/* What agb's start-up code copies. Its own script would measure the section that this one replaces. */
__iwram_data_start = _iwram_first;
__iwram_end = _iwram_last;
__iwram_rom_start = LOADADDR(.ewram) - (_iwram_last - _iwram_first);
__iwram_rom_length_halfwords = (_iwram_last - _iwram_first) / 2;
