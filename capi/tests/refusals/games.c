/* What a whole game calls: doors, weights, labels, crowds, sight, reach and running plans. */
#include "castle.h"
#include "expect.h"
#include "hubs.h"

/* A wall down the middle with a gap at the bottom, and mud before the gap. */
static const uint8_t tiles[] = {0, 0, 2, 0, 0, /**/ 0, 1, 2, 0, 0, /**/ 0, 0, 0, 0, 0}, mud[] = {1, 5};
static const thimble_cell start = {0, 0}, goal = {4, 0}, gap = {2, 2}, wall = {2, 0}, outside = {5000, 0};
static const thimble_point here = {128, 128}, there = {4 * 256 + 128, 128};
static thimble_grid grid, muddy, unopened;
static uint32_t number;

static void open_grids(void) {
    EXPECT(OK, thimble_grid_open_tiles(&grid, tiles, sizeof tiles, 5, 3, 2, THIMBLE_MOVES_FOUR));
    muddy = grid;
    EXPECT(OK, thimble_grid_set_tile_weights(&muddy, mud, sizeof mud));
}

static void names(void) {
    HOLDS(!strcmp(thimble_status_name(THIMBLE_NO_PATH), "THIMBLE_NO_PATH") && *thimble_status_name(INT32_MIN));
    HOLDS(thimble_cell_centre(goal).x == there.x && thimble_point_cell(there).x == goal.x);
}

static void weights(void) {
    thimble_grid baked;
    EXPECT(NULL, thimble_grid_is_open(NULL, start, &number));
    EXPECT(NULL, thimble_grid_is_open(&grid, start, NULL));
    EXPECT(BAD_HANDLE, thimble_grid_is_open(&unopened, start, &number));
    HOLDS(thimble_grid_is_open(&grid, outside, &number) == THIMBLE_OK && number == 0);
    EXPECT(NULL, thimble_grid_weight(&muddy, start, NULL));
    HOLDS(thimble_grid_weight(&muddy, outside, &number) == THIMBLE_OK && number == 1);
    HOLDS(thimble_grid_weight(&muddy, wall, &number) == THIMBLE_OK && number == 1);
    HOLDS(thimble_grid_weight(&muddy, (thimble_cell){1, 1}, &number) == THIMBLE_OK && number == 5);
    EXPECT(BAD_HANDLE, thimble_grid_set_weights(&unopened, tiles, sizeof tiles));
    EXPECT(NULL, thimble_grid_set_weights(&grid, NULL, sizeof tiles));
    EXPECT(SHORT_BUFFER, thimble_grid_set_weights(&grid, tiles, sizeof tiles - 1));
    EXPECT(SHORT_BUFFER, thimble_grid_set_tile_weights(&grid, mud, 1));
    EXPECT(NULL, thimble_grid_set_tile_weights(NULL, mud, 2));
    EXPECT(CUT_SHORT, thimble_grid_open(&baked, castle_data, sizeof castle_data - 1));
    EXPECT(OK, thimble_grid_open(&baked, castle_data, sizeof castle_data));
    EXPECT(WRONG_KIND, thimble_grid_set_tile_weights(&baked, mud, 2));

    thimble_astar *plain;
    thimble_field *field;
    MAKE(astar_init, plain, THIMBLE_ASTAR_BYTES(15, 8), 15, 8);
    EXPECT(HAS_WEIGHTS, thimble_astar_start(plain, &muddy, start, goal));
    MAKE(field_init, field, THIMBLE_FIELD_BYTES(15, 8), 15, 8);
    EXPECT(HAS_WEIGHTS, thimble_field_start(field, &muddy, UINT32_MAX));
    free(plain), free(field);
    MAKE(field_init_weighted, field, THIMBLE_FIELD_BYTES(15, 8), 15, 8);
    EXPECT(OK, thimble_field_start(field, &muddy, UINT32_MAX));
    EXPECT(OK, thimble_field_step(field, &muddy, &goal, 1, &plenty));
    HOLDS(thimble_field_cost(field, (thimble_cell){1, 0}, &number) == THIMBLE_OK && number == 9 * 12);
    free(field);

    thimble_weighted *search;
    thimble_found found;
    thimble_cell first;
    EXPECT(BAD_ARGUMENT, thimble_weighted_init(&search, spare, sizeof spare, 15, 65536));
    MAKE(weighted_init, search, THIMBLE_WEIGHTED_BYTES(15, 9), 15, 9);
    EXPECT(NOT_STARTED, thimble_weighted_step(search, &muddy, &plenty, &found));
    EXPECT(OUT_OF_CELLS, thimble_weighted_start(search, &baked, gap, gap));
    EXPECT(GOAL_IN_WALL, thimble_weighted_start(search, &muddy, start, wall));
    EXPECT(OK, thimble_weighted_start(search, &muddy, (thimble_cell){1, 0}, goal));
    EXPECT(NOT_READY, thimble_weighted_path(search, &first, 1, &number));
    EXPECT(NULL, thimble_weighted_step(search, &muddy, NULL, &found));
    EXPECT(OK, thimble_weighted_step(search, &muddy, &plenty, &found));
    EXPECT(SHORT_BUFFER, thimble_weighted_path(search, &first, 1, &number));
    HOLDS(found.cost == 9 * 12 && number == 9 && first.x == 0);
    EXPECT(BAD_HANDLE, thimble_weighted_stop((void *)spare));
    free(search);
}

