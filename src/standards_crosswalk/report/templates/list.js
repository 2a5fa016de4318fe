// A list with a search and filters, drawn a few rows at a time.

const FIRST_ROWS = 10;
const MORE_ROWS = 25;
const PRINTED_ROWS = 100; // Or as many as are on the screen.

class List {
  /** An item has `tags`, `domain` and `grade`. `searched` gives the texts that a search reads. */
  constructor(root, draw, searched) {
    Object.assign(this, { root, draw, searched, folded: new Map(), rows: root.querySelector(".rows") });
    this.fields = root.querySelector("form").elements;
    root.querySelector("form").addEventListener("input", () => this.filter());
    root.querySelector("[name=more]").addEventListener("click", () => this.readOn(MORE_ROWS));
    root.querySelector("[name=all]").addEventListener("click", () => this.readOn(Infinity));
    addEventListener("beforeprint", () => {
      this.beforePrint = this.rows.childElementCount;
      this.extend(PRINTED_ROWS - this.beforePrint);
    });
    addEventListener("afterprint", () => {
      for (const row of [...this.rows.children].slice(this.beforePrint)) row.remove();
      this.extend(0);
    });
  }

  show(items) {
    this.items = items;
    this.offer("domain", (values) => values.sort(new Intl.Collator("en", { numeric: true }).compare));
    this.offer("grade", (values) => values);
    this.filter();
  }

  /** Let a filter choose among the items' values, keeping its choice if that is still there. */
  offer(name, ordered) {
    const select = this.fields[name];
    const values = ordered([...new Set(this.items.map((item) => item[name]).filter(Boolean))]);
    const chosen = values.length > 1 && values.includes(select.value) ? select.value : "";
    select.replaceChildren(new Option("All", ""), ...values.map((value) => new Option(value, value)));
    select.value = chosen;
    select.parentElement.hidden = values.length < 2;
  }

  filter() {
    const [search, tag, domain, grade] = ["search", "tag", "domain", "grade"].map((name) => this.fields[name].value.trim());
    const matches = holdsAll(search);
    const found = this.items.filter(
      (item) =>
        (!tag || item.tags.includes(tag)) &&
        (!domain || item.domain === domain) &&
        (!grade || item.grade === grade) &&
        (!search || matches(this.text(item))),
    );
    // Whoever types a whole code wants that statement, before those that mention it.
    const named = (item) => Boolean(search) && folded(item.id) === folded(search);
    this.found = found.sort((a, b) => named(b) - named(a));
    this.filters = [search && `“${search}”`, tag, domain, grade].filter(Boolean).join(", ");
    this.rows.replaceChildren();
    this.extend(FIRST_ROWS);
  }

  text(item) {
    if (!this.folded.has(item)) this.folded.set(item, folded(this.searched(item).join(" ")));
    return this.folded.get(item);
  }

  extend(number) {
    const start = this.rows.childElementCount;
    for (const item of this.found.slice(start, start + Math.max(number, 0))) this.rows.append(this.draw(item));
    const [shown, found] = [this.rows.childElementCount, this.found.length];
    const part = shown < found ? `the first ${shown.toLocaleString("en-US")} of ` : "";
    const amount = found ? `Showing ${part}${counted(found, this.root.dataset.noun)}` : `No ${this.root.dataset.noun} found`;
    this.root.querySelector(".count").textContent = this.filters ? `${amount} for: ${this.filters}.` : `${amount}.`;
    this.root.querySelector(".more").hidden = shown === found;
  }

  /** Add rows, and take the keyboard to the first of them. */
  readOn(number) {
    const start = this.rows.childElementCount;
    this.extend(number);
    Object.assign(this.rows.children[start], { tabIndex: -1 }).focus({ preventScroll: true });
  }
}
