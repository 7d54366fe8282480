//! The C functions give what the Rust types do, frame by frame.

use std::ffi::c_void;
use std::mem::{MaybeUninit, zeroed};
use std::ptr::{from_mut, from_ref, null_mut};

use adversary_core::Minimax;
use fastrand::Rng;
use nav_core::crowd::{Bodies, Passing, Tiles};
use nav_core::search::{DistanceField, WeightedSearch};
use nav_core::space::CellSet;
use nav_core::tactics::{self, FieldOfView, Vision};
use nav_core::turns::{Passage, Reach};
use nav_core::{Cell, Cost, Crowd, Destination, Habits, Overlay, Path, Progress, WeightedGrid};
use thimble_bake::Level;
use thimble_capi::budget::{Budget, at_a_premium};
use thimble_capi::crowd::agents::*;
use thimble_capi::crowd::*;
use thimble_capi::doors::*;
use thimble_capi::field::*;
use thimble_capi::fov::*;
use thimble_capi::game::*;
use thimble_capi::grid::*;
use thimble_capi::minimax::*;
use thimble_capi::reach::*;
use thimble_capi::sight::*;
use thimble_capi::status::*;
use thimble_capi::weighted::*;
use thimble_tests::games::{Graph, value};

const WIDTH: u16 = 40;
const HEIGHT: u16 = 12;
const CELLS: usize = 480;
const BYTES: u32 = 1 << 16;

fn memory() -> *mut c_void {
    vec![0_u64; BYTES as usize / 8].leak().as_mut_ptr().cast()
}

/// What a call writes through its last pointer.
#[track_caller]
fn given<T>(call: impl FnOnce(*mut T) -> Status) -> T {
    let mut answer = MaybeUninit::uninit();
    assert_eq!(call(answer.as_mut_ptr()), THIMBLE_OK);
    unsafe { answer.assume_init() }
}

#[track_caller]
fn finish(mut step: impl FnMut(*mut Budget) -> Status) {
    let mut statuses = std::iter::repeat_with(|| step(&mut Budget { credits: 500 }));
    assert_eq!(statuses.find(|&it| it != THIMBLE_PENDING), Some(THIMBLE_OK));
}

/// One level with mud and doors, as each language holds it.
struct Worlds {
    rng: Rng,
    level: WeightedGrid<'static>,
    overlay: Overlay<8>,
    shut: Vec<Cell>,
    grid: Grid,
    doors: *mut Doors,
}

impl Worlds {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let walls = Vec::from_iter((0..CELLS).map(|_| rng.u8(..6) == 0));
        let mut level = Level::from_fn(WIDTH.into(), HEIGHT.into(), |it| {
            !walls[usize::from(it.y * WIDTH + it.x)]
        })
        .unwrap();
        for cell in Vec::from_iter(level.open_cells()) {
            level.set_weight(cell, [1, 1, 1, 4][rng.usize(..4)]);
        }
        let bytes = level.bake_weighted_grid().leak();
        let mut grid =
            given(|it| unsafe { thimble_grid_open(it, bytes.as_ptr(), bytes.len() as u32) });
        let doors = given(|it| unsafe { thimble_doors_init(it, memory(), BYTES, 8) });
        assert_eq!(unsafe { thimble_grid_set_doors(&mut grid, doors) }, THIMBLE_OK);
        let level = WeightedGrid::open(bytes).unwrap();
        Self { rng, level, overlay: Overlay::new(), shut: vec![], grid, doors }
    }

    fn cell(&mut self) -> Cell {
        Cell::new(self.rng.u16(..WIDTH), self.rng.u16(..HEIGHT))
    }

    fn swing_a_door(&mut self) {
        if self.shut.len() == 8 {
            let cell = self.shut.remove(0);
            self.overlay.restore(cell);
            assert_eq!(unsafe { thimble_doors_restore(self.doors, cell.into()) }, THIMBLE_OK);
        }
        let cell = self.cell();
        self.shut.push(cell);
        self.overlay.block(cell).unwrap();
        assert_eq!(unsafe { thimble_doors_block(self.doors, cell.into()) }, THIMBLE_OK);
    }
}

