/* Thimble: game AI with no heap and no dropped frame. docs/c.md is the manual.
 * cbindgen makes this file from capi/src; do not edit it. */

#ifndef THIMBLE_H
#define THIMBLE_H

#include <stdint.h>

/* Declares memory for a job, of at least so many bytes and aligned as it must be. */
#define THIMBLE_MEMORY(name, bytes) uint64_t name[((bytes) + 7) / 8]

/* The bytes that each job needs, for the same capacities as its `_init` is given. */
#define THIMBLE_ASTAR_BYTES(cells, open) \
    (THIMBLE_ASTAR_FIXED_BYTES + THIMBLE_ROUND(cells) + 8UL * (open))
#define THIMBLE_JPS_BYTES(nodes, open) \
    (THIMBLE_JPS_FIXED_BYTES + THIMBLE_ROUND(12UL * (nodes)) + THIMBLE_ROUND(2UL * (nodes)) + \
     8UL * (open))
#define THIMBLE_FIELD_BYTES(cells, open) \
    (THIMBLE_FIELD_FIXED_BYTES + THIMBLE_ROUND(4UL * (cells)) + 8UL * (open))
#define THIMBLE_PLANNER_BYTES(state_bytes, tasks, choices) \
    (THIMBLE_PLANNER_FIXED_BYTES + THIMBLE_ROUND(state_bytes) * ((tasks) + 1UL) + \
     16UL * (tasks) + 40UL * (choices))
#define THIMBLE_MINIMAX_BYTES(position_bytes, plies, moves, entries) \
    (THIMBLE_MINIMAX_FIXED_BYTES + THIMBLE_ROUND(position_bytes) * ((plies) + 1UL) + \
     64UL * (plies) + THIMBLE_ROUND(4UL * (moves)) + 8UL * (entries))
#define THIMBLE_WEIGHTED_BYTES(cells, open) \
    (THIMBLE_WEIGHTED_FIXED_BYTES + THIMBLE_ROUND(cells) + 8UL * (open))
#define THIMBLE_SEARCH_BYTES(cells, open) \
    (THIMBLE_SEARCH_FIXED_BYTES + 2 * THIMBLE_ROUND(4UL * (cells)) + 8UL * (open))
#define THIMBLE_LABELS_BYTES(slots, portals) \
    (THIMBLE_LABELS_FIXED_BYTES + THIMBLE_ROUND(4UL * (slots)) + THIMBLE_ROUND(12UL * (portals)))
#define THIMBLE_DOORS_BYTES(edits) (THIMBLE_DOORS_FIXED_BYTES + 2 * THIMBLE_ROUND(4UL * (edits)))
#define THIMBLE_CROWD_BYTES(agents) \
    (THIMBLE_CROWD_FIXED_BYTES + THIMBLE_CROWD_AGENT_BYTES * 1UL * (agents))
#define THIMBLE_CROWD_TILES_BYTES(agents, width, height) \
    (THIMBLE_CROWD_BYTES(agents) + 128 + 40UL * (agents) + THIMBLE_ROUND(2UL * (width) * (height)))
#define THIMBLE_CROWD_BODIES_BYTES(agents) (THIMBLE_CROWD_BYTES(agents) + 576 + 80UL * (agents))
#define THIMBLE_FOV_BYTES(radius) (THIMBLE_FOV_FIXED_BYTES + THIMBLE_ROUND(radius) + 24UL * (radius))
#define THIMBLE_REACH_BYTES(steps) \
    (THIMBLE_REACH_FIXED_BYTES + THIMBLE_ROUND(4UL * (2 * (steps) + 3) * (2 * (steps) + 3)))
#define THIMBLE_EXECUTOR_BYTES(agents, tasks, choices) \
    (THIMBLE_EXECUTOR_FIXED_BYTES + 944UL * (agents) + 16UL * (tasks) + 56UL * (choices))
#define THIMBLE_ROUND(bytes) (((bytes) + 7UL) / 8 * 8)

/* A set of cells is an array of `uint32_t`, in which each row begins a word. */
#define THIMBLE_SET_WORDS(width, height) (((width) + 31UL) / 32 * (height))
#define THIMBLE_SET_HAS(set, width, x, y) ((set)[THIMBLE_SET_WORDS(width, y) + (x) / 32] >> (x) % 32 & 1)

/* The prices of the calls that take no budget and whose work grows with a size. The others are below. */
#define THIMBLE_INIT_CREDITS(bytes) (3000 + 4UL * (bytes))
#define THIMBLE_VERIFY_CREDITS(bytes) (1000 + 30UL * (bytes))
#define THIMBLE_DOOR_CREDITS(edits) (1200 + 30UL * (edits))
#define THIMBLE_ADD_CREDITS(agents) (2800 + 12UL * (agents))
#define THIMBLE_EXPLORED_CREDITS(cells) (1000 + 200UL * (cells))
/* Any `_path`, `_cells`, `_actions` or `_read_all`, for a count of so many. */
#define THIMBLE_COPY_CREDITS(count) (800 + 450UL * (count))

/* For example, 0.1.0 is 100. */
#define THIMBLE_VERSION \
    (10000 * THIMBLE_VERSION_MAJOR + 100 * THIMBLE_VERSION_MINOR + THIMBLE_VERSION_PATCH)

// The version that this header and its library are from.
#define THIMBLE_VERSION_MAJOR 0

// The same.
#define THIMBLE_VERSION_MINOR 1

// The same.
#define THIMBLE_VERSION_PATCH 0

// The action needs more frames.
#define THIMBLE_ACTION_RUNNING 0

// It is done.
#define THIMBLE_ACTION_SUCCESS 1

// It cannot be done.
#define THIMBLE_ACTION_FAILURE 2

// For `THIMBLE_ASTAR_BYTES`.
#define THIMBLE_ASTAR_FIXED_BYTES 256

// For `THIMBLE_CROWD_BYTES`.
#define THIMBLE_CROWD_FIXED_BYTES 640

// The same.
#define THIMBLE_CROWD_AGENT_BYTES 104

// The most agents in a crowd.
#define THIMBLE_MAX_AGENTS 16383

// It has nowhere to go.
#define THIMBLE_AGENT_IDLE 0

// It stands until it has a route.
#define THIMBLE_AGENT_WAITING 1

// It is on its way.
#define THIMBLE_AGENT_MOVING 2

// It stands as near as the others let it, and goes on when there is room.
#define THIMBLE_AGENT_QUEUING 3

// It is there.
#define THIMBLE_AGENT_ARRIVED 4

// It has gone as near as it can. It tries again by itself when a door or its goal moves.
#define THIMBLE_AGENT_FAILED 5

// The most methods of a task.
#define THIMBLE_MAX_METHODS 256

// The most subtasks of a method.
#define THIMBLE_MAX_SUBTASKS 8

// For `THIMBLE_DOORS_BYTES`.
#define THIMBLE_DOORS_FIXED_BYTES 120

// For `THIMBLE_EXECUTOR_BYTES`.
#define THIMBLE_EXECUTOR_FIXED_BYTES 192

// The most actions in a plan that is run.
#define THIMBLE_MAX_STEPS 16

// It has done nothing, since it needs to think first.
#define THIMBLE_PLAN_THINKING 0

// It has ticked an action, and the plan goes on.
#define THIMBLE_PLAN_ACTING 1

// The plan has been carried out. The next think makes another.
#define THIMBLE_PLAN_DONE 2

