//! Orders pass down a chain of command: a general gives each sergeant a gate, each sergeant gives the
//! soldiers their parts, and only so many of those attack at once.
//!
//! `cargo run -p plan-core --example orders`

use plan_core::squad::{Listener, Manager, Radio, Tokens};

const GATES: [(&str, u16); 2] = [("north gate", 10), ("south gate", 90)];
const PARTS: [&str; 3] = ["storm", "storm", "cover"];

/// Where each sergeant stands, and how strong each of their soldiers is.
const SQUADS: [(u16, [u16; 3]); 2] = [(80, [9, 2, 6]), (30, [1, 7, 8])];

/// The frames that an order takes to sink in.
const DELAY: u16 = 10;

#[derive(Clone, Copy)]
enum Order {
    Take { squad: usize, gate: usize },
    Play { squad: usize, soldier: usize, part: usize },
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut radio, mut general) = (Radio::<Order, 16>::new(), Manager::<2, 2>::new());
    *general.priorities_mut() = [2, 1];
    general.start(0);
    general.finish(|squad, gate| Some(100 - SQUADS[squad].0.abs_diff(GATES[gate].1)));
    for (squad, gate) in (0..2).filter_map(|squad| Some((squad, general.task_of(squad)?))) {
        println!(" 0: the general sends squad {squad} to the {}", GATES[gate].0);
        radio.send(0, Order::Take { squad, gate });
    }

    let (mut sergeants, mut soldiers) =
        ([const { Listener::new() }; 2], [const { Listener::new() }; 6]);
    let (mut storming, mut attack) = ([false; 6], Tokens::<6>::new());
    for now in 1..=40 {
        for (own, listener) in sergeants.iter_mut().enumerate() {
            while let Some(&order) = radio.receive(listener, now, DELAY)? {
                if let Order::Take { squad, gate } = order
                    && squad == own
                {
                    println!("{now:2}: sergeant {squad} plans for the {}", GATES[gate].0);
                    brief(squad).for_each(|order| radio.send(now, order));
                }
            }
        }
        for (own, listener) in soldiers.iter_mut().enumerate() {
            while let Some(&order) = radio.receive(listener, now, DELAY)? {
                if let Order::Play { squad, soldier, part } = order
                    && 3 * squad + soldier == own
                {
                    println!("{now:2}: soldier {own} will {}", PARTS[part]);
                    storming[own] = PARTS[part] == "storm";
                }
            }
            if now % 10 == 0 && attack.holds(own) {
                println!("{now:2}: soldier {own} strikes, and falls back");
                attack.release(own);
            } else if storming[own] {
                attack.ask(own, 2)?;
            }
        }
    }
    Ok(())
}

/// A sergeant's orders: the strongest storm, and whoever is left covers them.
fn brief(squad: usize) -> impl Iterator<Item = Order> {
    let mut sergeant = Manager::<3, 3>::new();
    *sergeant.priorities_mut() = [2, 2, 1];
    sergeant.start(0);
    sergeant.finish(|soldier, _| Some(SQUADS[squad].1[soldier]));
    (0..3).filter_map(move |soldier| {
        Some(Order::Play { squad, soldier, part: sergeant.task_of(soldier)? })
    })
}
