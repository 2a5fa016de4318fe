// The overview's search.

const articles = [...document.querySelectorAll("[data-search]")];
const query = document.querySelector("[name=search]");

function filterCrosswalks() {
  const matches = holdsAll(query.value);
  for (const article of articles) article.hidden = !matches(folded(article.dataset.search));
  const shown = articles.filter((article) => !article.hidden).length;
  document.querySelector(".count").textContent = `Showing ${shown} of ${counted(articles.length, "crosswalk")}.`;
}

query.addEventListener("input", filterCrosswalks);
addEventListener("pageshow", filterCrosswalks);
