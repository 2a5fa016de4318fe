// The rows of the lists. Users' text only ever becomes a text node.

const data = JSON.parse(document.getElementById("data").textContent);
const MOST_IDS = 12;

/** Make an element from "tag.class.class", leaving out the children that are empty. */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const decimal = (value) => value.toFixed(2).replace("-", "−");
const someIds = (ids) => ids.slice(0, MOST_IDS).join(", ") + (ids.length > MOST_IDS ? ` and ${ids.length - MOST_IDS} more` : "");

function badge(text, tag = text) {
  const node = element("span.badge", text);
  node.dataset.tag = tag;
  return node;
}

/** A statement's code, place and wording, under the heading or stem that it continues. */
function statement(item, ...badges) {
  const place = [data.manyGrades && item.grade, item.domain].filter(Boolean).join(" · ");
  const stem = item.context && Object.assign(element("p.stem", item.context.split(" > ").at(-1)), { title: item.context });
  return element(
    "div.statement",
    element("p.heading", element("b", item.id), badges.flat(), Object.assign(element("span.quiet", place), { title: place })),
    stem,
    element("p.wording", item.text),
    item.official && element("details", element("summary", badge("Reworded"), " Official wording"), element("p", item.official)),
  );
}

/** The panel's word on a pair, if it has one. */
function panelBadge(standard, target) {
  const ruling = standard.rulings.get(target);
  return ruling && badge(`Panel: ${ruling.status === "stale" || !ruling.relation ? ruling.status : ruling.relation}`, ruling.tags[0]);
}

function stepBar(picks) {
  const steps = picks.map((pick, index) => {
    const step = element("span", pick.gain > 0.035 && String(index + 1));
    step.dataset.step = Math.min(index + 1, 3);
    step.style.width = `${100 * pick.gain}%`;
    return step;
  });
  const bar = Object.assign(element("div.steps", steps), { ariaHidden: "true" });
  return element("div.explained", bar, element("span", "R² ", element("b", decimal(picks.at(-1)?.r2 ?? 0))));
}

function pickRow(standard, pick, index) {
  const target = data.targets[pick.target];
  const step = element("span.step", String(index + 1));
  step.dataset.step = Math.min(index + 1, 3);
  const body = statement(target, panelBadge(standard, target));
  if (pick.twins.length) body.append(element("p.quiet", `Same wording: ${someIds(pick.twins)}`));
  return element("li", step, body, element("span.figure", element("b", `+${decimal(pick.gain)}`), element("span.quiet", `to ${decimal(pick.r2)}`)));
}

function candidateList(standard) {
  const first = standard.candidates.slice(0, 3).map(([target]) => data.targets[target].id);
  const details = element("details.candidates", element("summary", `${counted(standard.candidates.length, "candidate")}, starting with ${first.join(", ")}`));
  const row = ([index, similarity], rank) => {
    const picked = standard.picks.findIndex((pick) => pick.target === index) + 1;
    const target = data.targets[index];
    const figure = element("span.figure", element("b", decimal(similarity)), element("span.quiet", "similarity"));
    return element("li", element("span.step", String(rank + 1)), statement(target, picked && badge(`Pick ${picked}`), panelBadge(standard, target)), figure);
  };
  details.addEventListener("toggle", () => details.append(element("ol", standard.candidates.map(row))), { once: true });
  return details;
}

const badges = (item) => item.tags.filter((tag) => tag !== "Reworded").map((tag) => badge(tag));

function standardRow(standard) {
  const compared = standard.candidates.length > 0;
  const picks = standard.picks.map((pick, index) => pickRow(standard, pick, index));
  const nothing = compared ? "No target is similar enough to be picked." : "There is no target for this subject and grade.";
  return element(
    "article.standard",
    element("div", statement(standard, badges(standard)), compared && stepBar(standard.picks)),
    element("div", picks.length ? element("ol", picks) : element("p.quiet", nothing), compared && candidateList(standard)),
  );
}

function targetRow(target) {
  const pickers = target.pickedBy.length ? `Picked by ${counted(target.pickedBy.length, "standard")}: ${someIds(target.pickedBy)}` : "";
  return element("article.target", statement(target, badges(target)), element("p.quiet", pickers || (target.twinPicked && "A target of the same wording is picked.")));
}

/** Show the marks in "within [-20-] {+100+}" as deleted and inserted words. */
function changedWords(change) {
  const pieces = change.split(/\[-(.+?)-\]|\{\+(.+?)\+\}/s);
  return element("p.change", pieces.map((piece, index) => piece && (index % 3 ? element(index % 3 === 1 ? "del" : "ins", piece) : piece)));
}

/** A panel judges the official wording, not the study's rewording. */
function rulingSide(side) {
  const official = side.item && { ...side.item, text: side.item.official || side.item.text, official: "" };
  const node = official ? statement(official) : element("div.statement", element("p.heading", element("b", side.id || "The whole pool of targets")));
  if (side.change) node.append(element("p.quiet", "Since it was judged:"), changedWords(side.change));
  return node;
}

function rulingRow(ruling) {
  const status = ruling.adjudicator && ruling.status !== "stale" ? `Ruling by ${ruling.adjudicator}` : ruling.status;
  return element(
    "article.ruling",
    rulingSide(ruling.source),
    element("div.relation", badge(ruling.relation || ruling.status, ruling.tags[0]), ruling.relation && element("p", status), ruling.panelists.split("; ").map((vote) => element("p.quiet", vote))),
    rulingSide(ruling.target),
    ruling.comments && element("p.quiet.comments", `Comments: ${ruling.comments}`),
  );
}
