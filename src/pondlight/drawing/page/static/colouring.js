// Colouring in an outline, with a finger, a pen or a mouse.

import { keyboardPointer } from "./keyboard_pointer.js";
import { make } from "./page.js";

const MOST_UNDO = 20, SOLID = 128;
const sheet = ({ width, height }) => make("canvas", { width, height }).getContext("2d", { willReadFrequently: true });

export async function picture(png) {
  const image = make("img", { src: png.startsWith("data:") ? png : `data:image/png;base64,${png}`, alt: "" });
  await image.decode();
  return image;
}

export class Colouring {
  colour = "#ff8410";
  brush = 0; // a width, or 0 to fill
  #undo = [];
  #strokes = new Map(); // where each finger was last

  constructor(canvas, onChange) {
    Object.assign(this, { canvas, onChange });
    const down = (event) => {
      this.#remember();
      if (this.brush) this.#strokes.set(event.pointerId, this.#place(event));
      else this.#fill(...this.#place(event).map(Math.floor));
      this.#stroke(event);
      this.#show();
    };
    const move = (event) => this.#strokes.has(event.pointerId) && (this.#stroke(event), this.#show());
    const up = (event) => {
      this.#strokes.delete(event.pointerId);
      onChange();
    };
    const onpointerdown = (event) => (canvas.setPointerCapture(event.pointerId), down(event));
    Object.assign(canvas, { onpointerdown, onpointermove: move, onpointerup: up, onpointercancel: up });
    keyboardPointer(canvas, { down, move, up });
  }

  // `paint` is what was coloured in before, if anything.
  use({ lines, mask }, paint = null) {
    Object.assign(this.canvas, { width: lines.naturalWidth, height: lines.naturalHeight }); // it is also a small button
    [this.lines, this.shape, this.paint] = [sheet(this.canvas), sheet(this.canvas), sheet(this.canvas)];
    this.lines.drawImage(lines, 0, 0);
    this.shape.drawImage(mask, 0, 0);
    const shape = this.#pixels(this.shape);
    for (let at = 0; at < shape.data.length; at += 4) shape.data[at + 3] = shape.data[at];
    this.shape.putImageData(shape, 0, 0);
    this.#undo = [];
    this.#whiten();
    if (paint) this.paint.drawImage(paint, 0, 0);
    this.#show();
  }

  get isBlank() {
    return this.#pixels(this.paint).data.every((it) => it === 255);
  }

  undo() {
    if (this.#undo.length) this.paint.putImageData(this.#undo.pop(), 0, 0);
    this.#show();
    this.onChange();
  }

  clear() {
    this.#remember();
    this.#whiten();
    this.#show();
    this.onChange();
  }

  #whiten() {
    this.paint.fillStyle = "#fff";
    this.paint.fillRect(0, 0, this.canvas.width, this.canvas.height);
  }

  #pixels(of) {
    return of.getImageData(0, 0, this.canvas.width, this.canvas.height);
  }

  #remember() {
    this.#undo = [...this.#undo.slice(1 - MOST_UNDO), this.#pixels(this.paint)];
  }

  // The canvas is fitted inside its box.
  #place({ clientX, clientY }) {
    const { width, height } = this.canvas, box = this.canvas.getBoundingClientRect();
    const scale = Math.min(box.width / width, box.height / height);
    return [width / 2 + (clientX - box.left - box.width / 2) / scale, height / 2 + (clientY - box.top - box.height / 2) / scale];
  }

  #stroke(event) {
    const from = this.#strokes.get(event.pointerId), to = this.#place(event), { paint } = this;
    if (!from) return;
    Object.assign(paint, { strokeStyle: this.colour, lineWidth: this.brush, lineCap: "round" });
    paint.beginPath();
    paint.moveTo(...from);
    paint.lineTo(to[0] + 0.01, to[1]);
    paint.stroke();
    this.#strokes.set(event.pointerId, to);
  }

  // Spread over one colour, as far as the outline's lines, and a little way under them.
  #fill(x, y) {
    const { width, height } = this.canvas, image = this.#pixels(this.paint), { data } = image;
    const lines = this.#pixels(this.lines).data, shape = this.#pixels(this.shape).data, start = y * width + x;
    if (x < 0 || y < 0 || x >= width || y >= height || shape[4 * start + 3] < SOLID) return;
    const old = data.slice(4 * start, 4 * start + 3), seen = new Uint8Array(width * height), edge = [start];
    const colour = [1, 3, 5].map((at) => parseInt(this.colour.slice(at, at + 2), 16));
    seen[start] = 1;
    while (edge.length) {
      const at = edge.pop(), byte = 4 * at;
      const apart = Math.abs(data[byte] - old[0]) + Math.abs(data[byte + 1] - old[1]) + Math.abs(data[byte + 2] - old[2]);
      data.set(colour, byte);
      if (apart > 40 || lines[byte + 3] > 230 || !shape[byte + 3]) continue;
      for (const next of [at - 1, at + 1, at - width, at + width]) {
        if (seen[next] === 0) {
          seen[next] = 1;
          edge.push(next);
        }
      }
    }
    this.paint.putImageData(image, 0, 0);
  }

  #show() {
    const shown = this.canvas.getContext("2d");
    for (const [layer, how] of [[this.paint, "copy"], [this.shape, "destination-in"], [this.lines, "source-over"]]) {
      shown.globalCompositeOperation = how;
      shown.drawImage(layer.canvas, 0, 0);
    }
  }
}