static void doors(void) {
    thimble_doors *all;
    thimble_grid shut = grid;
    EXPECT(BAD_ARGUMENT, thimble_doors_init(&all, spare, sizeof spare, 129));
    MAKE(doors_init, all, THIMBLE_DOORS_BYTES(2), 2);
    EXPECT(NULL, thimble_grid_set_doors(&shut, NULL));
    EXPECT(BAD_HANDLE, thimble_grid_set_doors(&unopened, all));
    EXPECT(OK, thimble_grid_set_doors(&shut, all));
    EXPECT(OK, thimble_grid_set_tile_weights(&shut, mud, sizeof mud));
    EXPECT(NULL, thimble_doors_block(NULL, gap));
    EXPECT(BAD_ARGUMENT, thimble_doors_open(all, outside));
    EXPECT(OK, thimble_doors_block(all, gap));
    EXPECT(OK, thimble_doors_open(all, wall));
    EXPECT(OUT_OF_EDITS, thimble_doors_block(all, start));
    HOLDS(thimble_grid_is_open(&shut, gap, &number) == THIMBLE_OK && number == 0);
    HOLDS(thimble_grid_is_open(&shut, wall, &number) == THIMBLE_OK && number == 1);
    EXPECT(BAD_HANDLE, thimble_doors_restore((void *)spare, gap));
    EXPECT(OK, thimble_doors_restore(all, gap));
    HOLDS(thimble_grid_is_open(&shut, gap, &number) == THIMBLE_OK && number == 1);
    free(all);
}

