/* The searches, tables and fields, the planner and alpha-beta. */
#include "bits.h"
#include "expect.h"
#include "table.h"

/* A wall down the middle with a gap at the bottom, and a corner that is walled in. */
static const uint8_t tiles[] = {0, 0, 1, 0, 1, 0, /**/ 0, 0, 1, 0, 1, 1, /**/ 0, 0, 0, 0, 0, 0};
static const thimble_cell start = {0, 0}, goal = {3, 0}, wall = {2, 0}, corner = {5, 0}, outside = {600, 0};
static thimble_grid grid;

static void levels(void) {
    thimble_bit_grid bits;
    EXPECT(NULL, thimble_grid_open_tiles(NULL, tiles, 18, 6, 3, 1, THIMBLE_MOVES_FOUR));
    EXPECT(MISALIGNED, thimble_grid_open_tiles(ODD(spare), tiles, 18, 6, 3, 1, THIMBLE_MOVES_FOUR));
    EXPECT(NULL, thimble_grid_open_tiles(&grid, NULL, 18, 6, 3, 1, THIMBLE_MOVES_FOUR));
    EXPECT(SHORT_BUFFER, thimble_grid_open_tiles(&grid, tiles, 17, 6, 3, 1, THIMBLE_MOVES_FOUR));
    EXPECT(SHORT_BUFFER, thimble_grid_open_tiles(&grid, tiles, 18, 65535, 65535, 1, THIMBLE_MOVES_FOUR));
    EXPECT(BAD_ARGUMENT, thimble_grid_open_tiles(&grid, tiles, 18, 6, 3, 1, 4));
    EXPECT(NOT_BAKED, thimble_grid_open(&grid, tiles, sizeof tiles));
    EXPECT(WRONG_KIND, thimble_grid_open(&grid, bits_data, sizeof bits_data));
    EXPECT(CUT_SHORT, thimble_bit_grid_open(&bits, bits_data, sizeof bits_data - 1));
    EXPECT(NULL, thimble_bit_grid_open(&bits, NULL, 99));
    EXPECT(CUT_SHORT, thimble_verify(NULL, 0));
    EXPECT(OK, thimble_grid_open_tiles(&grid, tiles, 18, 6, 3, 1, THIMBLE_MOVES_FOUR));
}

static void budgets(void) {
    thimble_budget budget = {100};
    EXPECT(OK, thimble_budget_spend(&budget, 120));
    EXPECT(PENDING, thimble_budget_spend(&budget, 1));
    HOLDS(budget.credits == -20);
    budget.credits = INT32_MIN;
    EXPECT(PENDING, thimble_budget_spend(&budget, UINT32_MAX));
    HOLDS(budget.credits < 0);
    EXPECT(NULL, thimble_budget_spend(NULL, 1));
}

static void astar(void) {
    thimble_astar *search;
    thimble_found found;
    thimble_grid unopened = {{0}};
    thimble_budget none = {0};
    thimble_cell *cells = malloc(3 * sizeof *cells);
    uint32_t count;
    EXPECT(BAD_ARGUMENT, thimble_astar_init(&search, spare, sizeof spare, 18, 65536));
    EXPECT(SHORT_BUFFER, thimble_astar_init(&search, spare, UINT32_MAX, UINT32_MAX, 8));
    MAKE(astar_init, search, THIMBLE_ASTAR_BYTES(18, 8), 18, 8);
    EXPECT(NOT_STARTED, thimble_astar_step(search, &grid, &plenty, &found));
    EXPECT(NULL, thimble_astar_start(NULL, &grid, start, goal));
    EXPECT(MISALIGNED, thimble_astar_stop(ODD(search)));
    EXPECT(BAD_HANDLE, thimble_astar_start(search, &unopened, start, goal));
    EXPECT(BAD_HANDLE, thimble_jps_stop((thimble_jps *)search));
    memcpy(spare, search, THIMBLE_ASTAR_BYTES(18, 8));
    EXPECT(BAD_HANDLE, thimble_astar_stop((thimble_astar *)spare));
    EXPECT(START_IN_WALL, thimble_astar_start(search, &grid, wall, goal));
    EXPECT(GOAL_OFF_MAP, thimble_astar_start(search, &grid, start, outside));

    EXPECT(OK, thimble_astar_start(search, &grid, start, goal));
    EXPECT(PENDING, thimble_astar_step(search, &grid, &none, &found));
    EXPECT(NOT_READY, thimble_astar_path(search, cells, 3, &count));
    EXPECT(NULL, thimble_astar_step(search, NULL, &plenty, &found));
    EXPECT(NULL, thimble_astar_step(search, &grid, NULL, &found));
    EXPECT(MISALIGNED, thimble_astar_step(search, &grid, &plenty, ODD(spare)));
    EXPECT(OK, thimble_astar_step(search, &grid, &plenty, &found));
    EXPECT(NULL, thimble_astar_path(search, NULL, 3, &count));
    EXPECT(NULL, thimble_astar_path(search, cells, 3, NULL));
    EXPECT(SHORT_BUFFER, thimble_astar_path(search, NULL, 0, &count));
    EXPECT(SHORT_BUFFER, thimble_astar_path(search, cells, 3, &count));
    HOLDS(count == 7 && found.cost == 7 * 12 && cells[2].x == 1 && cells[2].y == 2);

    EXPECT(OK, thimble_astar_start(search, &grid, start, corner));
    EXPECT(NO_PATH, thimble_astar_step(search, &grid, &plenty, &found));
    EXPECT(OK, thimble_astar_stop(search));
    EXPECT(OK, thimble_astar_step(search, &grid, &plenty, &found));
    HOLDS(found.is_partial == 1);
    free(search);

    MAKE(astar_init, search, THIMBLE_ASTAR_BYTES(17, 0), 17, 0);
    EXPECT(OUT_OF_CELLS, thimble_astar_start(search, &grid, start, goal));
    free(search), free(cells);
}

