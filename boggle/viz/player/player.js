// Replays a recording. Each step holds a label, a source line, a sentence, and the new value of
// every part that changed. The shadow root hides the filmstrip and keeps the page's styles out.

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

// Of more than `most` entries, the middle ones are left out: either end may be the next to leave.
function showEntries(panel, entries, earlier, most) {
  const known = new Set(earlier?.map(([text]) => text));
  let shown = entries?.length === 0 ? [["empty", "aside"]] : (entries ?? []);
  if (shown.length > most + 1) {
    shown = [...shown.slice(0, most / 2), ["…", "aside"], ...shown.slice(-most / 2)];
  }
  panel.parentNode.classList.toggle("unset", !entries);
  panel.replaceChildren(
    ...shown.map(([text, look]) => {
      const entry = document.createElement("span");
      entry.textContent = text;
      entry.dataset.look = look;
      entry.className = known.has(text) || look === "aside" ? "entry" : "entry changed";
      return entry;
    }),
  );
}

const byName = ([a, aLook], [b, bLook]) => (aLook === "aside") - (bLook === "aside") || a.localeCompare(b, "en", { numeric: true });

class Player extends HTMLElement {
  ready = new Promise((resolve) => (this.loaded = resolve));
  step = 0;
  mostEntries = Infinity;

  async connectedCallback() {
    if (this.loading) return;
    this.loading = true;
    const recording = (this.recording = await unpack(this.dataset.recording));
    this.steps = recording.steps;
    this.last = this.steps.length - 1;
    this.attachShadow({ mode: "open" }).innerHTML = `<style>${Player.css}</style>${markup(recording)}`;
    this.find(".title").textContent = recording.title;
    this.find(".notice").textContent = recording.notice;
    this.find("select").value = this.steps.length > 150 ? 5 : 1;
    this.find(".all").hidden = this.neighbours().length < 2;
    const [question] = Object.values(recording.questions);
    this.find(".predict").hidden = !question;
    this.frontier = question?.[0] === "calls" ? undefined : question?.[0];
    this.find(".count").style.minWidth = `${2 * String(this.last).length + 2}ch`;
    this.shapes = this.all("svg [data-part]").map((shape) => [shape, shape.dataset.look]);
    if (this.find("[data-zooms]")) this.zoom = new Zoom(this);
    listen(this);
    this.refit = () => requestAnimationFrame(() => fit(this));
    this.show(0);
    fit(this);
    new ResizeObserver(this.refit).observe(this);
    addEventListener("resize", this.refit);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", this.refit);
    this.loaded(this);
  }

  disconnectedCallback() {
    if (this.timer) this.play(false);
  }

  get atStart() {
    return this.step === 0;
  }

  get atEnd() {
    return this.step === this.last;
  }

  find(selector) {
    return this.shadowRoot.querySelector(selector);
  }

  all(selector) {
    return [...this.shadowRoot.querySelectorAll(selector)];
  }

  neighbours() {
    return [...(this.closest(".boggle-row")?.querySelectorAll(".boggle-player") ?? [])];
  }

  back() {
    if (this.atStart && !this.asking) return false;
    this.show(this.asking ? this.step : this.step - 1);
    return true;
  }

  forward() {
    return this.goOnTo(this.step + 1);
  }

  nextChange() {
    const { drawn } = this.recording;
    const changesPicture = ([, , , changes]) => Object.keys(changes).some((n) => !drawn || n < drawn);
    const next = this.steps.findIndex((step, i) => i > this.step && changesPicture(step));
    return this.goOnTo(next < 0 ? this.last : next);
  }

  // In predict mode, stop short of the first step that has a question, and ask it.
  goOnTo(target) {
    if (this.atEnd) return false;
    const asked = this.predicting && Object.keys(this.recording.questions).find((i) => i > this.step);
    if (this.asking) this.show(this.step + 1);
    else if (asked && asked <= target) this.ask(+asked);
    else this.show(target);
    return true;
  }

  predict(on) {
    this.predicting = this.find(".predict").ariaPressed = on && !this.find(".predict").hidden;
    this.show(this.step);
  }

  ask(step) {
    this.show(step - 1);
    this.asking = this.recording.questions[step];
    const [frontier] = this.asking;
    const event = frontier === "calls" ? "gets the next call" : `leaves ${frontier} next`;
    this.say("predict", `Which vertex ${event}? Click it.`);
  }

  guess(vertex) {
    const { names } = this.recording;
    const [, taken, ...tied] = this.asking;
    if (names[vertex] === undefined) return;
    if (vertex !== taken && !tied.includes(vertex)) return this.say("predict", `Not ${names[vertex]}. Try again, or step forward.`);
    this.show(this.step + 1);
    const tie = `${names[vertex]} ties with ${names[taken]}, which this run takes.`;
    this.say("right", vertex === taken ? this.steps[this.step][2] : tie);
  }

