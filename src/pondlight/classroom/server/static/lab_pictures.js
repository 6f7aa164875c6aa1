// The lab's pictures: a condition's numbers over time, and a few years of a run.

import { _ } from "./messages.js";
import { byId, setText } from "./page.js";

const COLOURS = ["#ffb03c", "#8cc8ff"], DASHES = ["", "7 4"];
const YEAR_SECONDS = 12; // as the tank has it, so that the fish swim at their own speed

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// The first run is bold, and the others are faint.
export function chart(side, { names, years }, top) {
  const left = 66, width = 426, height = 170, above = 10;
  const words = (x, y, text, anchor = "end") => shape("text", { x, y, "text-anchor": anchor }, text);
  const line = (kind, points, opacity = 1) =>
    shape("polyline", { points, opacity, fill: "none", stroke: COLOURS[kind], "stroke-width": 2.5, "stroke-dasharray": DASHES[kind] });
  const parts = [side.a, side.b].flatMap((runs, kind) => [
    ...runs.map((counts, run) =>
      line(kind, counts.map((it, n) => [left + (width * n) / (counts.length - 1), above + height * (1 - it / top)]), run ? 0.25 : 1)),
    line(kind, [left + 225 * kind, 220, left + 225 * kind + 26, 220]),
    words(left + 225 * kind + 32, 225, names[kind], "start"),
  ]);
  return shape(
    "svg", { viewBox: "0 0 500 232", role: "img", "aria-label": _("The numbers of {first} and {second} over {years} years", { first: names[0], second: names[1], years }) },
    shape("rect", { x: left, y: above, width, height, fill: "#99f0db14" }),
    words(left - 6, above + 10, top), words(left - 6, above + 90, _("fish")), words(left - 6, above + height, 0),
    words(left, 198, _("Year {year}", { year: 0 }), "start"), words(left + width, 198, _("Year {year}", { year: years })), ...parts,
  );
}

// Return a frame's fish by id, as lab/pupil/jobs.py packs them.
function unpack({ fish, counts }) {
  const numbers = new Uint16Array(Uint8Array.from(atob(fish), (it) => it.charCodeAt(0)).buffer), found = new Map();
  for (let at = 0; at < numbers.length; at += 4) {
    const [id, x, y, look] = numbers.subarray(at, at + 4);
    found.set(id, { x: x / 65535, y: y / 65535, size: (look & 255) / 255, kind: (look >> 8) & 1, hunting: look >> 9 });
  }
  return { fish: found, counts };
}

// The first species has bars, the second a stripe, and a hunting fish has arrows before it.
function drawFish(pen, { size, kind, hunting }, x, y, way) {
  pen.setTransform(1, 0, 0, 1, x, y);
  pen.rotate(way);
  pen.scale(34 * size, 34 * size);
  pen.fillStyle = hunting ? "#ff5c3c" : COLOURS[kind];
  pen.fill(new Path2D("M1 0Q.3-.62-.6-.06L-1-.34L-.9 0L-1 .34L-.6 .06Q.3 .62 1 0"));
  Object.assign(pen, { strokeStyle: "#06283c", lineWidth: 0.1, lineCap: "round" });
  pen.stroke(new Path2D(`M.68-.06h.02${kind ? "M.4 0H-.55" : "M.35-.26v.52M.05-.26v.52M-.25-.17v.34"}`));
  pen.strokeStyle = "#fff";
  if (hunting) pen.stroke(new Path2D("M1.15-.3l.3 .3l-.3 .3M1.45-.3l.3 .3l-.3 .3"));
}

function drawFrame(pen, now, next, blend, ways) {
  const { width, height } = pen.canvas;
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  for (const [id, fish] of now.fish) {
    const to = next.fish.get(id) ?? fish, across = (to.x - fish.x) * width, down = (to.y - fish.y) * height;
    if (Math.hypot(across, down) > 1) ways.set(id, Math.atan2(down, across));
    drawFish(pen, fish, fish.x * width + across * blend, fish.y * height + down * blend, ways.get(id) ?? 0);
  }
}

let showing; // a clip that is no longer this stops playing
let fetching = Promise.resolve(); // the server films one clip at a time for each pupil

// `film(year)` fetches a clip from that year on.
export function watch(title, { names, years }, film) {
  const dialog = byId("watching"), slider = byId("year"), note = byId("film-note"), pen = byId("film").getContext("2d");

  async function play(year) {
    const mine = (showing = {}), wanted = () => showing === mine && dialog.open;
    setText(byId("year-shown"), String((slider.value = year)));
    setText(note, _("Fetching year {year}…", { year }));
    const clip = await (fetching = fetching.then(() => wanted() && film(year)).catch((error) => setText(note, error.message)));
    if (!clip) return;
    const frames = clip.frames.map(unpack), ways = new Map(), began = performance.now();
    while (wanted()) {
      const passed = (performance.now() - began) / 1000 / YEAR_SECONDS, at = passed * clip.framesAYear, index = Math.floor(at);
      if (index >= frames.length - 1) {
        const next = year + Math.round((frames.length - 1) / clip.framesAYear);
        return next < years ? play(next) : setText(note, _("That is the end of the run."));
      }
      drawFrame(pen, frames[index], frames[index + 1], at - index, ways);
      const [a, b] = frames[index].counts, now = { year: Math.floor(year + passed), first: names[0], second: names[1], a, b };
      setText(note, _("Year {year}. {first} (barred): {a}. {second} (striped): {b}. Arrows show a chase.", now));
      await new Promise(requestAnimationFrame);
    }
  }

  setText(byId("watched"), title);
  pen.canvas.width += 0; // which clears it
  slider.max = years - 1;
  slider.oninput = () => setText(byId("year-shown"), slider.value);
  slider.onchange = () => play(Number(slider.value));
  dialog.showModal();
  return play(0);
}
