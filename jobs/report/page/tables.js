// Users' text only ever enters the page as text nodes.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function show(id, ...children) {
  document.getElementById(id).replaceChildren(...children);
}

const whole = (value) => (value === null ? "" : value.toLocaleString("en"));
const fixed = (value, digits = 3) => (value === null ? "" : value.toFixed(digits));

// A column has a `title`, a `cell` function, and perhaps `isNumber` and a `sorted` direction.
function table(columns, rows, whenEmpty) {
  if (!rows.length) return element("p", { className: "note" }, whenEmpty);
  const style = (column) => ({ className: column.isNumber ? "number" : "" });
  const head = columns.map((column) =>
    element("th", { ...style(column), scope: "col", ariaSort: column.sorted ?? null }, column.title),
  );
  const body = rows.map((row, index) =>
    element("tr", {}, ...columns.map((one) => element("td", style(one), one.cell(row, index)))),
  );
  return element("table", {}, element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...body));
}

function counts(title, rows, whenEmpty) {
  const columns = [
    { title, isNumber: true, cell: (row) => whole(row[1]) },
    { title: "Reason", cell: (row) => row[0] },
  ];
  return table(columns, rows, whenEmpty);
}

function intervalBar(low, mean, high, [least, most]) {
  const percent = (value) => (100 * (value - least)) / (most - least || 1);
  const range = element("span", { className: "range" });
  const dot = element("span", { className: "mean" });
  Object.assign(range.style, { left: `${percent(low)}%`, width: `${percent(high) - percent(low)}%` });
  dot.style.left = `${percent(mean)}%`;
  return element("div", { className: "interval", ariaHidden: "true" }, range, dot);
}

// A column also has the `key` that it sorts by. Empty cells come last either way.
function searchableTable(columns, rows, textOf) {
  const PAGE = 50;
  const search = document.getElementById("search");
  const more = document.getElementById("more");
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const texts = new Map(rows.map((row) => [row, plain(textOf(row))]));
  const collator = new Intl.Collator(undefined, { numeric: true });
  let order = null;
  let shown = PAGE;

  function sortBy(column) {
    const sign = order?.column === column ? -order.sign : column.isNumber ? -1 : 1;
    const compare = column.isNumber ? (a, b) => a - b : collator.compare;
    const isEmpty = (row) => row[column.key] === null || row[column.key] === "";
    rows.sort((a, b) => isEmpty(a) - isEmpty(b) || sign * compare(a[column.key], b[column.key]));
    order = { column, sign };
    draw(PAGE);
    document.querySelector("#songs th[aria-sort] button")?.focus();
  }

  function draw(count) {
    const words = plain(search.value).split(/\s+/);
    const found = rows.filter((row) => words.every((word) => texts.get(row).includes(word)));
    const heads = columns.map((column) => ({
      ...column,
      title: element("button", { onclick: () => sortBy(column) }, column.title),
      sorted: order?.column === column ? (order.sign > 0 ? "ascending" : "descending") : null,
    }));
    shown = Math.min(count, found.length);
    show("songs", table(heads, found.slice(0, shown), "No song matches."));
    show("found", `${whole(shown)} of ${whole(found.length)}`);
    more.hidden = shown === found.length;
  }

  search.oninput = () => draw(PAGE);
  more.onclick = () => draw(shown + 4 * PAGE);
  draw(PAGE);
}
