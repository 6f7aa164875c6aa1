// Lets the keyboard do what a pointer does on a canvas: arrows move a ring, and Space or Enter presses.

import { make } from "./page.js";

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PRESSES = [" ", "Enter"], STEPS_ACROSS = 40;

// `on.move`, `on.down` and `on.up` are given a place, named as a pointer's event has it.
export function keyboardPointer(canvas, on) {
  const ring = make("i", { className: "keyboard-ring", hidden: true });
  let at = [0.5, 0.5], held = false;
  const place = () => {
    const box = canvas.getBoundingClientRect(), [clientX, clientY] = [box.left + at[0] * box.width, box.top + at[1] * box.height];
    Object.assign(ring, { hidden: false, style: `left: ${clientX}px; top: ${clientY}px` });
    return { clientX, clientY, pointerId: "keyboard" };
  };
  const letGo = () => held && ((held = false), on.up?.(place()));
  document.body.append(ring);
  Object.assign(canvas, { tabIndex: 0, role: "application" });
  canvas.onkeydown = (event) => {
    const way = WAYS[event.key];
    if (!way && !PRESSES.includes(event.key)) return;
    event.preventDefault();
    if (way) {
      at = at.map((it, axis) => Math.min(Math.max(it + way[axis] / STEPS_ACROSS, 0), 1));
      on.move(place());
    } else if (!held) {
      held = true;
      on.down(place());
    }
  };
  canvas.onkeyup = (event) => PRESSES.includes(event.key) && letGo();
  canvas.onfocus = () => canvas.matches(":focus-visible") && place();
  canvas.onblur = () => {
    letGo();
    ring.hidden = true;
  };
}
