// The learner-by-function grid. Only the rows in sight exist, so the grid itself keeps the
// focus and points at its active cell.

const ROW_HEIGHT = 30;
const SPARE_ROWS = 5;
const PRINTED_ROWS = 500;
const LEADING = 2; // the name and the score come before the functions
const grid = byId("grid");
const body = byId("rows");
const headings = [...grid.querySelectorAll("[role=columnheader]")];
const view = {
  rows: [], // positions in the class
  filter: null,
  sort: { column: 0, descending: false },
  active: { row: -1, column: 0 }, // row -1 holds the headings
  printing: false,
};

const collator = new Intl.Collator(undefined, { numeric: true });
const byName = [...learners.keys()].sort((a, b) => collator.compare(learners[a].name, learners[b].name));
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const learnerTexts = learners.map(({ name, id, group }) => fold(`${name} ${id} ${group}`));
const mistakeIds = outcomes.map((outcome) => outcome?.mistakes.map(([id]) => id).join(" ") ?? "");

// Names and IDs come first: "ad" should find Ada, not everyone whose mistake is "log-added".
function search(rows, query) {
  const words = fold(query).split(/[\s,]+/).filter(Boolean);
  const named = rows.filter((at) => words.every((word) => learnerTexts[at].includes(word)));
  if (named.length) return named;
  const fits = mistakeIds.map((ids) => ids && words.every((word) => ids.includes(word)));
  return rows.filter((at) => learners[at].cells.some((cell) => fits[cell]));
}

function sortKey(position, column) {
  if (column === 1) return learners[position].score ?? -2;
  const outcome = outcomeOf(position, column - LEADING);
  return !outcome ? -2 : outcome.status === "missing" ? -1 : outcome.score;
}

function refresh() {
  const { column, descending } = view.sort;
  const pool = view.filter ? byName.filter((at) => view.filter.members.has(at)) : byName;
  view.rows = search(pool, byId("search").value);
  const sign = descending ? -1 : 1;
  if (column) view.rows.sort((a, b) => sign * (sortKey(a, column) - sortKey(b, column)));
  else if (descending) view.rows.reverse();
  headings.forEach((heading, at) => {
    heading.ariaSort = at !== column ? null : descending ? "descending" : "ascending";
  });
  byId("filter").hidden = !view.filter;
  byId("filter").textContent = `${view.filter?.label} ×`;
  view.active.row = Math.min(view.active.row, 0, view.rows.length - 1);
  grid.ariaRowCount = view.rows.length + 1;
  grid.scrollTop = 0;
  showCount();
  draw(true);
}

function showCount() {
  const cut = view.printing && view.rows.length > PRINTED_ROWS;
  byId("shown").textContent = `${count(view.rows.length)} of ${count(learners.length)}`
    + (cut ? `; the first ${PRINTED_ROWS} are printed` : "");
}

function filterGrid(label, members, column) {
  view.filter = { label, members: new Set(members) };
  byId("search").value = "";
  refresh();
  byId("learners").scrollIntoView();
  grid.focus({ preventScroll: true });
  moveTo(0, column < 0 ? 0 : column + LEADING);
}

function describe(position, column) {
  const { name, id, score } = learners[position];
  if (column < LEADING) return `${name} (${id}): ${score === null ? "not graded" : `${points(score)} points`}`;
  const outcome = outcomeOf(position, column - LEADING);
  const start = `${name}, ${functions[column - LEADING]}:`;
  if (!outcome) return `${start} not graded`;
  const mistakes = outcome.mistakes.map(([, summary]) => summary.replaceAll("`", ""));
  return [start, `${labels[outcome.status]}, ${points(outcome.score)} of ${points(outcome.max)}.`, ...mistakes].join(" ");
}

function buildCell(outcome, column) {
  const cell = element("span", { role: "gridcell", className: headings[column + LEADING].className });
  if (!outcome) return cell;
  const { status, score, max } = outcome;
  cell.classList.add("cell", `eg-${status}`);
  // Rounded down, so that a wrong answer never looks like full marks.
  const shown = score < 10 ? Math.floor(score * 10) / 10 : Math.floor(score);
  cell.textContent = status === "failed" ? shown : marks[status];
  cell.ariaLabel = `${labels[status]}, ${points(score)} of ${points(max)}`;
  if (status === "failed" && score >= max / 2) cell.classList.add("mild");
  return cell;
}

