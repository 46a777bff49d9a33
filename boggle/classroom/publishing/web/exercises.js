// Lets a student edit and run the exercises, and hands them back as a notebook.

const MAX_SECONDS = 30;
const { name, notebook, settings } = JSON.parse(document.querySelector("#lesson").textContent);
const boxes = [...document.querySelectorAll(".exercise[data-cell]")];
const place = (box) => Number(box.dataset.cell);
let worker = null;
let stop = null; // ends the run that is under way

function currentCells() {
  const cells = structuredClone(notebook.cells);
  for (const box of boxes) cells[place(box)].source = editor(box).value;
  return cells;
}

// The worker's next message. If anything else comes first, the worker is ended.
function reply(seconds) {
  return new Promise((resolve, reject) => {
    const late = `Stopped after ${seconds} seconds. Look for a loop that never ends, here or in an earlier answer.`;
    const timer = seconds && setTimeout(() => stop(late), 1000 * seconds);
    const failed = (why) => stop(`Python could not go on: ${why ?? "its files did not load"}.`);
    stop = (why) => {
      clearTimeout(timer);
      worker.terminate();
      worker = null;
      reject(new Error(why));
    };
    worker.onerror = (event) => (event.preventDefault(), failed(event.message));
    worker.onmessage = ({ data }) => (data.fatal ? failed(data.fatal) : (clearTimeout(timer), resolve(data)));
  });
}

async function ask(request, status) {
  if (location.protocol === "file:") {
    throw new Error("Exercises need a web server. In the site's folder, run: python -m http.server");
  }
  if (!worker) {
    status.textContent = "Loading Python…";
    worker = new Worker("python/worker.js", { type: "module" });
    await reply();
  }
  status.textContent = "Running…";
  worker.postMessage(request);
  return reply(MAX_SECONDS);
}

function output(content, look, isHtml = false) {
  if (!content) return [];
  const area = Object.assign(document.createElement("div"), { className: `output_area ${look}` });
  if (isHtml) area.append(document.createRange().createContextualFragment(content));
  else area.append(Object.assign(document.createElement("pre"), { textContent: content }));
  return [area];
}

function setBusy(box) {
  for (const button of document.querySelectorAll(".exercise :is(.run, .step)")) button.disabled = !!box;
  for (const button of document.querySelectorAll(".exercise .stop")) button.hidden = !box?.contains(button);
}

async function run(box, step) {
  if (box.querySelector(".run")?.disabled !== false) return;
  const [status, results] = [box.querySelector(".status"), box.querySelector(".results")];
  const cells = currentCells().slice(0, place(box) + 1);
  const sources = cells.map((cell) => (cell.cell_type === "code" ? cell.source : ""));
  const request = { ...settings, cells: sources, step, starter: editor(box).defaultValue, answers: boxes.map(place) };
  setBusy(box);
  results.replaceChildren();
  box.dataset.result = "fresh";
  const result = await ask(request, status).catch(({ message }) => ({ error: message }));
  box.dataset.passed = !!result.verdicts && !result.failure;
  results.append(
    ...output(result.printed, "printed"),
    ...(result.html ? output(result.html, "value", true) : output(result.text, "value")),
    ...output(result.verdicts, "verdicts", true),
    ...output(result.player, "player", true),
    ...output(result.error, "output_error"),
  );
  box.querySelector(".step").hidden = !result.steps;
  if (box.dataset.result === "stale") outdate(box); // it was edited while it ran
  results.querySelector(".player")?.scrollIntoView({ block: "center" });
  status.textContent = "";
  setBusy(null);
}

function grow(box) {
  editor(box).rows = editor(box).value.split("\n").length + 1;
}

// A pass of other code goes. A failure fades, since the student is mending it.
function outdate(box) {
  box.dataset.result = "stale";
  if (box.dataset.passed === "true") box.querySelector(".results").replaceChildren();
}

function changed(box) {
  grow(box);
  for (const each of boxes.slice(boxes.indexOf(box))) if (each.dataset.result) outdate(each);
}

// execCommand is the only way to edit that the browser's Undo knows about.
function replace(area, start, end, text) {
  area.focus();
  area.setSelectionRange(start, end);
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function edit(event, box) {
  const area = event.target;
  const { value, selectionStart: start, selectionEnd: end } = area;
  const lineStart = start && value.lastIndexOf("\n", start - 1) + 1;
  const before = value.slice(lineStart, start);
  if (event.key === "Escape") return box.querySelector("button").focus(); // Tab cannot leave
  if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) run(box, false);
  else if (event.key === "Enter" && !event.isComposing) {
    replace(area, start, end, `\n${before.match(/^ */)[0]}${/:\s*$/.test(before) ? "    " : ""}`);
  } else if (event.key === "Tab" && start === end && !event.shiftKey) replace(area, start, end, "    ");
  else if (event.key === "Tab") {
    const stop = Math.max(end, lineStart + value.slice(lineStart).match(/^ */)[0].length);
    const lines = value.slice(lineStart, stop);
    const moved = event.shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, "    ");
    if (moved !== lines) replace(area, lineStart, stop, moved);
    if (start !== end) area.setSelectionRange(lineStart, lineStart + moved.length);
  } else if (event.key === "Backspace" && start === end && /^( {4})+$/.test(before)) replace(area, start - 4, end, "");
  else return;
  event.preventDefault();
}

function download() {
  const file = new Blob([JSON.stringify({ ...notebook, cells: currentCells() }, null, 1)], { type: "application/x-ipynb+json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

for (const box of boxes) {
  const area = editor(box);
  const actions = {
    run: () => run(box, false),
    step: () => run(box, true),
    stop: () => stop("Stopped."),
    reset: () => replace(area, 0, area.value.length, area.defaultValue),
  };
  for (const button of box.querySelectorAll(".actions button")) button.onclick = actions[button.className];
  area.oninput = () => (changed(box), withStorage([box], () => save(box)));
  area.onkeydown = (event) => edit(event, box);
}
withStorage(boxes, () => {
  const strays = claimAnswers(boxes).flatMap((answer) => output(answer, "stray"));
  document.querySelector(".strays").append(...strays);
  document.querySelector(".strays").hidden = !strays.length;
});
withStorage(boxes, () => boxes.forEach(restore));
boxes.forEach(grow);
for (const button of document.querySelectorAll(".download")) button.onclick = download;
addEventListener("storage", ({ key }) => boxes.filter((box) => storageKey(box) === key).forEach((box) => (restore(box), changed(box))));
