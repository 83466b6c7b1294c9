// The sweep's page: a plot and a table of the points that pass the filters. Users' text only ever
// reaches the document as text nodes.
"use strict";

/** @typedef {{name: string, unit: string, choice: boolean}} Column */
/**
 * @typedef {object} Point
 * @property {number} number
 * @property {string[]} cells  one for each column, as it is shown
 * @property {(number|null)[]} values  the same as numbers, where they are
 * @property {string} status
 * @property {boolean} front
 * @property {string} reason
 * @property {string} command
 */
/** @typedef {{ticks: [number, string][], place: (point: Point) => number|null}} Scale */

const MOST_TABLE_ROWS = 200;
/** A column with more values than this is filtered by a range, not by a list. */
const MOST_LISTED_VALUES = 24;
const FRAME = { left: 84, right: 880, top: 14, bottom: 372 };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** @type {{columns: Column[], objectives: string[], points: Point[]}} */
const sweep = JSON.parse(byId("data").textContent ?? "");
/** @type {((point: Point) => boolean)[]} */
const filters = [];
const order = { column: -1, sign: 1 };
/** @type {Point|undefined} */
let chosen = sweep.points.find((point) => point.front) ?? sweep.points[0];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node|string)[]} children
 */
function html(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string|number>} attributes
 */
function svg(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = text;
  return node;
}

/** @param {Point} point */
const kindOf = (point) => (point.front ? "front" : point.status === "ok" ? "ok" : "failed");
/** @param {Point} point */
const statusOf = (point) => (point.front ? "ok, front" : point.status);
/** @param {number} column */
const textsOf = (column) =>
  [...new Set(sweep.points.map((point) => point.cells[column]))].filter(Boolean);
/** @param {number} column */
const isNumeric = (column) =>
  sweep.points.every((point) => point.values[column] !== null || point.cells[column] === "");

/**
 * The SI prefix in which a column is plotted and filtered.
 * @param {number} column
 */
function unitOf(column) {
  const { name, unit } = sweep.columns[column];
  const largest = sweep.points.reduce(
    (most, p) => Math.max(most, Math.abs(p.values[column] ?? 0)),
    0,
  );
  const prefixed = /^(Hz|V|W|J|s|A|Ah)$/.test(unit) && largest > 0;
  const step = prefixed ? Math.max(-5, Math.min(3, Math.floor(Math.log10(largest) / 3))) : 0;
  const prefix = ["f", "p", "n", "µ", "m", "", "k", "M", "G"][step + 5];
  return { size: 1000 ** step, heading: unit ? `${name} (${prefix}${unit})` : name };
}

/**
 * @param {number} column
 * @param {Point[]} points
 * @param {number} from  where the axis starts, in the plot's units
 * @param {number} to
 * @returns {Scale}
 */
function scaleOf(column, points, from, to) {
  if (!isNumeric(column)) {
    const texts = textsOf(column);
    const at = (/** @type {number} */ index) => from + ((index + 0.5) / texts.length) * (to - from);
    return {
      ticks: texts.map((text, index) => [at(index), text]),
      place: (point) => (point.cells[column] ? at(texts.indexOf(point.cells[column])) : null),
    };
  }
  const { size } = unitOf(column);
  const values = points.flatMap((point) => point.values[column] ?? []).map((value) => value / size);
  let low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  let high = values.reduce((a, b) => Math.max(a, b), low);
  const margin = (high - low) * 0.06 || Math.abs(low) * 0.06 || 1;
  [low, high] = [low - margin, high + margin];
  const decade = 10 ** Math.floor(Math.log10((high - low) / 8));
  const step = decade * ([1, 2, 5].find((factor) => (high - low) / (decade * factor) <= 8) ?? 10);
  const at = (/** @type {number} */ value) => from + ((value - low) / (high - low)) * (to - from);
  /** @type {Scale["ticks"]} */
  const ticks = [];
  for (let index = Math.ceil(low / step); index * step <= high && ticks.length < 12; ++index) {
    ticks.push([at(index * step), String(Number((index * step).toPrecision(10)))]);
  }
  return {
    ticks,
    place: (point) => {
      const value = point.values[column];
      return value === null ? null : at(value / size);
    },
  };
}

