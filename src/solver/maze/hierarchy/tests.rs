use proptest::prelude::*;

use super::buckets::Buckets;
use super::graph::{Hierarchy, UNREACHED};
use super::sights::Sights;
use crate::solver::maze::search::Labels;
use crate::solver::maze::testing::price_of;
use crate::solver::maze::weights::octile_steps;
use crate::solver::maze::{Maze, Moves};
use crate::solver::testing::*;
use crate::solver::{Cancel, ErrorKind, WorkLimit};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn its_routes_are_legal_and_cost_what_a_naive_search_finds(
        (size, start, goals) in sizes().prop_flat_map(|size| {
            (Just(size), cell_in(size), prop::collection::vec(cell_in(size), 30))
        }),
        walls in prop::sample::select(vec![1, 3, 10, 20, 35]),
        has_sights: bool,
        seed: u64,
    ) {
        let maze = NaiveMaze(random_rows(size, &[('W', walls), ('.', 100 - walls)], seed));
        let (open, work) = (maze.bits(), WorkLimit::default());
        let hierarchy = Hierarchy::build(&open, usize::MAX, &work);
        prop_assume!(open.get(start) && hierarchy.is_ok());
        let mut hierarchy = hierarchy.unwrap();
        hierarchy.sights = has_sights.then(|| Sights::new(&hierarchy, usize::MAX, &work).unwrap());

        let price = |from, to| maze.price(from, to, Moves::Octile);
        let expected = naive_costs(size, start, price);
        let mut labels = Labels::new(size.cells());
        let goals: Vec<_> = goals.into_iter().filter(|&goal| open.get(goal)).collect();
        let sets: Vec<Vec<_>> = goals.chunks(1).chain(goals.chunks(4)).map(<[_]>::to_vec).collect();
        let buckets = Buckets::new(&hierarchy, sets.clone(), &mut labels, &work).unwrap();
        let weights = buckets.weights_from(&hierarchy, &[start], &mut labels, &work).unwrap();
        for (goals, in_table) in sets.iter().zip(weights) {
            let found = hierarchy.cheapest(start, goals, &mut labels, &work).unwrap();
            prop_assert_eq!(found.as_ref().map_or(UNREACHED, |&(_, weight)| weight), in_table);
            let cost = found.map(|(route, weight)| {
                assert!(goals.contains(&route.end()));
                assert_eq!(octile_steps(weight).iter().sum::<u64>(), route.steps() as u64);
                price_of(&route, start, route.end(), price)
            });
            prop_assert_eq!(cost, goals.iter().filter_map(|goal| expected.get(goal)).min().copied());
        }
    }
}

#[test]
fn making_it_stops_at_its_limit_on_memory_and_when_it_is_cancelled() {
    let pillars = Maze::from_fn(60, 60, |cell| cell.row % 5 != 2 || cell.col % 5 != 2).unwrap();
    let work = WorkLimit::default();
    assert!(Hierarchy::build(&pillars.open, 8_000_000, &work).is_ok());
    assert!(
        Hierarchy::build(&pillars.open, 70_000, &work).is_err_and(|error| error.is_out_of_work())
    );

    let cancel = Cancel::default();
    cancel.cancel();
    let cancelled = Hierarchy::new(&pillars.open, usize::MAX, &WorkLimit::unlimited(&cancel));
    assert!(cancelled.is_err_and(|error| error.kind() == ErrorKind::Cancelled));
}
