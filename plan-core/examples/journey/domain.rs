//! Getting from a campus in Maryland to a laboratory in Toulouse, by taxi and by air.

use plan_core::htn::{Defined, Definition, Domain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Campus,
    Baltimore,
    Dulles,
    Blagnac,
    Laboratory,
}

use Place::*;

impl Place {
    /// Miles from the campus, as if everything lay along one road.
    const fn milestone(self) -> i16 {
        match self {
            Campus => 0,
            Baltimore => -18,
            Dulles => 20,
            Blagnac => 3_990,
            Laboratory => 3_998,
        }
    }

    const fn miles_to(self, other: Self) -> u16 {
        self.milestone().abs_diff(other.milestone())
    }

    /// The airports that serve a town, nearest first.
    const fn airports(self) -> &'static [Self] {
        match self {
            Campus => &[Baltimore, Dulles],
            Laboratory => &[Blagnac],
            Baltimore | Dulles | Blagnac => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Travel {
        from: Place,
        to: Place,
    },
    /// Travel by air from `airport`, landing at any airport that serves `to`.
    FlyFrom {
        from: Place,
        airport: Place,
        to: Place,
    },
    BuyTicket {
        from: Place,
        to: Place,
    },
    Fly {
        from: Place,
        to: Place,
    },
    HailTaxi,
    Ride {
        from: Place,
        to: Place,
    },
    PayDriver,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Traveller {
    pub(crate) at: Place,
    pub(crate) cash: u16,
    has_ticket: bool,
    fare_owed: u16,
}

impl Traveller {
    pub(crate) const fn new(at: Place, cash: u16) -> Self {
        Self { at, cash, has_ticket: false, fare_owed: 0 }
    }
}

/// The flights that have seats left.
pub(crate) struct Journey<'a> {
    pub(crate) flights: &'a [(Place, Place)],
}

const AIR_FARE: u16 = 600;

impl Domain for Journey<'_> {
    type State = Traveller;
    type Task = Task;

    /// Each method works out a distance.
    fn credits(&self, _: Task) -> u16 {
        140
    }

    fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
        use Task::*;
        match task {
            Travel { from, to } => it
                .method("by taxi", |_| {
                    let is_a_drive = (2..=20).contains(&from.miles_to(to));
                    is_a_drive.then_some([HailTaxi, Ride { from, to }, PayDriver])
                })
                .method_for_each("by air", from.airports(), |_, &airport| {
                    (from.miles_to(to) > 10).then_some([FlyFrom { from, airport, to }])
                })
                .done(),
            FlyFrom { from, airport, to } => it
                .method_for_each("landing at", to.airports(), |_, &landing| {
                    Some([
                        BuyTicket { from: airport, to: landing },
                        Travel { from, to: airport },
                        Fly { from: airport, to: landing },
                        Travel { from: landing, to },
                    ])
                })
                .done(),
            BuyTicket { from, to } => it
                .action()
                .when("can afford the fare", |me| me.cash >= AIR_FARE)
                .when("a seat is free", |_| self.flights.contains(&(from, to)))
                .does(|me| (me.cash, me.has_ticket) = (me.cash - AIR_FARE, true))
                .done(),
            Fly { from, to } => it
                .action()
                .when("is at the gate with a ticket", |me| me.at == from && me.has_ticket)
                .does(|me| (me.at, me.has_ticket) = (to, false))
                .done(),
            HailTaxi => it.action().does(|me| me.fare_owed = 3).done(),
            Ride { from, to } => it
                .action()
                .when("is at the kerb", |me| me.at == from)
                .does(|me| (me.at, me.fare_owed) = (to, me.fare_owed + 2 * from.miles_to(to)))
                .done(),
            PayDriver => it
                .action()
                .when("can afford the taxi", |me| me.cash >= me.fare_owed)
                .does(|me| (me.cash, me.fare_owed) = (me.cash - me.fare_owed, 0))
                .done(),
        }
    }
}
