// Draws tables. A column with a `title` is shown, and one with a `name` is saved and can sort.
// `value` gives a row's plain value; `cell`, if there is one, what is shown in its place.

const FIRST_ROWS = 50;
const MORE_ROWS = 200;
const collator = new Intl.Collator("en", { numeric: true });

function table(columns, rows, { whenEmpty = "Nothing to show.", isMuted, head } = {}) {
  if (!rows.length) return note(whenEmpty);
  const shown = columns.filter((column) => column.title !== undefined);
  const style = (column) => ({ className: column.style ?? "" });
  const heads = shown.map((column) => head?.(column) ?? element("th", { ...style(column), scope: "col" }, column.title));
  const body = rows.map((row) =>
    element("tr", { className: isMuted?.(row) ? "muted" : "" }, shown.map((one) => element("td", style(one), (one.cell ?? one.value)(row)))),
  );
  return div("scrolls", element("table", {}, element("thead", {}, element("tr", {}, heads)), element("tbody", {}, body)));
}

const isNumber = (column) => column.style?.includes("number");

// The order that the address asks for; by default the chosen feature, highest first.
function sorting(columns) {
  const column = columns.find(({ name, title }) => title && name && name === state.sort) ?? columns.find((one) => one.isFeature);
  const rises = state.order ? state.order === "up" : !isNumber(column) || column.name === "rank";
  return { column, rises };
}

// Empty cells come last either way. So do unranked rows, if the order is by a figure.
function sorted(columns, rows, isMuted) {
  const { column, rises } = sorting(columns);
  const compare = isNumber(column) ? (a, b) => a - b : collator.compare;
  const keyed = rows.map((row) => {
    const value = column.value(row) ?? "";
    return { row, value, tier: 2 * (column.isFigure === true && isMuted(row)) + (value === "") };
  });
  keyed.sort((a, b) => a.tier - b.tier || (rises ? 1 : -1) * compare(a.value, b.value));
  return keyed.map(({ row }) => row);
}

// A panel whose table sorts by any column and grows on request.
function longTable({ columns, rows, isMuted, whenEmpty, ...settings }) {
  const { column: chosen, rises } = sorting(columns);
  const ordered = sorted(columns, rows, isMuted);
  const count = Math.min(Math.max(Number(state.rows) || 0, FIRST_ROWS), rows.length);

  function head(column) {
    if (!column.name) return null;
    const order = column === chosen ? (rises ? "down" : "up") : null;
    const sort = () => go(changed({ sort: column.isFeature ? null : column.name, order, rows: null }));
    const ariaSort = column === chosen ? (rises ? "ascending" : "descending") : null;
    return element("th", { className: column.style ?? "", scope: "col", ariaSort }, button(column.title, sort, { id: `sort-${column.name}` }));
  }

  const more = () => go(changed({ rows: count + MORE_ROWS }), { replace: true });
  return panel({ ...settings, columns, rows: ordered },
    table(columns, ordered.slice(0, count), { whenEmpty, isMuted, head }),
    count < rows.length && note(`The first ${whole(count)} of ${whole(rows.length)}. `, button("Show more", more, { id: "more" })),
  );
}