// An action has failed, or could not be begun. The next think makes another plan.
#define THIMBLE_PLAN_BROKEN 3

// There is no plan, and none is tried for until the state changes.
#define THIMBLE_PLAN_STUCK 4

// For `THIMBLE_FIELD_BYTES`.
#define THIMBLE_FIELD_FIXED_BYTES 512

// For `THIMBLE_FOV_BYTES`.
#define THIMBLE_FOV_FIXED_BYTES 128

// The game is not over.
#define THIMBLE_GOING_ON 0

// Side 0 has won.
#define THIMBLE_FIRST_WINS 1

// Side 1 has won.
#define THIMBLE_SECOND_WINS 2

// Neither has.
#define THIMBLE_DRAW 3

// For `THIMBLE_SEARCH_BYTES`.
#define THIMBLE_SEARCH_FIXED_BYTES 576

// The cheapest route, with an estimate to guide it. A new search has this strategy.
#define THIMBLE_STRATEGY_A_STAR 0

// The cheapest route, with none.
#define THIMBLE_STRATEGY_DIJKSTRA 1

// The fewest steps.
#define THIMBLE_STRATEGY_BREADTH_FIRST 2

// Some route, and often a long one.
#define THIMBLE_STRATEGY_DEPTH_FIRST 3

// Some route, quickly.
#define THIMBLE_STRATEGY_GREEDY 4

// Diagonal steps too, where both cells beside the step are open.
#define THIMBLE_MOVES_EIGHT 0

// The same, where one is.
#define THIMBLE_MOVES_EIGHT_ONE_OPEN 1

// The same, wherever the cell stepped on is open.
#define THIMBLE_MOVES_EIGHT_ALWAYS 2

// Along rows and columns.
#define THIMBLE_MOVES_FOUR 3

// Rows 1, 3, 5 and so on are shifted east by half a cell.
#define THIMBLE_STAGGER_ODD_ROWS 0

// Rows 0, 2, 4 and so on are.
#define THIMBLE_STAGGER_EVEN_ROWS 1

// Columns 1, 3, 5 and so on are shifted south.
#define THIMBLE_STAGGER_ODD_COLUMNS 2

// Columns 0, 2, 4 and so on are.
#define THIMBLE_STAGGER_EVEN_COLUMNS 3

// For `THIMBLE_JPS_BYTES`.
#define THIMBLE_JPS_FIXED_BYTES 192

// For `THIMBLE_LABELS_BYTES`.
#define THIMBLE_LABELS_FIXED_BYTES 192

// So many `slots` serve any level.
#define THIMBLE_MAX_SLOTS 512

// So many `portals` do.
#define THIMBLE_MAX_PORTALS 128

// For `THIMBLE_MINIMAX_BYTES`.
#define THIMBLE_MINIMAX_FIXED_BYTES 448

// For `THIMBLE_PLANNER_BYTES`.
#define THIMBLE_PLANNER_FIXED_BYTES 128

// Any `_open`, `_grid_set_…` and `thimble_cone_init`, and 12 more for each teleporter.
#define THIMBLE_OPEN_CREDITS 1800

// Any `_start`, and 12 more for each byte of a state or a position.
#define THIMBLE_START_CREDITS 1000

// Any call that reads or sets one thing and has no other price: `_stop`, `_is_open`, `_cost`, `_use_…` and the like.
#define THIMBLE_READ_CREDITS 500

// `thimble_table_next` and `thimble_table_next_node`.
#define THIMBLE_TABLE_CREDITS 700

// `thimble_field_next`.
#define THIMBLE_FIELD_NEXT_CREDITS 2500

// Any other call about one agent of a crowd.
#define THIMBLE_AGENT_CREDITS 900

// `thimble_crowd_set_position` and `thimble_crowd_remove`.
#define THIMBLE_PLACE_CREDITS 2200

// `thimble_executor_tick` and `thimble_executor_abort`.
#define THIMBLE_TICK_CREDITS 3500

// What `thimble_executor_think` takes beside what it charges, even with nothing to do.
#define THIMBLE_THINK_CREDITS 1200

// For `THIMBLE_REACH_BYTES`.
#define THIMBLE_REACH_FIXED_BYTES 608

// The unit cannot enter: an enemy, or water.
#define THIMBLE_PASSAGE_BLOCKED 0

// It can stop there, or go on. Add the cost, from 1 to 255.
#define THIMBLE_PASSAGE_OPEN 256

// It can pass, but not stop: a friend. Add the cost.
#define THIMBLE_PASSAGE_THROUGH 512

// It can stop, but not go on: a zone of control. Add the cost.
#define THIMBLE_PASSAGE_ENDS 768

// The most bytes in the state of an executor's agent.
#define THIMBLE_MAX_STATE_BYTES 32

// For `THIMBLE_WEIGHTED_BYTES`.
#define THIMBLE_WEIGHTED_FIXED_BYTES 448

// Finds shortest paths on a `thimble_grid` with no weights.
typedef struct thimble_astar thimble_astar;

// Agents that walk to where they are sent, in one call a frame. Their routes heed a grid's weights and doors.
typedef struct thimble_crowd thimble_crowd;

// A few cells that are open or solid whatever the level says: doors, gates and crates.
typedef struct thimble_doors thimble_doors;

// Runs a plan for each of some agents, and plans again when one ends or breaks, or the agent's state changes. A running action gives
// way only to a plan of higher priority. The agents take turns at one planner.
typedef struct thimble_executor thimble_executor;

// The cost from each cell of a `thimble_grid` to the nearest of some sources: one flood that a whole crowd
// can read. A cell can be read as soon as the flood has passed it.
typedef struct thimble_field thimble_field;

// Finds every cell in view from one, by symmetric shadowcasting: of two open cells, each sees the other or neither does.
typedef struct thimble_fov thimble_fov;

// Finds paths on any `thimble_grid`, with its teleporters too, by any of five strategies. It is slower than `thimble_weighted`,
// and takes eight times the memory.
typedef struct thimble_search thimble_search;

// Finds shortest paths on a `thimble_bit_grid`: faster than A*, and in less RAM.
typedef struct thimble_jps thimble_jps;

// Reads shortest paths from a grid of `thimble_grid_open_labels`, with no search. It goes round the doors that were baked with
// the level. A route that meets any other edit is `THIMBLE_BLOCKED`.
typedef struct thimble_labels thimble_labels;

// Finds the best move in any `thimble_game`.
typedef struct thimble_minimax thimble_minimax;

// Where the `moves` callback puts its moves. It lasts only for that call.
typedef struct thimble_move_list thimble_move_list;

// Breaks a task down until only actions are left, in any `thimble_domain`.
typedef struct thimble_planner thimble_planner;

// Finds the cells that a unit can move to on so many points, what each costs, and the path there.
typedef struct thimble_reach thimble_reach;

// Finds cheapest paths on a `thimble_grid` with no teleporters. On one with no weights, `thimble_astar` is faster.
typedef struct thimble_weighted thimble_weighted;

// What nearly every function returns: `THIMBLE_OK`, `THIMBLE_PENDING`, or an error below zero.
typedef int32_t thimble_status;

// A level: its cells, and any weights, doors or labels. It only points to its bytes, and may be copied.
typedef struct thimble_grid {
    const void *opaque[16];
} thimble_grid;

// A cell of a grid, counted from the top left.
typedef struct thimble_cell {
    // The column.
    uint16_t x;
    // The row.
    uint16_t y;
} thimble_cell;

