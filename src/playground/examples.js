// The examples, each as the text that a user might paste.

/**
 * A whole request, with a line for each field and each row.
 * @param {Record<string, unknown>} fields
 * @param {unknown[]} grid
 * @returns {string}
 */
function request(fields, grid) {
  const options = Object.entries(fields).map(([name, value]) => `"${name}": ${JSON.stringify(value)},\n `);
  return `{${options.join("")}"grid": [\n${grid.map((row) => `  ${JSON.stringify(row)}`).join(",\n")}\n]}`;
}

const COAST = ["...~~~~~~.....", "..~~~~~~~~..#.", "...~~~..~~~.#.", "#...~~..~~~...", "##..==...~~~..", "....~~....~~~."];
const COAST_LEGEND = {
  costs: [
    { symbols: "~", kind: "water", cost: 0 },
    { symbols: "=", kind: "ford", cost: 2 },
  ],
};

/**
 * @param {number[][]} trips Each is a start's row and column, and then a goal's.
 * @returns {object[]}
 */
const units = (trips) => trips.map(([row, col, toRow, toCol]) => ({ start: { row, col }, goal: { row: toRow, col: toCol } }));

/** @type {Record<string, string>} */
export const MAZES = {
  "Rooms and doors": [
    "S....#.........",
    ".....#..#####..",
    ".....#..#...#..",
    "........#.E.#..",
    "######..#...#..",
    ".....#..###.#..",
    ".....#....#....",
    "..........#....",
  ].join("\n"),
  "Walled in": ["S.........", "....#####.", "....#...#.", "....#.E.#.", "....#####."].join("\n"),
  "A gap only a king can use": ["S...#...", "....#...", "...#....", "...#...E"].join("\n"),
  "From a spreadsheet": ["0,1,0,0,0", "0,1,0,1,0", "0,0,0,1,0"].join("\n"),
  "A table of costs": request({ numbers: "costs" }, [
    [1, 1, 4, 9, 9, 4, 1, 1],
    [1, 2, 6, 9, 6, 2, 1, 2],
    [1, 1, 2, 3, 2, 1, 0, 3],
    [2, 0, 0, 0, 4, 1, 1.5, 1],
  ]),
  "A large unit": request({ size: 2 }, [
    "S....#......",
    ".........E..",
    ".....#......",
    ".....#......",
    "............",
    "............",
  ]),
  "An archer's range": request({ within: 4 }, ["S......#....", ".......#.E..", "..###..#....", ".......#...."]),
  "Stairs between floors": request({ links: [{ from: { row: 3, col: 4 }, to: { row: 0, col: 7 }, length: 3 }] }, [
    "S..#.#......",
    "##.#.#..###.",
    ".....#..#E..",
    ".###.#..#...",
  ]),
  "A walker on the coast": request({ legend: COAST_LEGEND, start: { row: 0, col: 0 }, goal: { row: 2, col: 7 } }, COAST),
  "A boat on the same coast": request(
    { legend: COAST_LEGEND, profile: { floor: 0, water: 1 }, start: { row: 5, col: 4 }, goal: { row: 5, col: 12 } },
    COAST,
  ),
  "Thin walls and a ledge": request(
    {
      edits: [
        { row: 0, col: 3, rows: 4, side: "right", edge: "wall" },
        { row: 2, col: 4, cols: 5, side: "bottom", edge: "one_way" },
      ],
    },
    ["S.........", "......E...", "..........", "..........", ".........."],
  ),
  Hexagons: request({ moves: "hex_odd_r" }, ["S...#.....", "....#..#..", "..###..#..", ".......#..", "....#..#.E"]),
  "Any angle": request({ moves: "any_angle" }, [
    "S.....###...........",
    "......###...........",
    "......###......###..",
    "...............###..",
    "...............###..",
    "..###.....##........",
    "..###.....##........",
    "..........##.......E",
  ]),
  "A clear shot": request({ moves: "octile", within: 6, line_of_sight: true }, [
    "S.......#.....",
    "........#..E..",
    "..###...#.....",
    "..............",
    "..............",
  ]),
};

/** @type {Record<string, string>} */
export const DUNGEONS = {
  "The crypt": [
    "@....#.....#.$.",
    ".....#..$..#...",
    "..g..#.....####",
    ".........o.....",
    ".$...#.........",
    "###.##....##.##",
    ".....#....#..z.",
    ".$...#.$..#...$",
  ].join("\n"),
  "Between two sleepers": ["@....g..", ".......$", "........", ".....h.."].join("\n"),
  "Too close together": ["@....z..", ".......$", ".....b.."].join("\n"),
  "Rules for a gate": request({ require: ["all_exits", "connected"] }, [
    "@...#..>#..",
    "..$.#...#..",
    "....#####..",
    ".>.........",
  ]),
  "No diagonal steps": request({ moves: "cardinal" }, ["@...#....", "....#..$.", "...#.....", "...#....>"]),
};

const AISLE = ".".repeat(32);
const SHELVES = `..${"#####.".repeat(5)}`.slice(0, 30).padEnd(32, ".");

/** @type {Record<string, string>} */
export const FLEETS = {
  "A warehouse": request(
    { units: units([[0, 0, 16, 31], [16, 31, 0, 0], [16, 0, 0, 31], [0, 31, 16, 0], [7, 0, 7, 31], [7, 31, 7, 0]]) },
    Array.from({ length: 17 }, (_, row) => (row % 3 === 2 ? SHELVES : AISLE)),
  ),
  "Passing in a corridor": request({ units: units([[1, 0, 1, 6], [1, 6, 1, 0]]) }, ["####.##", ".......", "#######"]),
  "Both ways through a door": request(
    { moves: "octile", units: units([0, 1, 2, 3, 4].flatMap((row) => [[row, 0, row, 10], [row, 10, row, 0]])) },
    [".....#.....", ".....#.....", "...........", ".....#.....", ".....#....."],
  ),
};