/// A macro, since each way of sharing space has an `update` of its own.
macro_rules! compare_crowds {
    ($sharing:ty, $is_dear:expr, $init:expr) => {
        for seed in 0..6 {
            let mut worlds = Worlds::new(seed);
            let mut ours = Box::new(Crowd::<_, 12, Path<16>, $sharing>::new(WeightedSearch::<
                CELLS,
                256,
            >::new()));
            let theirs = given($init);
            let search = given(|it| unsafe {
                thimble_weighted_init(it, memory(), BYTES, CELLS as u32, 256)
            });
            assert_eq!(unsafe { thimble_crowd_use_weighted(theirs, search) }, THIMBLE_OK);
            let mut field = Box::new(DistanceField::<CELLS, 256>::new());
            let their_field = given(|it| unsafe {
                thimble_field_init_weighted(it, memory(), BYTES, CELLS as u32, 256)
            });
            let (mut agents, mut arrivals, mut player) = (vec![], 0, worlds.cell());
            for _ in 0..600 {
                let (point, speed) = (worlds.cell().centre(), worlds.rng.u8(20..90));
                match (worlds.rng.u8(..40), worlds.rng.choice(agents.clone())) {
                    (0..2, _) => worlds.swing_a_door(),
                    (2..6, Some((handle, agent))) => {
                        let status = unsafe { thimble_crowd_go(theirs, agent, point.into()) };
                        assert_eq!(
                            ours.go(handle, Destination::At(point)).is_ok(),
                            status == THIMBLE_OK
                        );
                    }
                    (6, Some((handle, agent))) => {
                        let status = unsafe { thimble_crowd_remove(theirs, agent) };
                        assert_eq!(ours.remove(handle).is_ok(), status == THIMBLE_OK);
                    }
                    (7..9, _) => {
                        let mut agent = Agent { index: 0, serial: 0 };
                        let status =
                            unsafe { thimble_crowd_add(theirs, point.into(), speed, &mut agent) };
                        let handle = ours.add(point, Habits::new(speed));
                        assert_eq!(handle.is_ok(), status == THIMBLE_OK);
                        agents.extend(handle.map(|handle| (handle, agent)));
                    }
                    (9..11, Some((handle, agent))) => {
                        let status = unsafe { thimble_crowd_go_with_field(theirs, agent) };
                        assert_eq!(
                            ours.go(handle, Destination::Field).is_ok(),
                            status == THIMBLE_OK
                        );
                    }
                    (11, _) => player = point.cell(),
                    _ => {}
                }
                let credits = worlds.rng.u32(1..60_000);
                let (mut budget, mut other) =
                    (nav_core::Budget::new(credits), Budget { credits: credits as i32 });
                let doors = worlds.overlay.on(worlds.level.grid());
                let level = worlds.level.terrain_on(&doors);
                field.start_towards(&level, Cost::MAX).unwrap();
                let _ = field.step(&level, &[player], &mut nav_core::Budget::new(credits));
                at_a_premium(&mut budget, |budget| ours.follow(&level, &field, budget));
                // C cannot tell a budget that was spent exactly from one that never had credit.
                budget = nav_core::Budget::from_balance(budget.balance());
                match $is_dear {
                    true => at_a_premium(&mut budget, |budget| ours.update(&level, budget)),
                    false => ours.update(&level, &mut budget),
                }
                unsafe {
                    assert_eq!(
                        thimble_field_start(their_field, &worlds.grid, u32::MAX),
                        THIMBLE_OK
                    );
                    thimble_field_step(
                        their_field,
                        &worlds.grid,
                        &player.into(),
                        1,
                        &mut Budget { ..other },
                    );
                    assert_eq!(
                        thimble_crowd_follow(theirs, &worlds.grid, their_field, &mut other),
                        THIMBLE_OK
                    );
                }
                assert_eq!(
                    unsafe { thimble_crowd_update(theirs, &worlds.grid, &mut other) },
                    THIMBLE_OK
                );
                assert_eq!(other.credits, budget.remaining() as i32 - budget.overdraft() as i32);
                for &(handle, agent) in agents.iter().filter(|it| ours.position(it.0).is_ok()) {
                    let state = given(|it| unsafe { thimble_crowd_read(theirs, agent, it) });
                    assert_eq!(ours.position(handle), Ok(state.position.into()));
                    assert_eq!(ours.facing(handle), Ok(state.facing.into()));
                    assert_eq!(
                        ours.progress(handle) == Ok(Progress::Arrived),
                        state.progress == THIMBLE_AGENT_ARRIVED
                    );
                    arrivals += u32::from(state.progress == THIMBLE_AGENT_ARRIVED);
                }
            }
            assert!(arrivals > 0);
        }
    };
}

