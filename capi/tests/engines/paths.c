/* One trip across level.txt, by each search, a distance field and a table. */
#include "bits.h"
#include "cells.h"
#include "example.h"
#include "table.h"

enum { WIDTH = 16, HEIGHT = 9, CELLS = WIDTH * HEIGHT, OPEN = 32, NODES = 48 };

static const uint8_t picture[] = {
#include "level.txt.inc"
};

static const thimble_cell start = {0, 8}, goal = {15, 0};

static void print_route(const char *name, uint32_t cost, const thimble_cell *cells, uint32_t count) {
    printf("%s, cost %lu:", name, (unsigned long)cost);
    for (uint32_t at = 0; at < count; at++) {
        printf(" %d,%d", cells[at].x, cells[at].y);
    }
    printf("\n");
}

static void by_astar(const char *name, const thimble_grid *grid) {
    static THIMBLE_MEMORY(memory, THIMBLE_ASTAR_BYTES(CELLS, OPEN));
    thimble_astar *search;
    thimble_found found;
    thimble_cell cells[CELLS];
    uint32_t count;
    CHECK(thimble_astar_init(&search, memory, sizeof memory, CELLS, OPEN));
    CHECK(thimble_astar_start(search, grid, start, goal));
    FINISH(thimble_astar_step(search, grid, &budget, &found));
    CHECK(thimble_astar_path(search, cells, CELLS, &count));
    print_route(name, found.cost, cells, count);
}

static void by_jumps(void) {
    static THIMBLE_MEMORY(memory, THIMBLE_JPS_BYTES(NODES, OPEN));
    thimble_bit_grid grid;
    thimble_jps *search;
    thimble_found found;
    thimble_cell cells[CELLS];
    uint32_t count;
    CHECK(thimble_bit_grid_open(&grid, bits_data, sizeof bits_data));
    CHECK(thimble_jps_init(&search, memory, sizeof memory, NODES, OPEN));
    CHECK(thimble_jps_start(search, &grid, start, goal));
    FINISH(thimble_jps_step(search, &grid, &budget, &found));
    CHECK(thimble_jps_path(search, cells, CELLS, &count));
    print_route("jump points", found.cost, cells, count);
}

static void walk_field(const char *name, thimble_field *field, const thimble_grid *grid, thimble_cell at) {
    thimble_cell cells[CELLS];
    uint32_t count = 0, cost;
    FINISH(thimble_field_step(field, grid, &goal, 1, &budget));
    CHECK(thimble_field_cost(field, at, &cost));
    for (;; at = cells[count++]) {
        CHECK(thimble_field_next(field, grid, at, &cells[count]));
        if (cells[count].x == at.x && cells[count].y == at.y) {
            break;
        }
    }
    print_route(name, cost, cells, count);
}

static void by_field(const thimble_grid *grid) {
    static THIMBLE_MEMORY(memory, THIMBLE_FIELD_BYTES(CELLS, OPEN));
    thimble_field *field;
    CHECK(thimble_field_init(&field, memory, sizeof memory, CELLS, OPEN));
    CHECK(thimble_field_start(field, grid, UINT32_MAX));
    walk_field("chasing", field, grid, start);
    CHECK(thimble_field_start_fleeing(field));
    walk_field("fleeing", field, grid, goal);
}

static void by_table(void) {
    thimble_table table;
    CHECK(thimble_verify(table_data, sizeof table_data));
    CHECK(thimble_table_open_compressed(&table, table_data, sizeof table_data));
    printf("table:");
    for (thimble_cell at = start; at.x != goal.x || at.y != goal.y;) {
        CHECK(thimble_table_next(&table, at, goal, &at));
        printf(" %d,%d", at.x, at.y);
    }
    printf("\n");
}

void find_paths(void) {
    static uint8_t tiles[CELLS];
    thimble_grid grid;
    for (int at = 0; at < CELLS; at++) {
        tiles[at] = picture[at / WIDTH * (sizeof picture / HEIGHT) + at % WIDTH] == '#';
    }
    CHECK(thimble_grid_open_tiles(&grid, tiles, sizeof tiles, WIDTH, HEIGHT, 1, THIMBLE_MOVES_EIGHT_ONE_OPEN));
    by_astar("tiles", &grid);
    CHECK(thimble_grid_open(&grid, cells_data, sizeof cells_data));
    by_astar("baked", &grid);
    by_jumps();
    by_field(&grid);
    by_table();
}
