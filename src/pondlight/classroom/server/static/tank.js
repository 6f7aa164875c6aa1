// The pupil's tank: it plays the server's snapshots smoothly, labels the fish, and sends touches.

import { keyboardPointer } from "./keyboard_pointer.js";
import { call } from "./live.js";
import { _ } from "./messages.js";
import { byId, make, pause, setText } from "./page.js";
import { Effects } from "./tank_effects.js";
import { TankPainter, unpack } from "./tank_painter.js";

// The columns of gfx/aquarium/fish.py, and of `bars` in scene/looks.py.
const POSE = 12, BREED = 16, X = 0, Y = 1, LENGTH = 2, DEPTH = 3, YAW = 4, FLASH = 7, TAIL = 8;
const BAR = 6, OVER = 0, HEALTH = 1, DEAD = 5;
const DELAY = 0.1; // seconds behind the newest snapshot, which hides uneven Wi-Fi
const FRAME_MS = 1000 / 30, POINTER_MS = 60, WIDEST = 1280, MOST_NAMES = 12, MOST_SAYINGS = 4;
const GOLD = [1, 0.88, 0.55];

export class Tank {
  connected = true;
  #frames = [];
  #playhead = 0;
  #drawnAt = 0;
  #pointer = null;
  #pointedAt = 0;
  #fineness = 1;
  #slowFrames = 0;
  #effects = new Effects();
  #fish = [];
  #trouble = "";