// How much work may be done now. A credit is about one Cortex-M0+ cycle, not counting the waits for flash.
//
// Set `credits` once a frame, and pass the budget to as many steps as you like. A piece of work starts
// while it is above zero, so it may end below: that is the overdraft.
typedef struct thimble_budget {
    // What is left.
    int32_t credits;
} thimble_budget;

// What a search found. The route itself stays in the search until it is started again.
typedef struct thimble_found {
    // Where the route ends: the goal, unless it is partial.
    struct thimble_cell end;
    // 12 for each straight step, and 17 for each diagonal one.
    uint32_t cost;
    // 1 if the search was stopped first.
    uint32_t is_partial;
} thimble_found;

// The least capacities with which a search would have come this far.
typedef struct thimble_peak {
    // Zero but for jump point search.
    uint32_t nodes;
    // For `open`.
    uint32_t open;
} thimble_peak;

// A level for jump point search. It only points to its bytes, and may be copied.
typedef struct thimble_bit_grid {
    const void *opaque[22];
} thimble_bit_grid;

// A position or a vector, in 256ths of a cell.
typedef struct thimble_point {
    // Eastward.
    int32_t x;
    // Southward.
    int32_t y;
} thimble_point;

// Names one agent of one crowd until it is removed. It never comes to mean another.
typedef struct thimble_agent {
    // Below the crowd's capacity, and no other agent's now: keep your own data about it by this.
    uint32_t index;
    // Zero for nobody.
    uint32_t serial;
} thimble_agent;

// How an agent travels. Zero is the default for all but the speed.
typedef struct thimble_habits {
    // In 256ths of a cell a frame. On tiles and among bodies, one with none is an obstacle that you move.
    uint8_t speed;
    // How many cells its goal may stray before it plans again, or 0 for 2.
    uint8_t threshold;
    // 1 to go from cell to cell, even with the goal in view.
    uint8_t without_shortcuts;
    // 1 to stand where it is if it cannot arrive.
    uint8_t without_partial_routes;
    // After how many frames a route or a failure is stale, or 0 for 300. `UINT16_MAX` is never.
    uint16_t stale_after;
} thimble_habits;

// An agent, as it is now.
typedef struct thimble_agent_state {
    // Where it is.
    struct thimble_point position;
    // The way that it walks or last walked, one cell long. It is zero until it has.
    struct thimble_point facing;
    // A `THIMBLE_AGENT_`.
    uint32_t progress;
    // Why it has failed, or `THIMBLE_OK`.
    thimble_status failure;
} thimble_agent_state;

// A task with its arguments. What the numbers mean is yours to say.
typedef struct thimble_task {
    // Which task.
    uint16_t kind;
    // Set those that it does not use to zero, since tasks are compared.
    uint16_t arguments[3];
} thimble_task;

// A game's tasks and how each is done. Each callback is given `context` first.
typedef struct thimble_domain {
    // What planning cannot change, such as the level. It may be null.
    void *context;
    // How many methods a task has, or 0 if it is an action. They are tried in order.
    uint32_t (*methods)(void *context, const struct thimble_task *task);
    // Writes a method's subtasks in order and returns how many, or anything below 0 if it does not apply in this state.
    int32_t (*decompose)(void *context,
                         const void *state,
                         const struct thimble_task *task,
                         uint32_t method,
                         struct thimble_task *subtasks);
    // Makes an action's effects and returns anything but 0, or returns 0 if it cannot be done. The state is a copy.
    uint32_t (*apply)(void *context, void *state, const struct thimble_task *task);
    // What one call of `decompose` or `apply` costs, or 0 for a few comparisons. Comparing states is
    // priced as if they were 8 bytes, so add to this if a recursive task has a large one.
    uint32_t credits;
} thimble_domain;

// Carries out actions: moving, animating, shooting. An action gets one `start`, and then one `tick` a frame from that frame on. It ends
// when a tick says so, or else with one `abort`. Each callback is given `context`, and the agent's number.
typedef struct thimble_actor {
    // It may be null.
    void *context;
    // Does one frame of an action, and gives a `THIMBLE_ACTION_`.
    uint32_t (*tick)(void *context, uint32_t agent, const struct thimble_task *action);
    // Optional: the action begins.
    void (*start)(void *context, uint32_t agent, const struct thimble_task *action);
    // Optional: the action was still running, and will get no more ticks.
    void (*abort)(void *context, uint32_t agent, const struct thimble_task *action);
    // Optional: a step of a plan will never start.
    void (*cancel)(void *context, uint32_t agent, const struct thimble_task *action);
} thimble_actor;

// Where an agent looks from, and how far and how wide it sees. Zero is the default for all but the first two.
typedef struct thimble_viewpoint {
    // It may be a solid cell.
    struct thimble_cell eye;
    // In cells, as the crow flies.
    uint8_t radius;
    // 1 to see only the open cells.
    uint8_t without_walls;
    // How wide the cone is, or 0 for all round.
    uint16_t degrees;
    // Any vector along the middle of the cone.
    struct thimble_point facing;
} thimble_viewpoint;

// Where a grid that was opened on hub labels keeps them. It stays where it is for as long as that is used.
typedef struct thimble_label_data {
    const void *opaque[32];
} thimble_label_data;

// The rules of a game for two, with nothing hidden. A move is any number. Sides need not alternate. Each
// callback is given `context` first.
typedef struct thimble_game {
    // What a search cannot change, such as the board's shape. It may be null.
    void *context;
    // Whose turn it is: 0 or 1.
    uint32_t (*side)(void *context, const void *position);
    // Calls `thimble_move_list_push` for each legal move: at least one, always in the same order, and the
    // likeliest first.
    void (*moves)(void *context, const void *position, struct thimble_move_list *list);
    // Makes one of those moves. The position is a copy, so there is no undo.
    void (*play)(void *context, void *position, uint32_t play);
    // `THIMBLE_GOING_ON`, `THIMBLE_FIRST_WINS`, `THIMBLE_SECOND_WINS` or `THIMBLE_DRAW`.
    uint32_t (*outcome)(void *context, const void *position);
    // Optional: a guess at how well the side to move stands, from -20,000 to 20,000.
    int32_t (*evaluate)(void *context, const void *position);
    // Optional: a number that differs whenever the position does. Without it the table is not used.
    uint64_t (*key)(void *context, const void *position);
    // What `moves` costs, or 0 for 200.
    uint16_t moves_credits;
    // What `play` and `outcome` cost together, or 0 for 200.
    uint16_t play_credits;
    // What `evaluate` costs, or 0 for 100.
    uint16_t evaluate_credits;
    // What `key` costs, or 0 for 30.
    uint16_t key_credits;
} thimble_game;

// The move to play, and what it leads to for the side that plays it.
typedef struct thimble_best {
    // A legal move.
    uint32_t play;
    // In how many plies the game is won, or lost if this is below zero. It is 0 if neither is known.
    int32_t plies_to_win;
    // The evaluation that it leads to, if neither is known. With a table, it may come from deeper than `depth`.
    int32_t estimate;
    // The last depth that was finished.
    uint32_t depth;
    // How many positions were visited.
    uint32_t nodes;
    // 1 if the search was stopped first.
    uint32_t is_partial;
} thimble_best;

