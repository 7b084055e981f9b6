// The builder works without this file.

const form = document.querySelector("form:has(#result)");

// Enter in a box presses the button beside it, and not the form's first.
form.addEventListener("keydown", (event) => {
  const button = event.target.closest(".line, .worth")?.querySelector("button");
  if (event.key !== "Enter" || !button) return;
  event.preventDefault();
  button.click();
});

form.elements.solved?.addEventListener("change", () => form.querySelector("[name=preview]").click());

// After a change, the preview stays where the teacher had scrolled it to.
const paper = form.querySelector(".page");
form.addEventListener("submit", () => sessionStorage.setItem("scrolled", paper?.scrollTop ?? 0));
addEventListener("load", () => {
  if (!paper || location.hash === "#bank") return;
  paper.scrollTop = Number(sessionStorage.getItem("scrolled"));
  document.querySelector("#changed")?.scrollIntoView({ block: "nearest" });
});