/* Each capacity from none up gives the answer or says what was short, and the largest gives the answer. */
static void jump_points(void) {
    const thimble_cell from = {0, 8}, to = {15, 0};
    thimble_bit_grid bits;
    thimble_status status;
    EXPECT(OK, thimble_bit_grid_open(&bits, bits_data, sizeof bits_data));
    for (uint32_t size = 0; size <= 48; size++) {
        thimble_jps *search;
        thimble_found found;
        uint32_t count;
        MAKE(jps_init, search, THIMBLE_JPS_BYTES(size, size / 4), size, size / 4);
        EXPECT(BAD_HANDLE, thimble_jps_start(search, (thimble_bit_grid *)&grid, from, to));
        EXPECT(OK, thimble_jps_start(search, &bits, from, to));
        status = thimble_jps_step(search, &bits, &plenty, &found);
        HOLDS(status == THIMBLE_OK || status == THIMBLE_OUT_OF_NODES || status == THIMBLE_OUT_OF_OPEN);
        HOLDS(thimble_jps_path(search, NULL, 0, &count) == (status ? THIMBLE_NOT_READY : THIMBLE_SHORT_BUFFER));
        free(search);
    }
    EXPECT(OK, status);
}

static void fields(void) {
    thimble_field *field;
    thimble_cell next;
    uint32_t cost;
    EXPECT(SHORT_BUFFER, thimble_field_init(&field, spare, sizeof spare, 1UL << 30, 8));
    MAKE(field_init, field, THIMBLE_FIELD_BYTES(19, 8), 19, 8);
    EXPECT(NO_PATH, thimble_field_cost(field, start, &cost));
    EXPECT(NOT_READY, thimble_field_start_fleeing(field));
    EXPECT(OK, thimble_field_start(field, &grid, 6 * 12));
    EXPECT(NULL, thimble_field_step(field, &grid, NULL, 1, &plenty));
    EXPECT(MISALIGNED, thimble_field_step(field, &grid, ODD(spare), 1, &plenty));
    EXPECT(OK, thimble_field_step(field, &grid, &goal, 1, &plenty));
    EXPECT(NO_PATH, thimble_field_next(field, &grid, start, &next));
    EXPECT(NO_PATH, thimble_field_cost(field, outside, &cost));
    EXPECT(NULL, thimble_field_next(field, &grid, goal, NULL));
    EXPECT(OK, thimble_field_cost(field, (thimble_cell){1, 0}, &cost));
    HOLDS(cost == 6 * 12);
    free(field);
}

static void tables(void) {
    thimble_table table;
    thimble_cell next;
    uint32_t node;
    EXPECT(OK, thimble_table_open_compressed(&table, table_data, sizeof table_data));
    EXPECT(UNKNOWN_NODE, thimble_table_next(&table, start, outside, &next));
    EXPECT(UNKNOWN_NODE, thimble_table_next_node(&table, 0, UINT32_MAX, &node));
    EXPECT(NULL, thimble_table_next(&table, start, goal, NULL));
    EXPECT(OK, thimble_table_next_node(&table, 0, 3, &node));
    HOLDS(node == 1);
    EXPECT(WRONG_KIND, thimble_table_open_matrix(&table, table_data, sizeof table_data));
    EXPECT(WRONG_KIND, thimble_table_open_indexed(&table, table_data, sizeof table_data));
    EXPECT(WRONG_KIND, thimble_table_open_area(&table, table_data, sizeof table_data));
    EXPECT(BAD_HANDLE, thimble_table_next(&table, start, goal, &next));
}