// What only some games have. Each callback is optional, and is given the game's `context`.
typedef struct thimble_game_options {
    // Anything but 0 if the side to move has something to answer, such as a check. The move that led there is then not counted
    // towards the depth. A line goes up to 8 plies past the depth in all, as far as `plies` has room.
    uint32_t (*must_respond)(void *context, const void *position);
    // For quiescence: pushes the moves worth trying past the depth, such as captures. There may be none, and the side to move may
    // decline them all.
    void (*noisy_moves)(void *context, const void *position, struct thimble_move_list *list);
    // Anything but 0 if the dice move next. The game's `moves` then lists what they may show.
    uint32_t (*is_chance)(void *context, const void *position);
    // How likely a roll is, against the others. Together they come to from 1 to 65,535. Without it, all are as likely.
    uint32_t (*weight)(void *context, const void *position, uint32_t roll);
    // What `noisy_moves` costs, or 0 for the same as `moves`.
    uint16_t noisy_moves_credits;
} thimble_game_options;

// A plan was made. Read it with `thimble_planner_actions`.
typedef struct thimble_planned {
    // The number of actions.
    uint32_t length;
    // 1 if the planner was stopped first. The actions can be done, but may lead nowhere.
    uint32_t is_partial;
    // 1 if some choice was passed over for lack of memory. A larger planner may find a plan by an earlier
    // method.
    uint32_t lacked_memory;
} thimble_planned;

// What each open cell is to one unit.
typedef struct thimble_mover {
    // It is given to the callback, and may be null.
    void *context;
    // Gives a `THIMBLE_PASSAGE_`, and is asked about each cell once. If it is null, each open cell costs its weight.
    uint32_t (*passage)(void *context, struct thimble_cell cell);
    // What one call costs, or 0 for 40.
    uint16_t credits;
} thimble_mover;

// A cell that a unit can stop on.
typedef struct thimble_place {
    // Where it is.
    struct thimble_cell cell;
    // The points that it takes to get there.
    uint32_t cost;
} thimble_place;

// How far and how wide an agent sees. It may be copied.
typedef struct thimble_cone {
    uint32_t opaque[4];
} thimble_cone;

// Finds out whether one point can be seen from another. It needs no other memory, and may be copied.
typedef struct thimble_sight {
    uint32_t opaque[10];
} thimble_sight;

// The next move between any two places, with no search. It only points to its bytes, and may be copied.
typedef struct thimble_table {
    const void *opaque[40];
} thimble_table;

// A one-way link between any two cells. It works while both are open.
typedef struct thimble_teleporter {
    // Where it is entered.
    struct thimble_cell from;
    // Where it leads.
    struct thimble_cell to;
    // At least 1. A straight step costs 12.
    uint32_t cost;
} thimble_teleporter;

// It is done.
#define THIMBLE_OK 0

// The budget ran out first. Step again.
#define THIMBLE_PENDING 1

// A pointer, or a callback that is not optional, is null.
#define THIMBLE_NULL -1

// A pointer is not aligned for its type, or a job's memory not as a pointer is.
#define THIMBLE_MISALIGNED -2

// The memory or the buffer is too small.
#define THIMBLE_SHORT_BUFFER -3

// A number is outside its stated range.
#define THIMBLE_BAD_ARGUMENT -4

// What this points to was not set up by its `_init` or `_open`, has been moved, or is in the middle of a step.
#define THIMBLE_BAD_HANDLE -5

// A callback gave an answer that it must not. Start the job again.
#define THIMBLE_BAD_CALLBACK -6

// The job has not been started.
#define THIMBLE_NOT_STARTED -7

// No step has delivered an answer since the job was started.
#define THIMBLE_NOT_READY -8

// An agent was sent to a place, and its crowd has not been given a search.
#define THIMBLE_NO_SEARCH -9

// There is no way there.
#define THIMBLE_NO_PATH -10

// Every choice was tried.
#define THIMBLE_NO_PLAN -11

// The game has ended, so there is no move.
#define THIMBLE_GAME_OVER -12

// The dice move next, so there is no move to choose.
#define THIMBLE_DICE_TO_MOVE -13

// The labels' route meets an edit that was not baked as a door.
#define THIMBLE_BLOCKED -14

// The agent has been removed, or was never added.
#define THIMBLE_NO_SUCH_AGENT -15

// Another agent holds that tile.
#define THIMBLE_TILE_TAKEN -16

// The position, or a part of the level, is past the crowd's `width` or `height`.
#define THIMBLE_OFF_TILES -17

// The start is not on the map.
#define THIMBLE_START_OFF_MAP -20

// The start is solid.
#define THIMBLE_START_IN_WALL -21

// The goal is not on the map.
#define THIMBLE_GOAL_OFF_MAP -22

// The goal is solid.
#define THIMBLE_GOAL_IN_WALL -23

// The table has no such node or open cell.
#define THIMBLE_UNKNOWN_NODE -24

// The level is past 4,096 cells a side or 4,194,304 in all.
#define THIMBLE_LEVEL_TOO_LARGE -25

// The route would cost more than 1,073,741,823.
#define THIMBLE_COST_OVERFLOW -26

// This job would pass over the grid's weights. Use `thimble_weighted`, or `thimble_field_init_weighted`.
#define THIMBLE_HAS_WEIGHTS -27

// This job would pass over the grid's teleporters. Use `thimble_search`, or `thimble_field_init_weighted`.
#define THIMBLE_HAS_TELEPORTERS -28

// This works only on squares, and the grid has hexagons.
#define THIMBLE_NEEDS_SQUARES -29

// Raise `cells`.
#define THIMBLE_OUT_OF_CELLS -30

// Raise `open`.
#define THIMBLE_OUT_OF_OPEN -31

// Raise `nodes`.
#define THIMBLE_OUT_OF_NODES -32

// Raise `tasks`, or end a recursion.
#define THIMBLE_OUT_OF_TASKS -33

// Raise `choices`.
#define THIMBLE_OUT_OF_CHOICES -34

// Raise `plies`.
#define THIMBLE_OUT_OF_PLIES -35

// Raise `moves`.
#define THIMBLE_OUT_OF_MOVES -36

// The bytes are not baked Thimble data.
#define THIMBLE_NOT_BAKED -40

// There are fewer bytes than were baked.
#define THIMBLE_CUT_SHORT -41

// The data, the grid or the crowd is of a kind that this call does not take. For data, check the `--algo` that baked it.
#define THIMBLE_WRONG_KIND -42

// The data was baked by a newer Thimble.
#define THIMBLE_NEWER_VERSION -43

// The data is damaged.
#define THIMBLE_CORRUPT -44

// This library has no hexagons or teleporters. Write one that has, with `sdk --full`.
#define THIMBLE_NEEDS_FULL -45

// Raise `agents`.
#define THIMBLE_OUT_OF_AGENTS -50

// Raise `edits`.
#define THIMBLE_OUT_OF_EDITS -51

// Raise `slots` or `portals`.
#define THIMBLE_OUT_OF_HUBS -52

// Raise `radius` or `steps`.
#define THIMBLE_OUT_OF_RANGE -53

// The plan has more than `THIMBLE_MAX_STEPS` actions.
#define THIMBLE_OUT_OF_STEPS -54

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a search in `memory`, for levels of up to `cells` cells. `open`, at most 65,535, bounds its
// frontier; `cargo xtask budget --map LEVEL` says what a level needs.
thimble_status thimble_astar_init(struct thimble_astar **search,
                                  void *memory,
                                  uint32_t size,
                                  uint32_t cells,
                                  uint32_t open);

