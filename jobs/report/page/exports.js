// Saves tables as CSV, and charts as SVG or PNG with their title and source.

const PICTURE_WIDTH = 900;
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NOT_IN_XML = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Cs}]/gu;

function save(blob, title, ending) {
  const address = URL.createObjectURL(blob);
  const name = wordsIn(title.toLowerCase()).join("-").slice(0, 80) || "report";
  element("a", { href: address, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

// As in the command's own files, an apostrophe keeps a spreadsheet from running text as a formula.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${FORMULA.test(value) ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

function saveCsv(title, columns, rows) {
  const saved = columns.filter((column) => column.name);
  const lines = [saved.map(({ name }) => name), ...rows.map((row) => saved.map(({ value }) => value(row)))];
  const text = lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
  save(new Blob(["\ufeff", text], { type: "text/csv" }), title, "csv"); // Excel needs the mark to read UTF-8.
}

function picture(title, caption, draw) {
  const chart = draw(PICTURE_WIDTH - 40);
  chart.querySelectorAll("a").forEach((one) => one.replaceWith(...one.childNodes));
  const lines = [caption, citation()].flatMap((text) => text.match(/\S.{0,125}(?=\s|$)|\S{1,125}/gu) ?? []);
  const bottom = 66 + Number(chart.getAttribute("height"));
  const height = bottom + 16 * lines.length + 14;
  const image = canvas(PICTURE_WIDTH, height, title,
    shape("rect", { width: PICTURE_WIDTH, height, fill: "#fff" }),
    label(20, 34, shortened(title, 76), { "font-size": 19, "font-weight": "bold", fill: INK }),
    shape("g", { transform: "translate(20 50)" }, chart),
    lines.map((line, at) => label(20, bottom + 16 * at + 6, line, { "font-size": 11.5 })),
  );
  return new XMLSerializer().serializeToString(image).replace(NOT_IN_XML, "");
}

const saveSvg = (title, caption, draw) => save(new Blob([picture(title, caption, draw)], { type: "image/svg+xml" }), title, "svg");

async function savePng(title, caption, draw) {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(picture(title, caption, draw))}` });
  await image.decode();
  const pixels = element("canvas", { width: 2 * image.width, height: 2 * image.height });
  pixels.getContext("2d").drawImage(image, 0, 0, pixels.width, pixels.height);
  pixels.toBlob((blob) => save(blob, title, "png"));
}

// A titled table or chart with its buttons. `rows` are all of them, however many are on show.
function panel({ id, title, caption = "", columns, rows, draw }, ...content) {
  const action = (text, run) => button(text, run, { ariaLabel: `Save ${title} as ${text}` });
  const actions = rows.length > 0 && div("actions",
    action("CSV", () => saveCsv(title, columns, rows)),
    draw && [action("SVG", () => saveSvg(title, caption, draw)), action("PNG", () => savePng(title, caption, draw))],
  );
  const head = div("panel-head", element("h3", { dir: "auto" }, title), actions);
  return element("section", { id, className: "panel" }, head, caption && note(caption), ...content);
}
