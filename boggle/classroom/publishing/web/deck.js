// Fits the slides to the stage, and moves through them.

const WIDTH = 1280, HEIGHT = 720, ROOM = 634;
const LEAST_SCALE = 0.8; // rather than shrink further, a slide goes on in another
const MOST_BLOCKS = 16;
const LEAST_PICTURE = 380;

const deck = document.querySelector(".boggle-deck");
const notes = document.querySelector(".notes");
const slides = deck.children;
const all = (element, selector) => [...element.querySelectorAll(selector)];
let at = 0;
let speaker = null;
let leaving = null; // full screen, while that is under way

// Does the slide fit at this scale, once its pictures have given up what height they can?
function fits(content, scale) {
  const room = ROOM / scale;
  const pictures = all(content, "img:not(.boggle-player *)");
  const limit = (height) => pictures.forEach((picture) => (picture.style.maxHeight = `${height}px`));
  Object.assign(content.style, { width: `${100 / scale}%`, transform: `scale(${scale})` });
  limit(room - 1);
  for (let tries = 0; tries < 3 && pictures.length && content.offsetHeight > room; tries++) {
    const tallest = Math.max(...pictures.map((picture) => picture.offsetHeight));
    limit(Math.max(LEAST_PICTURE / scale, tallest - (content.offsetHeight - room) - 1));
  }
  return content.offsetHeight <= room && content.scrollWidth <= content.offsetWidth + 1;
}

function fit(slide) {
  for (const content of all(slide, ".content")) {
    let percent = 100;
    while (!fits(content, percent / 100) && percent > 5) percent -= 5;
  }
}

// A figure that needs the slide's whole width goes under the question, and not beside it.
function placeFigure(beside) {
  const isNarrow = beside.querySelector(".boggle-player") || all(beside, "img").some((img) => img.naturalWidth < 2.5 * img.naturalHeight);
  if (isNarrow) return;
  const content = beside.parentNode.querySelector(".content");
  content.insertBefore(beside.querySelector(".block"), content.querySelector(".pause, .block:has(.exercise)"));
  beside.remove();
}

// Moves the blocks that do not fit to a new slide after this one.
function divide(slide) {
  const content = slide.querySelector(".content");
  const roomy = () => fits(content, content.querySelector(".boggle-player") ? 1 : LEAST_SCALE); // a player's type is at its least
  const rest = [...content.children].slice(MOST_BLOCKS);
  for (const block of rest) block.remove();
  const moveLast = () => content.children.length > 1 && rest.unshift(content.removeChild(content.lastElementChild));
  while (!roomy() && moveLast());
  if (rest.length && content.lastElementChild.querySelector(":scope > :is(h1, h2, h3, h4)")) moveLast();
  fit(slide);
  if (!rest.length) return;
  const next = slide.cloneNode(true);
  next.dataset.continued = "";
  next.querySelector("header").textContent = (all(content, "h1, h2, h3").at(-1) ?? slide.firstElementChild).textContent;
  next.querySelector(".content").replaceChildren(...rest);
  rest[0].classList.remove("pause");
  slide.after(next);
}

const players = () => all(slides[at], ".block:not(.waiting, .beside *) .boggle-player[data-step]");

// Players side by side move together. Says whether any of them moved.
const move = (way) => players().filter((player) => (player.play(false), player[way]())).length > 0;

function hideFrom(first) {
  // A player that fills the screen would hide what comes next.
  if (deck.contains(document.fullscreenElement)) leaving ??= document.exitFullscreen().finally(() => (leaving = null));
  let hidden = false;
  for (const block of all(slides[at], ".block:not(.beside *)")) block.classList.toggle("waiting", (hidden ||= block === first));
}

function show(number, fromEnd = false) {
  slides[at].classList.remove("shown");
  at = Math.max(0, Math.min(number, slides.length - 1));
  slides[at].classList.add("shown");
  hideFrom(null);
  for (const player of players()) player.show(fromEnd ? Infinity : 0);
  if (!fromEnd) hideFrom(slides[at].querySelector(".pause"));
  fit(slides[at]);
  document.activeElement.blur();
  document.querySelector(".controls output").value = `${at + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${at + 1}`);
  showNotes();
}

function forward() {
  if (move("forward")) return;
  const waiting = all(slides[at], ".pause.waiting");
  if (waiting.length) hideFrom(waiting[1]);
  else if (at < slides.length - 1) show(at + 1);
}

function back() {
  const latest = all(slides[at], ".pause:not(.waiting)").at(-1);
  const follows = (player) => latest.compareDocumentPosition(player) & Node.DOCUMENT_POSITION_FOLLOWING;
  if ((!latest || players().some(follows)) && move("back")) return;
  if (latest) hideFrom(latest);
  else if (at > 0) show(at - 1, true);
}

