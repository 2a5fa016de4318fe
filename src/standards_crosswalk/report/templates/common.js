// What both pages' scripts use.

const counted = (number, noun) => `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;

/** Fold case, accents and curly apostrophes, which a reader does not type. */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

/** Return a test of whether a folded text holds every word of a query. */
function holdsAll(query) {
  const words = folded(query).split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

addEventListener("submit", (event) => event.preventDefault());
addEventListener("beforeprint", () => (document.querySelector(".record").open = true));
