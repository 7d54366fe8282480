# `make host` and `make board` build and run the example. `board` links it for a Cortex-M0+, and runs it
# in QEMU; it needs the library built for that target, as docs/c.md shows.

OUT ?= target
TOOL ?= cargo -q xtask
LIBRARY ?= ../../capi/staticlib/target/release/libthimble.a
BOARD_LIBRARY ?= ../../capi/staticlib/target/thumbv6m-none-eabi/release/libthimble.a

SOURCES = main.c paths.c plans.c game.c
DATA = $(addprefix $(OUT)/level.,txt.inc astar.inc jps.inc compressed.inc)
FLAGS = -std=c99 -Os -g -Wall -Wextra -Wpedantic -Werror -I../../capi/include -I$(OUT) \
	-ffunction-sections -Wl,--gc-sections
BOARD_CC = arm-none-eabi-gcc -mcpu=cortex-m0plus -mthumb --specs=nano.specs --specs=rdimon.specs \
	-Wl,--section-start=.vectors=0,--undefined=vectors,-z,noexecstack

.PHONY: host board library
.DELETE_ON_ERROR:
.SECONDARY:

host: $(OUT)/example
	@$<

board: $(OUT)/example.elf
	@qemu-system-arm -M mps2-an500 -display none -nic none -semihosting -kernel $<

$(OUT)/example: $(SOURCES) example.h $(DATA) $(LIBRARY)
	$(CC) $(FLAGS) $(SOURCES) $(LIBRARY) -o $@

$(OUT)/example.elf: $(SOURCES) vectors.c example.h $(DATA) $(BOARD_LIBRARY)
	$(BOARD_CC) $(FLAGS) $(SOURCES) vectors.c $(BOARD_LIBRARY) -o $@

$(LIBRARY): library
	cargo build -q --release --manifest-path ../../capi/staticlib/Cargo.toml

$(OUT)/level.txt: level.txt
	mkdir -p $(OUT) && cp $< $@

$(OUT)/level.astar $(OUT)/level.jps $(OUT)/level.compressed: $(OUT)/level.%: $(OUT)/level.txt
	$(TOOL) bake $< --algo $* -o $@ >&2

# A file's bytes, as the inside of a C array.
%.inc: %
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@
