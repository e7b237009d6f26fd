"use strict";
// The page reads in full without this. It adds filters, copying, and the ties between lists and screenshots.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const form = byId("filters");
const preview = byId("preview");
const enlarged = byId("enlarged");
const problems = all(".problem").map((card) => ({ card, marks: [], labelled: !!card.querySelector(".suggestion") }));
const problemOf = (element) => problems[element.dataset.problem - 1];
for (const mark of all(".screen [data-problem]")) problemOf(mark).marks.push(mark);
document.body.classList.add("scripted");

// Filters. They live in the address's query, so that reloading, going back and sharing a link all keep them.

const levels = all("[name=hide]");
const FIELDS = ["app", "rule", "find"];
let applied = "";

function chosen() {
  const hidden = levels.filter((level) => !level.checked).map((level) => ["hide", level.value]);
  const given = FIELDS.map((name) => [name, form.elements[name].value.trim()]).filter(([, value]) => value);
  return new URLSearchParams([...hidden, ...given]);
}

function choose(query) {
  for (const level of levels) level.checked = !query.getAll("hide").includes(level.value);
  for (const name of FIELDS) {
    const field = form.elements[name];
    field.value = query.get(name) ?? "";
    if (field.selectedIndex === -1) field.value = ""; // a link from a run that had other apps or rules
  }
}

function remember(hash) {
  const address = new URL(location);
  [address.search, address.hash] = [chosen(), hash];
  try {
    history.replaceState(null, "", address);
  } catch {
    // A sandboxed frame may not change its address. The filter still applies.
  }
}

function wordsOf(problem) {
  const texts = () => all(".facts > h3, .facts > p", problem.card).map((part) => part.textContent);
  return (problem.words ??= [problem.card.dataset.rule, problem.card.dataset.find, ...texts()].join(" ").toLowerCase());
}

function filter() {
  const query = chosen();
  if (`${query}` === applied) return;
  applied = `${query}`;
  const [app, rule, find] = FIELDS.map((name) => query.get(name));
  const hide = query.getAll("hide");
  const terms = find?.toLowerCase().split(/\s+/) ?? [];
  const inApp = (element) => !app || element.dataset.app === app;
  for (const problem of problems) {
    const { card, marks } = problem;
    const fits = inApp(card) && !hide.includes(card.dataset.severity) && (!rule || rule === card.dataset.rule);
    problem.shown = fits && terms.every((term) => wordsOf(problem).includes(term));
    if (card.hidden === problem.shown) for (const part of [card, ...marks]) part.toggleAttribute("hidden", !problem.shown);
  }
  const shown = problems.filter((problem) => problem.shown);
  const screens = all("#by-screen tbody tr").filter((row) => {
    const screen = byId(row.dataset.screen);
    const here = all(".found li", screen).map(problemOf).filter((problem) => problem.shown);
    const title = screen.querySelector("h3").textContent.toLowerCase();
    const isAskedFor = find ? terms.every((term) => title.includes(term)) : !rule && !hide.length;
    const isUnchecked = "unchecked" in screen.dataset; // no filter can tell that it is free of such problems
    row.hidden = screen.hidden = !(inApp(screen) && (here.length || isAskedFor || (isUnchecked && !find)));
    recount(row, here);
    return !row.hidden;
  });
  for (const row of all("#by-app tbody tr")) {
    row.hidden = !inApp(row);
    recount(row, shown.filter(({ card }) => card.dataset.app === row.dataset.app));
  }
  for (const advice of all(".rule")) advice.hidden = !shown.some(({ card }) => card.dataset.rule === advice.dataset.rule);
  recount(byId("totals"), shown, screens.filter((row) => "unchecked" in byId(row.dataset.screen).dataset).length);
  describeFilter(query, shown.length);
  highlight(shown[0]);
}

function recount(root, shown, unchecked) {
  const counts = { all: shown.length, error: 0, warning: 0, info: 0, labelled: 0, unchecked };
  for (const { card, labelled } of shown) {
    counts[card.dataset.severity] += 1;
    counts.labelled += labelled;
  }
  for (const cell of all("[data-count]", root)) cell.textContent = counts[cell.dataset.count];
}

function describeFilter(query, count) {
  const noun = (value) => levels.find((level) => level.value === value).labels[0].textContent.trim().toLowerCase();
  const parts = [...query].map(([name, value]) =>
    name === "hide" ? `no ${noun(value)}` : name === "find" ? `matching “${value}”` : `${name} ${value}`,
  );
  const share = `${count} of ${problems.length}`;
  byId("filter-words").textContent = `Filtered to ${share} problems: ${parts.join(", ")}.`;
  byId("status").textContent = `${share} shown`;
  byId("no-match").hidden = count > 0;
  for (const note of all(".when-filtered")) note.hidden = !parts.length;
}

// Links

function followAddress() {
  if (form) {
    choose(new URLSearchParams(location.search));
    filter();
  }
  const target = byId(location.hash.slice(1));
  if (!target) return;
  if (target.hidden && form) {
    choose(new URLSearchParams());
    filter();
    remember(location.hash);
  }
  measureToolbar();
  target.scrollIntoView();
  target.focus({ preventScroll: true });
  if (target.dataset.problem) highlight(problemOf(target));
}

