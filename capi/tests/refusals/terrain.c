/* Hexagons, teleporters, the general search, and the cells explored. With FULL defined, it is for the library of `sdk --full`. */
#include "bits.h"
#include "expect.h"

/* A wall down the middle with a gap at the bottom. */
static const uint8_t tiles[] = {0, 0, 1, 0, 0, /**/ 0, 0, 1, 0, 0, /**/ 0, 0, 0, 0, 0};
static const thimble_cell start = {0, 0}, goal = {4, 0}, wall = {2, 0};
static const thimble_teleporter well[] = {{{1, 0}, {4, 0}, 5}}, free_well[] = {{{1, 0}, {4, 0}, 0}};
static thimble_grid grid, unopened;
static thimble_found found;
static thimble_peak peak;
static thimble_cell cells[8];
static uint32_t number, set[THIMBLE_SET_WORDS(5, 3)];

static void general(void) {
    thimble_search *search;
    thimble_crowd *crowd;
    EXPECT(BAD_ARGUMENT, thimble_search_init(&search, spare, sizeof spare, UINT32_MAX, 8));
    MAKE(search_init, search, THIMBLE_SEARCH_BYTES(15, 9), 15, 9);
    EXPECT(BAD_ARGUMENT, thimble_search_set_strategy(search, 5));
    EXPECT(OK, thimble_search_set_strategy(search, THIMBLE_STRATEGY_DIJKSTRA));
    EXPECT(NOT_STARTED, thimble_search_step(search, &grid, &plenty, &found));
    EXPECT(GOAL_IN_WALL, thimble_search_start(search, &grid, start, wall));
    EXPECT(OK, thimble_search_start(search, &grid, start, goal));
    EXPECT(NULL, thimble_search_write(search, &grid, &plenty, NULL, 8, &number));
    EXPECT(OK, thimble_search_write(search, &grid, &plenty, cells, 8, &number));
    HOLDS(number == 8 && cells[7].x == 4 && cells[7].y == 0);
    EXPECT(SHORT_BUFFER, thimble_search_explored(search, &grid, set, 2, &peak));
    EXPECT(OK, thimble_search_explored(search, &grid, set, 3, &peak));
    HOLDS(set[2] == 31 && !THIMBLE_SET_HAS(set, 5, 2, 0) && peak.open > 0);
    EXPECT(BAD_HANDLE, thimble_search_stop((void *)spare));
    MAKE(crowd_init, crowd, THIMBLE_CROWD_BYTES(1), 1);
    EXPECT(NULL, thimble_crowd_use_search(crowd, NULL));
    free(search), free(crowd);
}

static void explored(void) {
    thimble_astar *astar;
    thimble_weighted *weighted;
    thimble_field *field;
    MAKE(astar_init, astar, THIMBLE_ASTAR_BYTES(15, 9), 15, 9);
    MAKE(weighted_init, weighted, THIMBLE_WEIGHTED_BYTES(15, 9), 15, 9);
    MAKE(field_init, field, THIMBLE_FIELD_BYTES(15, 9), 15, 9);
    EXPECT(NULL, thimble_astar_explored(astar, &grid, set, 3, NULL));
    HOLDS(thimble_astar_explored(astar, &grid, set, 3, &peak) == THIMBLE_OK && !set[0] && !set[2]);
    EXPECT(OK, thimble_astar_start(astar, &grid, start, goal) | thimble_astar_step(astar, &grid, &plenty, &found));
    HOLDS(thimble_astar_explored(astar, &grid, set, 3, &peak) == THIMBLE_OK && THIMBLE_SET_HAS(set, 5, 2, 2));
    EXPECT(NULL, thimble_weighted_explored(weighted, &grid, NULL, 3, &peak));
    EXPECT(BAD_HANDLE, thimble_field_explored(field, &unopened, set, 3, &peak));
    EXPECT(OK, thimble_field_start(field, &grid, 12) | thimble_field_step(field, &grid, &start, 1, &plenty));
    HOLDS(thimble_field_explored(field, &grid, set, 3, &peak) == THIMBLE_OK && set[0] == 3 && set[1] == 1 && !set[2]);
    free(astar), free(weighted), free(field);
}

