// Fits a player to its window. Each arrangement is measured with every row at its fullest, and
// the most legible one is kept, so nothing moves from step to step.

const DRAWN_TYPE = 15; // the smallest in a drawing, before it is scaled
const LEAST_PICTURE = 120;
const GAP = 14; // between drawings
// What gives way, in turn: the entries of a collection, the table, and then lines of source.
const CUTS = [[Infinity, true, 3.6], [8, true, 3.6], [4, true, 3.6], [4, false, 3.6], [2, false, 3.6], [4, false, 1.1], [2, false, 1.1]];

function fit(player) {
  takePageColours(player);
  const asked = pixels(player, "--boggle-type");
  const room = { width: player.clientWidth, height: heightFor(player), least: asked || 12, isFixed: !!asked };
  if (!room.width || `${room.width} ${room.height}` === player.fittedTo) return;
  player.fittedTo = `${room.width} ${room.height}`;
  player.find(".player").classList.toggle("narrow", room.width < 720);
  const story = [player.find(".label").textContent, player.find(".sentence").textContent];
  const fullest = fullestValues(player);
  let best = { score: -Infinity };
  for (const [most, table, fewest] of CUTS.slice(player.zoom ? 1 : 0)) {
    fill(player, fullest, most);
    for (const plan of plans(player, room)) {
      const tried = arrange(player, room, { ...plan, most, table, fewest });
      if (tried.score > best.score) best = tried;
    }
    if (best.legible) break;
  }
  fill(player, fullest, best.most);
  hold(player, room, arrange(player, room, best));
  player.mostEntries = best.most;
  player.draw();
  player.say(...story);
  player.zoom?.by(1);
}

function takePageColours(player) {
  const parent = player.parentElement;
  if (!parent) return;
  let paper = "Canvas";
  for (let above = parent; above && paper === "Canvas"; above = above.parentElement) {
    const colour = getComputedStyle(above).backgroundColor;
    if (!colour.startsWith("rgba")) paper = colour;
  }
  player.style.setProperty("--page-paper", paper);
  player.style.setProperty("--page-ink", getComputedStyle(parent).color);
}

const pixels = (player, property) => parseFloat(getComputedStyle(player).getPropertyValue(property));
const leastScale = ({ least }) => (least + 0.05) / DRAWN_TYPE;

function heightFor(player) {
  if (document.fullscreenElement === player) return innerHeight;
  const asked = pixels(player, "--boggle-height");
  const notebook = player.closest(".jp-WindowedPanel-outer")?.clientHeight;
  return asked || Math.max(Math.min(notebook || Infinity, innerHeight) - 20, 420);
}

function fullestValues({ steps, recording }) {
  const length = (entries) => entries.reduce((sum, [text, look]) => sum + text.length + (look === "stale" ? 8 : 3), 0);
  const fullest = { story: ["predict", Object.keys(recording.questions).length ? "Which vertex leaves the frontier next? Click it." : ""] };
  for (const [label, , sentence, changes] of steps) {
    if ((label + sentence).length > fullest.story.join("").length) fullest.story = [label, sentence];
    for (const [part, value] of Object.entries(changes)) {
      if (Array.isArray(value) && length(value) >= length(fullest[part] ?? [])) fullest[part] = value;
    }
  }
  return fullest;
}

function fill(player, fullest, most) {
  for (const row of player.all(".story, .panel")) row.removeAttribute("style");
  for (const panel of player.all(".panel")) showEntries(panel, fullest[panel.dataset.part], [], most);
  player.say(...fullest.story);
}

// `share` is the picture's part of the width, and `right` the parts that go under the source.
function* plans(player, { width, height, least, isFixed }) {
  const largest = Math.max(14, Math.min(width / (width < 720 ? 36 : 64), height / 38));
  const pictured = player.find(".picture svg");
  const inRow = player.neighbours().length > 1; // and then in the same type as the others
  const types = inRow ? [largest * 0.82] : [largest, largest * 0.86, 13];
  for (const type of new Set(types.map((size) => Math.max(size, 13, least)))) {
    if (width < 720 || inRow || isFixed || !player.recording.source) {
      yield { type, share: 1, right: [] };
    }
    if (width < 720 || !player.recording.source) continue;
    for (const share of pictured ? [0.3, 0.42, 0.52, 0.62, 0.72].slice(isFixed ? 0 : 1) : [0.42, 0.55]) {
      for (const right of [[], [".panels"], [".panels", ".table"]]) {
        if (pictured || !right.length) yield { type, share, right };
      }
    }
  }
}

