// Handing a flight over to one of the service's pilots.

import { changeAddress, readAddress } from "./address.js";
import { Refusal } from "./api.js";
import { find } from "./dom.js";

const TURN_MS = 50;
const NO_LANDING = "The planner found no landing from here. Rewind to an earlier turn, or start a new flight.";

export class Pilot {
  /** @type {symbol | undefined} Stands for one handing over, until the user takes the flight back. */
  handover;
  planning = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {import("./flight.js").Flight} flight
   */
  constructor(root, flight) {
    this.flight = flight;
    this.button = find(root, "[name=hand-over]", HTMLButtonElement);
    this.select = find(root, "[name=pilot]", HTMLSelectElement);
    this.select.addEventListener("change", () => {
      this.planning.abort();
      changeAddress({ values: { pilot: this.select.value } });
    });
  }

  /** @returns {boolean} */
  get isInControl() {
    return Boolean(this.handover);
  }

  followAddress() {
    const named = readAddress().values.get("pilot");
    if (named === "descent" || named === "planner") this.select.value = named;
    else if (this.select.selectedIndex > 0) changeAddress({ values: { pilot: this.select.value } });
  }

  /** @param {boolean} isInControl */
  setControl(isInControl) {
    this.handover = isInControl ? Symbol() : undefined;
    this.button.textContent = isInControl ? "Take back" : "Hand over";
    if (!isInControl) this.planning.abort();
  }

  /**
   * Flies until the flight ends or the user takes it back. Each turn goes to the pilot that is chosen then.
   * @param {symbol | undefined} handover A later one may be meant for another flight, so it does not keep this one going.
   * @param {() => Promise<void>} showTurn
   */
  async fly(handover, showTurn) {
    let hasLanding = false;
    while ((await this.flight.current()).status === "flying" && handover === this.handover) {
      const pilot = this.select.value;
      if (pilot === "planner" && !hasLanding) {
        hasLanding = await this.findLanding();
        continue;
      }
      hasLanding = pilot === "planner";
      await this.flight.step(() => ({ pilot }));
      await showTurn();
      await new Promise((resume) => setTimeout(resume, TURN_MS));
    }
    if (handover === this.handover) this.setControl(false);
  }

  /** @returns {Promise<boolean>} False if the user changed their mind meanwhile. */
  async findLanding() {
    const { signal } = (this.planning = new AbortController());
    this.flight.panel.summary.textContent = "The pilot is thinking…";
    try {
      if (await this.flight.canPlannerLand(signal)) return true;
      throw new Refusal({ code: "no_landing", detail: NO_LANDING });
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    }
  }
}
