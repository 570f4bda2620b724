// Flying by hand, with the keys or their buttons.

/** @typedef {import("./flight.js").State} State */
/** @typedef {(state: State) => { rotate: number, power: number }} Steering */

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

/**
 * @param {string} key
 * @returns {Steering}
 */
const steeringFor = (key) => (state) => ({ rotate: state.rotate, power: state.power, ...KEYS[key]?.(state) });

/**
 * The keys fly wherever a click has left the focus. But a control that was reached with Tab keeps those that it needs,
 * and a slider always does.
 * @param {KeyboardEvent} event
 * @param {boolean} isTabbing
 * @returns {boolean}
 */
function isForAControl({ target, key }, isTabbing) {
  if (!(target instanceof Element)) return false;
  if (target.matches("#key, [name=map-number]")) return true;
  if (target.matches("[type=range]")) return key.startsWith("Arrow");
  return isTabbing && target.matches(key === " " ? "select, button" : "select, input");
}

/**
 * @param {HTMLElement} root
 * @param {(steering: Steering, isRepeat: boolean) => void} steer
 */
export function listenToStick(root, steer) {
  for (const button of root.querySelectorAll("button")) {
    const key = button.dataset.key;
    if (key) button.addEventListener("click", () => steer(steeringFor(key), false));
  }
  let isTabbing = false;
  document.addEventListener("pointerdown", () => (isTabbing = false));
  document.addEventListener("keydown", (event) => {
    isTabbing ||= event.key === "Tab";
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
    if (root.hidden || hasModifier || !KEYS[event.key] || isForAControl(event, isTabbing)) return;
    event.preventDefault();
    // From now on the user is flying, and Space must not press the button that they left.
    if (event.target instanceof HTMLButtonElement) event.target.blur();
    steer(steeringFor(event.key), event.repeat);
  });
}
