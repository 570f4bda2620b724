// The clickable cells that mirror a grid's text.

const MAX_CELLS = 2500;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * Splits text into cells as the server will, for the usual ways of writing a grid.
 * @param {string} text
 * @returns {{ rows: string[][], separator: string }}
 */
function split(text) {
  const showsFloor = /[.0]/.test(text);
  const lines = text.replace(showsFloor ? /^\s*\n|\s+$/g : /^\n+|\n+$/g, "").split("\n");
  const indent = showsFloor ? lines.reduce((least, line) => Math.min(least, line.search(/\S|$/)), Infinity) : 0;
  const rows = lines.map((line) => line.slice(indent));
  const spaced = showsFloor && rows.every((row) => /^\S( \S)+$/.test(row));
  const separator = ["\t", ";", ","].find((mark) => rows.some((row) => row.includes(mark))) ?? (spaced ? " " : "");
  return { rows: rows.map((row) => (separator ? row.split(separator) : [...row])), separator };
}

export class Board {
  /** @type {string[][]} */
  rows = [];
  separator = "";
  /** @type {HTMLButtonElement[][]} */
  buttons = [];
  /** The one cell that Tab stops at. */
  cursor = { row: 0, col: 0 };

  /**
   * @param {HTMLElement} root
   * @param {RegExp} walls
   * @param {(row: number, col: number) => void} onPick
   */
  constructor(root, walls, onPick) {
    this.root = root;
    this.walls = walls;
    this.onPick = onPick;
    root.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      this.buttons[this.cursor.row + arrow[0]]?.[this.cursor.col + arrow[1]]?.focus();
    });
  }

  /** @returns {string} */
  text() {
    return this.rows.map((row) => row.join(this.separator)).join("\n");
  }

  /** @param {string} text */
  draw(text) {
    const hadFocus = this.root.contains(document.activeElement);
    const editable = text.length <= 4 * MAX_CELLS && !text.startsWith("type octile");
    Object.assign(this, split(editable ? text : ""));
    if (!editable || this.rows.flat().length > MAX_CELLS) {
      this.buttons = [];
      this.root.textContent = "This grid can be edited only as text.";
      return;
    }
    this.buttons = this.rows.map((symbols, row) => symbols.map((symbol, col) => this.button(symbol, row, col)));
    this.root.replaceChildren(
      ...this.buttons.map((buttons) => {
        const line = document.createElement("div");
        line.append(...buttons);
        return line;
      }),
    );
    const stop = this.buttons[this.cursor.row]?.[this.cursor.col] ?? this.buttons[0]?.[0];
    if (stop) stop.tabIndex = 0;
    if (hadFocus) stop?.focus();
  }

  /**
   * @param {string} symbol
   * @param {number} row
   * @param {number} col
   * @returns {HTMLButtonElement}
   */
  button(symbol, row, col) {
    const button = document.createElement("button");
    button.textContent = symbol;
    button.tabIndex = -1;
    button.ariaLabel = `row ${row}, column ${col}: ${symbol}`;
    button.classList.toggle("wall", this.walls.test(symbol));
    button.classList.toggle("floor", symbol === ".");
    button.addEventListener("click", () => this.onPick(row, col));
    button.addEventListener("focus", () => {
      this.buttons.flat().forEach((other) => (other.tabIndex = other === button ? 0 : -1));
      this.cursor = { row, col };
    });
    return button;
  }

  /**
   * Marks the cell that an error names, or its whole row.
   * @param {{ row?: number, col?: number }} place
   */
  blame({ row, col }) {
    this.buttons[row ?? -1]?.forEach((button, index) => {
      if (col === undefined || col === index) button.ariaInvalid = "true";
    });
  }
}