// Begins a search in constant time, dropping any other.
thimble_status thimble_astar_start(struct thimble_astar *search,
                                   const struct thimble_grid *grid,
                                   struct thimble_cell start,
                                   struct thimble_cell goal);

// Searches while the budget lasts. Once there is an answer, each further call repeats it. Pass the grid that it
// was started on. If tiles have changed since, the search still ends, but its route may cross them: start again.
thimble_status thimble_astar_step(struct thimble_astar *search,
                                  const struct thimble_grid *grid,
                                  struct thimble_budget *budget,
                                  struct thimble_found *found);

// Settles for the explored cell that is closest to the goal: further steps deliver the route there. It
// also works after `THIMBLE_NO_PATH` and `THIMBLE_OUT_OF_OPEN`.
thimble_status thimble_astar_stop(struct thimble_astar *search);

// Copies the cells that the route steps on, which leaves out the start, and sets `count` to how many
// it has. If that is more than `capacity`, the status is
// `THIMBLE_SHORT_BUFFER`, and the buffer holds the beginning.
thimble_status thimble_astar_path(struct thimble_astar *search,
                                  struct thimble_cell *cells,
                                  uint32_t capacity,
                                  uint32_t *count);

// Fills a set of `THIMBLE_SET_WORDS` words with the cells that the search has explored so far, and says how much of its memory it
// has needed. It looks at every cell of the level and does not pause, so it is for debugging.
thimble_status thimble_astar_explored(struct thimble_astar *search,
                                      const struct thimble_grid *grid,
                                      uint32_t *set,
                                      uint32_t words,
                                      struct thimble_peak *peak);

// Opens what `bake --algo jps` wrote.
thimble_status thimble_bit_grid_open(struct thimble_bit_grid *grid,
                                     const uint8_t *bytes,
                                     uint32_t size);

// As `thimble_grid_set_doors`.
thimble_status thimble_bit_grid_set_doors(struct thimble_bit_grid *grid,
                                          struct thimble_doors *doors);

// Pays for a piece of your own work. If no credit is left, it pays nothing and is `THIMBLE_PENDING`.
thimble_status thimble_budget_spend(struct thimble_budget *budget,
                                    uint32_t credits);

// Makes a crowd in `memory` for up to so many agents, which pass through each other.
thimble_status thimble_crowd_init(struct thimble_crowd **crowd,
                                  void *memory,
                                  uint32_t size,
                                  uint32_t agents);

// The same for agents that each hold one tile of a level of up to `width` by `height`, and never overlap.
thimble_status thimble_crowd_init_tiles(struct thimble_crowd **crowd,
                                        void *memory,
                                        uint32_t size,
                                        uint32_t agents,
                                        uint16_t width,
                                        uint16_t height);

// The same for round bodies that steer clear of each other. They need a grid of squares.
thimble_status thimble_crowd_init_bodies(struct thimble_crowd **crowd,
                                         void *memory,
                                         uint32_t size,
                                         uint32_t agents);

// Gives a crowd the search that finds all its routes, before the first `thimble_crowd_go`. Use that search for nothing else.
thimble_status thimble_crowd_use_astar(struct thimble_crowd *crowd,
                                       struct thimble_astar *search);

// The same for a grid with weights.
thimble_status thimble_crowd_use_weighted(struct thimble_crowd *crowd,
                                          struct thimble_weighted *search);

// The same for a grid with teleporters.
thimble_status thimble_crowd_use_search(struct thimble_crowd *crowd, struct thimble_search *search);

// The same for a grid of labels.
thimble_status thimble_crowd_use_labels(struct thimble_crowd *crowd, struct thimble_labels *search);

// Gives their next moves to the agents that were sent by `thimble_crowd_go_with_field`. Call it once a frame, before the update and
// with the same grid. It does one piece even if the budget is spent.
thimble_status thimble_crowd_follow(struct thimble_crowd *crowd,
                                    const struct thimble_grid *grid,
                                    struct thimble_field *field,
                                    struct thimble_budget *budget);

// Moves every agent on by a frame, and plans for those that need it. The moving is always done, and charged to the budget.
// All else keeps within what is left and one piece, or two on tiles.
thimble_status thimble_crowd_update(struct thimble_crowd *crowd,
                                    const struct thimble_grid *grid,
                                    struct thimble_budget *budget);

// Adds an agent that walks so many 256ths of a cell a frame. It stands until it is sent somewhere.
thimble_status thimble_crowd_add(struct thimble_crowd *crowd,
                                 struct thimble_point position,
                                 uint8_t speed,
                                 struct thimble_agent *agent);

// Takes an agent out.
thimble_status thimble_crowd_remove(struct thimble_crowd *crowd, struct thimble_agent agent);

// Sends an agent somewhere. Call it in every frame if you like, with a goal that moves.
thimble_status thimble_crowd_go(struct thimble_crowd *crowd,
                                struct thimble_agent agent,
                                struct thimble_point goal);

// Sends an agent wherever a field leads. Call `thimble_crowd_follow` in every frame from then on.
thimble_status thimble_crowd_go_with_field(struct thimble_crowd *crowd, struct thimble_agent agent);

// Asks for a new route, after your own tiles or weights have changed.
thimble_status thimble_crowd_replan(struct thimble_crowd *crowd, struct thimble_agent agent);

// Makes an agent forget its goal, and stand.
thimble_status thimble_crowd_abort(struct thimble_crowd *crowd, struct thimble_agent agent);

// Puts an agent somewhere else. It goes on from there.
thimble_status thimble_crowd_set_position(struct thimble_crowd *crowd,
                                          struct thimble_agent agent,
                                          struct thimble_point position);

// Changes its speed, and all its other habits.
thimble_status thimble_crowd_set_habits(struct thimble_crowd *crowd,
                                        struct thimble_agent agent,
                                        const struct thimble_habits *habits);

// Gives a body a radius, in 256ths of a cell. It has 102 until then. Any other crowd is `THIMBLE_WRONG_KIND`.
thimble_status thimble_crowd_set_radius(struct thimble_crowd *crowd,
                                        struct thimble_agent agent,
                                        uint16_t radius);

// Says where an agent is, and how its journey is going.
thimble_status thimble_crowd_read(struct thimble_crowd *crowd,
                                  struct thimble_agent agent,
                                  struct thimble_agent_state *state);

// The same for every agent, each at its `index`, in half the time. The other states are left alone.
thimble_status thimble_crowd_read_all(struct thimble_crowd *crowd,
                                      struct thimble_agent_state *states,
                                      uint32_t capacity);

// On tiles: who stands on one, is stepping onto it, or has not yet stepped off. Nobody has a `serial` of zero. Any other crowd is
// `THIMBLE_WRONG_KIND`.
thimble_status thimble_crowd_occupant(struct thimble_crowd *crowd,
                                      struct thimble_cell tile,
                                      struct thimble_agent *agent);

// Makes doors in `memory`, of which up to `edits` cells can differ from the level at once. That is at most 128.
thimble_status thimble_doors_init(struct thimble_doors **doors,
                                  void *memory,
                                  uint32_t size,
                                  uint32_t edits);

// Lays doors over a grid, so that every job that is given the grid heeds them. They take the place of any that it
// had, and must outlive it. Several grids may share them.
thimble_status thimble_grid_set_doors(struct thimble_grid *grid,
                                      struct thimble_doors *doors);

