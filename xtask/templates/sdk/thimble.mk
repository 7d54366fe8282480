# Thimble for one board. `cargo thimble sdk` writes this folder; do not edit it.
#   include thimble/thimble.mk
#   $(CC) $(THIMBLE_CFLAGS) game.c $(THIMBLE_LIBS)
# On the Game Boy Advance, THIMBLE_IWRAM_LIBS is the same library as ARM code for IWRAM.

THIMBLE_DIR := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
THIMBLE_CFLAGS := -I$(THIMBLE_DIR)/include

# What the game does not call drops out.
THIMBLE_LIBS := $(THIMBLE_DIR)/lib/libthimble.a -Wl,DROP_UNUSED
THIMBLE_IWRAM_LIBS := $(THIMBLE_DIR)/lib/libthimble-iwram.a -Wl,DROP_UNUSED