function showNotes() {
  notes.innerHTML = slides[at].querySelector(":scope > aside").innerHTML;
  const next = slides[at + 1]?.querySelector(".content").textContent.trim().slice(0, 120) ?? "the end";
  speaker?.postMessage({ place: `Slide ${at + 1} of ${slides.length}`, notes: slides[at].dataset.number, next }, "*");
}

// The speaker's window keeps calling, so the two find each other after either is reloaded.
function hearSpeaker({ source, data }) {
  if (source?.opener !== window) return;
  speaker = source;
  if (Object.hasOwn(MOVES, data)) MOVES[data]();
  showNotes();
}

function beSpeaker() {
  const allNotes = all(deck, ".slide > aside");
  const [place, text, next] = ["h2", "div", "footer"].map((tag) => document.createElement(tag));
  document.title = `Notes: ${document.title}`;
  document.body.className = "speaker";
  document.body.replaceChildren(place, text, next);
  addEventListener("message", ({ source, data }) => {
    if (source !== opener || place.textContent === data.place) return;
    [place.textContent, next.textContent] = [data.place, `Next: ${data.next}`];
    text.replaceChildren(...allNotes[data.notes].cloneNode(true).childNodes);
  });
  addEventListener("keydown", (event) => MOVES[event.key] && isPlain(event) && (event.preventDefault(), opener?.postMessage(event.key, "*")));
  setInterval(() => opener?.postMessage("", "*"), 300);
}

function resize() {
  const height = innerHeight - notes.offsetHeight;
  const scale = Math.min(innerWidth / WIDTH, height / HEIGHT);
  deck.style.transform = `translate(${(innerWidth - WIDTH * scale) / 2}px, ${(height - HEIGHT * scale) / 2}px) scale(${scale})`;
}

const MOVES = {
  PageDown: forward, ArrowRight: forward, " ": forward,
  PageUp: back, ArrowLeft: back,
  ArrowDown: () => show(at + 1), ArrowUp: () => show(at - 1),
  Home: () => show(0), End: () => show(Infinity),
};
const KEYS = {
  ...MOVES,
  n: () => ((notes.hidden = !notes.hidden), resize()),
  s: () => open("?speaker", "notes", "width=700,height=600"),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};
const isPlain = (event) => !(event.altKey || event.ctrlKey || event.metaKey);

function press(event) {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  const [target] = event.composedPath();
  const isSlider = event.target.matches(".boggle-player") && target.matches("input");
  const inControl = target.matches("input, select, textarea, button") && !isSlider && !event.key.startsWith("Page");
  if (!action || inControl || !isPlain(event)) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

function showAddress() {
  const name = decodeURIComponent(location.hash.slice(1));
  const named = [...slides].indexOf(document.getElementById(name)?.closest(".slide"));
  show(named >= 0 ? named : (parseInt(name) || 1) - 1);
}

// Sizes are known once the pictures and players have loaded. A broken one is not waited for long.
async function loaded() {
  const pending = () => deck.querySelector(".boggle-player:not([data-step])") || all(deck, "img[src^='data:']").some((img) => !img.complete);
  for (let tries = 0; tries < 800 && pending(); tries++) await new Promise((wake) => setTimeout(wake, 25));
}

async function present() {
  await loaded();
  for (const picture of all(deck, "img")) picture.style.setProperty("--natural", `${picture.naturalHeight}px`);
  for (const code of all(deck, ".highlight pre")) {
    const columns = code.textContent.split("\n").map((line) => line.length);
    code.style.setProperty("--columns", Math.min(110, Math.max(...columns)));
  }
  all(deck, ".beside").forEach(placeFigure);
  for (const player of all(deck, ".beside .boggle-player[data-step]")) player.show(Infinity);
  for (const slide of slides) divide(slide); // the list is live, so new slides are divided too
  const growth = new ResizeObserver(() => requestAnimationFrame(() => fit(slides[at])));
  for (const late of all(deck, ".boggle-player, img:not([src^='data:'])")) growth.observe(late);
  for (const button of all(document, ".controls button")) button.onclick = () => (button.blur(), KEYS[button.dataset.key]());
  // A player that was clicked has keys of its own, but a step means the same wherever the focus is.
  addEventListener("keydown", (event) => [forward, back].includes(KEYS[event.key]) && press(event), { capture: true });
  addEventListener("keydown", press);
  addEventListener("message", hearSpeaker);
  addEventListener("resize", resize);
  addEventListener("hashchange", showAddress);
  resize();
  showAddress();
  deck.dataset.ready = "";
}

if (location.search === "?speaker") beSpeaker();
else present();