/**
 * @param {Point} point
 * @param {PointerEvent} event
 */
function showTip(point, event) {
  const tip = byId("tip");
  const lines = sweep.columns.map((column, index) =>
    html("tr", html("td", column.name), html("td", point.cells[index])),
  );
  tip.replaceChildren(
    html("b", `Point ${point.number}: ${statusOf(point)}`),
    html("table", ...lines),
  );
  tip.hidden = false;
  const box = byId("figure").getBoundingClientRect();
  const [x, y] = [event.clientX - box.left, event.clientY - box.top];
  tip.style.left = `${x > box.width / 2 ? x - tip.offsetWidth - 14 : x + 14}px`;
  tip.style.top = `${Math.max(0, Math.min(y - 20, box.height - tip.offsetHeight))}px`;
}

/**
 * @param {Scale} x
 * @param {Scale} y
 * @param {string} across
 * @param {string} up
 */
function axesOf(x, y, across, up) {
  const { left, right, top, bottom } = FRAME;
  return [
    ...x.ticks.flatMap(([at, text]) => [
      svg("line", { x1: at, x2: at, y1: top, y2: bottom, class: "grid" }),
      svg("text", { x: at, y: bottom + 18, "text-anchor": "middle", class: "tick" }, text),
    ]),
    ...y.ticks.flatMap(([at, text]) => [
      svg("line", { x1: left, x2: right, y1: at, y2: at, class: "grid" }),
      svg("text", { x: left - 8, y: at + 4, "text-anchor": "end", class: "tick" }, text),
    ]),
    svg("text", { x: (left + right) / 2, y: bottom + 42, "text-anchor": "middle" }, across),
    svg(
      "text",
      { transform: `translate(14 ${(top + bottom) / 2}) rotate(-90)`, "text-anchor": "middle" },
      up,
    ),
  ];
}

