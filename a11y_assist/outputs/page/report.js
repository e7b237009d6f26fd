"use strict";
// The page reads in full without this; it adds filters, copying and the link between lists and screenshots.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const form = document.getElementById("filters");
const preview = document.getElementById("preview");
const problems = all(".problem").map((card) => ({ card, marks: [], words: searchable(card) }));
for (const mark of all(".screen [data-problem]")) problems[mark.dataset.problem - 1].marks.push(mark);
let current = [];

function searchable(card) {
  return all(".facts > h4, .facts > p", card).map((part) => part.textContent).join(" ").toLowerCase();
}

function filter() {
  const chosen = new FormData(form);
  const words = chosen.get("words").trim().toLowerCase();
  const rule = chosen.get("rule");
  const severities = chosen.getAll("severity");
  let shown = 0;
  for (const problem of problems) {
    const { card, marks } = problem;
    const wanted =
      severities.includes(card.dataset.severity) && (!rule || rule === card.dataset.rule) && problem.words.includes(words);
    shown += wanted;
    for (const element of [card, ...marks]) element.toggleAttribute("hidden", !wanted);
  }
  const narrowed = shown < problems.length;
  for (const section of all(".rule")) {
    section.hidden = !section.querySelector(".problem:not([hidden])");
    if (words || rule) section.querySelector(".list").open = true;
  }
  for (const screen of all(".screen")) screen.hidden = narrowed && !screen.querySelector("li[data-problem]:not([hidden])");
  document.getElementById("status").textContent = `${shown} of ${problems.length} shown`;
  highlight(document.querySelector(".problem:not([hidden])"));
}

function highlight(element) {
  const problem = element && problems[element.dataset.problem - 1];
  if (problem && current[0] === problem.card) return;
  for (const old of current) old.classList.remove("current");
  current = problem ? [problem.card, ...problem.marks] : [];
  for (const part of current) part.classList.add("current");
  const screen = problem?.marks[0].closest(".screen");
  const caption = document.createElement("p");
  caption.textContent = screen?.querySelector("h3 .muted").textContent ?? "";
  preview.replaceChildren(...(screen ? [screen.querySelector(".shot").cloneNode(true), caption] : []));
}

const pointer = document.createElementNS("http://www.w3.org/2000/svg", "rect");
pointer.classList.add("pointer");

function pointAt(stop) {
  if (!stop) return pointer.remove();
  const [x, y, right, bottom] = stop.dataset.box.split(" ").map(Number);
  const box = { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
  for (const [name, value] of Object.entries(box)) pointer.setAttribute(name, value);
  stop.closest(".screen").querySelector("svg").append(pointer);
}

async function copy(button) {
  const code = button.previousElementSibling;
  const status = document.getElementById("status");
  try {
    await navigator.clipboard.writeText(code.textContent);
    status.textContent = button.firstChild.data = "Copied";
    setTimeout(() => (button.firstChild.data = "Copy"), 1500);
  } catch {
    // Browsers offer no clipboard to a page served over plain HTTP, as by many CI servers.
    getSelection().selectAllChildren(code);
    status.textContent = "Selected: press Ctrl+C";
  }
}

for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const owner = target.closest("[data-problem]");
    if (owner && !preview.contains(owner)) highlight(owner);
    pointAt(target.closest("[data-box]"));
  });
}

document.addEventListener("click", ({ target }) => {
  const mark = target.closest("g[data-problem], li[data-problem]");
  if (mark) {
    problems[mark.dataset.problem - 1].card.closest(".list").open = true;
    location.hash = `problem-${mark.dataset.problem}`;
  }
  if (target.closest(".snippet button")) copy(target.closest("button"));
});

if (form) {
  form.hidden = false;
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  filter();
}