static void labels(void) {
    const thimble_cell gate = HUBS_PLACE_GATE, vault = HUBS_PLACE_VAULT;
    thimble_label_data data;
    thimble_grid level;
    thimble_labels *search;
    thimble_found found;
    thimble_cell cells[64];
    EXPECT(NULL, thimble_grid_open_labels(&level, NULL, hubs_data, sizeof hubs_data));
    EXPECT(WRONG_KIND, thimble_grid_open_labels(&level, &data, castle_data, sizeof castle_data));
    EXPECT(BAD_HANDLE, thimble_grid_is_open(&level, gate, &number));
    EXPECT(OK, thimble_grid_open_labels(&level, &data, hubs_data, sizeof hubs_data));
    EXPECT(WRONG_KIND, thimble_grid_set_weights(&level, hubs_data, sizeof hubs_data));
    EXPECT(BAD_ARGUMENT, thimble_labels_init(&search, spare, sizeof spare, 513, 0));
    MAKE(labels_init, search, THIMBLE_LABELS_BYTES(HUBS_SLOTS, HUBS_PORTALS - 1), HUBS_SLOTS, HUBS_PORTALS - 1);
    EXPECT(OUT_OF_HUBS, thimble_labels_start(search, &level, gate, vault));
    free(search);
    MAKE(labels_init, search, THIMBLE_LABELS_BYTES(HUBS_SLOTS, HUBS_PORTALS), HUBS_SLOTS, HUBS_PORTALS);
    EXPECT(NOT_STARTED, thimble_labels_write(search, &level, &plenty, cells, 64, &number));
    EXPECT(WRONG_KIND, thimble_labels_start(search, &grid, start, goal));
    EXPECT(OK, thimble_labels_start(search, &level, gate, vault));
    EXPECT(NULL, thimble_labels_step(search, &level, &plenty, NULL));
    EXPECT(OK, thimble_labels_step(search, &level, &plenty, &found));
    EXPECT(NULL, thimble_labels_write(search, &level, &plenty, NULL, 64, &number));
    EXPECT(SHORT_BUFFER, thimble_labels_write(search, &level, &plenty, cells + 63, 1, &number));
    EXPECT(OK, thimble_labels_write(search, &level, &plenty, cells, 64, &number));
    HOLDS(cells[number - 1].x == vault.x && cells[number - 1].y == vault.y);
    free(search);
}

static void chase_with_no_search(thimble_crowd *crowd) {
    const thimble_cell source = thimble_point_cell(there);
    thimble_agent agent;
    thimble_agent_state state;
    thimble_field *field;
    MAKE(field_init, field, THIMBLE_FIELD_BYTES(15, 15), 15, 15);
    EXPECT(OK, thimble_crowd_add(crowd, here, 32, &agent));
    EXPECT(NO_SEARCH, thimble_crowd_go(crowd, agent, there));
    EXPECT(NO_SUCH_AGENT, thimble_crowd_go_with_field(crowd, (thimble_agent){0, 0}));
    EXPECT(OK, thimble_crowd_go_with_field(crowd, agent));
    EXPECT(NULL, thimble_crowd_update(crowd, NULL, &plenty));
    EXPECT(NULL, thimble_crowd_follow(crowd, &grid, NULL, &plenty));
    EXPECT(NULL, thimble_crowd_follow(crowd, &grid, field, NULL));
    EXPECT(BAD_HANDLE, thimble_crowd_follow(crowd, &grid, (void *)crowd, &plenty));
    EXPECT(HAS_WEIGHTS, thimble_crowd_follow(crowd, &muddy, field, &plenty));
    for (int frame = 0; frame < 200; frame++) {
        thimble_budget budget = {100000};
        /* At first the field has not even been started. */
        EXPECT(OK, thimble_crowd_follow(crowd, &grid, field, &budget));
        EXPECT(OK, thimble_crowd_update(crowd, &grid, &budget));
        EXPECT(OK, thimble_field_start(field, &grid, UINT32_MAX));
        EXPECT(OK, thimble_field_step(field, &grid, &source, 1, &budget));
    }
    HOLDS(thimble_crowd_read(crowd, agent, &state) == THIMBLE_OK && state.progress == THIMBLE_AGENT_ARRIVED);
    HOLDS(thimble_point_cell(state.position).x == source.x && thimble_point_cell(state.position).y == source.y);
    EXPECT(OK, thimble_crowd_remove(crowd, agent));
    free(field);
}

