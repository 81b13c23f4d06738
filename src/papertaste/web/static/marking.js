// Marking papers. Changes are sent one at a time, in order, and a paper shows only what was saved.

import { loadAnswer } from "./answers.js";

const papers = [...document.querySelectorAll(".paper")];
const say = document.querySelector(".dock").dataset;
const failure = document.getElementById("failure");
const SCORES = { 1: 2, 2: 1, 3: -1, 4: -2, 5: "read" };

const marked = []; // a paper for each change that can be undone, the latest last
const failed = new Map(); // by paper, what is still to be saved
let queue = Promise.resolve();
let waiting = 0;
let current;

function select(paper, { move = true } = {}) {
  if (!paper) return;
  current?.classList.remove("current");
  current = paper;
  paper.classList.add("current");
  if (move) {
    paper.focus({ preventScroll: true });
    paper.scrollIntoView({ block: "nearest" });
  }
}

const step = (by) => select(papers[papers.indexOf(current) + by]);

function inTurn(work) {
  waiting += 1;
  queue = queue.then(work).finally(() => (waiting -= 1));
}

async function send(paper, asked) {
  // What failed goes along with the paper's next change.
  const unsaved = failed.get(paper);
  const change = asked.undo || unsaved?.undo ? asked : { ...unsaved, ...asked };
  paper.querySelector("output").textContent = say.saving;
  let answer;
  try {
    const reply = await fetch("/mark", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ paper: paper.id, ...change }),
    });
    answer = await reply.json().catch(() => ({ error: say.bug }));
  } catch {
    answer = { error: say.unreachable };
  }
  if (answer.error) {
    failed.set(paper, change);
    paper.querySelector("output").textContent = say.notSaved;
    failure.querySelector("span").textContent = answer.error;
  } else {
    failed.delete(paper);
    if (change.undo && marked.includes(paper)) marked.splice(marked.lastIndexOf(paper), 1);
    if (!change.undo && answer.logged) marked.push(paper);
    show(paper, answer);
  }
  showFailure(paper);
}

function showFailure(paper) {
  paper.classList.toggle("failed", failed.has(paper));
  failure.hidden = !failed.size;
}

function show(paper, verdict) {
  paper.dataset.score = verdict.choice ?? "";
  for (const button of paper.querySelectorAll("[data-mark]")) {
    button.setAttribute("aria-pressed", button.dataset.mark === paper.dataset.score);
  }
  paper.querySelector("[data-do=undo]").hidden = !verdict.can_undo;
  paper.querySelector("output").textContent = verdict.standing;
  const box = paper.querySelector(".comment");
  box.dataset.saved = verdict.comment;
  if (box !== document.activeElement && box.value === box.defaultValue) {
    box.value = box.defaultValue = verdict.comment;
    box.hidden = !verdict.comment;
  }
  loadAnswer(paper);
  showTally();
}

function showTally() {
  const tally = document.getElementById("tally");
  if (!tally) return;
  const count = papers.filter((paper) => paper.dataset.score).length;
  tally.textContent = tally.dataset.pattern.replace("{marked}", count).replace("{total}", papers.length);
  document.getElementById("done").value = count;
  document.getElementById("finished").hidden = count < papers.length;
}

async function retry() {
  for (const [paper, change] of [...failed]) await send(paper, change);
}

// Earlier failures go first, so that marking on after a restart saves them, and undo keeps its order.
function save(paper, change) {
  inTurn(async () => {
    await retry();
    await send(paper, change);
  });
}

// The paper is chosen in turn, since the mark to be undone may still be on its way.
function undo(chosen) {
  inTurn(async () => {
    const paper = chosen ?? [...failed.keys()].at(-1) ?? marked.at(-1) ?? current;
    select(paper);
    if (failed.delete(paper)) {
      const box = paper.querySelector(".comment");
      box.value = box.defaultValue = box.dataset.saved;
      paper.querySelector("output").textContent = "";
      showFailure(paper);
    } else if (!paper.querySelector("[data-do=undo]").hidden) {
      await send(paper, { undo: true });
    }
  });
}

const ACTIONS = {
  undo,
  comment(paper) {
    const box = paper.querySelector(".comment");
    box.hidden = false;
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
  },
  abstract(paper) {
    const text = paper.querySelector(".abstract");
    if (!text) return;
    text.hidden = !text.hidden;
    paper.querySelector("[data-do=abstract]").setAttribute("aria-expanded", !text.hidden);
    paper.scrollIntoView({ block: "nearest" });
  },
};

const KEYS = {
  j: () => step(1),
  k: () => step(-1),
  c: () => ACTIONS.comment(current),
  a: () => ACTIONS.abstract(current),
  o: () => current.querySelector("h3 a")?.click(),
  u: () => undo(),
  r: () => inTurn(retry),
};

for (const paper of papers) {
  const box = paper.querySelector(".comment");
  box.dataset.saved = box.defaultValue;
  loadAnswer(paper);
  paper.addEventListener("focusin", () => select(paper, { move: false }));
  paper.addEventListener("click", (event) => {
    const { mark, do: action } = event.target.closest("button")?.dataset ?? {};
    if (mark) save(paper, { score: Number(mark) || mark });
    if (action) ACTIONS[action](paper);
  });
  box.addEventListener("blur", () => {
    if (box.value === box.defaultValue) return;
    box.defaultValue = box.value;
    save(paper, { comment: box.value });
  });
  box.addEventListener("keydown", (event) => {
    // Enter and Escape belong to the input method while Chinese is being composed.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape") box.value = box.defaultValue;
    if (event.key === "Enter" || event.key === "Escape") {
      select(paper);
      box.hidden = !box.value;
    }
  });
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea");
  if (!current || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (!Object.hasOwn(SCORES, key) && !Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  if (event.repeat && key !== "j" && key !== "k") return; // a held key must not mark a whole report
  if (key in KEYS) return KEYS[key]();
  save(current, { score: SCORES[key] });
  step(1);
});

failure.querySelector("button").addEventListener("click", KEYS.r);

addEventListener("beforeunload", (event) => {
  const typed = [...document.querySelectorAll(".comment")].some((box) => box.value !== box.defaultValue);
  if (waiting || failed.size || typed) event.preventDefault();
});

const linked = papers.find((paper) => `#${paper.id}` === location.hash);
const unmarked = document.getElementById("tally") && papers.find((paper) => !paper.dataset.score);
const first = linked || unmarked || papers[0];
const news = document.querySelector(".notice:not([hidden])"); // which scrolling would hide
select(first, { move: Boolean(linked) || (first !== papers[0] && !news) });