#[test]
fn each_kind_of_crowd_takes_the_same_steps_for_the_same_credits_as_goals_doors_and_budgets_change()
{
    compare_crowds!(Passing, false, |it| unsafe { thimble_crowd_init(it, memory(), BYTES, 12) });
    compare_crowds!(Tiles<40, 12>, true, |it| unsafe { thimble_crowd_init_tiles(it, memory(), BYTES, 12, WIDTH, HEIGHT) });
    compare_crowds!(Bodies, true, |it| unsafe {
        thimble_crowd_init_bodies(it, memory(), BYTES, 12)
    });
}

#[test]
fn cones_and_fields_of_view_see_the_same() {
    let (mut worlds, mut view) = (Worlds::new(1), FieldOfView::<20>::new());
    let fov = given(|it| unsafe { thimble_fov_init(it, memory(), BYTES, 20) });
    for _ in 0..300 {
        worlds.swing_a_door();
        let (eye, target, radius, degrees) =
            (worlds.cell(), worlds.cell(), worlds.rng.u8(..=20), worlds.rng.u16(1..500));
        let (facing, level) =
            (worlds.cell().centre() - eye.centre(), worlds.overlay.on(worlds.level.grid()));
        let (mut ours, mut theirs) = (CellSet::<2, 12>::new(), [0; 24]);
        view.find(
            &level,
            tactics::Viewpoint::new(eye, radius).with_cone(facing, degrees),
            &mut ours,
        )
        .unwrap();
        let viewpoint =
            Viewpoint { eye: eye.into(), radius, without_walls: 0, degrees, facing: facing.into() };
        assert_eq!(unsafe { thimble_fov_start(fov, &worlds.grid, &viewpoint) }, THIMBLE_OK);
        finish(|budget| unsafe {
            thimble_fov_step(fov, &worlds.grid, budget, theirs.as_mut_ptr(), 24)
        });
        assert!((0..HEIGHT).flat_map(|y| ours.row(y)).eq(&theirs));

        let (cone, [eye, target], mut sees) = (
            given(|it| unsafe { thimble_cone_init(it, radius, degrees) }),
            [eye, target].map(Cell::centre),
            2,
        );
        let mut sight = given(|it| unsafe {
            thimble_sight_start_cone(it, &cone, eye.into(), facing.into(), target.into())
        });
        finish(|budget| unsafe { thimble_sight_step(&mut sight, &worlds.grid, budget, &mut sees) });
        assert_eq!(
            sees,
            u32::from(Vision::new(radius, degrees).look(eye, facing, target).finish(&level))
        );
    }
}

#[test]
fn a_reach_has_the_same_cells_and_paths() {
    fn kind_and_cost(Cell { x, y }: Cell) -> (usize, u8) {
        (usize::from((x * 7 + y * 3) % 9).min(3), (x % 3) as u8 + 1)
    }
    extern "C" fn passage(_: *mut c_void, cell: thimble_capi::route::Cell) -> u32 {
        let (kind, cost) = kind_and_cost(cell.into());
        let kinds = [THIMBLE_PASSAGE_THROUGH, THIMBLE_PASSAGE_ENDS, THIMBLE_PASSAGE_OPEN];
        kind.checked_sub(1).map_or(THIMBLE_PASSAGE_BLOCKED, |kind| kinds[kind] + u32::from(cost))
    }
    let (mut worlds, mut ours) = (Worlds::new(2), Reach::<361>::new());
    let (theirs, mover) = (
        given(|it| unsafe { thimble_reach_init(it, memory(), BYTES, 8) }),
        Mover { context: null_mut(), passage: Some(passage), credits: 0 },
    );
    for _ in 0..200 {
        worlds.swing_a_door();
        let (from, points) = (worlds.cell(), worlds.rng.u8(..=8));
        let passage = |cell| {
            let (kind, cost) = kind_and_cost(cell);
            [Passage::Blocked, Passage::Through(cost), Passage::Ends(cost), Passage::Open(cost)]
                [kind]
        };
        ours.find(&worlds.overlay.on(worlds.level.grid()), passage, from, points).unwrap();
        assert_eq!(
            unsafe { thimble_reach_start(theirs, &worlds.grid, from.into(), points) },
            THIMBLE_OK
        );
        finish(|budget| unsafe { thimble_reach_step(theirs, &worlds.grid, &mover, budget) });
        let (mut places, mut cells): ([Place; 361], [_; 8]) = unsafe { zeroed() };
        let count =
            given(|it| unsafe { thimble_reach_cells(theirs, places.as_mut_ptr(), 361, it) });
        assert!(
            ours.cells()
                .eq(places[..count as usize].iter().map(|it| (it.cell.into(), it.cost as u8)))
        );
        let last = places[count as usize - 1].cell;
        let count =
            given(|it| unsafe { thimble_reach_path(theirs, last, cells.as_mut_ptr(), 8, it) });
        assert!(
            ours.path::<8>(last.into())
                .unwrap()
                .eq(cells[..count as usize].iter().map(|&it| it.into()))
        );
    }
}

