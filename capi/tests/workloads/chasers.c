/* Twenty monsters of each kind of crowd chase a player by a field. Each call is timed alone, so that `--profile` says if it charges too little. */
#include "castle.h"
#include "thimble_meter.h"

#define OK(call) THIMBLE_METER_ASSERT((call) == THIMBLE_OK)

enum { MONSTERS = 20, OPEN = 128, STAY_FRAMES = 500 };

static THIMBLE_MEMORY(crowd_memory, THIMBLE_CROWD_BODIES_BYTES(MONSTERS) + THIMBLE_CROWD_TILES_BYTES(0, CASTLE_WIDTH, CASTLE_HEIGHT));
static THIMBLE_MEMORY(field_memory, THIMBLE_FIELD_BYTES(CASTLE_CELLS, OPEN));
static THIMBLE_MEMORY(doors_memory, THIMBLE_DOORS_BYTES(1));
static thimble_grid castle;
static thimble_crowd *crowd;
static thimble_field *field;
static thimble_cell player;

static thimble_status flood(void *context, thimble_budget *budget) {
    (void)context;
    budget->credits -= THIMBLE_START_CREDITS;
    const thimble_status status = thimble_field_start(field, &castle, UINT32_MAX);
    return status ? status : thimble_field_step(field, &castle, &player, 1, budget);
}

static thimble_status move(void *context, thimble_budget *budget) {
    (void)context;
    const thimble_status status = thimble_crowd_follow(crowd, &castle, field, budget);
    return status ? status : thimble_crowd_update(crowd, &castle, budget);
}

static void release(void) {
    for (uint16_t at = 0; at < MONSTERS; at++) {
        thimble_agent monster;
        OK(thimble_crowd_add(crowd, thimble_cell_centre((thimble_cell){1 + at % 5, 1 + at / 5}), 32 + at % 3 * 4, &monster));
        OK(thimble_crowd_go_with_field(crowd, monster));
    }
}

static void have_caught_up(void) {
    static thimble_agent_state monsters[MONSTERS];
    OK(thimble_crowd_read_all(crowd, monsters, MONSTERS));
    for (uint32_t at = 0; at < MONSTERS; at++) {
        const thimble_cell cell = thimble_point_cell(monsters[at].position);
        const int east = cell.x - player.x, south = cell.y - player.y;
        THIMBLE_METER_ASSERT(east * east + south * south <= 36);
        thimble_meter_mix((uint32_t)monsters[at].position.x);
    }
}

/* A macro, so that each kind has a line of its own in the profile. */
#define CHASE(init)                                                                                                    \
    OK(init);                                                                                                          \
    release();                                                                                                         \
    for (uint32_t frame = 0; frame < 2 * STAY_FRAMES; frame++) {                                                       \
        player = haunts[frame / STAY_FRAMES];                                                                          \
        THIMBLE_METER_ASSERT(time_flood() >= THIMBLE_OK);                                                              \
        OK(THIMBLE_METER_FRAME(move, 0));                                                                              \
    }                                                                                                                  \
    have_caught_up()

static thimble_status time_flood(void) {
    return THIMBLE_METER_FRAME(flood, 0);
}

void thimble_workload(void) {
    static const thimble_cell haunts[] = {CASTLE_PLACE_WELL, CASTLE_PLACE_KITCHEN}, pantry = CASTLE_PLACE_PANTRY;
    thimble_doors *doors;
    OK(thimble_grid_open(&castle, castle_data, sizeof castle_data));
    OK(thimble_doors_init(&doors, doors_memory, sizeof doors_memory, 1));
    OK(thimble_grid_set_doors(&castle, doors));
    OK(thimble_doors_block(doors, pantry));
    OK(thimble_field_init_weighted(&field, field_memory, sizeof field_memory, CASTLE_CELLS, OPEN));
    thimble_meter_set_frame_credits(30000);
    CHASE(thimble_crowd_init(&crowd, crowd_memory, sizeof crowd_memory, MONSTERS));
    CHASE(thimble_crowd_init_tiles(&crowd, crowd_memory, sizeof crowd_memory, MONSTERS, CASTLE_WIDTH, CASTLE_HEIGHT));
    CHASE(thimble_crowd_init_bodies(&crowd, crowd_memory, sizeof crowd_memory, MONSTERS));
}