/* It has room for two. */
static void any_crowd(thimble_crowd *crowd, int is_on_tiles, int has_bodies) {
    const thimble_habits habits = {.speed = 64};
    thimble_agent agent, other, nobody = {0, 0};
    thimble_agent_state state;
    thimble_astar *plain;
    thimble_weighted *search;
    MAKE(astar_init, plain, THIMBLE_ASTAR_BYTES(15, 8), 15, 8);
    MAKE(weighted_init, search, THIMBLE_WEIGHTED_BYTES(15, 9), 15, 9);
    chase_with_no_search(crowd);
    EXPECT(NULL, thimble_crowd_use_astar(crowd, NULL));
    EXPECT(BAD_HANDLE, thimble_crowd_use_labels(crowd, (void *)plain));
    EXPECT(BAD_HANDLE, thimble_crowd_use_weighted((void *)plain, search));
    EXPECT(OK, thimble_crowd_use_astar(crowd, plain));
    EXPECT(HAS_WEIGHTS, thimble_crowd_update(crowd, &muddy, &plenty));
    EXPECT(OK, thimble_crowd_use_weighted(crowd, search));
    EXPECT(NULL, thimble_crowd_update(crowd, &muddy, NULL));

    EXPECT(NULL, thimble_crowd_add(crowd, here, 32, NULL));
    EXPECT(NO_SUCH_AGENT, thimble_crowd_go(crowd, nobody, there));
    EXPECT(OK, thimble_crowd_add(crowd, here, 32, &agent));
    if (is_on_tiles) {
        EXPECT(TILE_TAKEN, thimble_crowd_add(crowd, here, 32, &other));
        EXPECT(OFF_TILES, thimble_crowd_set_position(crowd, agent, (thimble_point){5 * 256, 0}));
        EXPECT(NULL, thimble_crowd_occupant(crowd, start, NULL));
        HOLDS(thimble_crowd_occupant(crowd, start, &other) == THIMBLE_OK && other.serial == agent.serial);
        HOLDS(thimble_crowd_occupant(crowd, outside, &other) == THIMBLE_OK && other.serial == 0);
    } else {
        EXPECT(WRONG_KIND, thimble_crowd_occupant(crowd, start, &other));
    }
    HOLDS(thimble_crowd_set_radius(crowd, agent, 64) == (has_bodies ? THIMBLE_OK : THIMBLE_WRONG_KIND));
    EXPECT(OK, thimble_crowd_add(crowd, there, 32, &other));
    EXPECT(OUT_OF_AGENTS, thimble_crowd_add(crowd, there, 32, &nobody));
    EXPECT(NULL, thimble_crowd_read_all(crowd, NULL, 2));
    EXPECT(SHORT_BUFFER, thimble_crowd_read_all(crowd, &state, 1));
    EXPECT(OK, thimble_crowd_remove(crowd, other));
    HOLDS(thimble_crowd_read_all(crowd, &state, 1) == THIMBLE_OK && state.position.x == here.x);
    EXPECT(NO_SUCH_AGENT, thimble_crowd_remove(crowd, other));
    EXPECT(NO_SUCH_AGENT, thimble_crowd_replan(crowd, other));
    EXPECT(NO_SUCH_AGENT, thimble_crowd_abort(crowd, (thimble_agent){UINT32_MAX, agent.serial}));
    EXPECT(NO_SUCH_AGENT, thimble_crowd_set_position(crowd, other, here));
    EXPECT(NO_SUCH_AGENT, thimble_crowd_read(crowd, other, &state));
    EXPECT(NULL, thimble_crowd_read(crowd, agent, NULL));
    EXPECT(NULL, thimble_crowd_set_habits(crowd, agent, NULL));
    EXPECT(OK, thimble_crowd_set_habits(crowd, agent, &habits));

    const thimble_point goals[] = {there, thimble_cell_centre(wall), {INT32_MAX, INT32_MIN}};
    for (int at = 0; at < 3; at++) {
        EXPECT(OK, thimble_crowd_go(crowd, agent, goals[at]));
        for (int frame = 0; frame < 200; frame++) {
            EXPECT(OK, thimble_crowd_update(crowd, &muddy, &(thimble_budget){20000}));
        }
        EXPECT(OK, thimble_crowd_read(crowd, agent, &state));
        HOLDS(state.progress == (at ? THIMBLE_AGENT_FAILED : THIMBLE_AGENT_ARRIVED));
        HOLDS(at == 2 || state.failure == (at ? THIMBLE_GOAL_IN_WALL : THIMBLE_OK));
    }
    free(crowd), free(plain), free(search);
}