// Makes a cell solid. A crowd notices by itself; start any other search again.
thimble_status thimble_doors_block(struct thimble_doors *doors, struct thimble_cell cell);

// Makes a cell open, even one that the level has as a wall.
thimble_status thimble_doors_open(struct thimble_doors *doors, struct thimble_cell cell);

// Lets the level decide about a cell again, which frees its edit. This is how a door that was drawn opens.
thimble_status thimble_doors_restore(struct thimble_doors *doors,
                                     struct thimble_cell cell);

// Makes an executor in `memory` for so many agents, at most 65,535, which are numbered from zero. Their states have from 1 to
// `THIMBLE_MAX_STATE_BYTES` bytes. `tasks` and `choices` are as for `thimble_planner_init`.
thimble_status thimble_executor_init(struct thimble_executor **executor,
                                     void *memory,
                                     uint32_t size,
                                     uint32_t state_bytes,
                                     uint32_t agents,
                                     uint32_t tasks,
                                     uint32_t choices);

// Plans `task` from an agent's state if there is a reason to, while the budget lasts. Call it once a frame, before the tick. It is
// `THIMBLE_OK` once a plan has been made and weighed, or none is needed. A failure is returned once.
thimble_status thimble_executor_think(struct thimble_executor *executor,
                                      uint32_t agent,
                                      const struct thimble_domain *domain,
                                      const void *state,
                                      const struct thimble_task *task,
                                      struct thimble_budget *budget);

// Runs one frame of an agent's plan, and gives a `THIMBLE_PLAN_`. An action begins only if the domain's `apply` allows it. When it
// succeeds, the bytes that `apply` changes are written to `state`.
thimble_status thimble_executor_tick(struct thimble_executor *executor,
                                     uint32_t agent,
                                     const struct thimble_domain *domain,
                                     void *state,
                                     const struct thimble_actor *actor,
                                     uint32_t *progress);

// Drops an agent's plan, and its place in line for the planner. Call it for one that will not think for a while.
thimble_status thimble_executor_abort(struct thimble_executor *executor,
                                      uint32_t agent,
                                      const struct thimble_actor *actor);

// Makes an agent's next think plan again, although its state is the same: something in the domain's `context` has changed.
thimble_status thimble_executor_reconsider(struct thimble_executor *executor,
                                           uint32_t agent);

// The action that an agent has begun and not yet ended. The status is `THIMBLE_NO_PLAN` if there is none.
thimble_status thimble_executor_running(struct thimble_executor *executor,
                                        uint32_t agent,
                                        struct thimble_task *action);

// Makes a field in `memory`, for levels of up to `cells` cells. `open`, at most 65,535, bounds the flood's
// edge.
thimble_status thimble_field_init(struct thimble_field **field,
                                  void *memory,
                                  uint32_t size,
                                  uint32_t cells,
                                  uint32_t open);

// The same for a grid with weights or teleporters.
thimble_status thimble_field_init_weighted(struct thimble_field **field,
                                           void *memory,
                                           uint32_t size,
                                           uint32_t cells,
                                           uint32_t open);

// Begins a field that reaches as far as a cost of `limit`. `UINT32_MAX` is no limit. Call it whenever the sources move: each
// cell keeps its old move until the new flood comes, and a flood that is under way is finished first.
thimble_status thimble_field_start(struct thimble_field *field,
                                   const struct thimble_grid *grid,
                                   uint32_t limit);

// Begins to turn a finished field into one that leads away from its sources. Step it again. Its costs
// then mean only that lower is safer.
thimble_status thimble_field_start_fleeing(struct thimble_field *field);

// Floods while the budget lasts. It reads the sources as it begins. One that is off the map is passed over, and one that is
// solid draws agents as near as they can get.
thimble_status thimble_field_step(struct thimble_field *field,
                                  const struct thimble_grid *grid,
                                  const struct thimble_cell *sources,
                                  uint32_t count,
                                  struct thimble_budget *budget);

// A cell's cost. The status is `THIMBLE_NO_PATH` where the flood has not reached.
thimble_status thimble_field_cost(struct thimble_field *field,
                                  struct thimble_cell cell,
                                  uint32_t *cost);

// The neighbour to step to, or `cell` itself if there is none better, as at a source. The status is
// `THIMBLE_NO_PATH` where the flood has not reached.
thimble_status thimble_field_next(struct thimble_field *field,
                                  const struct thimble_grid *grid,
                                  struct thimble_cell cell,
                                  struct thimble_cell *next);

// As `thimble_astar_explored`.
thimble_status thimble_field_explored(struct thimble_field *field,
                                      const struct thimble_grid *grid,
                                      uint32_t *set,
                                      uint32_t words,
                                      struct thimble_peak *peak);

// Makes a job in `memory` for views of up to this radius, which is at most 120.
thimble_status thimble_fov_init(struct thimble_fov **fov,
                                void *memory,
                                uint32_t size,
                                uint32_t radius);

// Begins in constant time, dropping any other view.
thimble_status thimble_fov_start(struct thimble_fov *fov,
                                 const struct thimble_grid *grid,
                                 const struct thimble_viewpoint *viewpoint);

// Sets a bit in `seen` for each cell in view, while the budget lasts. It clears none, so a whole side can share one set. That
// has `THIMBLE_SET_WORDS` words, and `THIMBLE_SET_HAS` reads it.
thimble_status thimble_fov_step(struct thimble_fov *fov,
                                const struct thimble_grid *grid,
                                struct thimble_budget *budget,
                                uint32_t *seen,
                                uint32_t words);

// Adds a move. If the moves do not fit, the search says so.
thimble_status thimble_move_list_push(struct thimble_move_list *list, uint32_t play);

// As `thimble_astar_init`, but `cells` and `open` are each at most 4,194,304.
thimble_status thimble_search_init(struct thimble_search **search,
                                   void *memory,
                                   uint32_t size,
                                   uint32_t cells,
                                   uint32_t open);

// Chooses a `THIMBLE_STRATEGY_`, from the next start on.
thimble_status thimble_search_set_strategy(struct thimble_search *search, uint32_t strategy);

// As `thimble_astar_start`.
thimble_status thimble_search_start(struct thimble_search *search,
                                    const struct thimble_grid *grid,
                                    struct thimble_cell start,
                                    struct thimble_cell goal);

// As `thimble_weighted_step`.
thimble_status thimble_search_step(struct thimble_search *search,
                                   const struct thimble_grid *grid,
                                   struct thimble_budget *budget,
                                   struct thimble_found *found);

// As `thimble_astar_stop`.
thimble_status thimble_search_stop(struct thimble_search *search);

// As `thimble_labels_write`. A teleport is one cell of the path: the one that it leads to.
thimble_status thimble_search_write(struct thimble_search *search,
                                    const struct thimble_grid *grid,
                                    struct thimble_budget *budget,
                                    struct thimble_cell *cells,
                                    uint32_t capacity,
                                    uint32_t *count);

// As `thimble_astar_explored`.
thimble_status thimble_search_explored(struct thimble_search *search,
                                       const struct thimble_grid *grid,
                                       uint32_t *set,
                                       uint32_t words,
                                       struct thimble_peak *peak);

// Opens the game's own tiles, row by row, of which those below `first_solid` can be walked on. They
// may change between searches. `moves` is a `THIMBLE_MOVES_`.
thimble_status thimble_grid_open_tiles(struct thimble_grid *grid,
                                       const uint8_t *tiles,
                                       uint32_t size,
                                       uint16_t width,
                                       uint16_t height,
                                       uint8_t first_solid,
                                       uint32_t moves);

