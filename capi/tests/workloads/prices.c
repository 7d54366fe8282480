/* Times each call that takes no budget at its price, so that `--profile` says if one is too low. Every job's memory is
 * aligned only as a pointer is. */
#include "bits.h"
#include "castle.h"
#include "hubs.h"
#include "table.h"
#include "thimble_meter.h"

/* Each row is a name, a price and a call. A row with no price only prepares for those after it. */
#define CALLS(X)                                                                                                       \
    X(verify, THIMBLE_VERIFY_CREDITS(sizeof castle_data), thimble_verify(castle_data, sizeof castle_data))             \
    X(open_tiles, THIMBLE_OPEN_CREDITS, thimble_grid_open_tiles(&plain, tiles, 640, 32, 20, 1, THIMBLE_MOVES_EIGHT))   \
    X(tile_weights, THIMBLE_OPEN_CREDITS, thimble_grid_set_tile_weights(&plain, tiles, 1))                             \
    X(weights, THIMBLE_OPEN_CREDITS, thimble_grid_set_weights(&plain, tiles, 640))                                     \
    X(open, THIMBLE_OPEN_CREDITS, thimble_grid_open(&grid, castle_data, sizeof castle_data))                           \
    X(open_labels, THIMBLE_OPEN_CREDITS, thimble_grid_open_labels(&plain, &data, hubs_data, sizeof hubs_data))         \
    X(open_bits, THIMBLE_OPEN_CREDITS, thimble_bit_grid_open(&bits, bits_data, sizeof bits_data))                      \
    X(open_table, THIMBLE_OPEN_CREDITS, thimble_table_open_compressed(&table, table_data, sizeof table_data))          \
    X(table_next, THIMBLE_TABLE_CREDITS, thimble_table_next(&table, corner, (thimble_cell){15, 0}, cells))             \
    X(name, THIMBLE_READ_CREDITS, !thimble_status_name(THIMBLE_OUT_OF_STEPS))                                          \
    INIT(X, doors_init, doors, THIMBLE_DOORS_BYTES(128), 128)                                                          \
    X(set_doors, THIMBLE_OPEN_CREDITS, thimble_grid_set_doors(&grid, doors))                                           \
    X(fill, 0, fill_doors())                                                                                           \
    X(block, THIMBLE_DOOR_CREDITS(128), thimble_doors_block(doors, (thimble_cell){0, 0}))                              \
    X(is_open, THIMBLE_READ_CREDITS, thimble_grid_is_open(&grid, (thimble_cell){31, 19}, &number))                     \
    X(restore, THIMBLE_DOOR_CREDITS(128), thimble_doors_restore(doors, (thimble_cell){0, 0}))                          \
    X(weight, THIMBLE_READ_CREDITS, thimble_grid_weight(&grid, gate, &number))                                         \
    INIT(X, astar_init, astar, THIMBLE_ASTAR_BYTES(640, 128), 640, 128)                                                \
    X(astar_start, THIMBLE_START_CREDITS, thimble_astar_start(astar, &plain, gate, vault))                             \
    INIT(X, jps_init, jps, THIMBLE_JPS_BYTES(32, 16), 32, 16)                                                          \
    X(jps_start, THIMBLE_START_CREDITS, thimble_jps_start(jps, &bits, corner, (thimble_cell){15, 0}))                  \
    INIT(X, labels_init, labels, THIMBLE_LABELS_BYTES(HUBS_SLOTS, HUBS_PORTALS), HUBS_SLOTS, HUBS_PORTALS)             \
    X(labels_start, THIMBLE_START_CREDITS, thimble_labels_start(labels, &plain, gate, vault))                          \
    INIT(X, weighted_init, weighted, THIMBLE_WEIGHTED_BYTES(640, 128), 640, 128)                                       \
    X(weighted_start, THIMBLE_START_CREDITS, thimble_weighted_start(weighted, &grid, gate, vault))                     \
    X(search, 0, thimble_weighted_step(weighted, &grid, &plenty, &found))                                              \
    X(path, THIMBLE_COPY_CREDITS(34), thimble_weighted_path(weighted, cells, 34, &number))                             \
    X(explored, THIMBLE_EXPLORED_CREDITS(640), thimble_weighted_explored(weighted, &grid, set, 20, &peak))             \
    INIT(X, search_init, general, THIMBLE_SEARCH_BYTES(640, 64), 640, 64)                                              \
    X(general_start, THIMBLE_START_CREDITS, thimble_search_start(general, &grid, gate, vault))                         \
    X(stop, THIMBLE_READ_CREDITS, thimble_weighted_stop(weighted))                                                     \
    INIT(X, field_init_weighted, field, THIMBLE_FIELD_BYTES(640, 128), 640, 128)                                       \
    X(field_start, THIMBLE_START_CREDITS, thimble_field_start(field, &grid, UINT32_MAX))                               \
    X(flood, 0, thimble_field_step(field, &grid, &vault, 1, &plenty))                                                  \
    X(flooded, THIMBLE_EXPLORED_CREDITS(640), thimble_field_explored(field, &grid, set, 20, &peak))                    \
    X(field_cost, THIMBLE_READ_CREDITS, thimble_field_cost(field, gate, &number))                                      \
    X(field_next, THIMBLE_FIELD_NEXT_CREDITS, thimble_field_next(field, &grid, gate, cells))                           \
    X(cone, THIMBLE_OPEN_CREDITS, thimble_cone_init(&cone, 40, 120))                                                   \
    X(sight, THIMBLE_START_CREDITS, thimble_sight_start_cone(&sight, &cone, here, there, there))                       \
    INIT(X, fov_init, fov, THIMBLE_FOV_BYTES(8), 8)                                                                    \
    X(fov_start, THIMBLE_START_CREDITS, thimble_fov_start(fov, &grid, &(thimble_viewpoint){gate, 8, 0, 90, there}))    \
    INIT(X, reach_init, reach, THIMBLE_REACH_BYTES(3), 3)                                                              \
    X(reach_start, THIMBLE_START_CREDITS, thimble_reach_start(reach, &grid, gate, 3))                                  \
    X(reach_step, 0, thimble_reach_step(reach, &grid, &(thimble_mover){0}, &plenty))                                   \
    X(reach_cost, THIMBLE_READ_CREDITS, thimble_reach_cost(reach, gate, &number))                                      \
    X(reach_cells, THIMBLE_COPY_CREDITS(25), thimble_reach_cells(reach, places, 25, &number))                          \
    X(reach_path, THIMBLE_COPY_CREDITS(3), thimble_reach_path(reach, (thimble_cell){5, 5}, cells, 3, &number))         \
    INIT(X, crowd_init, crowd, THIMBLE_CROWD_BYTES(16), 16)                                                            \
    AGENTS(X, walker)                                                                                                  \
    INIT(X, crowd_init_tiles, crowd, THIMBLE_CROWD_TILES_BYTES(16, 32, 20), 16, 32, 20)                                \
    AGENTS(X, tile)                                                                                                    \
    X(occupant, THIMBLE_READ_CREDITS, thimble_crowd_occupant(crowd, gate, &agent))                                     \
    INIT(X, crowd_init_bodies, crowd, THIMBLE_CROWD_BODIES_BYTES(16), 16)                                              \
    AGENTS(X, body)                                                                                                    \
    INIT(X, executor_init, executor, THIMBLE_EXECUTOR_BYTES(1, 8, 2), sizeof state, 1, 8, 2)                           \
    X(think, 0, thimble_executor_think(executor, 0, &domain, state, &task, &plenty))                                   \
    X(tick, THIMBLE_TICK_CREDITS, thimble_executor_tick(executor, 0, &domain, state, &actor, &number))                 \
    X(idle, THIMBLE_THINK_CREDITS, thimble_executor_think(executor, 0, &domain, state, &task, &plenty))                \
    X(abort_plan, THIMBLE_TICK_CREDITS, thimble_executor_abort(executor, 0, &actor))                                   \
    INIT(X, planner_init, planner, THIMBLE_PLANNER_BYTES(sizeof state, 8, 2), sizeof state, 8, 2)                      \
    X(plan, THIMBLE_START_CREDITS + 12 * sizeof state, thimble_planner_start(planner, state, &task))                   \
    INIT(X, minimax_init, minimax, THIMBLE_MINIMAX_BYTES(sizeof state, 4, 16, 0), sizeof state, 4, 16, 0)              \
    X(play, THIMBLE_START_CREDITS + 12 * sizeof state, thimble_minimax_start(minimax, state, 4))

