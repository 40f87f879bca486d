const MEASURES = [
  { key: "rhyme_density", title: "Rhyme density", meaning: "The share of syllables that are part of a rhyme." },
  { key: "multi_syllable", title: "Multi-syllable rhymes", digits: 1, meaning: "Rhymes of two or more syllables, per 100 syllables." },
  { key: "mattr", title: "Vocabulary", meaning: "The share of distinct words among any 50 in a row (MATTR)." },
  { key: "sophistication", title: "Sophistication", meaning: "The share of words outside the language's 5,000 commonest." },
];
const MOST_POINTS = 4000;
const MOST_ARTIST_POINTS = 300;
const COLOURS = 7;

const data = JSON.parse(document.getElementById("data").textContent);
const records = ({ columns, rows }) => rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
const songs = records(data.songs);
const artists = records(data.artists);
const titleOf = (song) => song.title || `Song ${song.id}`;
const nameOf = (song) => [song.artist, titleOf(song)].filter(Boolean).join(" – ");
const figure = ({ key, title, digits }) => ({ key, title, isNumber: true, cell: (row) => fixed(row[key], digits) });

function openSong(song) {
  const lines = data.lyrics?.[song.row];
  if (!lines) return;
  const known = MEASURES.filter(({ key }) => song[key] !== null);
  const figures = known.map(({ key, title, digits }) => `${title} ${fixed(song[key], digits)}`);
  show("song-title", nameOf(song));
  show("song-figures", `${figures.join(" · ")}. Syllables with one number rhyme; the letters are the end-rhyme scheme.`);
  show("lyrics", ...lines.map(([letter, ...pieces]) => {
    const text = element("span", { dir: "auto" });
    for (let at = 0; at < pieces.length; at += 2) {
      const group = pieces[at + 1];
      const mark = element("mark", { className: `group-${group % COLOURS}` }, pieces[at]);
      mark.dataset.group = group;
      text.append(group ? mark : pieces[at]);
    }
    return element("div", {}, element("b", {}, letter), text);
  }));
  document.getElementById("song").showModal();
  document.getElementById("song").scrollTop = 0;
}

const ARTIST = { key: "artist", title: "Artist", cell: (row) => row.artist };
const PLACE = { title: "#", isNumber: true, cell: (_, index) => String(index + 1) };
const TITLE = {
  key: "title",
  title: "Title",
  cell: (song) => (data.lyrics?.[song.row] ? element("button", { onclick: () => openSong(song) }, titleOf(song)) : titleOf(song)),
};

function rankBy(measure) {
  const { key, digits } = measure;
  const winners = (rows, content) => content.winners[key].map((row) => rows.find((one) => one.row === row));
  const best = winners(artists, data.artists);
  const ends = (row) => [row[`${key}_low`] ?? row[key], row[`${key}_high`] ?? row[key]];
  const scale = [Math.min(...best.flatMap(ends)), Math.max(...best.flatMap(ends))];
  const artistColumns = [
    PLACE,
    ARTIST,
    { title: "Songs", isNumber: true, cell: (row) => whole(row.songs) },
    figure({ ...measure, title: "Mean" }),
    { title: "95% interval", isNumber: true, cell: (row) => ends(row).map((end) => fixed(end, digits ?? 2)).join("–") },
    { title: "", cell: (row) => intervalBar(ends(row)[0], row[key], ends(row)[1], scale) },
  ];
  show("top-artists", table(artistColumns, best, "No artist has enough songs with this figure."));
  show("top-songs", table([PLACE, TITLE, ARTIST, figure({ ...measure, title: "Value" })], winners(songs, data.songs), "No song has this figure."));
  show("meaning", measure.meaning);
  for (const button of document.getElementById("measures").children) {
    button.ariaPressed = String(button.textContent === measure.title);
  }
}

function drawRankings() {
  const { songs: all, ranked, fewestSongs } = data.counts;
  show("summary", `${data.source}: ${whole(all)} songs by ${whole(data.artists.all)} artists. ${whole(ranked)} songs are ranked.`);
  show("artists-note", `${whole(data.artists.ranked)} artists have the ${fewestSongs} ranked songs that it takes. Where intervals overlap, the order is not sure.`);
  show("measures", ...MEASURES.map((measure) => element("button", { onclick: () => rankBy(measure) }, measure.title)));
  rankBy(MEASURES[0]);
}

function drawCharts() {
  const hasBoth = (row) => row.mattr !== null && row.rhyme_density !== null;
  // The list starts with the winners, and goes on as a random sample.
  const points = songs.filter((song) => song.ranked && hasBoth(song)).slice(-MOST_POINTS);
  const prolific = artists.filter(hasBoth).sort((a, b) => b.songs - a.songs).slice(0, MOST_ARTIST_POINTS);
  const sampled = points.length === MOST_POINTS ? "A random sample of " : "";
  show("scatter-note", `${sampled}${whole(points.length)} ranked songs, and the means of the ${whole(prolific.length)} artists with the most songs.`);
  scatter(points, prolific, nameOf, openSong);
  const measured = MEASURES.filter(({ key }) => data.distributions[key]);
  smallCharts("distributions", measured, (place, { key, title }) => histogram(place, data.distributions[key], title));
  if (data.years) {
    document.getElementById("years-section").hidden = false;
    smallCharts("years", measured, (place, measure) => trend(place, records(data.years), measure));
  }
}

function drawSongs() {
  const missing = data.counts.songs - songs.length;
  const listed = missing ? `To keep this page small, ${whole(missing)} songs are not listed: these are the winners and a random sample. Rankings, distributions and trends count them all. ` : "";
  const opening = data.lyrics ? `${whole(Object.keys(data.lyrics).length)} songs, those underlined, open to their lyrics.` : "Score with --detail, and songs open to their lyrics.";
  show("songs-note", listed + opening);
  const columns = [
    TITLE,
    ARTIST,
    ...(data.years ? [figure({ key: "year", title: "Year", digits: 0 })] : []),
    { key: "language", title: "Language", cell: (song) => song.language },
    { key: "words", title: "Words", isNumber: true, cell: (song) => whole(song.words) },
    ...[...MEASURES, { key: "mtld", title: "MTLD", digits: 1 }].map(figure),
  ];
  searchableTable(columns, songs.toSorted((a, b) => a.row - b.row), (song) => `${nameOf(song)} ${song.id}`);
}

function drawGaps() {
  const { rows, reasons, first } = data.rejected;
  const columns = ["File", "Line", "Id", "Reason"].map((title, at) => ({ title, cell: (row) => row[at] }));
  show("unranked", counts("Songs", data.leftOut, "Every song is ranked."));
  show("notes", counts("Songs", data.notes, "No feature is empty."));
  show("rejected", counts("Rows", reasons, "No rejected rows lie beside the scores."));
  if (rows) {
    show("rejected-rows", element("p", { className: "note" }, `The first ${first.length} of ${whole(rows)}:`), table(columns, first));
  }
}

drawRankings();
drawSongs();
drawGaps();
drawCharts();