/** @param {Point[]} points */
function drawPlot(points) {
  const [across, up] = ["across", "up"].map((id) => selectById(id).selectedIndex);
  const x = scaleOf(across, points, FRAME.left, FRAME.right);
  const y = scaleOf(up, points, FRAME.bottom, FRAME.top);
  const plot = byId("plot");
  plot.replaceChildren(...axesOf(x, y, unitOf(across).heading, unitOf(up).heading));

  const placed = points.flatMap((point) => {
    const [cx, cy] = [x.place(point), y.place(point)];
    return cx === null || cy === null ? [] : [{ point, cx, cy }];
  });
  // The front is a curve only in the plane of its two objectives.
  const shown = [across, up].map((column) => sweep.columns[column].name);
  if (sweep.objectives.length === 2 && sweep.objectives.every((name) => shown.includes(name))) {
    const front = placed.filter(({ point }) => point.front).sort((a, b) => a.cx - b.cx);
    plot.append(svg("polyline", { points: front.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }));
  }
  for (const kind of ["failed", "ok", "front"]) {
    for (const { point, cx, cy } of placed.filter(({ point }) => kindOf(point) === kind)) {
      const r = (placed.length > 300 ? 3 : 5) + (point.front ? 1.5 : 0);
      const mark = svg("circle", { cx, cy, r, class: point === chosen ? `${kind} chosen` : kind });
      mark.addEventListener("pointerenter", (event) => showTip(point, event));
      mark.addEventListener("pointerleave", () => (byId("tip").hidden = true));
      mark.addEventListener("click", () => choose(point));
      plot.append(mark);
    }
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function compare(a, b) {
  const { column, sign } = order;
  if (column < 0) return sign * (a.number - b.number);
  const [left, right] = [a.values[column], b.values[column]];
  if (left !== null && right !== null) return sign * (left - right);
  const blanksLast = Number(!a.cells[column]) - Number(!b.cells[column]);
  return blanksLast || sign * a.cells[column].localeCompare(b.cells[column], "en");
}

/** @param {Point[]} points */
function drawTable(points) {
  const headings = ["point", ...sweep.columns.map((column) => column.name)].map((name, index) => {
    const arrow = order.column === index - 1 ? (order.sign > 0 ? " ▲" : " ▼") : "";
    const button = html("button", name + arrow);
    button.onclick = () => {
      order.sign = order.column === index - 1 ? -order.sign : 1;
      order.column = index - 1;
      draw();
    };
    return html("th", button);
  });
  const rows = [...points]
    .sort(compare)
    .slice(0, MOST_TABLE_ROWS)
    .map((point) => {
      const cells = [String(point.number), ...point.cells, statusOf(point)];
      const row = html("tr", ...cells.map((text) => html("td", text)));
      row.className = point === chosen ? `${kindOf(point)} chosen` : kindOf(point);
      row.tabIndex = 0;
      row.onclick = () => choose(point);
      row.onkeydown = (event) => void (event.key === "Enter" && choose(point));
      return row;
    });
  const head = html("thead", html("tr", ...headings, html("th", "status")));
  byId("table").replaceChildren(head, html("tbody", ...rows));
  const cut = points.length > rows.length ? ` The table shows the first ${rows.length}.` : "";
  byId("count").textContent = `${points.length} of ${sweep.points.length} points match.${cut}`;
}

/** @param {Point} point */
function choose(point) {
  chosen = point;
  draw();
}

function draw() {
  const points = sweep.points.filter((point) => filters.every((keeps) => keeps(point)));
  byId("tip").hidden = true;
  drawPlot(points);
  drawTable(points);
  if (!chosen) return;
  const heading = html("b", `Point ${chosen.number}: ${statusOf(chosen)}. `);
  const reason = chosen.reason ? `${chosen.reason}. ` : "";
  byId("chosen").replaceChildren(heading, `${reason}To run it again:`, html("pre", chosen.command));
}

/** @param {number} column */
function listFilter(column) {
  const options = textsOf(column).map((text) => new Option(text, text));
  const select = html("select", new Option("any", ""), ...options);
  filters.push((point) => !select.value || point.cells[column] === select.value);
  return html("label", `${sweep.columns[column].name} `, select);
}

/** @param {number} column */
function rangeFilter(column) {
  const { size, heading } = unitOf(column);
  const inputs = [1, -1].map((sign) => {
    const placeholder = sign > 0 ? "from" : "to";
    const input = Object.assign(html("input"), { type: "number", step: "any", placeholder });
    filters.push((point) => {
      const value = Number(((point.values[column] ?? NaN) / size).toPrecision(12));
      return input.value === "" || sign * (value - input.valueAsNumber) >= 0;
    });
    return input;
  });
  return html("label", `${heading} `, ...inputs);
}

function addControls() {
  filters.push((point) => {
    const show = selectById("show").value;
    return show === "all" || show === kindOf(point) || (show === "ok" && point.front);
  });
  const names = sweep.columns.map((column) => column.name);
  sweep.columns.forEach(({ name, choice }, column) => {
    const listed = choice && (textsOf(column).length <= MOST_LISTED_VALUES || !isNumeric(column));
    if (listed) byId("filters").append(listFilter(column));
    else if (choice || sweep.objectives.includes(name)) byId("filters").append(rangeFilter(column));
  });
  // It opens on the objectives, or on the first axis where the second objective does not vary.
  const varied = sweep.objectives
    .map((name) => names.indexOf(name))
    .filter((column, rank) => column >= 0 && (rank === 0 || textsOf(column).length > 1));
  const [across, up] = varied.length > 1 ? varied : [0, varied[0] ?? 0];
  for (const [id, column] of Object.entries({ across, up })) {
    selectById(id).append(...names.map((name) => new Option(name)));
    selectById(id).selectedIndex = column;
  }
  for (const form of document.forms) {
    form.oninput = draw;
    form.onsubmit = (event) => event.preventDefault();
  }
}

addControls();
draw();
