// Keeps the teacher's list of the class up to date. Without this file, reload the page.

const list = document.querySelector("#class");

setInterval(async () => {
  const response = await fetch(list.dataset.source).catch(() => null);
  const fresh = response?.ok && (await response.text());
  const isInUse = list.querySelector("[open], :focus-visible, :active");
  if (fresh && !isInUse) list.innerHTML = fresh;
}, 4000);
