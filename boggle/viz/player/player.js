// Replays a recording. Each step holds a label, a source line, a sentence, and the new value of
// every part that changed. The shadow root hides the filmstrip and keeps the page's styles out.

const ICONS = {
  first: "M5 5h3v14H5zM20 5v14L9 12z",
  back: "M15 4l2.5 2.5L12 12l5.5 5.5L15 20l-8-8z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M9 4L6.5 6.5 12 12l-5.5 5.5L9 20l8-8z",
  last: "M16 5h3v14h-3zM4 5v14l11-7z",
  full: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
};
const SPEEDS = [0.5, 1, 2, 5, 20]; // steps a second

const button = (icon, name) =>
  `<button class="${icon}" aria-label="${name}" title="${name}">` +
  `<svg viewBox="0 0 24 24"><path d="${ICONS[icon]}"/></svg></button>`;

const layout = (recording) => `
  <div class="player ${recording.wide ? "wide" : ""}">
    <header>
      <b class="title"></b>
      <nav>
        ${button("first", "First step")}${button("back", "Back")}${button("play", "Play")}
        ${button("forward", "Forward")}${button("last", "Last step")}
        <input type="range" aria-label="Step" min="0" max="${recording.steps.length - 1}">
        <span class="count"></span>
        <select aria-label="Speed">${SPEEDS.map((n) => `<option value="${n}">${n}×`).join("")}</select>
        <button class="all" hidden>Play all</button>${button("full", "Full screen")}
      </nav>
    </header>
    <p class="notice"></p>
    <p class="story" aria-live="polite"><span class="label"></span><span class="sentence"></span></p>
    <main>
      <div class="state"><div class="picture">${recording.picture}</div>
        <div class="panels">${recording.panels}</div></div>
      <div class="source">${recording.source}</div>
    </main>
  </div>`;

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function showChips(panel, chips, earlier) {
  const known = new Set(earlier?.map(([text]) => text));
  const shown = chips?.length === 0 ? [["empty", "aside"]] : (chips ?? []);
  panel.replaceChildren(
    ...shown.map(([text, look]) => {
      const chip = document.createElement("span");
      chip.textContent = text;
      chip.dataset.look = look;
      chip.className = known.has(text) || look === "aside" ? "chip" : "chip changed";
      return chip;
    }),
  );
}

class Player extends HTMLElement {
  async connectedCallback() {
    if (this.loading) return;
    this.loading = true;
    const recording = await unpack(this.dataset.recording);
    this.steps = recording.steps;
    this.attachShadow({ mode: "open" }).innerHTML =
      `<style>${this.constructor.css}</style>${layout(recording)}`;
    this.find(".title").textContent = recording.title;
    this.find(".notice").textContent = recording.notice;
    this.find("select").value = this.steps.length > 150 ? 5 : 1;
    this.find(".all").hidden = this.neighbours().length < 2;
    this.parts = this.shadowRoot.querySelectorAll("[data-part]");
    this.listen();
    this.fit();
    this.show(0);
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this);
  }

  disconnectedCallback() {
    if (this.timer) this.play(false);
  }

  find(selector) {
    return this.shadowRoot.querySelector(selector);
  }

  neighbours() {
    return [...(this.closest(".boggle-row")?.querySelectorAll(".boggle-player") ?? [])];
  }

  listen() {
    const go = (step) => (this.play(false), this.show(step));
    const actions = {
      first: () => go(0),
      back: () => go(this.step - 1),
      forward: () => go(this.step + 1),
      last: () => go(Infinity),
      play: () => this.play(!this.timer),
      all: () => this.playAll(!this.timer),
      full: () => (document.fullscreenElement ? document.exitFullscreen() : this.requestFullscreen()),
    };
    const keys = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", " ": "play" };
    for (const [name, action] of Object.entries(actions)) {
      this.find(`.${name}`).onclick = () => (this.focus({ preventScroll: true }), action());
    }
    this.find("input").oninput = (event) => go(Number(event.target.value));
    this.tabIndex = 0;
    this.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the arrow keys
    this.onkeydown = (event) => {
      const pressesControl = event.key === " " && this.shadowRoot.activeElement?.matches("button, select");
      if (!keys[event.key] || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      actions[keys[event.key]]();
    };
  }

  play(on) {
    clearTimeout(this.timer);
    this.timer = null;
    this.find(".play path").setAttribute("d", ICONS[on ? "pause" : "play"]);
    this.find(".play").title = this.find(".play").ariaLabel = on ? "Pause" : "Play";
    if (!on) return;
    const last = this.steps.length - 1;
    this.show(this.step === last ? 0 : this.step + 1);
    if (this.step === last) this.play(false);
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
    const last = this.steps.length - 1;
    this.step = this.dataset.step = Math.max(0, Math.min(wanted, last));
    const [label, line, sentence] = this.steps[this.step];
    const [state, before] = [this.stateAt(this.step), this.stateAt(Math.max(this.step - 1, 0))];
    for (const part of this.parts) {
      const [value, earlier] = [state[part.dataset.part], before[part.dataset.part]];
      if (part.matches(".panel")) showChips(part, value, earlier);
      else if (part.matches(".vertex, .edge")) part.dataset.look = value ?? "plain";
      else part.textContent = value ?? "";
      if (part.matches(".cell")) part.classList.toggle("changed", !!value && value !== earlier);
    }
    this.find(".label").textContent = this.find(".player").dataset.label = label;
    this.find(".sentence").textContent = sentence;
    this.find(".picture svg")?.setAttribute("aria-label", sentence);
    this.find(".count").textContent = `${this.step} / ${last}`;
    this.find(".count").style.minWidth = `${2 * String(last).length + 2}ch`;
    this.find("input").value = this.step;
    this.lightLine(line);
    this.holdHeights();
  }

  lightLine(number) {
    const source = this.find(".source");
    this.find(".lit")?.classList.remove("lit");
    const line = source.children[number];
    if (!line) return;
    line.classList.add("lit");
    const top = line.offsetTop - source.scrollTop;
    if (top < line.offsetHeight || top + 2 * line.offsetHeight > source.clientHeight) {
      source.scrollTop = line.offsetTop + (line.offsetHeight - source.clientHeight) / 2;
    }
  }

  fit() {
    if (this.offsetWidth === this.width) return;
    this.width = this.offsetWidth;
    const shares = this.neighbours().length > 1 && this.width < 0.6 * innerWidth;
    this.find(".player").classList.toggle("stacked", shares || this.width < 720);
    for (const row of this.shadowRoot.querySelectorAll(".panel, .story")) row.style.minHeight = "";
    this.lightLine(this.steps[this.step ?? 0][1]);
  }

  // A row may grow but never shrinks back, so that the page does not jump from step to step.
  holdHeights() {
    const rows = [...this.shadowRoot.querySelectorAll(".panel, .story")];
    const heights = rows.map((row) => row.offsetHeight);
    if (this.width) rows.forEach((row, i) => (row.style.minHeight = `${heights[i]}px`));
  }
}

function definePlayer(name, css) {
  Player.css = css;
  if (!customElements.get(name)) customElements.define(name, Player);
}
