// Every class of thimble.hpp, as statics whose constructors must have run.
#include "bits.h"
#include "castle.h"
#include "hubs.h"
#include "thimble.hpp"
#include "thimble_meter.h"

#define OK(call) THIMBLE_METER_ASSERT((call) == THIMBLE_OK)

using thimble::Budget;
using thimble::Cell;
using thimble::Status;

namespace {

const Cell gate = CASTLE_PLACE_GATE, vault = CASTLE_PLACE_VAULT, doorway[] = CASTLE_DOOR_STRONGROOM;

thimble::Grid muddy, plain;
thimble_label_data data;
thimble::Doors<4> doors;
thimble::AStar<CASTLE_CELLS, 128> astar;
thimble::Weighted<CASTLE_CELLS, 128> weighted;
thimble::Jps<32, 16> jps;
thimble::Labels<HUBS_SLOTS, HUBS_PORTALS> labels;
thimble::WeightedField<CASTLE_CELLS, 128> field;
thimble::Crowd<1> walkers;
thimble::TileCrowd<1, CASTLE_WIDTH, CASTLE_HEIGHT> on_tiles;
thimble::BodyCrowd<1> bodies;
thimble::Fov<8> fov;
thimble::CellSet<CASTLE_WIDTH, CASTLE_HEIGHT> seen;
thimble::Reach<4> reach;
thimble::Found found;
Cell cells[64];
uint32_t count;

// Neither can be copied or moved.
template <class T>
constexpr bool is_pinned() {
    return !__is_constructible(T, const T &) && !__is_constructible(T, T &&) && !__is_assignable(T &, const T &);
}
static_assert(is_pinned<decltype(astar)>() && is_pinned<decltype(bodies)>() && !is_pinned<thimble::Grid>(), "");

#define FINISH(step) OK(THIMBLE_METER_FINISH([](void *, Budget *budget) -> Status { return step; }, nullptr))

template <class Crowd>
void arrive(Crowd &crowd, const thimble::Grid &grid) {
    thimble::Agent agent;
    thimble::AgentState state;
    OK(crowd.add(thimble::centre(gate), 64, agent));
    OK(crowd.go(agent, thimble::centre(vault)));
    for (int frame = 0; frame < 300; frame++) {
        Budget budget = {40000};
        OK(crowd.update(grid, budget));
    }
    OK(crowd.read(agent, state));
    THIMBLE_METER_ASSERT(state.progress == THIMBLE_AGENT_ARRIVED && thimble::cell(state.position).x == vault.x);
}

} // namespace

// These are only compiled: `refusals` runs the functions behind them.
template class thimble::Field<16, 8>;
template class thimble::Planner<uint32_t, 8, 2>;
template class thimble::Executor<uint32_t, 2, 8, 2>;
template class thimble::Minimax<uint64_t, 4, 16, 8>;

void thimble_workload() {
    thimble_meter_set_frame_credits(20000);
    OK(muddy.open(castle_data));
    OK(plain.open_labels(data, hubs_data));
    OK(muddy.set_doors(doors));
    OK(doors.block(doorway[0]));
    THIMBLE_METER_ASSERT(!muddy.is_open(doorway[0]) && plain.is_open(doorway[0]));
    OK(doors.restore(doorway[0]));

    OK(astar.start(plain, gate, vault));
    FINISH(astar.step(plain, *budget, found));
    const uint32_t shortest = found.cost;
    OK(labels.start(plain, gate, vault));
    FINISH(labels.write(plain, *budget, cells, count));
    FINISH(labels.step(plain, *budget, found));
    THIMBLE_METER_ASSERT(found.cost == shortest);

    OK(weighted.start(muddy, gate, vault));
    FINISH(weighted.step(muddy, *budget, found));
    OK(weighted.path(cells, count));
    OK(field.start(muddy));
    FINISH(field.step(muddy, &vault, 1, *budget));
    OK(field.cost(gate, count));
    THIMBLE_METER_ASSERT(count == found.cost && count >= shortest);

    static thimble_bit_grid bits;
    OK(thimble_bit_grid_open(&bits, bits_data, sizeof bits_data));
    OK(jps.start(&bits, {0, 8}, {15, 0}));
    FINISH(jps.step(&bits, *budget, found));

    OK(fov.start(muddy, {gate, 8, 0, 0, {0, 0}}));
    FINISH(fov.step(muddy, *budget, seen));
    static thimble::Sight sight;
    static bool is_clear;
    OK(sight.start(thimble::Cone(8, 90), thimble::centre(gate), {256, 256}, thimble::centre({5, 5})));
    FINISH(sight.step(muddy, *budget, is_clear));
    THIMBLE_METER_ASSERT(is_clear && seen.has({5, 5}) && !seen.has(vault));
    OK(reach.start(muddy, gate, 4));
    FINISH(reach.step(muddy, {}, *budget));
    OK(reach.path({5, 5}, cells, count));
    thimble_meter_answer(count + found.cost);

    OK(walkers.use(labels) | on_tiles.use(astar) | bodies.use(weighted));
    arrive(walkers, plain), arrive(on_tiles, plain), arrive(bodies, muddy);
}
