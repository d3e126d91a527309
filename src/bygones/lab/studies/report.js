// Sorts each ranking by any column, and scores it anew when a weight moves.
for (const ranking of document.querySelectorAll(".ranking")) {
  const body = ranking.querySelector("tbody");
  const heads = [...ranking.querySelectorAll("thead th")];
  const sliders = [...ranking.querySelectorAll("input")];
  const asRanked = [...body.rows];

  const sort = (column, descending) => {
    const value = (row) => Number(row.cells[column].dataset.value);
    body.append(...[...body.rows].sort((a, b) => (value(a) - value(b)) * (descending ? -1 : 1)));
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
  };

  // The same sum as `Criteria.score`.
  const score = (row, parts) => {
    const marks = JSON.parse(row.dataset.marks);
    const value = marks.reduce((sum, mark, i) => sum + parts[i] * mark[0], 0);
    const reach = (end) => Math.hypot(...marks.map((mark, i) => parts[i] * (mark[end] - mark[0])));
    const cell = row.querySelector(".score");
    cell.dataset.value = value;
    cell.style.setProperty("--score", `${value}%`);
    cell.firstChild.textContent = value.toFixed(0);
    cell.lastChild.textContent = `${(value - reach(1)).toFixed(0)}–${(value + reach(2)).toFixed(0)}`;
    return value;
  };

  const reweigh = () => {
    for (const slider of sliders) slider.previousElementSibling.value = slider.value;
    const whole = sliders.reduce((sum, slider) => sum + slider.valueAsNumber, 0) || 1;
    const parts = sliders.map((slider) => (100 * slider.valueAsNumber) / whole);
    const scores = new Map(asRanked.map((row) => [row, score(row, parts)]));
    const rows = [...asRanked];
    if (sliders.some((slider) => slider.value !== slider.defaultValue)) {
      rows.sort((a, b) => scores.get(b) - scores.get(a));
    }
    rows.forEach((row, place) => {
      row.cells[0].dataset.value = place + 1;
      row.cells[0].textContent = place + 1;
    });
    sort(0, false);
  };

  heads.forEach((head, column) => {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener("click", () => {
      const now = head.getAttribute("aria-sort");
      sort(column, now ? now === "ascending" : head.dataset.best === "high");
    });
  });
  ranking.addEventListener("input", reweigh);
  ranking.querySelector(".weights").hidden = false;
}
