// The class, and the one way in which this script puts text on the page.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { learners, functions, labels, marks, sets } = data;
const outcomes = data.outcomes.map(
  (row) => row && { status: row[0], score: row[1], max: row[2], mistakes: row[3] },
);
const outcomeOf = (position, column) => outcomes[learners[position].cells[column]];
const points = (value) => String(Math.round(value * 100) / 100);
const count = (value) => value.toLocaleString("en");

// Strings among the children become text nodes, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const shardElements = document.querySelectorAll(".shard");
const shards = [];

async function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

// The fields that end in Html were escaped by the templates. All others are plain text.
async function workOf(position) {
  const index = Math.floor(position / data.shardSize);
  const within = position % data.shardSize;
  const { texts, answers, heads } = await (shards[index] ??= inflate(shardElements[index].textContent));
  const [identityHtml, scoreHtml, accountHtml] = heads[within].map((number) => texts[number]);
  const work = answers.flatMap((ofFunction, column) => {
    if (!ofFunction[within]) return [];
    const [explanationHtml, place, source] = ofFunction[within].map((number) => texts[number]);
    return { column, explanationHtml, place, source, ...outcomeOf(position, column) };
  });
  return { identityHtml, scoreHtml, accountHtml, work };
}
