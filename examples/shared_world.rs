//! Routes units on one shared world from several threads. Each unit is a wall to the others.
//!
//! Run it with `cargo run --no-default-features --example shared_world`.

use std::thread;

use wayfare::{Cancel, Cell, Edit, Error, Link, Maze, Moves, PreparedMaze, Query, Unit};

const SIDE: usize = 200;
const UNIT_SIZE: usize = 2;
const CASTLE: Cell = Cell::new(100, 180);
const UNITS: [Cell; 4] = [
    Cell::new(10, 10),
    Cell::new(70, 30),
    Cell::new(130, 50),
    Cell::new(190, 20),
];

fn main() -> Result<(), Error> {
    let world = make_world()?;
    thread::scope(|scope| {
        let world = &world;
        let threads = UNITS.map(|unit| scope.spawn(move || march(world, unit)));
        for thread in threads {
            println!("{}", thread.join().expect("routing does not panic")?);
        }
        Ok(())
    })
}

/// Grass, a marsh down the middle with a tunnel under it, and a castle that is a wall.
fn make_world() -> Result<PreparedMaze, Error> {
    let cancel = Cancel::default();
    let mut maze = Maze::from_cost_fn(SIDE, SIDE, |cell| match cell.col {
        90..110 => Some(5.0),
        _ => Some(1.0),
    })?;
    maze.edit(&[Edit::wall(CASTLE).spanning(4, 4)], &cancel)?;
    let tunnel = Link::new(Cell::new(20, 85), Cell::new(20, 115)).with_length(30.0);
    maze.add_links(&[tunnel], &cancel)?;
    maze.prepare(Unit::new(Moves::Octile).with_size(UNIT_SIZE), &cancel)
}

/// Routes one unit to within bowshot of the castle.
fn march(world: &PreparedMaze, unit: Cell) -> Result<String, Error> {
    let cancel = Cancel::default();
    let mut router = world.router();
    let bodies = UNITS.map(|cell| Edit::wall(cell).spanning(UNIT_SIZE, UNIT_SIZE));
    router.edit(&bodies, &cancel)?;

    let query = Query::between(unit, CASTLE).within(3).leaving_start();
    let outcome = router.answer(&query, &cancel)?;
    let route = outcome.route.expect("nothing shuts a unit in");
    let way = match route.links().count() {
        0 => "marsh",
        _ => "tunnel",
    };
    Ok(format!(
        "From {unit} to {}, by the {way}, at a cost of {:.1}.",
        route.end(),
        route.cost()
    ))
}