static void crowds(void) {
    thimble_crowd *crowd;
    EXPECT(BAD_ARGUMENT, thimble_crowd_init(&crowd, spare, sizeof spare, UINT32_MAX));
    EXPECT(BAD_ARGUMENT, thimble_crowd_init_tiles(&crowd, spare, sizeof spare, 1, 65535, 65535));
    EXPECT(BAD_ARGUMENT, thimble_crowd_init_bodies(&crowd, spare, sizeof spare, THIMBLE_MAX_AGENTS + 1));
    MAKE(crowd_init, crowd, THIMBLE_CROWD_BYTES(2), 2);
    any_crowd(crowd, 0, 0);
    MAKE(crowd_init_tiles, crowd, THIMBLE_CROWD_TILES_BYTES(2, 5, 3), 2, 5, 3);
    any_crowd(crowd, 1, 0);
    MAKE(crowd_init_bodies, crowd, THIMBLE_CROWD_BODIES_BYTES(2), 2);
    any_crowd(crowd, 0, 1);
}

static void senses(void) {
    thimble_cone cone = {{0}};
    thimble_sight sight = {{0}};
    EXPECT(BAD_HANDLE, thimble_sight_step(&sight, &grid, &plenty, &number));
    EXPECT(BAD_HANDLE, thimble_sight_start_cone(&sight, &cone, here, there, there));
    EXPECT(NULL, thimble_cone_init(NULL, 8, 90));
    EXPECT(OK, thimble_cone_init(&cone, 255, 65535));
    EXPECT(NULL, thimble_sight_start(NULL, here, there));
    EXPECT(OK, thimble_sight_start(&sight, here, (thimble_point){INT32_MAX, INT32_MIN}));
    EXPECT(NULL, thimble_sight_step(&sight, &grid, &plenty, NULL));
    HOLDS(thimble_sight_step(&sight, &grid, &plenty, &number) == THIMBLE_OK && number == 0);
    EXPECT(OK, thimble_sight_start_cone(&sight, &cone, here, there, thimble_cell_centre(wall)));
    HOLDS(thimble_sight_step(&sight, &grid, &plenty, &number) == THIMBLE_OK && number == 1);

    thimble_fov *fov;
    uint32_t *seen = calloc(THIMBLE_SET_WORDS(5, 3), 4);
    EXPECT(BAD_ARGUMENT, thimble_fov_init(&fov, spare, sizeof spare, 121));
    MAKE(fov_init, fov, THIMBLE_FOV_BYTES(5), 5);
    EXPECT(NOT_STARTED, thimble_fov_step(fov, &grid, &plenty, seen, 3));
    EXPECT(NULL, thimble_fov_start(fov, &grid, NULL));
    EXPECT(OUT_OF_RANGE, thimble_fov_start(fov, &grid, &(thimble_viewpoint){.eye = start, .radius = 6}));
    EXPECT(START_OFF_MAP, thimble_fov_start(fov, &grid, &(thimble_viewpoint){.eye = outside, .radius = 5}));
    EXPECT(OK, thimble_fov_start(fov, &grid, &(thimble_viewpoint){.eye = start, .radius = 5}));
    EXPECT(NULL, thimble_fov_step(fov, &grid, &plenty, NULL, 3));
    EXPECT(SHORT_BUFFER, thimble_fov_step(fov, &grid, &plenty, seen, 2));
    EXPECT(OK, thimble_fov_step(fov, &grid, &plenty, seen, 3));
    HOLDS(THIMBLE_SET_HAS(seen, 5, 2, 0) && THIMBLE_SET_HAS(seen, 5, 1, 2) && !THIMBLE_SET_HAS(seen, 5, 3, 0));
    free(fov), free(seen);
}