// Opens what `bake --algo astar` wrote, with its weights if it has any. Hexagons need the library of `sdk --full`.
thimble_status thimble_grid_open(struct thimble_grid *grid,
                                 const uint8_t *bytes,
                                 uint32_t size);

// Opens what `bake --algo labels` wrote. The grid serves `thimble_labels`, and every other job too.
thimble_status thimble_grid_open_labels(struct thimble_grid *grid,
                                        struct thimble_label_data *data,
                                        const uint8_t *bytes,
                                        uint32_t size);

// Gives each cell a weight, row by row: how many times the usual cost it takes to enter. Zero counts as one. The weights
// are read where they lie, and may change between searches. Labels take none, which is `THIMBLE_WRONG_KIND`.
thimble_status thimble_grid_set_weights(struct thimble_grid *grid,
                                        const uint8_t *weights,
                                        uint32_t size);

// The same for a grid of tiles, with a weight for each kind of tile that can be walked on: `size` is at least `first_solid`.
thimble_status thimble_grid_set_tile_weights(struct thimble_grid *grid,
                                             const uint8_t *weights,
                                             uint32_t size);

// Gives 1 if a cell can be stood on, with the doors as they are, and 0 if it is solid or off the map.
thimble_status thimble_grid_is_open(const struct thimble_grid *grid,
                                    struct thimble_cell cell,
                                    uint32_t *is_open);

// Gives a cell's weight, which is 1 if the grid has none.
thimble_status thimble_grid_weight(const struct thimble_grid *grid,
                                   struct thimble_cell cell,
                                   uint32_t *weight);

// Checks every byte of any baked data against its checksum. It does not pause: call it while loading.
thimble_status thimble_verify(const uint8_t *bytes,
                              uint32_t size);

// Makes each cell a hexagon with six neighbours. `stagger` is a `THIMBLE_STAGGER_`. It needs the library of `sdk --full`. Labels
// have only squares, which is `THIMBLE_WRONG_KIND`.
thimble_status thimble_grid_set_hexagons(struct thimble_grid *grid,
                                         uint32_t stagger);

// Where to draw a point, in 256ths of the distance from one column to the next and from one row to the next. On squares that is
// the point itself.
thimble_status thimble_grid_to_screen(const struct thimble_grid *grid,
                                      struct thimble_point point,
                                      struct thimble_point *screen);

// The cell that is drawn at such a point. It may be off the map.
thimble_status thimble_grid_cell_at(const struct thimble_grid *grid,
                                    struct thimble_point screen,
                                    struct thimble_cell *cell);

// Makes a search in `memory`, for `nodes` jump points, of which `open` can wait at once. Each is at most
// 65,535; `cargo xtask budget --map LEVEL --algo jps` says what a level needs.
thimble_status thimble_jps_init(struct thimble_jps **search,
                                void *memory,
                                uint32_t size,
                                uint32_t nodes,
                                uint32_t open);

// As `thimble_astar_start`.
thimble_status thimble_jps_start(struct thimble_jps *search,
                                 const struct thimble_bit_grid *grid,
                                 struct thimble_cell start,
                                 struct thimble_cell goal);

// As `thimble_astar_step`.
thimble_status thimble_jps_step(struct thimble_jps *search,
                                const struct thimble_bit_grid *grid,
                                struct thimble_budget *budget,
                                struct thimble_found *found);

// As `thimble_astar_stop`, but the route ends at the closest jump point.
thimble_status thimble_jps_stop(struct thimble_jps *search);

// As `thimble_astar_path`.
thimble_status thimble_jps_path(struct thimble_jps *search,
                                struct thimble_cell *cells,
                                uint32_t capacity,
                                uint32_t *count);

// As `thimble_astar_explored`. The cells are its jump points.
thimble_status thimble_jps_explored(struct thimble_jps *search,
                                    const struct thimble_bit_grid *grid,
                                    uint32_t *set,
                                    uint32_t words,
                                    struct thimble_peak *peak);

// Makes a search in `memory`. `bake` says how many `slots` and `portals` a level needs, and writes both into a header.
thimble_status thimble_labels_init(struct thimble_labels **search,
                                   void *memory,
                                   uint32_t size,
                                   uint32_t slots,
                                   uint32_t portals);

// As `thimble_astar_start`.
thimble_status thimble_labels_start(struct thimble_labels *search,
                                    const struct thimble_grid *grid,
                                    struct thimble_cell start,
                                    struct thimble_cell goal);

// Works out the distance while the budget lasts. Once there is an answer, each further call repeats it.
thimble_status thimble_labels_step(struct thimble_labels *search,
                                   const struct thimble_grid *grid,
                                   struct thimble_budget *budget,
                                   struct thimble_found *found);

// Does what is left of the query, and then writes its cells as `thimble_astar_path` does, while the budget lasts. Pass the
// same buffer until it is no longer `THIMBLE_PENDING`.
thimble_status thimble_labels_write(struct thimble_labels *search,
                                    const struct thimble_grid *grid,
                                    struct thimble_budget *budget,
                                    struct thimble_cell *cells,
                                    uint32_t capacity,
                                    uint32_t *count);

// Makes a search in `memory`, for positions of 1 to 65,535 bytes. `plies`, from 1 to 255, is the greatest depth.
// `moves`, at most 65,534, holds the legal moves of every position along one line. `entries` is the size of the
// transposition table, and may be 0. The table serves later searches too; `_init` again to empty it.
thimble_status thimble_minimax_init(struct thimble_minimax **search,
                                    void *memory,
                                    uint32_t size,
                                    uint32_t position_bytes,
                                    uint32_t plies,
                                    uint32_t moves,
                                    uint32_t entries);

// Says how well to play, from 0 to 100, which is the default. Below that it looks 1 to 7 plies ahead at most, and
// overlooks some moves. The same seed gives the same mistakes. Call it
// before `thimble_minimax_start`.
thimble_status thimble_minimax_set_difficulty(struct thimble_minimax *search,
                                              uint32_t level,
                                              uint32_t seed);

// Begins to look up to `depth` plies ahead from a copy of `position`, dropping any other search. It goes one ply deeper
// at a time, so it may be stopped at any moment.
thimble_status thimble_minimax_start(struct thimble_minimax *search,
                                     const void *position,
                                     uint32_t depth);

// The same for a search that will be left to reach its depth. It skips some of the depths on the way, which saves up to
// a third of the work.
thimble_status thimble_minimax_start_fixed(struct thimble_minimax *search,
                                           const void *position,
                                           uint32_t depth);

// Thinks while the budget lasts. Once there is an answer, each further call repeats it.
thimble_status thimble_minimax_step(struct thimble_minimax *search,
                                    const struct thimble_game *game,
                                    struct thimble_budget *budget,
                                    struct thimble_best *best);

// The same for a game with checks, quiescence or dice. Roll the real dice yourself, and start on the position after.
thimble_status thimble_minimax_step_with(struct thimble_minimax *search,
                                         const struct thimble_game *game,
                                         const struct thimble_game_options *options,
                                         struct thimble_budget *budget,
                                         struct thimble_best *best);

// Settles for the best move of the last finished depth, or for a better one if the next depth has found that. The next
// step with any credit delivers it.
thimble_status thimble_minimax_stop(struct thimble_minimax *search);

