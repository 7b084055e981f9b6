// Checks a typed answer by comparing its numbers with ranges that were worked out beforehand.
// notation/checking.py describes those. No marking rule is written here.

const SENTENCES = JSON.parse(document.getElementById("ep-script").dataset.sentences);
const PLAIN_NUMBER = /^-?(\d+\.?\d*|\.\d+)$/;

// An entry's value and its way of being typed, or null if it cannot be read.
function typedNumber({ entry, divisor, ownRoot, root }, mostPlaces) {
  const given = [entry, divisor, ownRoot, root].filter(Boolean);
  if (!(entry || ownRoot) || !given.every((text) => PLAIN_NUMBER.test(text))) return null;
  if (!divisor && !ownRoot && !root) {
    const [whole, decimals = ""] = entry.split(".");
    const kept = decimals.slice(0, mostPlaces);
    return { value: Number(`${whole}.${kept}0`), places: kept.length };
  }
  const value = ((entry || 1) * Math.sqrt(ownRoot || 1)) / ((divisor || 1) * Math.sqrt(root || 1));
  const worked = given.some((text) => text.includes("."));
  return Number.isFinite(value) ? { value, worked } : null;
}

function readBoxes(form, mostPlaces) {
  const text = (name) => {
    const box = form.elements[name];
    return box?.validity.badInput ? "?" : box?.value;
  };
  const numbers = [...form.querySelectorAll(".ep-entry")].map((_, index) => {
    const n = index + 1;
    const divisor = text(`divisor${n}`) || text("divisor");
    const boxes = { entry: text(`entry${n}`), divisor, ownRoot: text(`root${n}`), root: text("root") };
    return typedNumber(boxes, mostPlaces);
  });
  if (numbers.includes(null)) return null;
  // Over one divisor or root, the entries are one formula.
  if (text("divisor") || text("root")) {
    const worked = numbers.some((number) => number.worked);
    return numbers.map((number) => ({ ...number, worked }));
  }
  return numbers;
}

function rangeFor({ places, worked }, [exactRange, workedRange, decimals]) {
  if (places !== undefined) return decimals[Math.min(places, decimals.length - 1)];
  return worked ? workedRange : exactRange;
}

function isInRange(number, ranges) {
  const range = rangeFor(number, ranges);
  return Boolean(range) && range[0] <= number.value && number.value <= range[1];
}

// Whether one multiplier, not 0, takes every entry of the direction to within its number's leeway.
function isMultiple(numbers, direction, leeway) {
  let [least, most] = [-Infinity, Infinity];
  for (const [index, number] of numbers.entries()) {
    const [short, beyond] = rangeFor(number, leeway);
    const low = number.value - (number.value > 0 ? short : beyond);
    const high = number.value + (number.value < 0 ? short : beyond);
    const ends = [low / direction[index], high / direction[index]];
    least = Math.max(least, Math.min(...ends));
    most = Math.min(most, Math.max(...ends));
  }
  return least <= most && Number.isFinite(least) && numbers.some((number) => number.value);
}

function outcomeOf(numbers, { outcomes, ranges, leeway, anyOrder }) {
  if (anyOrder) numbers.sort((one, other) => other.value - one.value);
  return outcomes.find(({ entries, direction }) => {
    if (direction) return isMultiple(numbers, direction, leeway);
    return !entries || numbers.every((number, i) => isInRange(number, ranges[entries[i]]));
  });
}

function offerChecking(form) {
  const checker = JSON.parse(form.dataset.checker);
  const verdict = form.querySelector(".ep-verdict");

  function show({ status = "", says = [] }) {
    verdict.dataset.status = status;
    verdict.replaceChildren();
    for (const number of says) {
      verdict.appendChild(document.createElement("p")).textContent = SENTENCES[number];
    }
  }

  form.addEventListener("input", () => show({}));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const numbers = readBoxes(form, checker.mostPlaces);
    show(numbers ? outcomeOf(numbers, checker) : checker.incomplete);
  });
  form.hidden = false;
}

document.querySelectorAll(".ep-checking").forEach(offerChecking);
