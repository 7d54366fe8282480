/* Ten guards walk their round of a castle with mud and doors, and chase a thief when they see one. */
#ifndef GUARDS_H
#define GUARDS_H

#include "thimble.h"

enum { GUARDS = 10, FRAMES = 3000, FRAME_CREDITS = 12000 };

/* What there is to draw. The thief comes after the guards. */
extern thimble_agent_state everyone[GUARDS + 1];
extern thimble_grid castle;
extern uint32_t arrests;

thimble_status guards_init(void);

/* All the AI of one frame. */
thimble_status guards_update(thimble_budget *budget);

/* Mixes where everyone is into a number. It is the same on every board. */
uint32_t guards_checksum(uint32_t so_far);

#endif
