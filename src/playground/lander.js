// The Lander tab. Each control queues an action on the flight, and the flight is shown after each.

import { changeAddress, readAddress } from "./address.js";
import { Refusal, codeOf } from "./api.js";
import { find } from "./dom.js";
import { Flight } from "./flight.js";
import { describe, showGauges } from "./gauges.js";
import { Panel } from "./panel.js";
import { Pilot } from "./pilot.js";
import { ScenarioPicker } from "./scenarios.js";
import { listenToStick } from "./stick.js";

/** @typedef {() => Promise<string | void>} Action It may give a note to show. */

const EXPIRED = "This flight has expired. Press “New flight” to start another.";
const NOT_FLOWN = "The server was slow to answer, so the keys that were pressed meanwhile were not flown.";
const OVERTAKEN = "The flight had moved on already, so that key was not flown.";

export class LanderTab {
  queue = Promise.resolve();
  waiting = 0;
  /** New flights that have been asked for, and have not started yet. */
  restarts = 0;
  /** @type {string | null} The session that it last put in the address. */
  idInAddress = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.panel = new Panel(root);
    this.flight = new Flight(this.panel);
    this.pilot = new Pilot(root, this.flight);
    this.scenarios = new ScenarioPicker(root, (name) => this.restart(name));
    this.earlierTurn = find(root, "[name=turn]", HTMLInputElement);
    this.rewindButton = find(root, "[name=rewind]", HTMLButtonElement);

    find(root, "[name=restart]", HTMLButtonElement).addEventListener("click", () => this.restart(this.scenarios.name));
    listenToStick(root, (steering, isRepeat) => {
      // A held key repeats faster than a distant server answers, and must not fly on after it is let go.
      if (!isRepeat || !this.waiting) this.steer(steering);
    });
    this.pilot.button.addEventListener("click", () => {
      this.pilot.setControl(!this.pilot.isInControl);
      if (this.pilot.isInControl) this.handOver();
    });
    this.earlierTurn.addEventListener("input", () => {
      this.pilot.setControl(false);
      this.labelRewind();
    });
    this.rewindButton.addEventListener("click", () => {
      const turn = Number(this.earlierTurn.value);
      this.takeOver(() => this.flight.rewind(turn));
    });
  }

  /** Shows the flight that the address names. That is the present one, unless it names another session or map. */
  refresh() {
    const { values } = readAddress();
    const [id, scenario] = [values.get("session"), values.get("scenario")];
    const isNewId = id !== this.idInAddress;
    const isAnotherMap = () => !this.flight.id || (scenario !== null && scenario !== this.flight.scenario);
    const isAnother = () => (id ? isNewId && id !== this.flight.id : isAnotherMap());
    this.pilot.followAddress();
    // A pilot shows each turn itself.
    if (this.pilot.isInControl && !isAnother()) return this.showInAddress();
    this.takeOver(async () => {
      await this.scenarios.load();
      if (!isAnother()) await this.flight.reload();
      else if (id) await this.flight.open(id, (start) => this.scenarios.nameOf(start, scenario ?? ""));
      else await this.flight.start(scenario ?? this.scenarios.official[0].name);
    });
  }

  /** @param {import("./stick.js").Steering} steering */
  steer(steering) {
    const pressedAt = performance.now();
    const fly = async () => {
      if (pressedAt < this.flight.stalledUntil) return NOT_FLOWN;
      if (!(await this.flight.step(steering))) return OVERTAKEN;
    };
    // To fly it again later would be to fly blind.
    this.takeOver(fly, () => this.refresh());
  }

  handOver() {
    const { handover } = this.pilot;
    this.enqueue(() => this.pilot.fly(handover, () => this.show()), () => this.pilot.button.click());
  }

  /** @param {string} name Empty for a map that has none, which can be flown again only from its session. */
  restart(name) {
    this.restarts += 1;
    const start = async () => {
      this.restarts -= 1;
      await this.scenarios.load();
      await (!name && this.flight.session ? this.flight.rewind(0) : this.flight.start(name || this.scenarios.official[0].name));
    };
    this.takeOver(start, () => this.restart(name));
  }

  /**
   * @param {Action} action
   * @param {() => void} retry
   */
  takeOver(action, retry = () => this.takeOver(action)) {
    this.pilot.setControl(false);
    this.enqueue(action, retry);
  }

  /**
   * Runs actions one at a time, so that each sees the session that the last one left.
   * @param {Action} action
   * @param {() => void} retry
   */
  enqueue(action, retry) {
    this.waiting += 1;
    this.panel.showWaiting(true);
    this.queue = this.queue.then(async () => {
      try {
        await this.show(await action());
      } catch (error) {
        await this.recover(error, retry);
      } finally {
        this.waiting -= 1;
        this.panel.showWaiting(this.waiting > 0);
        this.showChoice();
      }
    });
  }

  /**
   * @param {unknown} error
   * @param {() => void} retry
   */
  async recover(error, retry) {
    this.pilot.setControl(false);
    if (codeOf(error) === "session_not_found" && !this.flight.id) return this.showExpired();
    try {
      await this.flight.reload();
      await this.show();
    } catch (cause) {
      if (codeOf(cause) === "session_not_found") return this.showExpired();
      // While the server is away, the last turn that was seen stays on screen.
      if (this.flight.session) this.panel.summary.textContent = describe(this.flight.session);
    }
    this.panel.warn(error, retry);
  }

  showChoice() {
    const { id, session, scenario } = this.flight;
    const [first] = this.scenarios.official;
    if (first && !this.restarts) this.scenarios.show(session ? scenario : scenario || first.name);
    // An address that could not be followed yet stays, for another try.
    if (id) this.showInAddress();
  }

  showInAddress() {
    this.idInAddress = this.flight.id;
    changeAddress({ values: { session: this.flight.id, scenario: this.flight.scenario } });
  }

  /** @param {string | void} note */
  async show(note) {
    const session = await this.flight.current();
    const { svg, excuses } = await this.flight.drawing();
    this.panel.show(svg, describe(session), note ? [note, ...excuses] : excuses);
    if (excuses.length) this.panel.offerRetry(() => this.refresh());
    this.fitControls(session);
    this.fitSlider(String(session.turn));
  }

  showExpired() {
    this.flight.session = undefined;
    this.fitControls();
    this.panel.fail(new Refusal({ code: "expired", detail: EXPIRED }));
  }

  /** @param {import("./flight.js").Session} [session] */
  fitControls(session) {
    showGauges(this.root, session?.state);
    const isOver = session?.status !== "flying";
    this.pilot.button.disabled = isOver;
    find(this.root, "[name=stick]", HTMLFieldSetElement).disabled = isOver;
    this.earlierTurn.disabled = this.rewindButton.disabled = !session;
  }

  /**
   * Moves the slider to the last turn when that changes. Other redraws keep the turn that the user chose.
   * @param {string} lastTurn
   */
  fitSlider(lastTurn) {
    if (this.earlierTurn.max === lastTurn) return;
    this.earlierTurn.max = lastTurn;
    this.earlierTurn.value = lastTurn;
    this.labelRewind();
  }

  labelRewind() {
    this.rewindButton.textContent = `Rewind to ${this.earlierTurn.value}`;
  }
}
