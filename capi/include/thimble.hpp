// Thimble for C++11 and later: each class owns one job's memory. It needs no exceptions, RTTI or library.
// Each method is the function of the same name in thimble.h, which documents it. docs/c.md is the manual.
#ifndef THIMBLE_HPP
#define THIMBLE_HPP

#include "thimble.h"

namespace thimble {

using Status = thimble_status;
using Budget = thimble_budget;
using Cell = thimble_cell;
using Point = thimble_point;
using Found = thimble_found;
using Agent = thimble_agent;
using AgentState = thimble_agent_state;
using Task = thimble_task;

inline Point centre(Cell cell) { return thimble_cell_centre(cell); }
inline Cell cell(Point point) { return thimble_point_cell(point); }
inline const char *name(Status status) { return thimble_status_name(status); }

namespace detail {

// A job stays where it was made, so it can be neither copied nor moved. `Item` is what its callbacks are given.
template <class Handle, unsigned long Bytes, class Item = char>
class Job {
    static_assert(__is_trivially_copyable(Item), "a state or a position is copied byte by byte");
    static_assert(alignof(Item) <= 8, "a state or a position is aligned to at most 8");

  public:
    Job(const Job &) = delete;
    Job &operator=(const Job &) = delete;

    // So that the C functions take it too.
    operator Handle *() { return job_; }

  protected:
    // It leaves the memory to `_init`.
    // cppcheck-suppress uninitMemberVar
    Job() {}

