# `make host` builds the game and runs it. For a board, give its folder and its compiler:
#   make THIMBLE=thimble/rp2040 CC=arm-none-eabi-gcc CFLAGS='-Os -mcpu=cortex-m0plus -mthumb' LDFLAGS=…

THIMBLE ?= thimble/host
BUILD ?= build
TOOL ?= $(if $(wildcard ../../xtask),cargo -q xtask,cargo thimble)
CFLAGS ?= -Os -std=c99 -Wall -Wextra

.PHONY: all host level
all: $(BUILD)/guards

include $(THIMBLE)/thimble.mk

$(BUILD)/guards: main.c guards.c guards.h castle.h $(THIMBLE)/lib/libthimble.a
	mkdir -p $(BUILD)
	$(CC) $(CFLAGS) $(THIMBLE_CFLAGS) main.c guards.c $(LDFLAGS) $(THIMBLE_LIBS) -o $@

host: $(BUILD)/guards
	@$<

# Only these two need Rust. Commit what they write, and the rest of the team does not.
thimble/%/thimble.mk:
	$(TOOL) sdk --board $* -o thimble/$*

level:
	$(TOOL) bake castle.tmx --solid Walls --cost-property cost -o castle.h
