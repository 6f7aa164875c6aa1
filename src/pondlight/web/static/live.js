// Talks to the server: `call` for a request, and `Live` for what live_page.py keeps sending.

import { _ } from "./messages.js";

const UNKNOWN_KEY = 4001, REPLACED = 4002;
const SILENT_MS = 6000, RETRY_MS = 1000;

// It throws an Error with words to show. Its `status` is 0 if the server could not be reached.
export async function call(address, key = "", body = {}, seconds = 15) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), 1000 * seconds);
  let response, answer;
  try {
    response = await fetch(address, {
      method: "POST",
      headers: { "X-Key": key },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: stop.signal,
    });
    answer = await response.json();
  } catch {
    const words = _("Pondlight cannot be reached. Check the Wi-Fi, and that it is still open.");
    throw Object.assign(new Error(words), { status: 0 });
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error), { status: response.status, reason: answer.reason });
}

export class Live {
  state = {};
  connected = false;
  #socket;
  #timer;

  // `on.change` is given what has changed, `on.connection` whether it is connected, and
  // `on.end` either "key" or "replaced". Until then it keeps reconnecting.
  constructor(address, key, on) {
    Object.assign(this, { address, key, on });
    this.#connect();
  }

  send(message) {
    if (this.connected) this.#socket.send(JSON.stringify(message));
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(`ws://${location.host}${this.address}`));
    socket.onopen = () => socket.send(JSON.stringify({ key: this.key }));
    socket.onclose = (event) => this.#lose(event.code);
    socket.onmessage = (event) => {
      this.#expectMore();
      const changes = JSON.parse(event.data);
      Object.assign(this.state, changes);
      if (!this.connected) this.on.connection((this.connected = true));
      this.on.change(changes, this.state);
    };
    this.#expectMore();
  }

  // Wi-Fi that drops says nothing.
  #expectMore() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), SILENT_MS);
  }

  #lose(code) {
    clearTimeout(this.#timer);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.on.connection((this.connected = false));
    if (code === UNKNOWN_KEY || code === REPLACED) this.on.end(code === REPLACED ? "replaced" : "key");
    else this.#timer = setTimeout(() => this.#connect(), RETRY_MS * (0.5 + Math.random()));
  }
}
