// The view lives in the address, so that Back, reloading and a sent link all bring it back.

let state = {};

function readState() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  state = { ...Object.fromEntries(parameters), pick: parameters.getAll("pick") };
}

function addressOf(wanted) {
  const pairs = Object.entries(wanted).flatMap(([name, values]) => [values ?? []].flat().map((value) => [name, value]));
  return `#${new URLSearchParams(pairs)}`;
}

// The present view with some changes, and another view with only the feature and language kept.
const changed = (changes) => addressOf({ ...state, song: null, row: null, ...changes });
const viewAddress = (view, settings) => addressOf({ view, feature: state.feature, language: state.language, ...settings });

function go(address, { replace = false } = {}) {
  if (replace) history.replaceState(history.state, "", address);
  else if (address !== location.hash) history.pushState({ cameFrom: location.hash }, "", address);
  render({ isNew: true });
}

function followLinks(event) {
  const address = event.target.closest("a")?.getAttribute("href");
  if (!address?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(address);
}