static uint32_t passage(void *answer, thimble_cell cell) {
    (void)cell;
    return *(uint32_t *)answer;
}

static void reach(void) {
    uint32_t answer = 7;
    const thimble_mover mover = {&answer, passage, 0}, by_weight = {0};
    thimble_reach *job;
    thimble_place place;
    thimble_cell cell;
    EXPECT(BAD_ARGUMENT, thimble_reach_init(&job, spare, sizeof spare, 127));
    MAKE(reach_init, job, THIMBLE_REACH_BYTES(2), 2);
    EXPECT(NOT_STARTED, thimble_reach_step(job, &grid, &mover, &plenty));
    EXPECT(START_OFF_MAP, thimble_reach_start(job, &grid, outside, 2));
    EXPECT(OK, thimble_reach_start(job, &grid, start, 2));
    EXPECT(NULL, thimble_reach_step(job, &grid, NULL, &plenty));
    EXPECT(BAD_CALLBACK, thimble_reach_step(job, &grid, &mover, &plenty));
    EXPECT(NOT_READY, thimble_reach_cost(job, start, &number));
    answer = THIMBLE_PASSAGE_OPEN + 1;
    EXPECT(OK, thimble_reach_start(job, &grid, start, 9));
    EXPECT(OUT_OF_RANGE, thimble_reach_step(job, &grid, &mover, &plenty));
    EXPECT(OK, thimble_reach_start(job, &muddy, start, 2));
    EXPECT(OK, thimble_reach_step(job, &muddy, &by_weight, &plenty));
    EXPECT(NO_PATH, thimble_reach_cost(job, (thimble_cell){1, 1}, &number));
    EXPECT(NULL, thimble_reach_cells(job, NULL, 1, &number));
    EXPECT(SHORT_BUFFER, thimble_reach_cells(job, &place, 1, &number));
    HOLDS(number == 4 && place.cost == 0);
    EXPECT(NO_PATH, thimble_reach_path(job, outside, &cell, 1, &number));
    EXPECT(SHORT_BUFFER, thimble_reach_path(job, (thimble_cell){0, 2}, &cell, 1, &number));
    HOLDS(number == 2 && cell.y == 1);
    free(job);
}

/* Task N is N actions, each of which counts the state's last byte up. Its first byte counts the ticks. */
static uint32_t methods(void *context, const thimble_task *task) {
    (void)context;
    return task->kind > 0;
}

static int32_t decompose(void *context, const void *state, const thimble_task *task, uint32_t method, thimble_task *subtasks) {
    (void)context, (void)state, (void)method;
    subtasks[1].kind = task->kind - 1;
    return task->kind > 1 ? 2 : 1;
}

static uint32_t apply(void *context, void *state, const thimble_task *task) {
    (void)context, (void)task;
    return ++((uint8_t *)state)[2] > 0;
}

static uint32_t tick(void *state, uint32_t agent, const thimble_task *action) {
    (void)action;
    ++*(uint8_t *)state;
    return agent == 0 ? 9 : THIMBLE_ACTION_SUCCESS;
}

