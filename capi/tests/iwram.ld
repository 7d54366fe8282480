/* Added to the compiler's own script: the rule by which devkitARM's puts an object in IWRAM, at IWRAM's address. */
SECTIONS {
    .iwram 0x03000000 : { *.iwram.*(.text*) }
    . = 0x8000 + SIZEOF_HEADERS;
}
INSERT BEFORE .init;
