// The view of all songs, or of those that match a search, a group or a reason.

const notice = (...children) => element("p", { className: "notice" }, ...children);
const filterNotice = (text) =>
  element("p", { id: "filter", className: "notice", role: "status" }, element("b", {}, "Filtered: "), `${text} `, link("Show all", viewAddress(state.view)));

function songTable(title, rows, columnSettings) {
  const isMuted = (song) => unrankedBecause(song) !== "";
  const ranked = rows.filter((song) => !isMuted(song)).length;
  const rest = ranked < rows.length ? " The others are marked, and come after them." : "";
  const sample = listsEverySong() ? "" : ` This page lists only a sample, so ranks past ${about.top} are not shown.`;
  const caption = rows.length ? `Ranked ${inLanguage()}: ${whole(ranked)} of ${whole(rows.length)}.${rest}${sample}` : "";
  return longTable({ id: "songs", title, caption, columns: songColumns(columnSettings), rows, isMuted, whenEmpty: `No ${NOUN} matches.` });
}

function songsView() {
  let rows = allSongs();
  const filters = [];
  if (Object.hasOwn(data.groupings, state.by) && state.group !== undefined) {
    rows = songsIn(state.by, data.groupings[state.by].labels.indexOf(state.group));
    filters.push(`with ${groupingName(state.by)} “${state.group}”`);
  }
  if (state.reason) {
    rows = rows.filter((song) => about.reasons[songs.reason[song]][0] === state.reason);
    filters.push(`left out as “${state.reason}”`);
  }
  if (state.q) {
    rows = findSongs(rows, state.q);
    filters.push(`that match “${state.q}”`);
  }
  return [
    featureIntroduction(),
    filters.length > 0 && filterNotice(`${whole(rows.length)} of ${counted(allSongs().length, NOUN)}, those ${filters.join(" and ")}.`),
    state.q && artistChips(`${capital(ARTIST)}s:`, findGroups("artist", state.q)),
    songTable(`${[`${capital(NOUN)}s`, ...filters].join(" ")}: ${measure().title}`, rows),
  ];
}