static void plans(void) {
    const thimble_domain domain = {NULL, methods, decompose, apply, 0};
    const thimble_task two = {2, {0}}, many = {THIMBLE_MAX_STEPS + 1, {0}};
    uint8_t *state = calloc(3, 1);
    const thimble_actor actor = {.context = state, .tick = tick}, idle = {0};
    thimble_executor *all;
    thimble_task action;
    EXPECT(BAD_ARGUMENT, thimble_executor_init(&all, spare, sizeof spare, THIMBLE_MAX_STATE_BYTES + 1, 1, 8, 8));
    EXPECT(BAD_ARGUMENT, thimble_executor_init(&all, spare, sizeof spare, 3, UINT32_MAX, 8, 8));
    MAKE(executor_init, all, THIMBLE_EXECUTOR_BYTES(2, 40, 3), 3, 2, 40, 3);
    EXPECT(BAD_ARGUMENT, thimble_executor_think(all, 2, &domain, state, &two, &plenty));
    EXPECT(NULL, thimble_executor_think(all, 1, &domain, NULL, &two, &plenty));
    EXPECT(NULL, thimble_executor_think(all, 1, NULL, state, &two, &plenty));
    EXPECT(OUT_OF_STEPS, thimble_executor_think(all, 1, &domain, state, &many, &plenty));
    HOLDS(thimble_executor_tick(all, 1, &domain, state, &actor, &number) == THIMBLE_OK && number == THIMBLE_PLAN_STUCK);
    EXPECT(OK, thimble_executor_think(all, 1, &domain, state, &two, &plenty));
    EXPECT(NULL, thimble_executor_tick(all, 1, &domain, state, &idle, &number));
    EXPECT(NULL, thimble_executor_tick(all, 1, &domain, state, &actor, NULL));
    HOLDS(thimble_executor_tick(all, 1, &domain, state, &actor, &number) == THIMBLE_OK && number == THIMBLE_PLAN_ACTING);
    HOLDS(thimble_executor_tick(all, 1, &domain, state, &actor, &number) == THIMBLE_OK && number == THIMBLE_PLAN_DONE);
    HOLDS(state[0] == 2 && state[2] == 2);
    EXPECT(OK, thimble_executor_think(all, 0, &domain, state, &two, &plenty));
    EXPECT(BAD_CALLBACK, thimble_executor_tick(all, 0, &domain, state, &actor, &number));
    EXPECT(NO_PLAN, thimble_executor_running(all, 0, &action));
    EXPECT(NULL, thimble_executor_running(all, 0, NULL));
    EXPECT(NULL, thimble_executor_abort(all, 0, NULL));
    EXPECT(OK, thimble_executor_abort(all, 0, &actor));
    EXPECT(BAD_ARGUMENT, thimble_executor_reconsider(all, UINT32_MAX));
    free(all), free(state);
}

static void a_level_must_lie_within_a_crowds_tiles(void) {
    thimble_crowd *crowd;
    thimble_astar *search;
    MAKE(crowd_init_tiles, crowd, THIMBLE_CROWD_TILES_BYTES(1, 3, 5), 1, 3, 5);
    MAKE(astar_init, search, THIMBLE_ASTAR_BYTES(15, 8), 15, 8);
    EXPECT(OK, thimble_crowd_use_astar(crowd, search));
    EXPECT(OFF_TILES, thimble_crowd_update(crowd, &grid, &plenty));
    free(crowd), free(search);
}

static void a_crowd_of_any_size_fits_the_bytes_that_its_macro_gives(void) {
    static const uint32_t sizes[] = {0, 1, 2, 3, 16, 101, THIMBLE_MAX_AGENTS};
    for (const uint32_t *agents = sizes; agents < sizes + 7; agents++) {
        thimble_crowd *passing, *on_tiles, *bodies;
        MAKE(crowd_init, passing, THIMBLE_CROWD_BYTES(*agents), *agents);
        MAKE(crowd_init_tiles, on_tiles, THIMBLE_CROWD_TILES_BYTES(*agents, 7, 3), *agents, 7, 3);
        MAKE(crowd_init_bodies, bodies, THIMBLE_CROWD_BODIES_BYTES(*agents), *agents);
        free(passing), free(on_tiles), free(bodies);
    }
}

int main(void) {
    a_crowd_of_any_size_fits_the_bytes_that_its_macro_gives();
    open_grids(), names(), weights(), doors(), labels(), crowds(), senses(), reach(), plans();
    a_level_must_lie_within_a_crowds_tiles();
    return failures != 0;
}
