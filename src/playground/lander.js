// The Lander tab.

import { Panel, call, find } from "./panel.js";

/** @typedef {Record<"x" | "y" | "h_speed" | "v_speed" | "fuel" | "rotate" | "power", number>} State */
/** @typedef {{ session_id: string, turn: number, status: string, reasons: string[], state: State }} Session */

/**
 * What each key asks for, given the state now. A positive tilt leans left.
 * @type {Record<string, ((state: State) => Partial<State>) | undefined>}
 */
const KEYS = {
  ArrowLeft: ({ rotate }) => ({ rotate: Math.min(rotate + 15, 90) }),
  ArrowRight: ({ rotate }) => ({ rotate: Math.max(rotate - 15, -90) }),
  ArrowUp: ({ power }) => ({ power: Math.min(power + 1, 4) }),
  ArrowDown: ({ power }) => ({ power: Math.max(power - 1, 0) }),
  0: () => ({ rotate: 0 }),
  " ": () => ({}),
};
const PILOT_TURN_MS = 50;
/** A held key repeats faster than a distant server answers, and must not fly on after it is let go. */
const MAX_WAITING_KEYS = 3;

/**
 * @param {HTMLElement} root
 * @param {State} state
 */
function showGauges(root, { h_speed, v_speed, rotate, fuel, power }) {
  /** @type {[string, string, boolean][]} */
  const gauges = [
    ["h_speed", `${h_speed} m/s`, Math.abs(h_speed) <= 20],
    ["v_speed", `${v_speed} m/s`, Math.abs(v_speed) <= 40],
    ["rotate", `${rotate}°`, rotate === 0],
    ["fuel", `${fuel} litres`, fuel > 0],
  ];
  for (const [name, reading, safe] of gauges) {
    const gauge = find(root, `[data-gauge=${name}]`, HTMLElement);
    gauge.classList.toggle("unsafe", !safe);
    find(gauge, "dd", HTMLElement).textContent = `${safe ? "✓" : "✗"} ${reading}`;
  }
  find(root, "[data-gauge=fuel] small", HTMLElement).textContent = `burning ${power} a turn`;
}

/**
 * @param {Session} session
 * @returns {string}
 */
function describe({ turn, status, reasons, state }) {
  const why = reasons.length ? ` (${reasons.join(", ").replaceAll("_", " ")})` : "";
  return `Turn ${turn}: ${status}${why} at x ${state.x}, y ${state.y}.`;
}

/**
 * @param {HTMLElement} root
 * @returns {() => void} Starts a flight if there is none yet.
 */
export function landerTab(root) {
  const panel = new Panel(root);
  const scenario = find(root, "[name=scenario]", HTMLSelectElement);
  const pilot = find(root, "[name=pilot]", HTMLSelectElement);
  const handOver = find(root, "[name=hand-over]", HTMLButtonElement);
  const earlierTurn = find(root, "[name=turn]", HTMLInputElement);
  const rewind = find(root, "[name=rewind]", HTMLButtonElement);
  /** @type {Session | undefined} */
  let session;
  let piloted = false;
  let queue = Promise.resolve();
  let waiting = 0;

  /**
   * Runs actions one at a time, so that each sees the session that the last one left.
   * @param {() => Promise<void>} action
   */
  function enqueue(action) {
    waiting += 1;
    queue = queue
      .then(action)
      .catch((error) => {
        setPiloted(false);
        panel.fail(error);
      })
      .finally(() => (waiting -= 1));
  }

  /** @param {boolean} value */
  function setPiloted(value) {
    piloted = value;
    handOver.textContent = piloted ? "Take back" : "Hand over";
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  async function send(path, body) {
    /** @type {Session} */
    const latest = await panel.post(path, body);
    session = latest;
    const drawing = await call(`lander/sessions/${latest.session_id}?format=svg`);
    panel.show(await drawing.blob(), describe(latest));
    showGauges(root, latest.state);
    handOver.disabled = find(root, "[name=stick]", HTMLFieldSetElement).disabled = latest.status !== "flying";
    earlierTurn.max = String(latest.turn);
    earlierTurn.value = earlierTurn.max;
    labelRewind();
  }

  /** @param {(state: State) => object} choose */
  async function step(choose) {
    if (session?.status !== "flying") return;
    await send("lander/step", { session_id: session.session_id, expected_turn: session.turn, ...choose(session.state) });
  }

  function restart() {
    setPiloted(false);
    enqueue(async () => {
      if (!scenario.length) {
        /** @type {{ scenarios: { name: string, title: string }[] }} */
        const { scenarios } = await (await call("lander/scenarios")).json();
        scenario.append(...scenarios.map(({ name, title }) => new Option(`${name}: ${title}`, name)));
      }
      await send("lander/sessions", { scenario: scenario.value });
    });
  }

  /** @param {string} key */
  function steer(key) {
    setPiloted(false);
    if (waiting >= MAX_WAITING_KEYS) return;
    enqueue(() => step((state) => ({ rotate: state.rotate, power: state.power, ...KEYS[key]?.(state) })));
  }

  async function flyByPilot() {
    panel.summary.textContent = "The pilot is thinking…";
    while (piloted && session?.status === "flying") {
      await step(() => ({ pilot: pilot.value }));
      await new Promise((resume) => setTimeout(resume, PILOT_TURN_MS));
    }
    setPiloted(false);
  }

  function labelRewind() {
    rewind.textContent = `Rewind to ${earlierTurn.value}`;
  }

  scenario.addEventListener("change", restart);
  find(root, "[name=restart]", HTMLButtonElement).addEventListener("click", restart);
  for (const button of root.querySelectorAll("button")) {
    const key = button.dataset.key;
    if (key) button.addEventListener("click", () => steer(key));
  }
  document.addEventListener("keydown", (event) => {
    // Lists and sliders keep their own keys, and a button keeps the space bar.
    const ownKeys = event.key === " " ? "select, input, button:not([role=tab])" : "select, input";
    const taken = event.target instanceof Element && event.target.matches(ownKeys);
    if (root.hidden || taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!KEYS[event.key]) return;
    event.preventDefault();
    steer(event.key);
  });
  handOver.addEventListener("click", () => {
    setPiloted(!piloted);
    if (piloted) enqueue(flyByPilot);
  });
  earlierTurn.addEventListener("input", () => {
    setPiloted(false);
    labelRewind();
  });
  rewind.addEventListener("click", () => {
    const turn = Number(earlierTurn.value);
    setPiloted(false);
    enqueue(async () => session && send(`lander/sessions/${session.session_id}/fork`, { turn }));
  });
  return () => {
    if (!session && !waiting) restart();
  };
}
