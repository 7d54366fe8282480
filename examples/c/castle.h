/* `cargo thimble bake` wrote this file; do not edit it. */
#ifndef CASTLE_BAKED_H
#define CASTLE_BAKED_H

#include <stdint.h>

/* The level's size, and the editor's column and row for cell 0,0. */
#define CASTLE_WIDTH 32
#define CASTLE_HEIGHT 20
#define CASTLE_CELLS 640
#define CASTLE_ORIGIN_X (0)
#define CASTLE_ORIGIN_Y (0)

/* Each place is {x, y}. */
#define CASTLE_PLACE_GATE {2, 2}
#define CASTLE_PLACE_WELL {15, 1}
#define CASTLE_PLACE_HALL {29, 4}
#define CASTLE_PLACE_KITCHEN {9, 14}
#define CASTLE_PLACE_VAULT {28, 18}
#define CASTLE_PLACE_STABLES {1, 18}
#define CASTLE_PLACE_NIGHT_ROUND {5, 7}
#define CASTLE_PLACE_GATEHOUSE {7, 3}
#define CASTLE_PLACE_PANTRY {12, 9}
#define CASTLE_PLACE_GARDEN {17, 12}
#define CASTLE_PLACE_STRONGROOM {24, 17}
#define CASTLE_COUNT_PLACES 11
#define CASTLE_PLACES {{2, 2}, {15, 1}, {29, 4}, {9, 14}, {28, 18}, {1, 18}, {5, 7}, {7, 3}, {12, 9}, {17, 12}, {24, 17}}

/* Each route is a list of cells. */
#define CASTLE_COUNT_ROUTE_NIGHT_ROUND 8
#define CASTLE_ROUTE_NIGHT_ROUND {{5, 7}, {9, 1}, {19, 2}, {29, 7}, {29, 11}, {20, 17}, {15, 11}, {5, 12}}

/* So is each door. The last list has the cells of them all. */
#define CASTLE_COUNT_DOOR_GATEHOUSE 1
#define CASTLE_DOOR_GATEHOUSE {{7, 3}}
#define CASTLE_COUNT_DOOR_PANTRY 1
#define CASTLE_DOOR_PANTRY {{12, 9}}
#define CASTLE_COUNT_DOOR_GARDEN 1
#define CASTLE_DOOR_GARDEN {{17, 12}}
#define CASTLE_COUNT_DOOR_STRONGROOM 1
#define CASTLE_DOOR_STRONGROOM {{24, 17}}
#define CASTLE_COUNT_DOORS 4
#define CASTLE_DOORS {{7, 3}, {12, 9}, {17, 12}, {24, 17}}

/* Each teleporter is {from, to, cost}. */
#define CASTLE_COUNT_TELEPORTERS 0

/* Each waypoint is its node's number. */
#define CASTLE_COUNT_WAYPOINTS 0

/* Each source file that uses the data has its own copy, so use it in one. */
#ifdef _MSC_VER
__declspec(align(8))
#else
__attribute__((aligned(8), unused))
#endif
static const uint8_t castle_data[869] = {
    84, 72, 77, 66, 114, 26, 236, 196, 71, 87, 1, 0, 101, 3, 0, 0, 213, 94, 186, 55, 201, 0, 0, 0,
    84, 72, 77, 66, 57, 16, 219, 180, 71, 82, 1, 0, 201, 0, 0, 0, 213, 94, 186, 55, 32, 0, 20, 0,
    0, 0, 0, 60, 60, 60, 60, 60, 16, 60, 60, 12, 12, 60, 60, 60, 32, 60, 60, 60, 60, 0, 0, 0,
    0, 47, 47, 63, 47, 47, 33, 47, 47, 12, 44, 63, 47, 47, 34, 47, 15, 63, 47, 0, 0, 0, 0, 62,
    62, 63, 62, 62, 62, 62, 62, 32, 62, 63, 14, 14, 62, 62, 16, 63, 62, 0, 0, 0, 0, 63, 63, 63,
    63, 63, 63, 63, 63, 2, 63, 63, 56, 56, 63, 63, 1, 63, 63, 0, 0, 0, 0, 59, 59, 59, 63, 59,
    59, 59, 59, 0, 59, 59, 63, 59, 59, 59, 56, 63, 59, 0, 0, 0, 0, 63, 51, 51, 63, 63, 51, 51,
    63, 8, 63, 63, 63, 15, 15, 63, 31, 63, 31, 0, 0, 0, 0, 63, 39, 39, 63, 63, 39, 39, 63, 0,
    63, 63, 63, 60, 60, 63, 1, 63, 61, 0, 0, 0, 0, 15, 14, 14, 15, 15, 14, 14, 15, 0, 15, 15,
    15, 15, 15, 15, 0, 15, 15, 0, 0, 128, 2, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    4, 4, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 4, 4, 4, 4, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4, 4, 4, 4, 4, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    4, 4, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 4, 4, 4, 4, 4, 4, 4, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 4, 4, 4, 4, 4, 4, 4, 4, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4, 4, 4, 1, 1, 4, 4,
    4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4,
    4, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 4, 4, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1,
};

#endif
