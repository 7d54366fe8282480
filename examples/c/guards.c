#include "guards.h"

#include "castle.h"

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const thimble_status status_ = (call);                                                     \
        if (status_ < THIMBLE_OK) {                                                                \
            return status_;                                                                        \
        }                                                                                          \
    } while (0)

/* `cargo thimble budget --map castle.tmx` says how large OPEN must be. */
enum { THIEF = GUARDS, OPEN = 128, DOOR_FRAMES = 200, CHASE_FRAMES = 120 };

static const thimble_cell places[] = CASTLE_PLACES, posts[] = CASTLE_ROUTE_NIGHT_ROUND;
static const thimble_cell doorways[] = CASTLE_DOORS, gate = CASTLE_PLACE_GATE;

static THIMBLE_MEMORY(crowd_memory, THIMBLE_CROWD_BYTES(GUARDS + 1));
static THIMBLE_MEMORY(search_memory, THIMBLE_WEIGHTED_BYTES(CASTLE_CELLS, OPEN));
static THIMBLE_MEMORY(doors_memory, THIMBLE_DOORS_BYTES(1));
static thimble_crowd *crowd;
static thimble_doors *doors;

static thimble_agent agents[GUARDS + 1];
static struct {
    uint8_t post, chase_frames;
} guards[GUARDS];

/* The guards take turns to look. */
static thimble_cone eyes;
static thimble_sight sight;
static uint32_t looker, is_looking;

static uint32_t door_frames, shut_door, hideout;

thimble_agent_state everyone[GUARDS + 1];
thimble_grid castle;
uint32_t arrests;

thimble_status guards_init(void) {
    thimble_weighted *search;
    TRY(thimble_grid_open(&castle, castle_data, sizeof castle_data));
    TRY(thimble_doors_init(&doors, doors_memory, sizeof doors_memory, 1));
    TRY(thimble_grid_set_doors(&castle, doors));
    TRY(thimble_weighted_init(&search, search_memory, sizeof search_memory, CASTLE_CELLS, OPEN));
    TRY(thimble_crowd_init(&crowd, crowd_memory, sizeof crowd_memory, GUARDS + 1));
    TRY(thimble_crowd_use_weighted(crowd, search));
    TRY(thimble_cone_init(&eyes, 7, 120));
    for (uint32_t at = 0; at < GUARDS; at++) {
        guards[at].post = at % CASTLE_COUNT_ROUTE_NIGHT_ROUND;
        TRY(thimble_crowd_add(crowd, thimble_cell_centre(posts[guards[at].post]), 20 + at, &agents[at]));
    }
    return thimble_crowd_add(crowd, thimble_cell_centre(gate), 32, &agents[THIEF]);
}

static int has_stopped(const thimble_agent_state *agent) {
    return agent->progress != THIMBLE_AGENT_MOVING && agent->progress != THIMBLE_AGENT_WAITING;
}

/* One door is shut at a time. The crowd notices by itself. */
static thimble_status swing_doors(void) {
    if (++door_frames < DOOR_FRAMES) {
        return THIMBLE_OK;
    }
    TRY(thimble_doors_restore(doors, doorways[shut_door]));
    door_frames = 0;
    shut_door = (shut_door + 1) % CASTLE_COUNT_DOORS;
    return thimble_doors_block(doors, doorways[shut_door]);
}

static thimble_status look(thimble_budget *budget) {
    const thimble_agent_state *guard = &everyone[looker];
    const thimble_point thief = everyone[THIEF].position;
    if (!is_looking) {
        TRY(thimble_sight_start_cone(&sight, &eyes, guard->position, guard->facing, thief));
    }
    uint32_t sees;
    const thimble_status status = thimble_sight_step(&sight, &castle, budget, &sees);
    is_looking = status == THIMBLE_PENDING;
    if (status != THIMBLE_OK) {
        return status;
    }
    if (sees) {
        guards[looker].chase_frames = CHASE_FRAMES;
        TRY(thimble_crowd_go(crowd, agents[looker], thief));
    }
    looker = looker + 1 < GUARDS ? looker + 1 : 0;
    return THIMBLE_OK;
}

static thimble_status patrol(uint32_t at) {
    if (guards[at].chase_frames > 0) {
        const thimble_point here = everyone[at].position, thief = everyone[THIEF].position;
        if (here.x >> 8 == thief.x >> 8 && here.y >> 8 == thief.y >> 8) {
            arrests++;
            guards[at].chase_frames = 1;
            TRY(thimble_crowd_set_position(crowd, agents[THIEF], thimble_cell_centre(gate)));
        }
        if (--guards[at].chase_frames > 0) {
            return THIMBLE_OK;
        }
    } else if (has_stopped(&everyone[at])) {
        guards[at].post = (guards[at].post + 1) % CASTLE_COUNT_ROUTE_NIGHT_ROUND;
    } else {
        return THIMBLE_OK;
    }
    return thimble_crowd_go(crowd, agents[at], thimble_cell_centre(posts[guards[at].post]));
}

thimble_status guards_update(thimble_budget *budget) {
    /* The calls that take no budget are paid for first. */
    budget->credits -= 4000;
    TRY(swing_doors());
    TRY(thimble_crowd_read_all(crowd, everyone, GUARDS + 1));
    if (has_stopped(&everyone[THIEF])) {
        hideout = (hideout + 1) % CASTLE_COUNT_PLACES;
        TRY(thimble_crowd_go(crowd, agents[THIEF], thimble_cell_centre(places[hideout])));
    }
    for (uint32_t at = 0; at < GUARDS; at++) {
        TRY(patrol(at));
    }
    TRY(look(budget));
    return thimble_crowd_update(crowd, &castle, budget);
}

uint32_t guards_checksum(uint32_t so_far) {
    for (uint32_t at = 0; at <= THIEF; at++) {
        so_far = so_far * 31 + (uint32_t)everyone[at].position.x * 8191 + (uint32_t)everyone[at].position.y;
    }
    return so_far;
}