/* What the callbacks below do wrong. */
static enum { NOTHING, MANY_METHODS, MANY_SUBTASKS, REENTERS, NO_MOVES, THIRD_SIDE } fault;

/* Task 0 is task 1, which counts the state's last byte up, and then itself, until that byte is 5. */
static uint32_t methods(void *planner, const thimble_task *task) {
    if (fault == REENTERS) {
        EXPECT(BAD_HANDLE, thimble_planner_stop(planner));
    }
    return task->kind ? 0 : fault == MANY_METHODS ? THIMBLE_MAX_METHODS + 1 : 2;
}

static int32_t decompose(void *context, const void *state, const thimble_task *task, uint32_t method,
                         thimble_task *subtasks) {
    (void)context;
    subtasks[0] = (thimble_task){1, {0, 0, 0}}, subtasks[1] = *task;
    if (method == 0) {
        return ((const uint8_t *)state)[8] == 5 ? -1 : fault == MANY_SUBTASKS ? THIMBLE_MAX_SUBTASKS + 1 : 2;
    }
    return ((const uint8_t *)state)[8] == 5 ? 0 : -1;
}

static uint32_t apply(void *context, void *state, const thimble_task *task) {
    (void)context, (void)task;
    return ++((uint8_t *)state)[8] > 0;
}

static void plans(void) {
    const thimble_task task = {0, {0, 0, 0}};
    thimble_domain domain = {NULL, methods, decompose, NULL, 0};
    uint8_t *state = calloc(9, 1);
    thimble_planner *planner;
    thimble_planned planned;
    thimble_task first;
    uint32_t count;
    EXPECT(BAD_ARGUMENT, thimble_planner_init(&planner, spare, sizeof spare, 0, 8, 8));
    EXPECT(BAD_ARGUMENT, thimble_planner_init(&planner, spare, sizeof spare, 9, 0, 8));
    EXPECT(BAD_ARGUMENT, thimble_planner_init(&planner, spare, sizeof spare, UINT32_MAX, UINT32_MAX, 8));
    MAKE(planner_init, planner, THIMBLE_PLANNER_BYTES(9, 11, 6), 9, 11, 6);
    EXPECT(NULL, thimble_planner_step(planner, &domain, &plenty, &planned));
    domain.apply = apply, domain.context = planner;
    EXPECT(NOT_STARTED, thimble_planner_step(planner, &domain, &plenty, &planned));
    EXPECT(NULL, thimble_planner_start(planner, NULL, &task));
    EXPECT(MISALIGNED, thimble_planner_start(planner, state, ODD(spare)));
    for (fault = MANY_METHODS; fault <= REENTERS; fault++) {
        EXPECT(OK, thimble_planner_start(planner, state, &task));
        HOLDS(thimble_planner_step(planner, &domain, &plenty, &planned) ==
              (fault == REENTERS ? THIMBLE_OK : THIMBLE_BAD_CALLBACK));
    }
    fault = NOTHING;
    EXPECT(SHORT_BUFFER, thimble_planner_actions(planner, &first, 1, &count));
    HOLDS(count == 5 && planned.length == 5 && first.kind == 1);
    free(planner);

    for (uint32_t tasks = 1; tasks < 11; tasks++) {
        MAKE(planner_init, planner, THIMBLE_PLANNER_BYTES(9, tasks, 6), 9, tasks, 6);
        EXPECT(OK, thimble_planner_start(planner, state, &task));
        EXPECT(OUT_OF_TASKS, thimble_planner_step(planner, &domain, &plenty, &planned));
        EXPECT(NOT_READY, thimble_planner_actions(planner, &first, 1, &count));
        free(planner);
    }
    free(state);
}

/* Matches, of which a move takes one or two, and then whose turn it is. Taking the last wins. */
static uint32_t side(void *context, const void *position) {
    (void)context;
    return fault == THIRD_SIDE ? 2 : ((const uint8_t *)position)[1];
}

