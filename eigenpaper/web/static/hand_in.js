// Saves a student's answers as they are typed. Without this file, the same form has Save buttons.
// An answer is called saved only once the server has said so. Until then the browser keeps a draft.

const TYPING_PAUSE = 500; // milliseconds, as are the three below
const RETRY = 2000;
const GIVE_UP = 8000;
const LOOK_AGAIN = 20000; // for the teacher's closing, and for answers typed on another device

const form = document.querySelector("#answers");
const banner = document.querySelector("#banner");
const words = banner.dataset;

class Answer {
  constructor(box) {
    this.label = box.dataset.part;
    this.field = form.elements[`answer ${this.label}`];
    this.was = form.elements[`was ${this.label}`];
    this.kept = box.querySelector(".kept");
    this.echo = box.querySelector(".echo");
    this.draftName = `eigenpaper ${form.elements.whose.value} ${this.label}`;
    this.settled = this.field.value; // what stood in the field when it was last known to be saved
    this.unconfirmed = []; // texts that were sent since then, and may or may not have arrived
  }

  get isUnsaved() {
    return this.field.value !== this.settled || this.unconfirmed.length > 0;
  }

  // The server holds `saved`, which is what `typed` comes to once its spaces are tidied.
  settle(typed, saved) {
    this.settled = typed;
    this.was.value = saved;
    this.was.disabled = false;
    this.unconfirmed = [];
  }

  markSent() {
    if (!this.unconfirmed.includes(this.field.value)) this.unconfirmed.push(this.field.value);
    this.was.disabled = true; // nobody knows what the server holds, so any text is news
  }

  showReading([readAs, problem] = ["", ""]) {
    if (!this.echo) return;
    this.echo.textContent = readAs || problem || this.echo.dataset.advice;
    this.echo.classList.toggle("read", Boolean(readAs));
    this.echo.classList.toggle("unread", Boolean(problem));
  }

  show() {
    const saved = this.was.value && words.saved.replaceAll("%s", () => this.was.value);
    this.kept.textContent = this.isUnsaved ? words.saving : saved;
    this.kept.classList.toggle("waiting", this.isUnsaved);
    const draft = { text: this.field.value, replaces: [this.was.value, ...this.unconfirmed] };
    withDrafts((drafts) => {
      if (this.isUnsaved) drafts.setItem(this.draftName, JSON.stringify(draft));
      else drafts.removeItem(this.draftName);
    });
  }

  // A draft gives way to any answer that has been saved from another device since.
  restoreDraft() {
    withDrafts((drafts) => {
      const draft = JSON.parse(drafts.getItem(this.draftName));
      const isCurrent = draft?.replaces.some((text) => text.trim() === this.was.value);
      if (isCurrent) this.field.value = draft.text;
    });
  }
}

function withDrafts(action) {
  try {
    action(localStorage);
  } catch {
    // Storage is full or turned off. Saving to the server does not need it.
  }
}

const answers = [...form.querySelectorAll(".answer")].map((box) => new Answer(box));
let isSending = false;
let hasFailed = false;
let ending = ""; // why nothing more can be saved
let timer;

function show() {
  for (const answer of answers) answer.show();
  const isUnsaved = answers.some((answer) => answer.isUnsaved);
  const progress = hasFailed ? words.unsaved : words.saving;
  banner.firstChild.textContent = ending || (isUnsaved ? progress : words.allSaved);
  banner.className = ending || (isUnsaved && hasFailed) ? "trouble" : "";
  banner.querySelector("a").hidden = !ending;
  form.elements.paper.disabled = Boolean(ending);
}

// Each request has a higher turn, so that the server can refuse one that arrives out of order.
function nextTurn() {
  form.elements.turn.value = Number(form.elements.turn.value) + 1;
}

async function ask(sent) {
  nextTurn();
  const body = new URLSearchParams();
  for (const name of ["whose", "page", "turn"]) body.set(name, form.elements[name].value);
  for (const [answer, text] of sent) body.set(`answer ${answer.label}`, text);
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), GIVE_UP);
  const response = await fetch("/paper/save", { method: "POST", body, signal: waiting.signal });
  if (response.status === 403) ending = words.left;
  return response.json();
}

function takeReply(reply, sent) {
  for (const answer of answers) {
    const saved = reply.saved[answer.label] ?? "";
    if (reply.taken.includes(answer.label)) {
      answer.settle(sent.get(answer), saved);
      answer.showReading(reply.readings[answer.label]);
    } else if (!answer.isUnsaved && saved !== answer.was.value) {
      answer.field.value = saved; // from another device
      answer.settle(saved, saved);
      answer.showReading();
    }
  }
  hasFailed = reply.taken.length < sent.size;
  ending = reply.open ? "" : words.closed;
}

async function save() {
  if (isSending) return;
  isSending = true;
  const unsaved = answers.filter((answer) => answer.isUnsaved);
  const sent = new Map(unsaved.map((answer) => [answer, answer.field.value]));
  for (const answer of unsaved) answer.markSent();
  show();
  try {
    takeReply(await ask(sent), sent);
  } catch {
    hasFailed = true;
    for (const answer of unsaved) answer.showReading(); // the last reading was of another text
  }
  isSending = false;
  show();
  if (!answers.some((answer) => answer.isUnsaved)) saveAfter(LOOK_AGAIN);
  else saveAfter(hasFailed ? RETRY : TYPING_PAUSE);
}

let due = Infinity;

// Never later than was planned, so that a student who types without a pause is saved too.
function saveAfter(delay) {
  const time = performance.now() + delay;
  if (time >= due) return;
  due = time;
  clearTimeout(timer);
  timer = setTimeout(() => {
    due = Infinity;
    save();
  }, delay);
}

form.addEventListener("input", () => {
  show();
  saveAfter(TYPING_PAUSE);
});
form.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "save") return nextTurn();
  event.preventDefault(); // Enter was pressed: go on to the next field
  const place = answers.findIndex((answer) => answer.field === document.activeElement);
  const next = place < 0 ? null : answers[place + 1]?.field;
  (next instanceof RadioNodeList ? next[0] : next)?.focus();
});
document.addEventListener("visibilitychange", save);

for (const keys of form.querySelectorAll(".keys")) {
  offerKeys(keys, keys.parentElement.querySelector("input"));
}
for (const element of document.querySelectorAll(".by-hand, #how, #banner")) {
  element.hidden = !element.hidden;
}
for (const answer of answers) answer.restoreDraft();
save();
