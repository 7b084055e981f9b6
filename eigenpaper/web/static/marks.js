// Saves each mark as it is typed, and moves between the boxes by keyboard.
// Without this file, the form's own button saves them all.

const form = document.querySelector("form.marking");
const boxes = [...form.querySelectorAll("input.mark")];
const status = form.querySelector(".saving");
const TYPING_PAUSE = 400; // milliseconds without a key, before a mark is sent
const RETRY_PAUSE = 3000; // before trying again, when the server does not answer

const unsent = new Set();
const refused = new Map(); // each box whose mark was not saved, with the reason
let sending = Promise.resolve();
let inFlight = 0;
let timer;

function report() {
  const [reason] = refused.values();
  const waiting = unsent.size + inFlight > 0;
  status.textContent = reason ? `Not saved. ${reason}` : waiting ? "Saving…" : "Every mark is saved.";
  status.classList.toggle("wrong", Boolean(reason));
  for (const box of boxes) box.setAttribute("aria-invalid", refused.has(box));
}

function post(box) {
  return fetch(form.action, {
    method: "POST",
    headers: { Accept: "application/json" },
    body: new URLSearchParams([[box.name, box.value]]),
    keepalive: true, // so that it arrives even if the page is being left
  });
}

async function send(box) {
  try {
    const reply = await (await post(box)).json();
    if (reply.problem) return refused.set(box, reply.problem);
    refused.delete(box);
    box.classList.add("saved");
    for (const total of form.querySelectorAll("[data-total]")) {
      total.textContent = reply.totals[total.dataset.total] ?? total.textContent;
    }
  } catch {
    refused.set(box, "eigenpaper does not answer; keep this page open, and start it again.");
    unsent.add(box);
    timer = setTimeout(flush, RETRY_PAUSE);
  }
}

// One after another, so that a box's last mark is the one that counts.
function flush() {
  clearTimeout(timer);
  for (const box of unsent) {
    inFlight += 1;
    sending = sending.then(() => send(box)).then(() => {
      inFlight -= 1;
      report();
    });
  }
  unsent.clear();
  return sending;
}

function neighbour(box, key) {
  if (key === "ArrowUp" || key === "ArrowDown") {
    const column = boxes.filter((other) => other.dataset.column === box.dataset.column);
    return column[column.indexOf(box) + (key === "ArrowDown" ? 1 : -1)];
  }
  const allChosen = box.selectionEnd - box.selectionStart === box.value.length;
  if (key === "ArrowLeft" && (allChosen || box.selectionStart === 0)) return boxes[boxes.indexOf(box) - 1];
  if (key === "ArrowRight" && box.selectionEnd === box.value.length) return boxes[boxes.indexOf(box) + 1];
  if (key === "Enter") return boxes[boxes.indexOf(box) + 1] ?? form.querySelector(".done");
}

function pointAtKey(box) {
  const parts = JSON.parse(box.dataset.parts ?? "[]");
  const keys = [...(box.closest("tr")?.querySelectorAll("[data-part]") ?? [])];
  for (const key of keys) key.classList.toggle("now", parts.includes(key.dataset.part));
  keys.find((key) => key.classList.contains("now"))?.scrollIntoView({ block: "nearest" });
}

for (const box of boxes) {
  box.addEventListener("input", () => {
    unsent.add(box);
    box.classList.remove("saved");
    clearTimeout(timer);
    timer = setTimeout(flush, TYPING_PAUSE);
    report();
  });
  box.addEventListener("blur", flush);
  box.addEventListener("focus", () => {
    box.select();
    pointAtKey(box);
  });
  box.addEventListener("keydown", (event) => {
    const next = neighbour(box, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

// The key covers the foot of the window, so the grid starts at its top.
if (form.querySelector(".grid")) form.scrollIntoView();
if (boxes.includes(document.activeElement)) document.activeElement.dispatchEvent(new Event("focus"));

form.querySelector(".done").textContent = "Done";
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await flush();
  if (refused.size) [...refused.keys()][0].focus();
  else location = form.dataset.done;
});

addEventListener("beforeunload", (event) => {
  if (refused.size || inFlight > 1) event.preventDefault();
});
addEventListener("pagehide", () => unsent.forEach(post));
// After Back, the page would show its boxes as they were when it was first loaded.
addEventListener("pageshow", (event) => {
  const [{ type }] = performance.getEntriesByType("navigation");
  if (event.persisted || type === "back_forward") location.reload();
});
