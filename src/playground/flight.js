// One lander session, kept in step with the server's copy.

import { changeAddress, readAddress } from "./address.js";
import { Refusal, call } from "./panel.js";

/** @typedef {Record<"x" | "y" | "h_speed" | "v_speed" | "fuel" | "rotate" | "power", number>} State */

/**
 * @typedef {object} Session
 * @property {string} session_id
 * @property {number} turn
 * @property {string} status
 * @property {string[]} reasons
 * @property {State} state
 * @property {[number, number][]} surface
 */

export class Flight {
  /** @type {Session | undefined} Absent while in doubt: after a reload, or a call that failed. */
  session;
  id = readAddress().values.get("session");

  /** @param {import("./panel.js").Panel} panel */
  constructor(panel) {
    this.panel = panel;
  }

  /** @returns {string} */
  get path() {
    return `lander/sessions/${encodeURIComponent(this.id ?? "")}`;
  }

  /** @returns {Promise<Session>} */
  async current() {
    if (!this.id) throw new Refusal({ code: "no_flight", detail: "Press “New flight” to start." });
    return this.session ?? this.keep(await (await call(this.path)).json());
  }

  /** @param {string} scenario */
  async start(scenario) {
    this.keep(await this.panel.post("lander/sessions", { scenario }));
    changeAddress({ values: { scenario } });
  }

  /** @param {number} turn */
  async rewind(turn) {
    this.keep(await this.panel.post(`${this.path}/fork`, { turn }));
  }

  /** @param {(state: State) => object} choose */
  async step(choose) {
    const before = await this.current();
    if (before.status !== "flying") return;
    // If no answer comes, the step may or may not have been flown.
    this.session = undefined;
    const step = { session_id: before.session_id, expected_turn: before.turn, ...choose(before.state) };
    this.keep({ ...before, ...(await this.panel.post("lander/step", step)) });
  }

  /** @returns {Promise<boolean>} */
  async canPlannerLand() {
    /** @type {{ status: string }} */
    const plan = await this.panel.post("lander/plan", { session_id: this.id });
    return plan.status === "landed";
  }

  /** @returns {Promise<Blob | null>} A flight goes on without its drawing. */
  drawing() {
    return call(`${this.path}?format=svg`)
      .then((svg) => svg.blob())
      .catch(() => null);
  }

  /**
   * @param {Session} session
   * @returns {Session}
   */
  keep(session) {
    // Browsers limit how often the address may change.
    if (session.session_id !== this.id) changeAddress({ values: { session: session.session_id } });
    this.id = session.session_id;
    this.session = session;
    return session;
  }
}
