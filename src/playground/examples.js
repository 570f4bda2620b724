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
