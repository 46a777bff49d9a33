// The player's markup, and what its buttons and keys do.

const ICONS = {
  first: "M5 5h3v14H5zM20 5v14L9 12z",
  back: "M15 4l2.5 2.5L12 12l5.5 5.5L15 20l-8-8z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M9 4L6.5 6.5 12 12l-5.5 5.5L9 20l8-8z",
  change: "M5 5L3 7l5 5-5 5 2 2 7-7zM14 5l-2 2 5 5-5 5 2 2 7-7z",
  last: "M16 5h3v14h-3zM4 5v14l11-7z",
  more: "M10 3h4v4h-4zM10 10h4v4h-4zM10 17h4v4h-4z",
  full: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
};
const SPEEDS = [0.5, 1, 2, 5, 20]; // steps a second
const KEYS = {
  ArrowLeft: "back", PageUp: "back", ArrowRight: "forward", PageDown: "forward",
  Home: "first", End: "last", " ": "play", n: "change", p: "predict", f: "full",
  "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "zoom-reset",
};

const button = (icon, name, key = "") =>
  `<button class="${icon}" aria-label="${name}" title="${name}${key && ` (${key})`}">` +
  `<svg viewBox="0 0 24 24"><path d="${ICONS[icon]}"/></svg></button>`;

const markup = (recording) => `
  <div class="player">
    <header>
      <b class="title"></b>
      <nav>
        ${button("first", "First step", "Home")}${button("back", "Back", "← or PageUp")}
        ${button("play", "Play", "Space")}${button("forward", "Forward", "→ or PageDown")}
        ${button("change", "Next change", "N")}${button("last", "Last step", "End")}
      </nav>
      <div class="track">
        <input type="range" aria-label="Step" min="0" max="${recording.steps.length - 1}">
        <span class="count"></span>
        <button class="all" hidden>Play all</button>
        <button class="predict" aria-pressed="false" title="Ask which vertex is next (P)">Predict</button>
        ${button("full", "Full screen", "F")}${button("more", "More")}
      </div>
      <div class="menu" hidden>
        <label>Steps a second
          <select aria-label="Speed">${SPEEDS.map((n) => `<option>${n}</option>`).join("")}</select>
        </label>
        <button class="save-image">Save this step as an image</button>
        <button class="save-page">Save the player as a page</button>
      </div>
    </header>
    <p class="notice"></p>
    <p class="story" aria-live="polite"><span class="label"></span><span class="sentence"></span></p>
    <main>
      <div class="column">
        <div class="picture">${recording.picture}</div>
        <div class="legend">${recording.legend}<span class="zoom" hidden>
          <button class="zoom-in" aria-label="Zoom in">+</button>
          <button class="zoom-out" aria-label="Zoom out">−</button>
          <button class="zoom-reset">Whole map</button></span></div>
        <dl class="panels">${recording.panels}</dl>
        <div class="table">${recording.table}</div>
      </div>
      <div class="column"><div class="source">${recording.source}</div></div>
    </main>
  </div>`;

function listen(player) {
  const menu = player.find(".menu");
  const pausing = (move) => () => (player.play(false), move());
  const actions = {
    first: pausing(() => player.show(0)),
    back: pausing(() => player.back()),
    forward: pausing(() => player.forward()),
    change: pausing(() => player.nextChange()),
    last: pausing(() => player.show(Infinity)),
    play: () => player.play(!player.timer),
    all: () => player.playAll(!player.timer),
    predict: () => player.predict(!player.predicting),
    full: () => (document.fullscreenElement ? document.exitFullscreen() : player.requestFullscreen()),
    more: () => (menu.hidden = !menu.hidden),
    "save-image": () => ((menu.hidden = true), saveImage(player)),
    "save-page": () => ((menu.hidden = true), savePage(player)),
    "zoom-in": () => player.zoom?.by(1.6),
    "zoom-out": () => player.zoom?.by(1 / 1.6),
    "zoom-reset": () => player.zoom?.by(0),
  };
  for (const [name, action] of Object.entries(actions)) {
    player.find(`button.${name}`).onclick = () => (player.focus({ preventScroll: true }), action());
  }
  player.find("input").oninput = ({ target }) => (player.play(false), player.show(+target.value));
  player.find("main").onclick = (event) => {
    menu.hidden = true;
    if (player.asking && !player.zoom?.dragged) player.guess(vertexAt(player, event));
  };
  player.tabIndex = 0;
  player.onkeydown = (event) => {
    const name = actionFor(event);
    if (!name || isForControl(event)) return;
    const moved = actions[name]() !== false || !["back", "forward"].includes(name);
    // A slider would take a second step of its own. A key that found nowhere to go is the page's.
    if (moved || event.key.startsWith("Arrow")) event.preventDefault();
    if (moved) event.stopPropagation();
  };
}

const isPlain = (event) => !(event.altKey || event.ctrlKey || event.metaKey);
const actionFor = (event) => isPlain(event) && (KEYS[event.key] ?? KEYS[event.key.toLowerCase()]);

// A button, the slider and the list of speeds have keys of their own.
function isForControl(event) {
  const [target] = event.composedPath();
  const keys = target.matches("button, select") ? [" ", "Enter"] : [];
  if (target.matches("select, input")) keys.push("ArrowUp", "ArrowDown");
  return isPlain(event) && !event.shiftKey && keys.includes(event.key);
}

// JupyterLab hears a key before its target does, and leaves it alone only under this attribute.
function claimKey(event) {
  if (!(event.target instanceof Player)) return;
  event.target.toggleAttribute("data-lm-suppress-shortcuts", !!actionFor(event) || isForControl(event));
}

// The vertex under a click, or the nearest if the click only just missed a small one.
function vertexAt(player, { target, clientX, clientY }) {
  const hit = target.closest("[data-vertex]");
  if (hit) return +hit.dataset.vertex;
  let [nearest, least] = [-1, 30];
  for (const vertex of player.all("svg [data-vertex]")) {
    const { x, y, width, height } = vertex.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    if (distance < least) [nearest, least] = [+vertex.dataset.vertex, distance];
  }
  return nearest;
}
