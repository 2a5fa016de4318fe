// Joins the page's data, and shows the subject and grade that the address names.

for (const target of data.targets) target.pickedBy = [];
const targetsById = new Map(data.targets.map((target) => [target.id, target]));
for (const standard of data.standards) {
  standard.rulings = new Map();
  for (const pick of standard.picks) {
    data.targets[pick.target].pickedBy.push(standard.id);
    for (const twin of pick.twins) targetsById.get(twin).twinPicked = true;
  }
}
for (const cell of data.cells) {
  cell.standards = cell.standards.map((index) => data.standards[index]);
  cell.pool = cell.pool.map((index) => data.targets[index]);
}
for (const ruling of data.rulings) {
  const source = (ruling.source.item = data.standards[ruling.source.index]);
  ruling.target.item = data.targets[ruling.target.index];
  source?.rulings.set(ruling.target.item, ruling);
  Object.assign(ruling, { id: ruling.source.id, domain: source?.domain, grade: source?.grade });
}
data.manyGrades = new Set([...data.standards, ...data.targets].map((item) => item.grade)).size > 1;

const texts = (item) => (item ? [item.id, item.text, item.official, item.domain, item.context] : []);
const picksTexts = (standard) => standard.picks.map((pick) => data.targets[pick.target]).flatMap((target) => [target.id, target.text]);
const rulingTexts = ({ source, target, relation, comments }) => [source.id, target.id, relation, comments, ...texts(source.item), ...texts(target.item)];

const byId = (id) => document.getElementById(id);
const standardList = new List(byId("standard-list"), standardRow, (standard) => [...texts(standard), ...picksTexts(standard)]);
const targetList = new List(byId("target-list"), targetRow, texts);
const rulingList = byId("ruling-list") && new List(byId("ruling-list"), rulingRow, rulingTexts);
const similarityMap = new SimilarityMap(byId("similarity"));

function showScope() {
  const index = Math.max(data.scopes.findIndex((scope) => `#${scope.anchor}` === location.hash), 0);
  const whole = index === 0;
  const cells = data.scopes[index].cells.map((cell) => data.cells[cell]);
  const pooled = new Set(cells.flatMap((cell) => cell.pool));
  const pool = data.targets.filter((target) => pooled.has(target));
  byId("scope").selectedIndex = index;
  for (const part of document.querySelectorAll("[data-scope]")) part.hidden = Number(part.dataset.scope) !== index;
  for (const row of document.querySelectorAll("[data-row]")) row.ariaCurrent = String(Number(row.dataset.row) === index);
  const comparedFirst = [...cells].sort((a, b) => !a.pool.length - !b.pool.length);
  standardList.show(comparedFirst.flatMap((cell) => cell.standards));
  targetList.show([...(whole ? data.targets : pool)].sort((a, b) => a.order - b.order || b.pickedBy.length - a.pickedBy.length));
  rulingList?.show(data.rulings.filter((ruling) => whole || data.scopes[index].cells.includes(ruling.cell)));
  similarityMap.show(cells, pool);
}

// The address holds the scope, so a link to a section scrolls without changing it.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  const section = byId(link.hash.slice(1));
  if (section) event.preventDefault();
  (section ?? byId("answer")).focus({ preventScroll: true });
  (section ?? byId("answer")).scrollIntoView();
});
byId("scope").addEventListener("change", (event) => (location.hash = data.scopes[event.target.selectedIndex].anchor));
addEventListener("hashchange", showScope);
showScope();