  constructor(place, key, send) {
    Object.assign(this, { canvas: place.querySelector("canvas"), labels: place.querySelector(".labels"), send });
    const { canvas } = this;
    const point = (event) => {
      const box = canvas.getBoundingClientRect(), within = (it) => Math.min(Math.max(it, 0), 1);
      this.#pointer = [within((event.clientX - box.left) / box.width), within((event.clientY - box.top) / box.height)];
    };
    canvas.onpointermove = (event) => {
      point(event);
      if (performance.now() - this.#pointedAt > POINTER_MS) this.touch();
    };
    canvas.onpointerdown = (event) => {
      point(event);
      this.touch(event.button === 2 ? "litter" : "click");
    };
    keyboardPointer(canvas, { move: canvas.onpointermove, down: canvas.onpointerdown });
    canvas.onpointerleave = () => {
      this.#pointer = null;
      this.touch();
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or it would never come back, as after a laptop has slept
      this.painter = null;
    });
    canvas.addEventListener("webglcontextrestored", () => this.#preparePainter());
    this.#start(key);
  }

  touch(press = null, pointer = this.#pointer) {
    this.#pointedAt = performance.now();
    this.send({ pointer, press });
  }

  litterOverFish() {
    const [x, y] = this.#fish[0]?.pose ?? [0.5, 0.3];
    this.touch("litter", [Math.min(Math.max(x, 0), 1), Math.max(y - 0.2, 0)]);
  }

  celebrate() {
    if (this.#fish[0]) this.#effects.sparkle(this.#drawnAt / 1000, [...this.#fish[0].pose.slice(0, 2)], 30, GOLD);
  }

  take({ frame, looks, names, sayings }) {
    if (!this.recipe) return;
    if (this.looks !== (this.looks = looks)) this.tables = { breeds: unpack(looks.breeds), bars: unpack(looks.bars) };
    const poses = Float32Array.from(unpack(frame.poses, Int16Array), (it) => it / this.recipe.fixedPoint);
    if (frame.time < this.#frames[this.#frames.length - 1]?.time) this.#frames = [];
    this.#frames = [...this.#frames.slice(-11), { ...frame, ...this.tables, poses, ids: String(looks.ids), names, sayings }];
    for (const news of frame.news) this.#effects.tell(news, this.#drawnAt / 1000, this.recipe.effects);
  }

  async #start(key) {
    while (!(this.recipe = await call("/api/tank", key).catch(() => pause(2))));
    this.#preparePainter();
    const loop = (now) => {
      requestAnimationFrame(loop);
      if (now - this.#drawnAt > FRAME_MS - 4) this.#draw(now);
    };
    requestAnimationFrame(loop);
  }

  #preparePainter() {
    try {
      const gl = this.canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
      this.painter = new TankPainter(gl, this.recipe);
    } catch (error) {
      console.error(error);
      this.#trouble = _("This browser cannot draw the tank, because it has no WebGL 2. Your goals still work.");
    }
  }

  #draw(now) {
    const elapsed = now - this.#drawnAt, time = now / 1000;
    this.#drawnAt = now;
    const frame = this.#advance(elapsed / 1000), fish = (this.#fish = frame?.fish ?? []);
    const living = fish.filter((it) => !it.bar[DEAD]);
    const empty = frame && (!fish.length ? _("No fish yet. Make one with Fish()") : !living.length && _("Back in a moment…"));
    setText(byId("tank-note"), this.#trouble || (!this.connected && _("Reconnecting… You can keep typing.")) || empty || "");
    if (!this.painter) return;
    this.#fit(elapsed);
    const farToNear = [...fish].sort((one, other) => other.pose[DEPTH] - one.pose[DEPTH]);
    this.painter.paint(time, {
      fish: new Float32Array(farToNear.flatMap((it) => [...it.pose, ...it.breed])),
      things: new Float32Array((frame?.things ?? []).flatMap((it) => [...it, 0, 0])),
      bars: new Float32Array(living.flatMap(({ pose, bar, top }) => [pose[X], top, 0.27 * pose[LENGTH], ...bar.slice(HEALTH, DEAD), pose[FLASH]])),
      effects: this.#effects.rows(time),
    });
    this.#label(living);
  }

  // Return the fish and things between the two snapshots that are due now.
  #advance(seconds) {
    const frames = this.#frames, newest = frames[frames.length - 1];
    if (!newest) return null;
    const behind = newest.time - DELAY - (this.#playhead += seconds);
    this.#playhead = Math.min(this.#playhead + (Math.abs(behind) > 0.5 ? behind : 0.1 * behind), newest.time);
    const at = frames.findIndex((it) => it.time >= this.#playhead), after = frames[at];
    const before = at && frames[at - 1].ids === after.ids ? frames[at - 1] : after;
    const share = (this.#playhead - before.time) / (after.time - before.time) || 0;
    const blend = (from, to) => (before === after ? to : from + (to - from) * share);
    const fish = after.names.map((name, row) => {
      const pose = after.poses.slice(row * POSE, (row + 1) * POSE).map((to, column) => {
        const from = before.poses[row * POSE + column], turns = column === YAW || column === TAIL;
        return blend(from, to - (turns ? 2 * Math.PI * Math.round((to - from) / (2 * Math.PI)) : 0));
      });
      const bar = after.bars.subarray(row * BAR, (row + 1) * BAR), breed = after.breeds.subarray(row * BREED, (row + 1) * BREED);
      return { name, said: after.sayings[row], pose, bar, breed, top: Math.max(pose[Y] - pose[LENGTH] * bar[OVER] - 0.014, 0.02) };
    });
    const things = after.things.map((thing) => {
      const earlier = before.things.find((it) => it[4] === thing[4]) ?? thing; // by its quirk
      return thing.map((to, column) => (column === 2 ? to : blend(earlier[column], to)));
    });
    return { fish, things };
  }

  // A slow computer gets fewer pixels, so that typing stays quick.
  #fit(elapsed) {
    const { canvas } = this;
    this.#slowFrames = elapsed > 2 * FRAME_MS ? this.#slowFrames + 1 : Math.max(this.#slowFrames - 1, 0);
    if (this.#slowFrames > 20) [this.#fineness, this.#slowFrames] = [Math.max(0.8 * this.#fineness, 0.5), 0];
    const width = Math.round(Math.min(canvas.clientWidth * devicePixelRatio, WIDEST) * this.#fineness) || 16;
    if (canvas.width !== width) Object.assign(canvas, { width, height: Math.round((width * 9) / 16) });
  }

  // A label that would cover an earlier one is left out.
  #label(living) {
    const { labels } = this, { clientWidth: width, clientHeight: height } = labels;
    const name = (it) => [it.name, it.bar[HEALTH] < 1 && Math.round(100 * it.bar[HEALTH])].filter((part) => part || part === 0).join(" ");
    const wanted = [
      ...living.filter((it) => it.said).slice(0, MOST_SAYINGS).map((fish) => ({ fish, text: fish.said, className: "said", rise: name(fish) ? 24 : 6 })),
      ...living.filter(name).slice(0, MOST_NAMES).map((fish) => ({ fish, text: name(fish), className: "", rise: 4 })),
    ];
    while (labels.children.length > wanted.length) labels.lastChild.remove();
    const spans = wanted.map(({ text, className }, at) => {
      const span = labels.children[at] ?? labels.appendChild(make("span", { dir: "auto" }));
      setText(span, text);
      return Object.assign(span, { className });
    });
    const placed = [];
    spans.map((span) => [span.offsetWidth, span.offsetHeight]).forEach(([wide, high], at) => {
      const { fish, rise } = wanted[at];
      const x = Math.min(Math.max(fish.pose[X] * width - wide / 2, 2), width - wide - 2), y = Math.max(fish.top * height - rise - high, 0);
      const covers = placed.some((it) => x < it.x + it.wide && it.x < x + wide && y < it.y + it.high && it.y < y + high);
      Object.assign(spans[at].style, { transform: `translate(${x}px, ${y}px)`, visibility: covers ? "hidden" : "" });
      if (!covers) placed.push({ x, y, wide, high });
    });
  }
}
