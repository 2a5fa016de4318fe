// The map of every standard against every target: a pixel for each pair, stretched to fit.

const RAMP = [[247, 250, 253], [123, 175, 219], [12, 48, 92]];
const UNCOMPARED = -128;
const MOST_PIXELS = 12_000_000; // Browsers refuse a canvas that is much larger,
const LONGEST_SIDE = 16_000; // or longer than this.
const MOST_LABELS = 60;
const MOST_DOTTED = 130;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function colour(level) {
  const along = Math.min(Math.max(level, 0), 1) * (RAMP.length - 1);
  const index = Math.min(Math.floor(along), RAMP.length - 2);
  return [...RAMP[index].map((from, channel) => from + (RAMP[index + 1][channel] - from) * (along - index)), 255];
}

/** Return the items grouped by a field, in order of first appearance. */
function groupedBy(items, field) {
  const groups = new Map();
  for (const item of items) groups.get(item[field])?.push(item) ?? groups.set(item[field], [item]);
  return groups;
}

/** One side of the map: banded by grade if there are several, else by domain. */
function axisOf(items) {
  const grades = groupedBy(items, "place");
  const bands = grades.size > 1 ? grades : groupedBy(items, "domain");
  const ordered = [...bands.values()].flatMap((band) => [...groupedBy(band, "domain").values()].flat());
  const labels = [...bands].map(([name, band]) => [grades.size > 1 ? band[0].grade : name, band.length]);
  return { items: ordered, bands: labels, place: new Map(ordered.map((item, index) => [item, index])) };
}

class SimilarityMap {
  constructor(root) {
    this.part = (selector) => root.querySelector(selector);
    const plot = this.part(".plot");
    const point = (event) => {
      const box = plot.getBoundingClientRect();
      const [down, across] = [(event.clientY - box.top) / box.height, (event.clientX - box.left) / box.width];
      this.moveTo(Math.floor(down * this.rows.items.length), Math.floor(across * this.columns.items.length));
    };
    plot.addEventListener("pointermove", point);
    plot.addEventListener("pointerdown", point);
    plot.addEventListener("focus", () => this.moveTo(...this.cursor));
    plot.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      this.moveTo(...this.cursor.map((at, side) => at + ARROWS[event.key][side] * (event.shiftKey ? 10 : 1)));
    });
    this.part(".ramp").style.background = `linear-gradient(to right, ${RAMP.map((rgb) => `rgb(${rgb})`)})`;
  }

  show(allCells, pool) {
    const cells = allCells.filter((cell) => cell.pool.length);
    this.rows = axisOf(cells.flatMap((cell) => cell.standards));
    this.columns = axisOf(pool);
    const [height, width] = [this.rows.items.length, pool.length];
    const tooLarge = cells.some((cell) => cell.similarities === null) || height * width > MOST_PIXELS || Math.max(height, width) > LONGEST_SIDE;
    const advice = cells.length > 1 ? " Choose a single grade at the top." : "";
    const excuse = !cells.length ? "These standards have no targets to be compared with." : tooLarge && `This map is too large to draw.${advice}`;
    Object.assign(this.part(".empty"), { hidden: !excuse, textContent: excuse || "" });
    this.part("figure").hidden = Boolean(excuse);
    if (excuse) return;
    this.percents = this.matrix(cells);
    this.paint(width, height);
    this.label("rows");
    this.label("columns");
    this.markPicks(width, height);
    this.cursor = [0, 0];
    this.part(".cursor").removeAttribute("d");
    this.part("figcaption").replaceChildren();
  }

  matrix(cells) {
    const width = this.columns.items.length;
    const percents = new Int8Array(this.rows.items.length * width).fill(UNCOMPARED);
    for (const cell of cells) {
      const bytes = atob(cell.similarities);
      const columns = cell.pool.map((target) => this.columns.place.get(target));
      let next = 0;
      for (const standard of cell.standards) {
        const start = this.rows.place.get(standard) * width;
        for (const column of columns) percents[start + column] = bytes.charCodeAt(next++);
      }
    }
    return percents;
  }

  paint(width, height) {
    const values = [...new Set(this.percents)].filter((value) => value !== UNCOMPARED);
    const low = Math.max(Math.min(...values), 0);
    const high = Math.max(...values, low + 1);
    const palette = new Uint8ClampedArray(4 * 256); // What was not compared stays transparent.
    for (const value of values) palette.set(colour((value - low) / (high - low)), 4 * (value - UNCOMPARED));
    const image = new ImageData(width, height);
    const [pixels, colours] = [new Uint32Array(image.data.buffer), new Uint32Array(palette.buffer)];
    this.percents.forEach((value, index) => (pixels[index] = colours[value - UNCOMPARED]));
    const canvas = Object.assign(this.part("canvas"), { width, height });
    canvas.getContext("2d").putImageData(image, 0, 0);
    canvas.classList.toggle("shrunk", Math.max(width, height) > 600);
    this.part(".map").style.cssText = `--rows: ${height}; --columns: ${width}`;
    this.part(".low").textContent = low ? decimal(low / 100) : "0 or less";
    this.part(".hatched").hidden = !this.percents.includes(UNCOMPARED);
    this.part(".high").textContent = decimal(high / 100);
  }

  label(side) {
    const { items, bands } = this[side];
    const band = ([name, size]) => {
      const node = Object.assign(element("div", size / items.length > 0.018 && element("span", name)), { title: name });
      node.style.flex = size;
      return node;
    };
    this.part(`.${side}:not(.ids)`).replaceChildren(...(bands.length <= MOST_LABELS ? bands.map(band) : []));
    this.part(`.${side}.ids`).replaceChildren(...(items.length <= MOST_LABELS ? items.map((item) => element("div", element("span", item.id))) : []));
  }

  markPicks(width, height) {
    const dotted = Math.max(width, height) <= MOST_DOTTED;
    const dot = (row) => (pick) => `M${this.columns.place.get(data.targets[pick.target]) + 0.5} ${row + 0.5}h0`;
    const path = dotted ? this.rows.items.flatMap((standard, row) => standard.picks.map(dot(row))).join("") : "";
    this.part("svg").setAttribute("viewBox", `0 0 ${width} ${height}`);
    for (const name of [".halo", ".dots"]) this.part(name).setAttribute("d", path);
    this.part(".dotted").hidden = !dotted;
  }

  moveTo(...wanted) {
    const sides = [this.rows.items, this.columns.items];
    const [row, column] = (this.cursor = wanted.map((at, side) => Math.min(Math.max(at, 0), sides[side].length - 1)));
    const percent = this.percents[row * sides[1].length + column];
    const figure = percent === UNCOMPARED ? ["Not compared"] : ["Similarity", element("b", decimal(percent / 100))];
    this.part(".cursor").setAttribute("d", `M${column} ${row}h1v1h-1zM0 ${row + 0.5}H${column}M${column + 0.5} 0V${row}`);
    this.part("figcaption").replaceChildren(statement(sides[0][row]), element("p.relation", figure), statement(sides[1][column]));
  }
}
