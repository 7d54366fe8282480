//! Whole fields on a level of up to 65 × 81 cells. The input is four sources, and a grid with or without weights.

/// Makes a workload of a type of field.
#[macro_export]
macro_rules! field_workload {
    ($field:ty) => {
        use nav_core::space::Surface;
        use nav_core::{BakedGrid, Cell, Cost, WeightedGrid};
        use thimble_harness::Meter;
        use $crate::{cell, input};

        thimble_harness::workload!(run);

        type Field = $field;

        fn run(meter: &mut Meter) {
            let (sources, level) = input().split_at(16);
            let (sources, field) = (sources.as_chunks().0.iter().map(cell), &mut Field::new());
            meter.set_frame_credits(200_000);
            match (BakedGrid::open(level), WeightedGrid::open(level)) {
                (Ok(level), _) => sources.for_each(|source| flood(meter, field, &level, source)),
                (_, Ok(level)) => sources.for_each(|source| flood(meter, field, &level, source)),
                _ => panic!("not a grid"),
            }
        }

        fn flood(meter: &mut Meter, field: &mut Field, level: &impl Surface, source: Cell) {
            assert!(meter.call(300, || field.start_towards(level, Cost::MAX)).is_ok());
            assert!(meter.finish(|budget| field.step(level, &[source], budget)).is_ok());
            let cells = (0..81).flat_map(|y| (0..65).map(move |x| Cell::new(x, y)));
            meter.answer(cells.filter_map(|cell| field.cost(cell)).map(|cost| cost.0).sum());
        }
    };
}
