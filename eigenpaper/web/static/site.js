// Every page works without this file. Answers are read and marked on the server.

const PAUSE = 250; // milliseconds without a key, before asking how an answer is read

function echoAnswer(typing, input) {
  const line = typing.querySelector(".echo");
  const advice = line.textContent;
  let timer;

  async function ask() {
    const text = input.value;
    const body = new URLSearchParams({ echo: typing.dataset.part, text });
    for (const pin of document.querySelectorAll(".pin")) body.set(pin.name, pin.value);
    const echo = await fetch(location.href, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({}));
    if (text !== input.value) return;
    line.textContent = echo.read_as || echo.problem || advice;
    line.classList.toggle("read", Boolean(echo.read_as));
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE);
  });
}

function offerKeys(keys, input) {
  // Where several parts are open, each gets its keys when it first has the focus.
  keys.hidden = document.querySelectorAll(".keys").length > 1;
  input.addEventListener("focus", () => (keys.hidden = false));
  // Keeping the focus in the field keeps a phone's keyboard open.
  keys.addEventListener("mousedown", (event) => event.preventDefault());
  keys.addEventListener("click", ({ target }) => {
    if (target === keys) return;
    input.setRangeText(target.textContent, input.selectionStart, input.selectionEnd, "end");
    input.focus();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  keys.addEventListener("keydown", ({ key, target }) => {
    if (key === "ArrowLeft") target.previousElementSibling?.focus();
    if (key === "ArrowRight") target.nextElementSibling?.focus();
  });
}

for (const typing of document.querySelectorAll(".typing")) {
  const input = typing.querySelector("input");
  input.setSelectionRange(input.value.length, input.value.length);
  echoAnswer(typing, input);
  offerKeys(typing.querySelector(".keys"), input);
}

for (const part of document.querySelectorAll("#work .part")) {
  // A verdict belongs to the answer that it judged.
  part.addEventListener("input", ({ target }) => {
    const isJudged = target.type === "radio" ? target.defaultChecked : target.value === target.defaultValue;
    part.querySelector(".verdict")?.toggleAttribute("hidden", !isJudged);
  });
  // Enter checks the part in hand, and no other.
  part.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    part.querySelector("[name=check]")?.click();
  });
}

// After Back, a page of the notebook would show old answers, perhaps those of the last student.
addEventListener("pageshow", (event) => {
  if (!document.querySelector("#work[data-in-notebook]")) return;
  const [{ type }] = performance.getEntriesByType("navigation");
  if (event.persisted || type === "back_forward") location.replace(location.href.split("#")[0]);
});

// With a real keyboard, typing goes on where it left off. On a phone that would hide the verdict.
addEventListener("load", () => {
  if (!matchMedia("(pointer: fine)").matches) return;
  const next = "#now .typing input, #now ~ * .typing input, .primary.next";
  setTimeout(() => document.querySelector(next)?.focus({ preventScroll: true }));
});

// A long job says that it has begun, and a second click does not start another.
addEventListener("submit", (event) => {
  const button = event.submitter;
  if (event.target.querySelector(".busy")) return event.preventDefault();
  if (!button?.dataset.busy) return;
  const label = button.textContent;
  button.textContent = button.dataset.busy;
  button.classList.add("busy");
  addEventListener("pagehide", () => {
    button.textContent = label;
    button.classList.remove("busy");
  });
});