    Handle *job_ = nullptr;
    alignas(alignof(Item) > alignof(void *) ? alignof(Item) : alignof(void *)) unsigned char memory_[Bytes];
};

#define THIMBLE_START_AND_STEP(kind, Level)                                                                            \
    Status start(const Level *grid, Cell from, Cell to) { return thimble_##kind##_start(*this, grid, from, to); }      \
    Status step(const Level *grid, Budget &budget, Found &found) {                                                     \
        return thimble_##kind##_step(*this, grid, &budget, &found);                                                    \
    }

// For a search that holds its path once it has an answer.
#define THIMBLE_SEARCH_METHODS(kind, Level)                                                                            \
    THIMBLE_START_AND_STEP(kind, Level)                                                                                \
    Status stop() { return thimble_##kind##_stop(*this); }                                                             \
    template <uint32_t Capacity>                                                                                       \
    Status path(Cell (&cells)[Capacity], uint32_t &count) {                                                            \
        return thimble_##kind##_path(*this, cells, Capacity, &count);                                                  \
    }

// For one that writes it in pieces.
#define THIMBLE_WRITING_METHODS(kind)                                                                                  \
    THIMBLE_START_AND_STEP(kind, thimble_grid)                                                                         \
    template <uint32_t Capacity>                                                                                       \
    Status write(const thimble_grid *grid, Budget &budget, Cell (&cells)[Capacity], uint32_t &count) {                 \
        return thimble_##kind##_write(*this, grid, &budget, cells, Capacity, &count);                                  \
    }

template <unsigned long Bytes>
class AnyCrowd : public Job<thimble_crowd, Bytes> {
  public:
    Status use(thimble_astar *search) { return thimble_crowd_use_astar(*this, search); }
    Status use(thimble_weighted *search) { return thimble_crowd_use_weighted(*this, search); }
    Status use(thimble_search *search) { return thimble_crowd_use_search(*this, search); }
    Status use(thimble_labels *search) { return thimble_crowd_use_labels(*this, search); }
    Status update(const thimble_grid *grid, Budget &budget) { return thimble_crowd_update(*this, grid, &budget); }
    Status follow(const thimble_grid *grid, thimble_field *field, Budget &budget) {
        return thimble_crowd_follow(*this, grid, field, &budget);
    }
    Status add(Point position, uint8_t speed, Agent &agent) { return thimble_crowd_add(*this, position, speed, &agent); }
    Status remove(Agent agent) { return thimble_crowd_remove(*this, agent); }
    Status go(Agent agent, Point goal) { return thimble_crowd_go(*this, agent, goal); }
    Status go_with_field(Agent agent) { return thimble_crowd_go_with_field(*this, agent); }
    Status replan(Agent agent) { return thimble_crowd_replan(*this, agent); }
    Status abort(Agent agent) { return thimble_crowd_abort(*this, agent); }
    Status set_position(Agent agent, Point position) { return thimble_crowd_set_position(*this, agent, position); }
    Status set_habits(Agent agent, const thimble_habits &habits) { return thimble_crowd_set_habits(*this, agent, &habits); }
    Status read(Agent agent, AgentState &state) { return thimble_crowd_read(*this, agent, &state); }
    template <uint32_t Capacity>
    Status read_all(AgentState (&states)[Capacity]) {
        return thimble_crowd_read_all(*this, states, Capacity);
    }

  protected:
    AnyCrowd() {}
};

template <uint32_t Cells, uint32_t Open>
class AnyField : public Job<thimble_field, THIMBLE_FIELD_BYTES(Cells, Open)> {
    static_assert(Open <= 65535, "Open is at most 65,535");

  public:
    Status start(const thimble_grid *grid, uint32_t limit = UINT32_MAX) { return thimble_field_start(*this, grid, limit); }
    Status start_fleeing() { return thimble_field_start_fleeing(*this); }
    Status step(const thimble_grid *grid, const Cell *sources, uint32_t count, Budget &budget) {
        return thimble_field_step(*this, grid, sources, count, &budget);
    }
    Status cost(Cell at, uint32_t &answer) { return thimble_field_cost(*this, at, &answer); }
    Status next(const thimble_grid *grid, Cell at, Cell &answer) { return thimble_field_next(*this, grid, at, &answer); }

  protected:
    AnyField() {}
};

} // namespace detail

// A level. It only points to its bytes, and may be copied.
class Grid {
  public:
    template <uint32_t Size>
    Status open(const uint8_t (&bytes)[Size]) {
        return thimble_grid_open(&grid_, bytes, Size);
    }
    template <uint32_t Size>
    Status open_labels(thimble_label_data &data, const uint8_t (&bytes)[Size]) {
        return thimble_grid_open_labels(&grid_, &data, bytes, Size);
    }
    template <uint32_t Size>
    Status open_tiles(const uint8_t (&tiles)[Size], uint16_t width, uint16_t height, uint8_t first_solid,
                      uint32_t moves = THIMBLE_MOVES_EIGHT) {
        return thimble_grid_open_tiles(&grid_, tiles, Size, width, height, first_solid, moves);
    }
    template <uint32_t Size>
    Status set_weights(const uint8_t (&weights)[Size]) {
        return thimble_grid_set_weights(&grid_, weights, Size);
    }
    template <uint32_t Size>
    Status set_tile_weights(const uint8_t (&weights)[Size]) {
        return thimble_grid_set_tile_weights(&grid_, weights, Size);
    }
    Status set_doors(thimble_doors *doors) { return thimble_grid_set_doors(&grid_, doors); }
    Status set_hexagons(uint32_t stagger) { return thimble_grid_set_hexagons(&grid_, stagger); }
    template <uint32_t Count>
    Status set_teleporters(const thimble_teleporter (&teleporters)[Count]) {
        return thimble_grid_set_teleporters(&grid_, teleporters, Count);
    }

    // A grid that has not been opened has no open cell.
    bool is_open(Cell at) const {
        uint32_t answer = 0;
        return thimble_grid_is_open(&grid_, at, &answer) == THIMBLE_OK && answer != 0;
    }
    Status weight(Cell at, uint32_t &answer) const { return thimble_grid_weight(&grid_, at, &answer); }

    operator thimble_grid *() { return &grid_; }
    operator const thimble_grid *() const { return &grid_; }

  private:
    thimble_grid grid_ = {};
};

template <uint32_t Edits>
class Doors : public detail::Job<thimble_doors, THIMBLE_DOORS_BYTES(Edits)> {
    static_assert(Edits <= 128, "Edits is at most 128");

  public:
    Doors() { thimble_doors_init(&this->job_, this->memory_, sizeof this->memory_, Edits); }
    Status block(Cell at) { return thimble_doors_block(*this, at); }
    Status open(Cell at) { return thimble_doors_open(*this, at); }
    Status restore(Cell at) { return thimble_doors_restore(*this, at); }
};

template <uint32_t Cells, uint32_t Open>
class AStar : public detail::Job<thimble_astar, THIMBLE_ASTAR_BYTES(Cells, Open)> {
    static_assert(Open <= 65535, "Open is at most 65,535");

  public:
    AStar() { thimble_astar_init(&this->job_, this->memory_, sizeof this->memory_, Cells, Open); }
    THIMBLE_SEARCH_METHODS(astar, thimble_grid)
};

template <uint32_t Cells, uint32_t Open>
class Weighted : public detail::Job<thimble_weighted, THIMBLE_WEIGHTED_BYTES(Cells, Open)> {
    static_assert(Open <= 65535, "Open is at most 65,535");

  public:
    Weighted() { thimble_weighted_init(&this->job_, this->memory_, sizeof this->memory_, Cells, Open); }
    THIMBLE_SEARCH_METHODS(weighted, thimble_grid)
};

template <uint32_t Nodes, uint32_t Open>
class Jps : public detail::Job<thimble_jps, THIMBLE_JPS_BYTES(Nodes, Open)> {
    static_assert(Nodes <= 65535 && Open <= 65535, "Nodes and Open are at most 65,535");

  public:
    Jps() { thimble_jps_init(&this->job_, this->memory_, sizeof this->memory_, Nodes, Open); }
    THIMBLE_SEARCH_METHODS(jps, thimble_bit_grid)
};

template <uint32_t Cells, uint32_t Open>
class Search : public detail::Job<thimble_search, THIMBLE_SEARCH_BYTES(Cells, Open)> {
  public:
    Search() { thimble_search_init(&this->job_, this->memory_, sizeof this->memory_, Cells, Open); }
    Status set_strategy(uint32_t strategy) { return thimble_search_set_strategy(*this, strategy); }
    Status stop() { return thimble_search_stop(*this); }
    THIMBLE_WRITING_METHODS(search)
};

template <uint32_t Slots = THIMBLE_MAX_SLOTS, uint32_t Portals = THIMBLE_MAX_PORTALS>
class Labels : public detail::Job<thimble_labels, THIMBLE_LABELS_BYTES(Slots, Portals)> {
    static_assert(Slots <= THIMBLE_MAX_SLOTS && Portals <= THIMBLE_MAX_PORTALS, "no level needs so many");

  public:
    Labels() { thimble_labels_init(&this->job_, this->memory_, sizeof this->memory_, Slots, Portals); }
    THIMBLE_WRITING_METHODS(labels)
};

#undef THIMBLE_START_AND_STEP
#undef THIMBLE_SEARCH_METHODS
#undef THIMBLE_WRITING_METHODS

template <uint32_t Cells, uint32_t Open>
class Field : public detail::AnyField<Cells, Open> {
  public:
    Field() { thimble_field_init(&this->job_, this->memory_, sizeof this->memory_, Cells, Open); }
};

template <uint32_t Cells, uint32_t Open>
class WeightedField : public detail::AnyField<Cells, Open> {
  public:
    WeightedField() { thimble_field_init_weighted(&this->job_, this->memory_, sizeof this->memory_, Cells, Open); }
};

template <uint32_t Agents>
class Crowd : public detail::AnyCrowd<THIMBLE_CROWD_BYTES(Agents)> {
    static_assert(Agents <= THIMBLE_MAX_AGENTS, "Agents is at most 16,383");

  public:
    Crowd() { thimble_crowd_init(&this->job_, this->memory_, sizeof this->memory_, Agents); }
};

template <uint32_t Agents, uint16_t Width, uint16_t Height>
class TileCrowd : public detail::AnyCrowd<THIMBLE_CROWD_TILES_BYTES(Agents, Width, Height)> {
    static_assert(Agents <= THIMBLE_MAX_AGENTS, "Agents is at most 16,383");
    static_assert(Width <= 4096 && Height <= 4096, "a level has at most 4,096 cells a side");

  public:
    TileCrowd() { thimble_crowd_init_tiles(&this->job_, this->memory_, sizeof this->memory_, Agents, Width, Height); }
    Status occupant(Cell tile, Agent &agent) { return thimble_crowd_occupant(*this, tile, &agent); }
};

template <uint32_t Agents>
class BodyCrowd : public detail::AnyCrowd<THIMBLE_CROWD_BODIES_BYTES(Agents)> {
    static_assert(Agents <= THIMBLE_MAX_AGENTS, "Agents is at most 16,383");

  public:
    BodyCrowd() { thimble_crowd_init_bodies(&this->job_, this->memory_, sizeof this->memory_, Agents); }
    Status set_radius(Agent agent, uint16_t radius) { return thimble_crowd_set_radius(*this, agent, radius); }
};

// A cone and a line of sight hold no pointer, and may be copied.
class Cone {
  public:
    Cone(uint8_t range, uint16_t degrees) { thimble_cone_init(&cone_, range, degrees); }
    operator const thimble_cone *() const { return &cone_; }

  private:
    thimble_cone cone_;
};

class Sight {
  public:
    Status start(Point from, Point to) { return thimble_sight_start(&sight_, from, to); }
    Status start(const thimble_cone *cone, Point eye, Point facing, Point target) {
        return thimble_sight_start_cone(&sight_, cone, eye, facing, target);
    }
    Status step(const thimble_grid *grid, Budget &budget, bool &is_clear) {
        uint32_t answer = is_clear;
        const Status status = thimble_sight_step(&sight_, grid, &budget, &answer);
        is_clear = answer != 0;
        return status;
    }

  private:
    thimble_sight sight_ = {};
};

// A bit for each cell of a level that is exactly so wide. `set = {}` empties it.
template <uint16_t Width, uint16_t Height>
struct CellSet {
    bool has(Cell at) const { return at.x < Width && at.y < Height && THIMBLE_SET_HAS(words, Width, at.x, at.y); }
    void add(const CellSet &other) {
        for (unsigned long at = 0; at < THIMBLE_SET_WORDS(Width, Height); at++) {
            words[at] |= other.words[at];
        }
    }

    uint32_t words[THIMBLE_SET_WORDS(Width, Height)] = {};
};

template <uint32_t Radius>
class Fov : public detail::Job<thimble_fov, THIMBLE_FOV_BYTES(Radius)> {
    static_assert(Radius <= 120, "Radius is at most 120");

  public:
    Fov() { thimble_fov_init(&this->job_, this->memory_, sizeof this->memory_, Radius); }
    Status start(const thimble_grid *grid, const thimble_viewpoint &from) { return thimble_fov_start(*this, grid, &from); }
    template <uint16_t Width, uint16_t Height>
    Status step(const thimble_grid *grid, Budget &budget, CellSet<Width, Height> &seen) {
        return thimble_fov_step(*this, grid, &budget, seen.words, THIMBLE_SET_WORDS(Width, Height));
    }
};

template <uint32_t Steps>
class Reach : public detail::Job<thimble_reach, THIMBLE_REACH_BYTES(Steps)> {
    static_assert(Steps <= 126, "Steps is at most 126");

  public:
    Reach() { thimble_reach_init(&this->job_, this->memory_, sizeof this->memory_, Steps); }
    Status start(const thimble_grid *grid, Cell from, uint8_t points) { return thimble_reach_start(*this, grid, from, points); }
    Status step(const thimble_grid *grid, const thimble_mover &mover, Budget &budget) {
        return thimble_reach_step(*this, grid, &mover, &budget);
    }
    Status cost(Cell at, uint32_t &answer) { return thimble_reach_cost(*this, at, &answer); }
    template <uint32_t Capacity>
    Status cells(thimble_place (&places)[Capacity], uint32_t &count) {
        return thimble_reach_cells(*this, places, Capacity, &count);
    }
    template <uint32_t Capacity>
    Status path(Cell to, Cell (&steps)[Capacity], uint32_t &count) {
        return thimble_reach_path(*this, to, steps, Capacity, &count);
    }
};

template <class State, uint32_t Tasks, uint32_t Choices>
class Planner : public detail::Job<thimble_planner, THIMBLE_PLANNER_BYTES(sizeof(State), Tasks, Choices), State> {
    static_assert(sizeof(State) <= 65535 && Choices <= 65535, "a state's bytes and Choices are at most 65,535");
    static_assert(Tasks >= 1 && Tasks <= 16383, "Tasks is from 1 to 16,383");

  public:
    Planner() { thimble_planner_init(&this->job_, this->memory_, sizeof this->memory_, sizeof(State), Tasks, Choices); }
    Status start(const State &state, const Task &task) { return thimble_planner_start(*this, &state, &task); }
    Status step(const thimble_domain &domain, Budget &budget, thimble_planned &planned) {
        return thimble_planner_step(*this, &domain, &budget, &planned);
    }
    Status stop() { return thimble_planner_stop(*this); }
    template <uint32_t Capacity>
    Status actions(Task (&all)[Capacity], uint32_t &count) {
        return thimble_planner_actions(*this, all, Capacity, &count);
    }
};

template <class State, uint32_t Agents, uint32_t Tasks, uint32_t Choices>
class Executor : public detail::Job<thimble_executor, THIMBLE_EXECUTOR_BYTES(Agents, Tasks, Choices), State> {
    static_assert(sizeof(State) <= THIMBLE_MAX_STATE_BYTES, "an executor's state has at most 32 bytes");
    static_assert(alignof(State) <= alignof(void *), "an executor's state is aligned only as a pointer is");
    static_assert(Agents <= 65535 && Choices <= 65535, "Agents and Choices are at most 65,535");
    static_assert(Tasks >= 1 && Tasks <= 16383, "Tasks is from 1 to 16,383");

  public:
    Executor() {
        thimble_executor_init(&this->job_, this->memory_, sizeof this->memory_, sizeof(State), Agents, Tasks, Choices);
    }
    Status think(uint32_t agent, const thimble_domain &domain, const State &state, const Task &task, Budget &budget) {
        return thimble_executor_think(*this, agent, &domain, &state, &task, &budget);
    }
    Status tick(uint32_t agent, const thimble_domain &domain, State &state, const thimble_actor &actor, uint32_t &progress) {
        return thimble_executor_tick(*this, agent, &domain, &state, &actor, &progress);
    }
    Status abort(uint32_t agent, const thimble_actor &actor) { return thimble_executor_abort(*this, agent, &actor); }
    Status reconsider(uint32_t agent) { return thimble_executor_reconsider(*this, agent); }
    Status running(uint32_t agent, Task &action) { return thimble_executor_running(*this, agent, &action); }
};

template <class Position, uint32_t Plies, uint32_t Moves, uint32_t Entries = 0>
class Minimax : public detail::Job<thimble_minimax, THIMBLE_MINIMAX_BYTES(sizeof(Position), Plies, Moves, Entries), Position> {
    static_assert(sizeof(Position) <= 65535 && Moves <= 65534, "a position has at most 65,535 bytes, and Moves one less");
    static_assert(Plies >= 1 && Plies <= 255, "Plies is from 1 to 255");

  public:
    Minimax() {
        thimble_minimax_init(&this->job_, this->memory_, sizeof this->memory_, sizeof(Position), Plies, Moves, Entries);
    }
    Status set_difficulty(uint32_t level, uint32_t seed) { return thimble_minimax_set_difficulty(*this, level, seed); }
    Status start(const Position &position, uint32_t depth) { return thimble_minimax_start(*this, &position, depth); }
    Status start_fixed(const Position &position, uint32_t depth) { return thimble_minimax_start_fixed(*this, &position, depth); }
    Status step(const thimble_game &game, Budget &budget, thimble_best &best) {
        return thimble_minimax_step(*this, &game, &budget, &best);
    }
    Status step(const thimble_game &game, const thimble_game_options &options, Budget &budget, thimble_best &best) {
        return thimble_minimax_step_with(*this, &game, &options, &budget, &best);
    }
    Status stop() { return thimble_minimax_stop(*this); }
};

} // namespace thimble

#endif