#[test]
fn a_game_with_checks_quiescence_and_dice_has_the_same_score() {
    fn spot<'a>(game: *mut c_void, at: *const c_void) -> &'a thimble_tests::games::Spot {
        unsafe { &(&(*game.cast::<Graph>()).spots)[*at.cast::<usize>()] }
    }
    fn push(count: usize, list: *mut MoveList) {
        (0..count as u32).for_each(|play| _ = unsafe { thimble_move_list_push(list, play) });
    }
    macro_rules! callback {
        (|$game:ident, $at:ident $(, $more:ident: $kind:ty)?| -> $answer:ty $body:block) => {{
            extern "C" fn callback($game: *mut c_void, $at: *const c_void $(, $more: $kind)?) -> $answer $body
            Some(callback)
        }};
    }
    extern "C" fn play(game: *mut c_void, at: *mut c_void, play: u32) {
        unsafe { *at.cast::<usize>() = spot(game, at).moves[play as usize].0 };
    }
    let options = GameOptions {
        must_respond: callback!(|game, at| -> u32 { spot(game, at).must_respond.into() }),
        noisy_moves: callback!(|game, at, list: *mut MoveList| -> () {
            push(1, list);
            _ = (game, at)
        }),
        is_chance: callback!(|game, at| -> u32 { spot(game, at).is_chance.into() }),
        weight: callback!(|game, at, roll: u32| -> u32 {
            spot(game, at).moves[roll as usize].1.into()
        }),
        noisy_moves_credits: 0,
    };
    let search = given(|it| unsafe {
        thimble_minimax_init(it, memory(), BYTES, size_of::<usize>() as u32, 6, 48, 0)
    });
    for seed in 0..300 {
        let mut graph = Graph::random(seed, 1, true);
        for spot in &mut graph.spots {
            spot.outcome = spot.outcome.map(|it| {
                it.winner().map_or(adversary_core::Outcome::Draw, adversary_core::Outcome::Win)
            });
            spot.noisy_moves = (!spot.must_respond).then_some(1);
        }
        let game = Game {
            context: from_mut(&mut graph).cast(),
            side: callback!(|game, at| -> u32 { spot(game, at).side as u32 }),
            moves: callback!(|game, at, list: *mut MoveList| -> () {
                push(spot(game, at).moves.len(), list)
            }),
            play: Some(play),
            outcome: callback!(|game, at| -> u32 {
                spot(game, at).outcome.map_or(THIMBLE_GOING_ON, |it| {
                    it.winner().map_or(THIMBLE_DRAW, |side| THIMBLE_FIRST_WINS + side as u32)
                })
            }),
            evaluate: callback!(|game, at| -> i32 { spot(game, at).estimate }),
            ..unsafe { zeroed() }
        };
        let mut theirs: Best = unsafe { zeroed() };
        assert_eq!(
            unsafe { thimble_minimax_start_fixed(search, from_ref(&0_usize).cast(), 3) },
            THIMBLE_OK
        );
        finish(|budget| unsafe {
            thimble_minimax_step_with(search, &game, &options, budget, &mut theirs)
        });
        let ours = Minimax::<_, _, 6, 48>::new().find(&graph, &mut [], 0, 3).unwrap();
        let plies = i64::from(theirs.plies_to_win);
        let score = plies.signum() * thimble_tests::games::WIN - plies + i64::from(theirs.estimate);
        assert_eq!(score, value(ours.score), "{seed}: {theirs:?} {ours:?}");
    }
}
