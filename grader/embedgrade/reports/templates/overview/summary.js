// The summaries above the grid lead to the learners behind each figure.

const NAMES_SHOWN = 12;

function listWho(cohort) {
  const { set, index, label } = cohort.dataset;
  const members = new Set(sets[set][index]);
  const positions = byName.filter((position) => members.has(position));
  const column = functions.indexOf(cohort.dataset.function);
  const names = positions.slice(0, NAMES_SHOWN).map((position, at) =>
    element(
      "button",
      { className: "link", onclick: () => openLearner(positions, at, column) },
      element("bdi", {}, learners[position].name),
    ),
  );
  const all = element(
    "button",
    { className: "chip", onclick: () => filterGrid(label, positions, column) },
    positions.length > NAMES_SHOWN ? `Show all ${count(positions.length)} in the grid` : "Show in the grid",
  );
  cohort.querySelector(".who").replaceChildren(...names, all);
}

document.addEventListener("toggle", ({ target }) => target.matches(".cohort[open]") && listWho(target), true);

document.addEventListener("click", ({ target }) => {
  const { set, index, label, unpassed, learner } = target.closest("button")?.dataset ?? {};
  if (set) filterGrid(label, sets[set][index], -1);
  if (learner) openLearner(sets.attention[0], sets.attention[0].indexOf(Number(learner)), -1);
  if (unpassed) {
    const column = functions.indexOf(unpassed);
    const members = byName.filter((at) => (outcomeOf(at, column)?.status ?? "passed") !== "passed");
    filterGrid(`${unpassed}: not passed`, members, column);
  }
});
