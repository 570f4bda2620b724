// The Lander tab. Each control queues an action on the flight, and the flight is shown after each.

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
/** Keys that were pressed during so long a wait were pressed blind. */
const STALL_MS = 1500;

export class LanderTab {
  /** When the latest action that stalled came to an end. */
  stalledUntil = 0;
  queue = Promise.resolve();
  waiting = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.panel = new Panel(root);
    this.flight = new Flight(this.panel);
    this.pilot = new Pilot(root, this.flight);
    this.scenarios = new ScenarioPicker(root, () => this.restart());
    this.earlierTurn = find(root, "[name=turn]", HTMLInputElement);
    this.rewindButton = find(root, "[name=rewind]", HTMLButtonElement);

    find(root, "[name=restart]", HTMLButtonElement).addEventListener("click", () => this.restart());
    listenToStick(root, (steering, isRepeat) => {
      // A held key repeats faster than a distant server answers, and must not fly on after it is let go.
      if (!isRepeat || !this.waiting) this.steer(steering);
    });
    this.pilot.button.addEventListener("click", () => {
      this.pilot.setControl(!this.pilot.isInControl);
      if (this.pilot.isInControl) this.enqueue(() => this.pilot.fly(() => this.show()), true);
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

  /** Shows the flight, and starts one if there is none yet. */
  refresh() {
    // A pilot shows each turn itself.
    if (this.pilot.isInControl) return;
    this.enqueue(async () => {
      await this.scenarios.load();
      this.flight.followAddress();
      await (this.flight.id ? this.flight.reload() : this.flight.start(this.scenarios.name));
      await this.scenarios.follow(await this.flight.current());
    });
  }

  /** @param {import("./stick.js").Steering} steering */
  steer(steering) {
    const pressedAt = performance.now();
    this.takeOver(async () => {
      if (pressedAt < this.stalledUntil) return NOT_FLOWN;
      await this.flight.step(steering);
    });
  }

  restart() {
    this.takeOver(async () => {
      await this.scenarios.load();
      // A map that has no name can be flown again only from its session.
      const { name } = this.scenarios;
      await (name ? this.flight.start(name) : this.flight.rewind(0));
    });
  }

  /** @param {Action} action */
  takeOver(action) {
    this.pilot.setControl(false);
    this.enqueue(action);
  }

  /**
   * Runs actions one at a time, so that each sees the session that the last one left.
   * @param {Action} action
   * @param {boolean} isPilots A pilot's flight is long without any stall.
   */
  enqueue(action, isPilots = false) {
    this.waiting += 1;
    this.queue = this.queue.then(async () => {
      const began = performance.now();
      try {
        await this.show(await action());
      } catch (error) {
        await this.recover(error);
      } finally {
        this.waiting -= 1;
        if (!isPilots && performance.now() - began > STALL_MS) this.stalledUntil = performance.now();
      }
    });
  }

  /** @param {unknown} error */
  async recover(error) {
    this.pilot.setControl(false);
    try {
      await this.scenarios.follow(await this.flight.reload());
      await this.show();
    } catch (cause) {
      if (codeOf(cause) === "session_not_found") return this.showExpired();
      // While the server is away, the last turn that was seen stays on screen.
      if (this.flight.session) this.panel.summary.textContent = describe(this.flight.session);
    }
    this.panel.warn(error);
  }

  /** @param {string | void} note */
  async show(note) {
    const session = await this.flight.current();
    const { svg, excuses } = await this.flight.drawing();
    this.panel.show(svg, describe(session), note ? [note, ...excuses] : excuses);
    this.fitControls(session);
    this.fitSlider(String(session.turn));
  }

  showExpired() {
    this.flight.session = undefined;
    this.scenarios.dropUnnamed();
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
