// The Lander tab's state: one session, kept in step with the server's copy. The address and the controls are derived from it.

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

/** Keys that were pressed during so long a wait were pressed blind. */
const STALL_MS = 1500;
const NARROWEST_DRAWING = 320;
const WIDEST_DRAWING = 900;
const DRAWING_MARGINS = 24;

export class Flight {
  /** @type {Session | undefined} As it was last seen. It is absent until it has been read, and once it has expired. */
  session;
  /** @type {string | null} */
  id = null;
  /** The name of its map, which is empty if that has none. */
  scenario = "";
  /** When the latest call that stalled came to an end. */
  stalledUntil = 0;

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

  /**
   * Takes up a session that was started elsewhere. If it cannot be read, the flight stays as it was.
   * @param {string} id
   * @param {(start: Pick<Session, "surface" | "state">) => Promise<string>} nameOf
   */
  async open(id, nameOf) {
    const { frames, ...session } = await this.awaiting(call(`lander/sessions/${encodeURIComponent(id)}?history=true`));
    this.scenario = await nameOf({ surface: session.surface, state: frames[0].state });
    this.panel.showCurl();
    this.keep(session);
  }

  /** @param {string} scenario */
  async start(scenario) {
    this.keep(await this.create("lander/sessions", { scenario }));
    this.scenario = scenario;
  }

  /** @param {number} turn */
  async rewind(turn) {
    this.keep(await this.create(`${this.path}/fork`, { turn }));
  }

  /**
   * It flies only from the turn that was last seen. So if an earlier step was flown but its answer was lost, this one
   * flies nothing, and only catches up.
   * @param {(state: State) => object} choose
   * @returns {Promise<boolean>} False if it only caught up.
   */
  async step(choose) {
    const before = await this.current();
    if (before.status !== "flying") return true;
    const step = { session_id: before.session_id, expected_turn: before.turn, ...choose(before.state) };
    try {
      this.keep({ ...before, ...(await this.post("lander/step", step)) });
      return true;
    } catch (error) {
      if (codeOf(error) !== "turn_conflict" && codeOf(error) !== "flight_over") throw error;
      await this.reload();
      return false;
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
    // A call that the user can break off is no stall.
    return this.awaiting(call(path, body, signal), !signal);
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
   * @param {boolean} canStall
   * @returns {Promise<T>}
   */
  awaiting(answer, canStall = true) {
    const began = performance.now();
    this.panel.showWaiting(true);
    return answer.finally(() => {
      this.panel.showWaiting(false);
      if (canStall && performance.now() - began > STALL_MS) this.stalledUntil = performance.now();
    });
  }

  /**
   * @param {Session} session
   * @returns {Session}
   */
  keep(session) {
    this.id = session.session_id;
    this.session = session;
    return session;
  }
}
