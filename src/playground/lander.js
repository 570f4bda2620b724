// The Lander tab. Each control queues an action on the flight, and the flight is shown after each.

import { Refusal, codeOf } from "./api.js";
import { find } from "./dom.js";
import { Flight } from "./flight.js";
import { describe, showGauges } from "./gauges.js";
import { Panel } from "./panel.js";
import { Pilot } from "./pilot.js";
import { ScenarioPicker } from "./scenarios.js";
import { listenToStick } from "./stick.js";

const EXPIRED = "This flight has expired. Press “New flight” to start another.";

export class LanderTab {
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
      if (!isRepeat || !this.waiting) this.takeOver(() => this.flight.step(steering));
    });
    this.pilot.button.addEventListener("click", () => {
      this.pilot.setControl(!this.pilot.isInControl);
      if (this.pilot.isInControl) this.enqueue(() => this.pilot.fly(() => this.show()));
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
      if (!this.flight.id) await this.flight.start(this.scenarios.name);
    });
  }

  restart() {
    this.takeOver(async () => {
      await this.scenarios.load();
      await this.flight.start(this.scenarios.name);
    });
  }

  /** @param {() => Promise<void>} action */
  takeOver(action) {
    this.pilot.setControl(false);
    this.enqueue(action);
  }

  /**
   * Runs actions one at a time, so that each sees the session that the last one left.
   * @param {() => Promise<void>} action
   */
  enqueue(action) {
    this.waiting += 1;
    this.queue = this.queue
      .then(action)
      .then(() => this.show())
      .catch((error) => this.recover(error))
      .finally(() => (this.waiting -= 1));
  }

  /** @param {unknown} error */
  async recover(error) {
    this.pilot.setControl(false);
    if (codeOf(error) === "session_not_found") return this.panel.fail(new Refusal({ code: "expired", detail: EXPIRED }));
    try {
      await this.flight.reload();
      await this.show();
    } catch {
      // While the server is away, the last turn that was seen stays on screen.
      if (this.flight.session) this.panel.summary.textContent = describe(this.flight.session);
    }
    this.panel.warn(error);
  }

  async show() {
    const session = await this.flight.current();
    this.panel.show(await this.flight.drawing(), describe(session));
    showGauges(this.root, session.state);
    const isOver = session.status !== "flying";
    this.pilot.button.disabled = isOver;
    find(this.root, "[name=stick]", HTMLFieldSetElement).disabled = isOver;
    this.fitSlider(String(session.turn));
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