static void moves(void *context, const void *position, thimble_move_list *list) {
    (void)context;
    for (uint32_t taken = 1; fault != NO_MOVES && taken <= 2 && taken <= *(const uint8_t *)position; taken++) {
        thimble_move_list_push(list, taken);
    }
}

static void play(void *context, void *position, uint32_t taken) {
    (void)context;
    ((uint8_t *)position)[0] -= taken, ((uint8_t *)position)[1] ^= 1;
}

static uint32_t outcome(void *context, const void *position) {
    const uint8_t *it = position;
    (void)context;
    return it[0] ? THIMBLE_GOING_ON : it[1] ? THIMBLE_FIRST_WINS : THIMBLE_SECOND_WINS;
}

static uint32_t is_chance(void *context, const void *position) {
    (void)context;
    return ((const uint8_t *)position)[1];
}

static uint32_t weight(void *context, const void *position, uint32_t roll) {
    (void)context, (void)position;
    return roll << 16;
}

static void games(void) {
    thimble_game game = {.side = side, .moves = moves, .play = play};
    const uint8_t eight[2] = {8, 0}, none[2] = {0, 0};
    thimble_minimax *search;
    thimble_best best;
    EXPECT(NULL, thimble_move_list_push(NULL, 1));
    EXPECT(BAD_ARGUMENT, thimble_minimax_init(&search, spare, sizeof spare, 2, 256, 16, 0));
    EXPECT(SHORT_BUFFER, thimble_minimax_init(&search, spare, sizeof spare, 2, 8, 16, 1UL << 29));
    MAKE(minimax_init, search, THIMBLE_MINIMAX_BYTES(2, 8, 17, 3), 2, 8, 17, 3);
    EXPECT(NULL, thimble_minimax_step(search, &game, &plenty, &best));
    game.outcome = outcome;
    EXPECT(BAD_ARGUMENT, thimble_minimax_set_difficulty(search, 101, 0));
    EXPECT(BAD_ARGUMENT, thimble_minimax_start(search, eight, 0));
    EXPECT(OUT_OF_PLIES, thimble_minimax_start(search, eight, 9));
    EXPECT(NULL, thimble_minimax_start(search, NULL, 8));
    EXPECT(BAD_ARGUMENT, thimble_minimax_start_fixed(search, eight, 0));
    EXPECT(OUT_OF_PLIES, thimble_minimax_start_fixed(search, eight, 9));
    EXPECT(NULL, thimble_minimax_start_fixed(search, NULL, 8));
    EXPECT(NULL, thimble_minimax_start_fixed(NULL, eight, 8));
    EXPECT(OK, thimble_minimax_start(search, none, 8));
    EXPECT(GAME_OVER, thimble_minimax_step(search, &game, &plenty, &best));
    for (fault = NO_MOVES; fault <= THIRD_SIDE; fault++) {
        EXPECT(OK, thimble_minimax_start(search, eight, 8));
        EXPECT(BAD_CALLBACK, thimble_minimax_step(search, &game, &plenty, &best));
    }
    fault = NOTHING;
    EXPECT(OK, thimble_minimax_start(search, eight, 8));
    EXPECT(OK, thimble_minimax_step(search, &game, &plenty, &best));
    HOLDS(best.play == 2 && best.plies_to_win == 5);

    const thimble_game_options options = {.noisy_moves = moves, .is_chance = is_chance, .weight = weight};
    EXPECT(OK, thimble_minimax_start(search, eight, 8));
    EXPECT(NULL, thimble_minimax_step_with(search, &game, NULL, &plenty, &best));
    EXPECT(BAD_CALLBACK, thimble_minimax_step_with(search, &game, &options, &plenty, &best));
    EXPECT(OK, thimble_minimax_start(search, (const uint8_t[]){8, 1}, 8));
    EXPECT(DICE_TO_MOVE, thimble_minimax_step_with(search, &game, &options, &plenty, &best));
    free(search);

    MAKE(minimax_init, search, THIMBLE_MINIMAX_BYTES(2, 8, 3, 0), 2, 8, 3, 0);
    EXPECT(OK, thimble_minimax_start(search, eight, 8));
    EXPECT(OUT_OF_MOVES, thimble_minimax_step(search, &game, &plenty, &best));
    EXPECT(OK, thimble_minimax_stop(search));
    EXPECT(OK, thimble_minimax_step(search, &game, &plenty, &best));
    HOLDS(best.is_partial == 1);
    free(search);
}

int main(void) {
    levels(), budgets(), astar(), jump_points(), fields(), tables(), plans(), games();
    return failures != 0;
}