function arrange(player, room, plan) {
  const [whole, main, picture, source] = [".player", "main", ".picture", ".source"].map((s) => player.find(s));
  const [left, right] = main.children;
  const stacked = plan.share === 1;
  whole.style.fontSize = `${plan.type}px`;
  main.style.gridTemplateColumns = stacked ? "100%" : `minmax(0, ${plan.share}fr) minmax(0, ${1 - plan.share}fr)`;
  for (const part of [".panels", ".table"]) (plan.right.includes(part) ? right : left).append(player.find(part));
  player.find(".table").hidden = !plan.table;
  picture.style.height = source.style.height = "0";
  const free = room.height - 2 - (whole.offsetHeight - main.offsetHeight);
  const [lines, line] = [source.scrollHeight, 1.45 * Math.max(0.85 * plan.type, room.least)];
  const fewLines = Math.min(lines, plan.fewest * line);
  const sizes = player.all(".picture svg").map((svg) => svg.viewBox.baseVal);
  const forPicture = free - (stacked ? main.offsetHeight + fewLines : left.offsetHeight);
  const fitting = largestScale(sizes, left.clientWidth, forPicture, Math.max(plan.type / 11.5, leastScale(room)));
  // A map without names may shrink further, since its few labels are then enlarged.
  const scale = Math.max(fitting, player.zoom && !player.find(".beside") ? 0.35 : leastScale(room));
  const pictureHeight = shelvedHeight(sizes, scale, left.clientWidth);
  const forSource = free - (stacked ? main.offsetHeight + pictureHeight : right.offsetHeight);
  const sourceHeight = Math.max(fewLines, Math.min(lines, forSource));
  const excess = Math.max(pictureHeight - forPicture, fewLines - forSource, 0) + (scale - fitting) * 200;
  const wrapped = Math.max(0, lines / line - source.children.length - 1) / (source.children.length || 1);
  const score =
    3 * Math.log(sizes.length ? scale : 1) * (player.zoom ? 5 : 1) + 3 * Math.log(plan.type) +
    1.5 * (lines ? sourceHeight / lines : 1) - 2.5 * wrapped - (excess > 0) * 9 - excess / 20 -
    6 / plan.most - !plan.table - 2 / plan.fewest;
  // A slide would shrink a player that is too tall, and its type with it. The picture scrolls instead.
  const shown = room.isFixed ? Math.min(pictureHeight, Math.max(forPicture, LEAST_PICTURE)) : pictureHeight;
  return { ...plan, scale, pictureHeight: shown, sourceHeight, score, legible: !excess };
}

// The height of drawings set out in rows, as the page will wrap them.
function shelvedHeight(sizes, scale, width) {
  let [above, x, tallest] = [0, 0, 0];
  for (const size of sizes) {
    if (x && x + size.width * scale > width) [above, x, tallest] = [above + tallest + GAP, 0, 0];
    x += size.width * scale + GAP;
    tallest = Math.max(tallest, size.height * scale);
  }
  return Math.ceil(above + tallest);
}

function largestScale(sizes, width, height, most) {
  let scale = Math.min(most, ...sizes.map((size) => (width - 1) / size.width));
  while (sizes.length && scale > 0.3 && shelvedHeight(sizes, scale, width) > height) scale *= 0.99;
  return scale;
}

function hold(player, room, { scale, pictureHeight, sourceHeight }) {
  for (const svg of player.all(".picture svg")) {
    svg.style.setProperty("--grow", Math.max(1, leastScale(room) / scale));
    svg.style.width = `${svg.viewBox.baseVal.width * scale}px`;
    svg.style.height = `${svg.viewBox.baseVal.height * scale}px`;
  }
  player.keepToRoom = () => keepToRoom(player, room, pictureHeight, sourceHeight);
  const rows = player.all(".story, .panel");
  const sizes = rows.map((row) => getComputedStyle(row)).map(({ width, height }) => [width, height]);
  rows.forEach((row, i) => {
    row.style.minHeight = sizes[i][1];
    if (row.matches(".single .panel")) row.style.minWidth = sizes[i][0];
  });
}

// The longest entries may not be those that wrap worst. Then the source gives way, or a slide's picture.
function keepToRoom(player, room, pictureHeight, sourceHeight) {
  const [picture, source] = [player.find(".picture"), player.find(".source")];
  const parts = [[source, sourceHeight, 1.6 * room.least], [picture, pictureHeight, room.isFixed ? LEAST_PICTURE : Infinity]];
  for (const [part, height] of parts) part.style.height = `${height}px`;
  for (const [part, height, least] of parts) {
    const before = player.offsetHeight;
    if (before <= room.height || height <= least) continue;
    part.style.height = `${Math.max(least, height - (before - room.height) - 1)}px`;
    if (player.offsetHeight === before) part.style.height = `${height}px`; // the other column is the tall one
  }
  picture.style.overflowY = picture.scrollHeight > picture.clientHeight + 1 ? "auto" : "hidden";
}
