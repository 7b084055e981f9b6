// Checking readings from the keyboard. Without this file, Tab and Enter still work.

// Enter confirms all that is on the screen, so nothing may stand below the edge of the window.
function keepWhatFits(screen) {
  const [, ...others] = screen.querySelectorAll(".answers > li");
  const fits = (answer) => answer.getBoundingClientRect().bottom + scrollY <= innerHeight;
  const first = others.findIndex((answer) => !fits(answer));
  if (first >= 0) others.slice(first).forEach((answer) => answer.remove());
}

// The nearest input in the row above or below.
function inNextRow(inputs, from, direction) {
  const here = from.getBoundingClientRect();
  const distance = (input) => {
    const there = input.getBoundingClientRect();
    const down = (there.top - here.top) * direction;
    return down > here.height * 2 ? down * 10 + Math.abs(there.left - here.left) : Infinity;
  };
  const nearest = inputs.reduce((best, input) => (distance(input) < distance(best) ? input : best));
  return distance(nearest) < Infinity ? nearest : undefined;
}

function moveWithArrows(inputs) {
  inputs.forEach((input, place) => {
    input.addEventListener("focus", () => input.select());
    input.addEventListener("keydown", (event) => {
      // A key that is held down must not confirm the next screen as well.
      if (event.key === "Enter" && event.repeat) event.preventDefault();
      const next = {
        ArrowLeft: () => inputs[place - 1],
        ArrowRight: () => inputs[place + 1],
        ArrowUp: () => inNextRow(inputs, input, -1),
        ArrowDown: () => inNextRow(inputs, input, 1),
      }[event.key];
      if (!next) return;
      event.preventDefault();
      next()?.focus();
    });
  });
}

const screen = document.querySelector(".screen");
// A screen that comes back with a problem keeps all that was typed, so it is not cut again.
if (screen && !screen.querySelector("[role=alert]")) keepWhatFits(screen);
const inputs = [...document.querySelectorAll(".entry input")];
moveWithArrows(inputs);
// Nothing can be confirmed from the keyboard before the pictures are there.
if (screen) addEventListener("load", () => inputs[0].focus());

// Typing a roll for a page means that it is not to be left out.
for (const owner of document.querySelectorAll(".owner")) {
  const [roll, leaveOut] = owner.querySelectorAll("input");
  roll.addEventListener("input", () => (leaveOut.checked = false));
}

// The server would cut off a larger upload without a word.
document.querySelector("[data-most]")?.addEventListener("change", ({ target }) => {
  const bytes = [...target.files].reduce((sum, file) => sum + file.size, 0);
  const tooLarge = "These files are over 1 GB together; upload them in smaller lots.";
  target.setCustomValidity(bytes > Number(target.dataset.most) ? tooLarge : "");
});
