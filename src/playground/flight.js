// One lander session, kept in step with the server's copy.

import { changeAddress, readAddress } from "./address.js";
import { Refusal, call, callForDrawing, codeOf, create } from "./api.js";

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

const NARROWEST_DRAWING = 320;
const WIDEST_DRAWING = 900;
const DRAWING_MARGINS = 24;

export class Flight {
  /** @type {Session | undefined} As it was last seen. It is absent until it has been read, and once it has expired. */
  session;
  /** @type {string | null} */
  id = null;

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
    return this.session ?? this.reload();
  }

  /** @returns {Promise<Session>} */
  async reload() {
    if (!this.id) throw new Refusal({ code: "no_flight", detail: "Press “New flight” to start." });
    return this.keep(await this.awaiting(call(this.path)));
  }

  /** Takes up the session that the address names, if it names one. */
  followAddress() {
    const id = readAddress().values.get("session") ?? this.id;
    if (id !== this.id) this.panel.showCurl();
    [this.id, this.session] = [id, id === this.id ? this.session : undefined];
  }

  /** @param {string} scenario */
  async start(scenario) {
    this.keep(await this.create("lander/sessions", { scenario }));
    changeAddress({ values: { scenario } });
  }

  /** @param {number} turn */
  async rewind(turn) {
    this.keep(await this.create(`${this.path}/fork`, { turn }));
  }

  /**
   * It flies only from the turn that was last seen. So if an earlier step was flown but its answer was lost, this one
   * flies nothing, and only catches up.
   * @param {(state: State) => object} choose
   */
  async step(choose) {
    const before = await this.current();
    if (before.status !== "flying") return;
    const step = { session_id: before.session_id, expected_turn: before.turn, ...choose(before.state) };
    try {
      this.keep({ ...before, ...(await this.post("lander/step", step)) });
    } catch (error) {
      if (codeOf(error) !== "turn_conflict" && codeOf(error) !== "flight_over") throw error;
      await this.reload();
    }
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>}
   */
  async canPlannerLand(signal) {
    const plan = await this.post("lander/plan", { session_id: this.id }, signal);
    return plan.status === "landed";
  }

  /** @returns {ReturnType<typeof callForDrawing>} It is as wide as the page shows it, so that its labels can be read. */
  drawing() {
    const width = Math.max(NARROWEST_DRAWING, Math.min(this.panel.width - DRAWING_MARGINS, WIDEST_DRAWING));
    return this.awaiting(callForDrawing(`${this.path}?format=svg&width=${width}`));
  }

  /**
   * Makes a call, and shows it as a curl command.
   * @param {string} path
   * @param {object} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  post(path, body, signal) {
    this.panel.showCurl({ path, body });
    return this.awaiting(call(path, body, signal));
  }

  /**
   * As `post`, for a call that makes a session.
   * @param {string} path
   * @param {object} body
   * @returns {Promise<Session>}
   */
  create(path, body) {
    this.panel.showCurl({ path, body });
    return this.awaiting(create(path, body));
  }

  /**
   * @template T
   * @param {Promise<T>} answer
   * @returns {Promise<T>}
   */
  awaiting(answer) {
    this.panel.showWaiting(true);
    return answer.finally(() => this.panel.showWaiting(false));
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
