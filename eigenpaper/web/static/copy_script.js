// Without this file, select the script and copy it by hand.

const copy = document.querySelector("#copy");
copy.hidden = false;
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(document.querySelector("#script").value);
  document.querySelector("#copied").textContent = "Copied.";
});
