// Blue and vermilion from Okabe and Ito's palette; shapes differ too.
const BLUE = "#0072b2";
const VERMILION = "#d55e00";

// Plotly reads a few HTML tags in its labels.
const asLabel = (text) => text.replace(/[&<>]/g, (found) => `&#${found.charCodeAt(0)};`);

function plot(place, traces, xTitle, yTitle, height) {
  const axis = (text) => ({ title: { text, standoff: 6 }, zeroline: false, automargin: true, fixedrange: true });
  const layout = {
    height,
    margin: { t: 10, r: 10, b: 10, l: 10 },
    font: { family: "system-ui, sans-serif" },
    xaxis: axis(xTitle),
    yaxis: axis(yTitle),
    bargap: 0.05,
    dragmode: false,
    showlegend: traces.filter((trace) => trace.name).length > 1,
    legend: { orientation: "h", x: 0, y: 1.08 },
  };
  return Plotly.newPlot(place, traces, layout, { responsive: true, displayModeBar: false });
}

function scatter(songs, artists, nameOf, onSong) {
  const points = (name, rows, label, marker) => ({
    name,
    marker,
    mode: "markers",
    x: rows.map((row) => row.mattr),
    y: rows.map((row) => row.rhyme_density),
    text: rows.map((row) => asLabel(label(row))),
    hoverinfo: "text+x+y",
  });
  const isCrowded = songs.length > 300;
  const traces = [
    points("Songs", songs, nameOf, { color: BLUE, size: isCrowded ? 4 : 7, opacity: isCrowded ? 0.3 : 0.7 }),
    points("Artists", artists, (row) => row.artist, { color: VERMILION, size: 8, symbol: "diamond", opacity: 0.85 }),
  ];
  plot("scatter", traces, "Vocabulary (MATTR)", "Rhyme density", 440).then((chart) =>
    chart.on("plotly_click", ({ points: [point] }) => point.curveNumber === 0 && onSong(songs[point.pointIndex])),
  );
}

// Every chart needs its cell of the grid before the first one measures its width.
function smallCharts(id, measures, draw) {
  const places = measures.map(() => element("div", {}));
  show(id, ...places);
  measures.forEach((measure, index) => draw(places[index], measure));
}

function histogram(place, { x, y }, title) {
  plot(place, [{ type: "bar", x, y, marker: { color: BLUE }, hoverinfo: "x+y" }], title, "Songs", 220);
}

function trend(place, years, { key, title }) {
  const known = years.filter((row) => row[key] !== null);
  const x = known.map((row) => row.year);
  const values = (ending) => known.map((row) => row[key + ending] ?? row[key]);
  const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "skip" };
  const traces = [
    { ...edge, y: values("_low") },
    { ...edge, y: values("_high"), fill: "tonexty", fillcolor: "rgba(0, 114, 178, 0.2)" },
    { x, y: values(""), mode: "lines+markers", marker: { size: 4 }, line: { color: BLUE }, hoverinfo: "x+y" },
  ];
  plot(place, traces, "Year", title, 240).then(() => Plotly.relayout(place, { "xaxis.tickformat": "d" }));
}