#define INIT(X, name, job, bytes, ...)                                                                                 \
    X(name, THIMBLE_INIT_CREDITS(bytes), thimble_##name(&job, take(bytes), bytes, __VA_ARGS__))

#define AGENTS(X, name)                                                                                                \
    X(name##_use, THIMBLE_READ_CREDITS, thimble_crowd_use_weighted(crowd, weighted))                                   \
    X(name##_add, THIMBLE_ADD_CREDITS(16), thimble_crowd_add(crowd, here, 32, &agent))                                 \
    X(name##_go, THIMBLE_AGENT_CREDITS, thimble_crowd_go(crowd, agent, there))                                         \
    X(name##_walk, 0, walk())                                                                                          \
    X(name##_read, THIMBLE_AGENT_CREDITS, thimble_crowd_read(crowd, agent, &seen))                                     \
    X(name##_all, THIMBLE_COPY_CREDITS(1), thimble_crowd_read_all(crowd, &seen, 1))                                    \
    X(name##_turn, THIMBLE_AGENT_CREDITS, thimble_crowd_go(crowd, agent, here))                                        \
    X(name##_habits, THIMBLE_AGENT_CREDITS, thimble_crowd_set_habits(crowd, agent, &(thimble_habits){.speed = 9}))     \
    X(name##_place, THIMBLE_PLACE_CREDITS, thimble_crowd_set_position(crowd, agent, there))                            \
    X(name##_remove, THIMBLE_PLACE_CREDITS, thimble_crowd_remove(crowd, agent))

static const thimble_cell gate = CASTLE_PLACE_GATE, vault = CASTLE_PLACE_VAULT, corner = {0, 8};
static const thimble_point here = {640, 640}, there = {7296, 4736};
static const thimble_task task = {1, {0}};
static thimble_budget plenty = {INT32_MAX};
static uint8_t tiles[640], state[THIMBLE_MAX_STATE_BYTES];
static uint32_t number;
static thimble_cell cells[34];
static thimble_place places[25];
static thimble_grid grid, plain;
static thimble_label_data data;
static thimble_bit_grid bits;
static thimble_table table;
static thimble_found found;
static thimble_cone cone;
static thimble_sight sight;
static thimble_agent agent;
static thimble_agent_state seen;
static thimble_doors *doors;
static thimble_astar *astar;
static thimble_jps *jps;
static thimble_labels *labels;
static thimble_weighted *weighted;
static thimble_field *field;
static thimble_fov *fov;
static thimble_reach *reach;
static thimble_crowd *crowd;
static thimble_executor *executor;
static thimble_planner *planner;
static thimble_minimax *minimax;

static void *take(uint32_t bytes) {
    static THIMBLE_MEMORY(memory, 32000);
    static uint32_t used = sizeof(void *);
    used += bytes;
    THIMBLE_METER_ASSERT(used <= sizeof memory);
    return (char *)memory + used - bytes;
}

static thimble_search *general;
static thimble_peak peak;
static uint32_t set[20];

/* 127 edits, all of walls, or else off the map. */
static thimble_status fill_doors(void) {
    thimble_status status = THIMBLE_OK;
    for (uint16_t at = 1; at < 128; at++) {
        status |= thimble_doors_block(doors, (thimble_cell){at, 19});
    }
    return status;
}

static thimble_status walk(void) {
    thimble_status status = THIMBLE_OK;
    for (int frame = 0; frame < 21; frame++) {
        status |= thimble_crowd_update(crowd, &grid, &plenty);
    }
    return status;
}

/* Task 1 is seven of action 0. */
static uint32_t methods(void *context, const thimble_task *it) { return (void)context, it->kind; }
static uint32_t apply(void *context, void *it, const thimble_task *action) { return (void)context, (void)action, ++*(uint8_t *)it; }
static uint32_t succeed(void *context, uint32_t who, const thimble_task *action) {
    return (void)context, (void)who, (void)action, THIMBLE_ACTION_SUCCESS;
}
static int32_t decompose(void *context, const void *it, const thimble_task *whole, uint32_t method, thimble_task *parts) {
    return (void)context, (void)it, (void)whole, (void)method, (void)parts, 7;
}
static const thimble_domain domain = {0, methods, decompose, apply, 0};
static const thimble_actor actor = {.tick = succeed};

#define DEFINE(name, price, call)                                                                                      \
    static void call_##name(void *status) { *(thimble_status *)status = (call); }
CALLS(DEFINE)

#define TIME(name, price, call)                                                                                        \
    if ((price) == 0) {                                                                                                \
        call_##name(&status);                                                                                          \
    } else {                                                                                                           \
        thimble_meter_call(price, call_##name, &status, #name);                                                        \
    }                                                                                                                  \
    thimble_meter_answer(number);                                                                                      \
    if (status != THIMBLE_OK) {                                                                                        \
        thimble_meter_fail(#name, __LINE__);                                                                          \
    }

void thimble_workload(void) {
    thimble_status status;
    CALLS(TIME)
}