function buildRow(row) {
  const { name, id, score, late, adjusted, cells } = learners[view.rows[row]];
  const aside = [late && "late", name !== id && id].filter(Boolean).join(" · ");
  const total = score === null ? "not graded" : points(score) + (adjusted ? "*" : "");
  const node = element(
    "div",
    { role: "row", ariaRowIndex: row + 2 },
    element("span", { role: "rowheader", className: "name" }, element("bdi", {}, name), " ", element("small", {}, aside)),
    element("span", { role: "gridcell", className: score === null ? "total ungraded" : "total" }, total),
    ...cells.map((cell, column) => buildCell(outcomes[cell], column)),
  );
  node.dataset.row = row;
  return node;
}

const drawn = new Map();

// Rows that stay in sight are left alone, which keeps scrolling smooth.
function draw(anew) {
  const top = Math.floor(grid.scrollTop / ROW_HEIGHT);
  const first = view.printing ? 0 : Math.max(0, top - SPARE_ROWS);
  const wanted = view.printing ? PRINTED_ROWS : Math.ceil(innerHeight / ROW_HEIGHT) + SPARE_ROWS;
  const end = Math.min(first + wanted, view.rows.length);
  for (const [row, node] of drawn) {
    if (!anew && row >= first && row < end) continue;
    node.remove();
    drawn.delete(row);
  }
  for (let row = end - 1; row >= first; row--) {
    if (!drawn.has(row)) drawn.set(row, body.insertBefore(buildRow(row), drawn.get(row + 1) ?? null));
  }
  body.style.paddingTop = `${first * ROW_HEIGHT}px`;
  body.style.height = `${view.rows.length * ROW_HEIGHT}px`;
  markActive();
}

function markActive() {
  const { row, column } = view.active;
  grid.querySelector("#active")?.removeAttribute("id");
  const cell = row < 0 ? headings[column] : drawn.get(row)?.children[column];
  if (cell) cell.id = "active";
  grid.setAttribute("aria-activedescendant", cell ? "active" : "");
}

function moveTo(row, column) {
  row = Math.max(-1, Math.min(row, view.rows.length - 1));
  column = Math.max(0, Math.min(column, headings.length - 1));
  view.active = { row, column };
  const lowest = (row + 1) * ROW_HEIGHT + byId("columns").offsetHeight - grid.clientHeight;
  grid.scrollTop = Math.max(lowest, Math.min(grid.scrollTop, row * ROW_HEIGHT));
  const { offsetLeft, offsetWidth } = headings[column];
  const rightmost = offsetLeft + offsetWidth - grid.clientWidth;
  grid.scrollLeft = Math.max(rightmost, Math.min(grid.scrollLeft, offsetLeft - headings[0].offsetWidth));
  draw();
  byId("readout").textContent = row < 0 ? "" : describe(view.rows[row], column);
}

function choose() {
  const { row, column } = view.active;
  if (row >= 0) return openLearner(view.rows, row, column - LEADING, (at) => moveTo(at, column));
  view.sort = { column, descending: view.sort.column === column && !view.sort.descending };
  refresh();
}

function placeOf(target) {
  const cell = target.closest("[role=row] > *");
  return cell && [Number(cell.parentNode.dataset.row ?? -1), [...cell.parentNode.children].indexOf(cell)];
}

grid.addEventListener("click", ({ target }) => {
  const place = placeOf(target);
  if (!place) return;
  moveTo(...place);
  choose();
});
body.addEventListener("pointerover", ({ target }) => {
  const place = placeOf(target);
  if (place) byId("readout").textContent = describe(view.rows[place[0]], place[1]);
});
grid.addEventListener("keydown", (event) => {
  const { row, column } = view.active;
  const page = Math.floor((grid.clientHeight - byId("columns").offsetHeight) / ROW_HEIGHT);
  const far = event.ctrlKey || event.metaKey;
  const place = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    PageUp: [row - page, column],
    PageDown: [row + page, column],
    Home: far ? [-1, column] : [row, 0],
    End: far ? [Infinity, column] : [row, Infinity],
  }[event.key];
  if (place && !event.altKey) moveTo(...place);
  else if (event.key === "Enter" || event.key === " ") choose();
  else return;
  event.preventDefault();
  byId("active")?.scrollIntoView({ block: "nearest", inline: "nearest" });
});
grid.addEventListener("scroll", () => draw(), { passive: true });
addEventListener("resize", () => draw());
for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    view.printing = type === "beforeprint";
    showCount();
    draw();
  });
}

byId("search").addEventListener("input", refresh);
byId("search").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  grid.focus();
  moveTo(0, view.active.column);
});
byId("filter").addEventListener("click", () => {
  view.filter = null;
  refresh();
  grid.focus();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search") || byId("learner").open) return;
  event.preventDefault();
  byId("search").focus();
});

grid.style.setProperty("--row", `${ROW_HEIGHT}px`);
refresh();
