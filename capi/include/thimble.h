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
#define THIMBLE_ROUND(bytes) (((bytes) + 7UL) / 8 * 8)

// For `THIMBLE_ASTAR_BYTES`.
#define THIMBLE_ASTAR_FIXED_BYTES 256

// The most methods of a task.
#define THIMBLE_MAX_METHODS 256

// The most subtasks of a method.
#define THIMBLE_MAX_SUBTASKS 8

// For `THIMBLE_FIELD_BYTES`.
#define THIMBLE_FIELD_FIXED_BYTES 512

// The game is not over.
#define THIMBLE_GOING_ON 0

// Side 0 has won.
#define THIMBLE_FIRST_WINS 1

// Side 1 has won.
#define THIMBLE_SECOND_WINS 2

// Neither has.
#define THIMBLE_DRAW 3

// Diagonal steps too, where both cells beside the step are open.
#define THIMBLE_MOVES_EIGHT 0

// The same, where one is.
#define THIMBLE_MOVES_EIGHT_ONE_OPEN 1

// The same, wherever the cell stepped on is open.
#define THIMBLE_MOVES_EIGHT_ALWAYS 2

// Along rows and columns.
#define THIMBLE_MOVES_FOUR 3

// For `THIMBLE_JPS_BYTES`.
#define THIMBLE_JPS_FIXED_BYTES 192

// For `THIMBLE_MINIMAX_BYTES`.
#define THIMBLE_MINIMAX_FIXED_BYTES 448

// For `THIMBLE_PLANNER_BYTES`.
#define THIMBLE_PLANNER_FIXED_BYTES 128

// Finds shortest paths on a `thimble_grid`.
typedef struct thimble_astar thimble_astar;

// The cost from each cell of a `thimble_grid` to the nearest of some sources: one flood that a whole crowd
// can read. A cell can be read as soon as the flood has passed it.
typedef struct thimble_field thimble_field;

// Finds shortest paths on a `thimble_bit_grid`: faster than A*, and in less RAM.
typedef struct thimble_jps thimble_jps;

// Finds the best move in any `thimble_game`.
typedef struct thimble_minimax thimble_minimax;

// Where the `moves` callback puts its moves. It lasts only for that call.
typedef struct thimble_move_list thimble_move_list;

// Breaks a task down until only actions are left, in any `thimble_domain`.
typedef struct thimble_planner thimble_planner;

// What every function returns: `THIMBLE_OK`, `THIMBLE_PENDING`, or an error below zero.
typedef int32_t thimble_status;

// A level for A* and distance fields. It only points to its bytes, and may be copied.
typedef struct thimble_grid {
    const void *opaque[12];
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

// A level for jump point search. It only points to its bytes, and may be copied.
typedef struct thimble_bit_grid {
    const void *opaque[20];
} thimble_bit_grid;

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

// The next move between any two places, with no search. It only points to its bytes, and may be copied.
typedef struct thimble_table {
    const void *opaque[40];
} thimble_table;

// It is done.
#define THIMBLE_OK 0

// The budget ran out first. Step again.
#define THIMBLE_PENDING 1

// A pointer, or a callback that is not optional, is null.
#define THIMBLE_NULL -1

// A pointer is not aligned for its type, or a job's memory not to 8 bytes.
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

// There is no way there.
#define THIMBLE_NO_PATH -10

// Every choice was tried.
#define THIMBLE_NO_PLAN -11

// The game has ended, so there is no move.
#define THIMBLE_GAME_OVER -12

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

// The data is for another `_open`; check the `--algo` that baked it.
#define THIMBLE_WRONG_KIND -42

// The data was baked by a newer Thimble.
#define THIMBLE_NEWER_VERSION -43

// The data is damaged.
#define THIMBLE_CORRUPT -44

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

// Pays for a piece of your own work. If no credit is left, it pays nothing and is `THIMBLE_PENDING`.
thimble_status thimble_budget_spend(struct thimble_budget *budget,
                                    uint32_t credits);

// Makes a field in `memory`, for levels of up to `cells` cells. `open`, at most 65,535, bounds the flood's
// edge.
thimble_status thimble_field_init(struct thimble_field **field,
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

// Adds a move. If the moves do not fit, the search says so.
thimble_status thimble_move_list_push(struct thimble_move_list *list, uint32_t play);

// Opens the game's own tiles, row by row, of which those below `first_solid` can be walked on. They
// may change between searches. `moves` is a `THIMBLE_MOVES_`.
thimble_status thimble_grid_open_tiles(struct thimble_grid *grid,
                                       const uint8_t *tiles,
                                       uint32_t size,
                                       uint16_t width,
                                       uint16_t height,
                                       uint8_t first_solid,
                                       uint32_t moves);

// Opens what `bake --algo astar` wrote.
thimble_status thimble_grid_open(struct thimble_grid *grid, const uint8_t *bytes, uint32_t size);

// Opens what `bake --algo jps` wrote.
thimble_status thimble_bit_grid_open(struct thimble_bit_grid *grid,
                                     const uint8_t *bytes,
                                     uint32_t size);

// Checks every byte of any baked data against its checksum. It does not pause: call it while loading.
thimble_status thimble_verify(const uint8_t *bytes,
                              uint32_t size);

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

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* THIMBLE_H */
