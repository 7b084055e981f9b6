// Turn a line through a cloud of points, and watch the variance along it and the error across it.

const CLOUD_RADIUS = 98; // in the units of the cloud's viewBox
const CURVE_HEIGHT = 60;

const sum = (values) => values.reduce((total, value) => total + value, 0);
const toDegrees = (x, y) => ((Math.atan2(y, x) * 180) / Math.PI + 360) % 180;
const toUnit = (degrees) => [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));

function centred(points) {
  const [x0, y0] = [0, 1].map((i) => sum(points.map((point) => point[i])) / points.length);
  return points.map(([x, y]) => [x - x0, y - y0]);
}

function makeTurnable(picture) {
  const find = (selector) => picture.querySelector(selector);
  const plot = JSON.parse(picture.dataset.plot);
  const points = centred(plot.series[0].points);
  const peak = toDegrees(...plot.turning.peak);
  const slider = find("input");
  const cloud = find(".ep-cloud");

  const scale = CLOUD_RADIUS / Math.max(...points.map((point) => Math.hypot(...point)));
  const place = ([x, y]) => `${x * scale} ${-y * scale}`;
  const dots = (places) => places.map((point) => `M${place(point)}h0`).join("");
  const scoresAlong = ([a, b]) => points.map(([x, y]) => a * x + b * y);
  const varianceAt = (degrees) =>
    sum(scoresAlong(toUnit(degrees)).map((score) => score ** 2)) / plot.turning.divisor;
  const total = varianceAt(0) + varianceAt(90);
  const heightAt = (degrees) => CURVE_HEIGHT * (1 - varianceAt(degrees) / total);

  function drawCloud(degrees) {
    const [a, b] = toUnit(degrees);
    const feet = scoresAlong([a, b]).map((score) => [score * a, score * b]);
    const errors = points.map((point, i) => `M${place(point)}L${place(feet[i])}`);
    find(".ep-cloud .ep-line").setAttribute("d", `M${-110 * a} ${110 * b}L${110 * a} ${-110 * b}`);
    find(".ep-errors").setAttribute("d", errors.join(""));
    find(".ep-feet").setAttribute("d", dots(feet));
    find(".ep-handle").setAttribute("transform", `rotate(${-degrees})`);
  }

  function drawDials(degrees) {
    const along = varianceAt(degrees);
    const name = degrees === peak ? ` (${plot.turning.peak_name})` : "";
    find(".ep-angle").textContent = `${Math.round(degrees)}°${name}`;
    find(".ep-along b").textContent = along.toFixed(2);
    find(".ep-across b").textContent = (total - along).toFixed(2);
    find(".ep-bar div").style.width = `${(100 * along) / total}%`;
    find(".ep-curve circle").setAttribute("transform", `translate(${degrees} ${heightAt(degrees)})`);
    const spoken = `${find(".ep-angle").textContent}, ${find(".ep-readings").textContent}`;
    slider.setAttribute("aria-valuetext", spoken);
  }

  // The slider moves in whole degrees, and the one nearest the peak stands for the peak itself.
  function turnTo(degrees) {
    slider.value = Math.round(degrees);
    const shown = slider.valueAsNumber === Math.round(peak) ? peak : slider.valueAsNumber;
    drawCloud(shown);
    drawDials(shown);
  }

  function followPointer({ buttons, clientX, clientY }) {
    if (!buttons) return;
    const { left, top, width, height } = cloud.getBoundingClientRect();
    turnTo(toDegrees(clientX - left - width / 2, top + height / 2 - clientY));
  }

  const curve = Array.from({ length: 181 }, (_, degrees) => `${degrees} ${heightAt(degrees)}`);
  find(".ep-curve .ep-line").setAttribute("d", `M${curve.join(" ")}`);
  find(".ep-peak").setAttribute("transform", `translate(${peak} ${heightAt(peak) - 7})`);
  find(".ep-points").setAttribute("d", dots(points));
  turnTo(toDegrees(...plot.lines[0].direction));

  slider.addEventListener("input", () => turnTo(slider.valueAsNumber));
  cloud.addEventListener("pointerdown", followPointer);
  cloud.addEventListener("pointermove", followPointer);
  find("button").addEventListener("click", () => turnTo(peak));
  picture.hidden = false;
}

document.querySelectorAll(".ep-turning").forEach(makeTurnable);
