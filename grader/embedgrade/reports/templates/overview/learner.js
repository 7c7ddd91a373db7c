// One learner's code beside the verdicts, with a way to step through a list of learners.

const dialog = byId("learner");
const DOCSTRING = /^([^]*?:[ \t]*\n\s*[rR]?)("""|''')([^]*?)\2([^]*)$/;
let tour = null;

// The docstring is mostly the stub's, and longer than the answer, so it can be folded away.
function buildCode(source) {
  const [, before, quotes, docstring, after] = source.match(DOCSTRING) ?? [];
  if (!quotes) return element("pre", {}, source);
  const folded = element("span", { className: "docstring" }, quotes, element("span", {}, docstring), quotes);
  return element("pre", {}, before, folded, after);
}

const isWrong = ({ status }) => status !== "passed" && status !== "missing";

function buildAnswer(answer, chosen) {
  const { column, status, score, max, explanationHtml, place, source } = answer;
  const summary = element(
    "summary",
    { className: "eg-head" },
    element("i", { ariaHidden: true }, marks[status]),
    element("code", {}, functions[column]),
    element("span", { className: "eg-status" }, labels[status]),
    element("b", {}, `${points(score)} / ${points(max)}`),
  );
  const code = element("div", {}, element("p", { className: "eg-place" }, place), source && buildCode(source));
  const sides = element("div", { className: "sides" }, element("div", { innerHTML: explanationHtml }), code);
  const open = column === chosen || isWrong(answer);
  return element("details", { className: `answer eg-${status}`, open }, summary, sides);
}

// Show positions[at], with the function in `column` first. `onStep` hears of every move.
async function openLearner(positions, at, column, onStep) {
  const request = (tour = { positions, at, column, onStep });
  const { name, feedback } = learners[positions[at]];
  const { identityHtml, scoreHtml, accountHtml, work } = await workOf(positions[at]);
  if (tour !== request) return;
  byId("learner-name").textContent = name;
  byId("identity").innerHTML = identityHtml;
  byId("score").innerHTML = scoreHtml;
  byId("feedback").hidden = !feedback;
  byId("feedback").href = `./${feedback.split("/").map(encodeURIComponent).join("/")}`;
  byId("previous").ariaDisabled = at === 0;
  byId("next").ariaDisabled = at === positions.length - 1;
  const rank = (answer) => (answer.column === column ? 0 : isWrong(answer) ? 1 : 2);
  const answers = work.sort((a, b) => rank(a) - rank(b)).map((answer) => buildAnswer(answer, column));
  const takesFocus = !dialog.open || byId("work").contains(document.activeElement);
  byId("work").replaceChildren(element("div", { innerHTML: accountHtml }), ...answers);
  if (!dialog.open) dialog.showModal();
  if (takesFocus) byId("work").focus();
  byId("work").scrollTop = 0;
}

function step(by) {
  const { positions, at, column, onStep } = tour;
  if (positions[at + by] === undefined) return;
  onStep?.(at + by);
  openLearner(positions, at + by, column, onStep);
}

byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("close").addEventListener("click", () => dialog.close());
dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
dialog.addEventListener("keydown", ({ key, altKey, metaKey, shiftKey }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !altKey && !metaKey && !shiftKey) step(by);
});