static void jump_doors(void) {
    const thimble_cell beside = {1, 0};
    thimble_bit_grid bits = {0};
    thimble_jps *search;
    thimble_doors *doors;
    uint32_t jumps[THIMBLE_SET_WORDS(BITS_WIDTH, BITS_HEIGHT)];
    MAKE(jps_init, search, THIMBLE_JPS_BYTES(32, 16), 32, 16);
    MAKE(doors_init, doors, THIMBLE_DOORS_BYTES(1), 1);
    EXPECT(BAD_HANDLE, thimble_bit_grid_set_doors(&bits, doors));
    EXPECT(OK, thimble_bit_grid_open(&bits, bits_data, sizeof bits_data));
    EXPECT(NULL, thimble_bit_grid_set_doors(&bits, NULL));
    EXPECT(OK, thimble_bit_grid_set_doors(&bits, doors));
    EXPECT(OK, thimble_jps_start(search, &bits, start, beside) | thimble_jps_step(search, &bits, &plenty, &found));
    EXPECT(SHORT_BUFFER, thimble_jps_explored(search, &bits, jumps, 1, &peak));
    HOLDS(thimble_jps_explored(search, &bits, jumps, BITS_HEIGHT, &peak) == THIMBLE_OK && jumps[0] & 1 && peak.nodes > 1);
    EXPECT(OK, thimble_doors_block(doors, beside));
    EXPECT(GOAL_IN_WALL, thimble_jps_start(search, &bits, start, beside));
    free(search), free(doors);
}

static void hexagons_and_teleporters(void) {
    thimble_grid hexagons = grid, linked = grid;
    thimble_point screen;
    EXPECT(BAD_ARGUMENT, thimble_grid_set_hexagons(&hexagons, 4));
    EXPECT(BAD_HANDLE, thimble_grid_set_hexagons(&unopened, 0));
    EXPECT(NULL, thimble_grid_set_teleporters(&linked, NULL, 1));
    EXPECT(BAD_ARGUMENT, thimble_grid_set_teleporters(&linked, free_well, 1));
    EXPECT(NULL, thimble_grid_to_screen(&grid, thimble_cell_centre(goal), NULL));
    EXPECT(OK, thimble_grid_to_screen(&grid, thimble_cell_centre(goal), &screen));
    EXPECT(BAD_HANDLE, thimble_grid_cell_at(&unopened, screen, cells));
    HOLDS(thimble_grid_cell_at(&grid, screen, cells) == THIMBLE_OK && cells[0].x == 4);
#ifndef FULL
    EXPECT(NEEDS_FULL, thimble_grid_set_hexagons(&hexagons, THIMBLE_STAGGER_ODD_ROWS));
    EXPECT(NEEDS_FULL, thimble_grid_set_teleporters(&linked, well, 1));
#else
    thimble_weighted *weighted;
    thimble_search *search;
    thimble_crowd *bodies;
    thimble_sight sight;
    thimble_cone cone;
    MAKE(weighted_init, weighted, THIMBLE_WEIGHTED_BYTES(15, 9), 15, 9);
    MAKE(search_init, search, THIMBLE_SEARCH_BYTES(15, 9), 15, 9);
    MAKE(crowd_init_bodies, bodies, THIMBLE_CROWD_BODIES_BYTES(1), 1);
    EXPECT(OK, thimble_grid_set_hexagons(&hexagons, THIMBLE_STAGGER_ODD_ROWS));
    EXPECT(OK, thimble_weighted_start(weighted, &hexagons, start, goal));
    HOLDS(thimble_weighted_step(weighted, &hexagons, &plenty, &found) == THIMBLE_OK && found.cost == 6 * 12);
    EXPECT(OK, thimble_crowd_use_weighted(bodies, weighted));
    EXPECT(NEEDS_SQUARES, thimble_crowd_update(bodies, &hexagons, &plenty));
    EXPECT(OK, thimble_cone_init(&cone, 5, 90) | thimble_sight_start_cone(&sight, &cone, screen, screen, screen));
    EXPECT(NEEDS_SQUARES, thimble_sight_step(&sight, &hexagons, &plenty, &number));
    EXPECT(OK, thimble_sight_step(&sight, &grid, &plenty, &number));

    EXPECT(OK, thimble_grid_set_teleporters(&linked, well, 1));
    EXPECT(HAS_TELEPORTERS, thimble_weighted_start(weighted, &linked, start, goal));
    EXPECT(OK, thimble_search_start(search, &linked, start, goal));
    EXPECT(OK, thimble_search_write(search, &linked, &plenty, cells, 8, &number));
    HOLDS(number == 2 && cells[0].x == 1 && cells[1].x == 4);
    free(weighted), free(search), free(bodies);
#endif
}

int main(void) {
    EXPECT(OK, thimble_grid_open_tiles(&grid, tiles, sizeof tiles, 5, 3, 1, THIMBLE_MOVES_FOUR));
    general(), explored(), jump_doors(), hexagons_and_teleporters();
    return failures != 0;
}