// Makes a planner in `memory`, for states of 1 to 65,535 bytes. `tasks`, from 1 to 16,383, bounds the tasks
// of a decomposition, compound ones included. `choices`, at most 65,535, bounds those with methods left to try.
thimble_status thimble_planner_init(struct thimble_planner **planner,
                                    void *memory,
                                    uint32_t size,
                                    uint32_t state_bytes,
                                    uint32_t tasks,
                                    uint32_t choices);

// Begins to plan `task` from a copy of `state`, dropping any other plan. States are compared byte by byte, so
// zero their padding.
thimble_status thimble_planner_start(struct thimble_planner *planner,
                                     const void *state,
                                     const struct thimble_task *task);

// Plans while the budget lasts. Once there is an answer, each further call repeats it.
thimble_status thimble_planner_step(struct thimble_planner *planner,
                                    const struct thimble_domain *domain,
                                    struct thimble_budget *budget,
                                    struct thimble_planned *planned);

// Settles for the actions chosen so far: the next step delivers them.
thimble_status thimble_planner_stop(struct thimble_planner *planner);

// Copies the plan's actions in order, and sets `count` to how many it has. If that is more than `capacity`, the
// status is `THIMBLE_SHORT_BUFFER`, and the buffer holds the beginning.
thimble_status thimble_planner_actions(struct thimble_planner *planner,
                                       struct thimble_task *actions,
                                       uint32_t capacity,
                                       uint32_t *count);

// Makes a job in `memory` for moves of up to so many steps, at most 126, on a level of any size.
thimble_status thimble_reach_init(struct thimble_reach **reach,
                                  void *memory,
                                  uint32_t size,
                                  uint32_t steps);

// Begins in constant time. The unit can always stay where it is, and leave.
thimble_status thimble_reach_start(struct thimble_reach *reach,
                                   const struct thimble_grid *grid,
                                   struct thimble_cell from,
                                   uint8_t points);

// Works while the budget lasts. A step costs what the cell that it enters does, diagonal or not.
thimble_status thimble_reach_step(struct thimble_reach *reach,
                                  const struct thimble_grid *grid,
                                  const struct thimble_mover *mover,
                                  struct thimble_budget *budget);

// What it costs to move to a cell. The status is `THIMBLE_NO_PATH` if the unit cannot stop there.
thimble_status thimble_reach_cost(struct thimble_reach *reach,
                                  struct thimble_cell cell,
                                  uint32_t *cost);

// Copies each cell that the unit can stop on, from the cheapest, and sets `count` to how many there are. If that is more than
// `capacity`, the status is `THIMBLE_SHORT_BUFFER`, and the buffer holds the beginning.
thimble_status thimble_reach_cells(struct thimble_reach *reach,
                                   struct thimble_place *places,
                                   uint32_t capacity,
                                   uint32_t *count);

// The cheapest way to such a cell, as `thimble_astar_path` gives it.
thimble_status thimble_reach_path(struct thimble_reach *reach,
                                  struct thimble_cell to,
                                  struct thimble_cell *cells,
                                  uint32_t capacity,
                                  uint32_t *count);

// The point in the middle of a cell.
struct thimble_point thimble_cell_centre(struct thimble_cell cell);

// The cell that holds a point.
struct thimble_cell thimble_point_cell(struct thimble_point point);

// Makes a cone that reaches `range` cells, and is so many degrees wide. From 360 on it is all round.
thimble_status thimble_cone_init(struct thimble_cone *cone,
                                 uint8_t range,
                                 uint16_t degrees);

// Begins to look along a line, which walls and shut doors block.
thimble_status thimble_sight_start(struct thimble_sight *sight,
                                   struct thimble_point from,
                                   struct thimble_point to);

// The same within a cone. `facing` is any vector, and zero sees all round. A solid target is seen if its face is. On hexagons,
// use a `thimble_fov`.
thimble_status thimble_sight_start_cone(struct thimble_sight *sight,
                                        const struct thimble_cone *cone,
                                        struct thimble_point eye,
                                        struct thimble_point facing,
                                        struct thimble_point target);

// Looks while the budget lasts, and gives 1 if the way is clear. Once there is an answer, each further call repeats it.
thimble_status thimble_sight_step(struct thimble_sight *sight,
                                  const struct thimble_grid *grid,
                                  struct thimble_budget *budget,
                                  uint32_t *is_clear);

// A status's name as it is written here, such as "THIMBLE_NO_PATH". It is never null.
const char *thimble_status_name(thimble_status status);

// Opens what `bake --algo matrix` wrote.
thimble_status thimble_table_open_matrix(struct thimble_table *table,
                                         const uint8_t *bytes,
                                         uint32_t size);

// Opens what `bake --algo indexed` wrote.
thimble_status thimble_table_open_indexed(struct thimble_table *table,
                                          const uint8_t *bytes,
                                          uint32_t size);

// Opens what `bake --algo area` wrote.
thimble_status thimble_table_open_area(struct thimble_table *table,
                                       const uint8_t *bytes,
                                       uint32_t size);

// Opens what `bake --algo compressed` wrote.
thimble_status thimble_table_open_compressed(struct thimble_table *table,
                                             const uint8_t *bytes,
                                             uint32_t size);

// The cell to step to, in a table of a grid: `to` itself once `from` is there.
thimble_status thimble_table_next(const struct thimble_table *table,
                                  struct thimble_cell from,
                                  struct thimble_cell to,
                                  struct thimble_cell *next);

// The same between nodes, which is faster. A graph's nodes keep their numbers; a grid's are its open cells,
// row by row.
thimble_status thimble_table_next_node(const struct thimble_table *table,
                                       uint32_t from,
                                       uint32_t to,
                                       uint32_t *next);

// Gives a grid teleporters, which are read where they lie. `thimble_search` and a field of `_init_weighted` take them, and so does
// a crowd on that search. It needs the library of `sdk --full`. Labels take none, which is `THIMBLE_WRONG_KIND`.
thimble_status thimble_grid_set_teleporters(struct thimble_grid *grid,
                                            const struct thimble_teleporter *teleporters,
                                            uint32_t count);

// As `thimble_astar_init`. Weights above 18 need two or three times as large an `open`.
thimble_status thimble_weighted_init(struct thimble_weighted **search,
                                     void *memory,
                                     uint32_t size,
                                     uint32_t cells,
                                     uint32_t open);

// As `thimble_astar_start`.
thimble_status thimble_weighted_start(struct thimble_weighted *search,
                                      const struct thimble_grid *grid,
                                      struct thimble_cell start,
                                      struct thimble_cell goal);

// As `thimble_astar_step`. A step costs its length times the weight of the cell that it enters.
thimble_status thimble_weighted_step(struct thimble_weighted *search,
                                     const struct thimble_grid *grid,
                                     struct thimble_budget *budget,
                                     struct thimble_found *found);

// As `thimble_astar_stop`.
thimble_status thimble_weighted_stop(struct thimble_weighted *search);

// As `thimble_astar_path`.
thimble_status thimble_weighted_path(struct thimble_weighted *search,
                                     struct thimble_cell *cells,
                                     uint32_t capacity,
                                     uint32_t *count);

// As `thimble_astar_explored`.
thimble_status thimble_weighted_explored(struct thimble_weighted *search,
                                         const struct thimble_grid *grid,
                                         uint32_t *set,
                                         uint32_t words,
                                         struct thimble_peak *peak);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* THIMBLE_H */