// Screenshots

function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function copyOfShot(screen) {
  const shot = screen.querySelector(".shot");
  const copy = shot.cloneNode(false);
  for (const part of shot.children) copy.append(part.id ? svg("use", { href: `#${part.id}` }) : part.cloneNode(true));
  return copy;
}

let current;

function highlight(problem) {
  if (problem && problem === current) return;
  for (const old of all(".current")) old.classList.remove("current");
  current = problem;
  preview.replaceChildren();
  if (!problem) return;
  for (const part of [problem.card, ...problem.marks]) part.classList.add("current");
  const screen = byId(problem.card.querySelector(".crop")?.dataset.enlarge) ?? problem.marks[0].closest(".screen");
  if (!screen.querySelector(".shot")) return;
  const caption = document.createElement("p");
  caption.textContent = screen.querySelector("h3").textContent;
  preview.append(copyOfShot(screen), caption);
}

function enlarge(button) {
  const screen = byId(button.dataset.enlarge);
  const card = button.closest(".problem");
  if (card) highlight(problemOf(card));
  const copy = copyOfShot(screen);
  copy.classList.toggle("alone", !!card);
  byId("enlarged-title").textContent = screen.querySelector("h3").textContent;
  byId("enlarged-picture").replaceChildren(copy);
  enlarged.showModal();
  enlarged.scrollTop = 0;
  if (card) copy.querySelector(".outline.current")?.scrollIntoView({ block: "center" });
}

const pointer = svg("rect", { class: "pointer" });
let peek;

// Outlines a transcript's stop on its screenshot. `withPeek` also pictures it in place, for when that is out of sight.
function pointAt(stop, withPeek) {
  const shot = stop?.closest(".screen").querySelector(".shot");
  if (!shot) return pointer.remove();
  const [x, y, right, bottom] = stop.dataset.box.split(" ").map(Number);
  const box = { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
  for (const [name, value] of Object.entries(box)) pointer.setAttribute(name, value);
  shot.append(pointer);
  if (!withPeek) return;
  const { width, height } = shot.viewBox.baseVal;
  const strip = Math.min(height, width / 2);
  const top = Math.max(0, Math.min(y - Math.max(strip / 8, (strip - box.height) / 2), height - strip));
  peek?.remove();
  peek = copyOfShot(stop.closest(".screen"));
  peek.setAttribute("viewBox", `0 ${top} ${width} ${strip}`);
  peek.setAttribute("aria-hidden", "true");
  peek.classList.add("peek");
  stop.parentElement.append(peek);
  peek.scrollIntoView({ block: "nearest" });
}

function attendTo(target, withPeek) {
  const owner = target.closest("[data-problem]");
  if (owner && !preview.contains(owner) && !enlarged.contains(owner)) highlight(problemOf(owner));
  pointAt(target.closest("[data-box]"), withPeek);
}

async function copy(button) {
  const code = button.previousElementSibling;
  let said = "Copied";
  try {
    await navigator.clipboard.writeText(code.textContent);
  } catch {
    // Browsers offer no clipboard to a page served over plain HTTP, as by many CI servers.
    getSelection().selectAllChildren(code);
    said = "Press Ctrl+C";
  }
  byId("said").textContent = button.firstChild.data = said;
  setTimeout(() => ([byId("said").textContent, button.firstChild.data] = ["", "Copy"]), 2000);
}

// Events

let restingAt;
document.addEventListener("pointermove", ({ target, clientX, clientY }) => {
  // A page that scrolls under a resting pointer must not take the highlight from the card that was asked for.
  if (restingAt !== (restingAt = `${clientX} ${clientY}`)) attendTo(target, false);
});
// A click focuses as it starts, and a peek that moved the page then would make it miss.
document.addEventListener("focusin", ({ target }) => attendTo(target, target.matches(":focus-visible")));
document.addEventListener("click", ({ target }) => {
  const mark = target.closest("svg [data-problem]");
  if (mark || target === enlarged) enlarged.close();
  if (mark) problemOf(mark).card.querySelector(".own-link").click();
  if (target.closest("[data-enlarge]")) enlarge(target.closest("[data-enlarge]"));
  if (target.closest("[data-box]")) attendTo(target, true);
  if (target.closest(".snippet button")) copy(target.closest("button"));
});
addEventListener("popstate", followAddress);
addEventListener("pageshow", followAddress);

const toolbar = document.querySelector(".toolbar");
const measureToolbar = () => document.documentElement.style.setProperty("--toolbar", `${toolbar.offsetHeight}px`);
new ResizeObserver(measureToolbar).observe(toolbar);

if (form) {
  const refilter = () => {
    filter();
    remember("");
  };
  form.hidden = false;
  for (const type of ["input", "change"]) form.addEventListener(type, refilter);
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    choose(new URLSearchParams());
    refilter();
    form.elements.find.focus();
  });
  describeFilter(chosen(), problems.length);
  highlight(problems[0]);
}
