// Tells the hand that rests on a screen from the finger or pen that draws on it.

const WIDEST_FINGER = 56; // px across: a wider contact is a palm or a wrist
const PEN_LINGERS = 1000; // ms after a pen was last near the screen, in which a touch is the hand that holds it

let penSeenAt = -Infinity;

for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
  addEventListener(type, (event) => event.pointerType === "pen" && (penSeenAt = event.timeStamp), { capture: true });
}

/** @param {PointerEvent} event */
export function isPalm({ pointerType, width, height, timeStamp }) {
  // Safari on iPad reports every finger as far wider than it is, and drops palms by itself.
  const wide = Math.max(width, height) > WIDEST_FINGER && !("GestureEvent" in window);
  return pointerType === "touch" && (wide || timeStamp - penSeenAt < PEN_LINGERS);
}