  play(on) {
    clearTimeout(this.timer);
    this.timer = null;
    this.find(".play path").setAttribute("d", ICONS[on ? "pause" : "play"]);
    this.find(".play").title = this.find(".play").ariaLabel = on ? "Pause" : "Play";
    if (!on) return;
    if (!this.forward()) this.show(0);
    if (this.atEnd || this.asking) this.play(false);
    else this.timer = setTimeout(() => this.play(true), 1000 / this.find("select").value);
  }

  playAll(on) {
    for (const player of this.neighbours()) {
      player.find("select").value = this.find("select").value;
      player.play(on);
    }
  }

  stateAt(step) {
    const state = {};
    for (const [, , , changes] of this.steps.slice(0, step + 1)) Object.assign(state, changes);
    return state;
  }

  show(wanted) {
    this.step = this.dataset.step = Math.max(0, Math.min(wanted, this.last));
    this.asking = null;
    this.draw();
    this.zoom?.follow();
    const detail = { step: this.step, last: this.last };
    this.dispatchEvent(new CustomEvent("boggle-step", { bubbles: true, composed: true, detail }));
  }

  draw() {
    const [label, line, sentence] = this.steps[this.step];
    const [state, before] = [this.stateAt(this.step), this.stateAt(Math.max(this.step - 1, 0))];
    for (const [shape, usual] of this.shapes) shape.dataset.look = state[shape.dataset.part] ?? usual;
    // The stronger an edge's look, the later it is painted, so that no edge hides a lit one.
    const rank = (edge) => this.recording.ranks[edge.dataset.look];
    const lit = this.all("svg :is(.edge, .arrow)").filter((edge) => rank(edge) > this.recording.ranks.plain);
    for (const edge of lit.sort((a, b) => rank(a) - rank(b))) edge.parentNode.append(edge);
    for (const panel of this.all(".panel")) {
      // A frontier's entries are listed in the order that they leave, which would be the answer.
      const veiled = panel.parentNode.classList.toggle("veiled", !!this.predicting && panel.dataset.name === this.frontier);
      const entries = state[panel.dataset.part];
      showEntries(panel, veiled ? entries?.toSorted(byName) : entries, before[panel.dataset.part], this.mostEntries);
    }
    for (const cell of this.all(".cell")) {
      cell.textContent = state[cell.dataset.part] ?? "";
      cell.classList.toggle("changed", !!cell.textContent && cell.textContent !== before[cell.dataset.part]);
    }
    for (const name of this.all(".table b")) {
      name.dataset.look = this.find(`svg [data-vertex="${name.dataset.vertex}"]`)?.dataset.look.replace("absent", "") ?? "";
    }
    this.say(label, sentence);
    this.find(".count").textContent = `${this.step} / ${this.last}`;
    this.find("input").value = this.step;
    this.keepToRoom?.();
    this.lightLine(line);
    this.followPicture();
  }

  // A picture that is larger than its room scrolls to the place to look.
  followPicture() {
    const picture = this.find(".picture");
    const [room, place] = [picture, this.find('.picture [data-look="current"]')].map((part) => part?.getBoundingClientRect());
    if (!place || !room.width) return;
    const towards = (low, high) =>
      place[low] < room[low] || place[high] > room[high] ? (place[low] + place[high] - room[low] - room[high]) / 2 : 0;
    const scale = picture.offsetWidth / room.width; // a slide is scaled to its window
    picture.scrollBy(towards("left", "right") * scale, towards("top", "bottom") * scale);
  }

  say(label, sentence) {
    this.find(".label").textContent = this.find(".player").dataset.label = label;
    this.find(".sentence").textContent = sentence;
    this.find(".picture svg")?.setAttribute("aria-label", sentence);
  }

  lightLine(number) {
    const source = this.find(".source");
    this.find(".lit")?.classList.remove("lit");
    const line = source.children[number];
    if (!line) return;
    line.classList.add("lit");
    const top = line.offsetTop - source.scrollTop;
    if (top < line.offsetHeight || top + 2 * line.offsetHeight > source.clientHeight) {
      source.scrollTop = line.offsetTop + Math.min(0, line.offsetHeight - source.clientHeight) / 2;
    }
  }
}

function definePlayer(name, css, install) {
  Object.assign(Player, { css, install });
  if (customElements.get(name)) return;
  customElements.define(name, Player);
  addEventListener("keydown", claimKey, { capture: true });
}
