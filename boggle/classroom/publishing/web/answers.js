// Keeps answers in the browser. Each is stored under clues to its exercise, so that it finds its box
// after the lesson has changed. Change any one clue, and the others still lead to it.

const PREFIX = `boggle ${location.pathname.replace(/\.html$/, "")} `;
const WEIGHTS = { title: 16, id: 6, question: 4, starter: 4, name: 1 };
const ENOUGH = 6;
const editor = (box) => box.querySelector("textarea");
const storageKey = (box) => PREFIX + box.dataset.clues;

function likeness(key, box) {
  const [label, clues] = [key.slice(PREFIX.length), JSON.parse(box.dataset.clues)];
  if (label.endsWith("}")) {
    const saved = JSON.parse(label);
    return Object.entries(WEIGHTS).reduce((sum, [clue, weight]) => sum + weight * (!!saved[clue] && saved[clue] === clues[clue]), 0);
  }
  // The first format has only the name. Without a key that is a number, so the check says more.
  if (clues.title) return WEIGHTS.title * (label === clues.name);
  const check = editor(box).defaultValue.trim().split("\n").at(-1);
  return ENOUGH * (label === clues.name) + (ENOUGH + 1) * localStorage.getItem(key).split("\n").includes(check);
}

// Files each saved answer under its box of today. Gives the answers that have none.
function claimAnswers(boxes) {
  const keys = new Set(Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort());
  const free = new Set(boxes.filter((box) => !keys.delete(storageKey(box))));
  const pairs = [...keys].flatMap((key) => [...free].map((box) => [likeness(key, box), key, box]));
  for (const [score, key, box] of pairs.sort((a, b) => b[0] - a[0])) {
    if (score < ENOUGH || !keys.has(key) || !free.delete(box)) continue;
    localStorage.setItem(storageKey(box), localStorage.getItem(key));
    localStorage.removeItem(key);
    keys.delete(key);
  }
  return [...keys].map((key) => localStorage.getItem(key));
}

function save(box) {
  if (editor(box).value === editor(box).defaultValue) localStorage.removeItem(storageKey(box));
  else localStorage.setItem(storageKey(box), editor(box).value);
}

function restore(box) {
  editor(box).value = localStorage.getItem(storageKey(box)) ?? editor(box).defaultValue;
}

// Storage may be full, or switched off.
function withStorage(boxes, action) {
  try {
    action();
  } catch {
    for (const box of boxes) box.querySelector(".unsaved").hidden = false;
  }
}

