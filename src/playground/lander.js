// The Lander tab's controls.

import { readAddress } from "./address.js";
import { Flight } from "./flight.js";
import { describe, showGauges } from "./gauges.js";
import { Panel, Refusal, call, find } from "./panel.js";

/** @typedef {import("./flight.js").State} State */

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
const GENERATED_KINDS = ["hills", "cave"];
const NO_LANDING = "The planner found no landing from here. Rewind to an earlier turn, or start a new flight.";
const EXPIRED = "This flight has expired. Press “New flight” to start another.";

/**
 * @param {HTMLElement} root
 * @returns {() => void} Shows the flight, and starts one if there is none yet.
 */
export function landerTab(root) {
  const panel = new Panel(root);
  const flight = new Flight(panel);
  const scenario = find(root, "[name=scenario]", HTMLSelectElement);
  const mapNumber = find(root, "[name=map-number]", HTMLInputElement);
  const pilot = find(root, "[name=pilot]", HTMLSelectElement);
  const handOver = find(root, "[name=hand-over]", HTMLButtonElement);
  const earlierTurn = find(root, "[name=turn]", HTMLInputElement);
  const rewind = find(root, "[name=rewind]", HTMLButtonElement);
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
      .then(show)
      .catch(recover)
      .finally(() => (waiting -= 1));
  }

  /** @param {unknown} error */
  async function recover(error) {
    setPiloted(false);
    const hasExpired = error instanceof Refusal && error.problem.code === "session_not_found";
    if (hasExpired) return panel.fail(new Refusal({ code: "expired", detail: EXPIRED }));
    await show().then(
      () => panel.warn(error),
      () => panel.fail(error),
    );
  }

  async function show() {
    const session = await flight.current();
    panel.show(await flight.drawing(), describe(session));
    showGauges(root, session.state);
    handOver.disabled = find(root, "[name=stick]", HTMLFieldSetElement).disabled = session.status !== "flying";
    earlierTurn.max = String(session.turn);
    earlierTurn.value = earlierTurn.max;
    labelRewind();
  }

  /** @param {boolean} value */
  function setPiloted(value) {
    piloted = value;
    handOver.textContent = piloted ? "Take back" : "Hand over";
  }

  async function listScenarios() {
    if (scenario.length) return;
    /** @type {{ scenarios: { name: string, title: string }[] }} */
    const { scenarios } = await (await call("lander/scenarios")).json();
    scenario.append(...scenarios.map(({ name, title }) => new Option(`${name}: ${title}`, name)));
    scenario.append(...GENERATED_KINDS.map((kind) => new Option(`${kind}: generated`, kind)));

    const remembered = readAddress().values.get("scenario") ?? "";
    const [kind, number] = remembered.split("-");
    if (GENERATED_KINDS.includes(kind)) [scenario.value, mapNumber.value] = [kind, number];
    if (scenarios.some(({ name }) => name === remembered)) scenario.value = remembered;
    offerMapNumber();
  }

  function offerMapNumber() {
    find(root, ".map-number", HTMLElement).hidden = !GENERATED_KINDS.includes(scenario.value);
  }

  function restart() {
    setPiloted(false);
    offerMapNumber();
    enqueue(async () => {
      await listScenarios();
      const isGenerated = GENERATED_KINDS.includes(scenario.value);
      await flight.start(isGenerated ? `${scenario.value}-${mapNumber.valueAsNumber || 0}` : scenario.value);
    });
  }

  /** @param {string} key */
  function steer(key) {
    setPiloted(false);
    enqueue(() => flight.step((state) => ({ rotate: state.rotate, power: state.power, ...KEYS[key]?.(state) })));
  }

  async function flyByPilot() {
    panel.summary.textContent = "The pilot is thinking…";
    if (pilot.value === "planner" && !(await flight.canPlannerLand())) {
      throw new Refusal({ code: "no_landing", detail: NO_LANDING });
    }
    while (piloted && flight.session?.status === "flying") {
      await flight.step(() => ({ pilot: pilot.value }));
      await show();
      await new Promise((resume) => setTimeout(resume, PILOT_TURN_MS));
    }
    setPiloted(false);
  }

  function labelRewind() {
    rewind.textContent = `Rewind to ${earlierTurn.value}`;
  }

  scenario.addEventListener("change", restart);
  mapNumber.addEventListener("change", () => {
    mapNumber.blur();
    restart();
  });
  find(root, "[name=restart]", HTMLButtonElement).addEventListener("click", restart);
  for (const button of root.querySelectorAll("button")) {
    const key = button.dataset.key;
    if (key) button.addEventListener("click", () => steer(key));
  }
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("#key, [name=map-number]");
    if (root.hidden || isTyping || event.altKey || event.ctrlKey || event.metaKey || !KEYS[event.key]) return;
    event.preventDefault();
    // A held key repeats faster than a distant server answers, and must not fly on after it is let go.
    if (!event.repeat || !waiting) steer(event.key);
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
    enqueue(() => flight.rewind(turn));
  });
  return () => {
    if (waiting) return;
    if (flight.id) enqueue(listScenarios);
    else restart();
  };
}
