// Gives a song's rhyme groups colours, so that groups which stand near each other differ.

const COLOURS = 7;
const NEIGHBOURS = 24;

// `marks` is the group of each mark in reading order. The largest groups choose first.
function colourGroups(marks) {
  const places = new Map();
  marks.forEach((group, at) => (places.get(group) ?? places.set(group, []).get(group)).push(at));
  const colours = new Map();
  for (const [group, own] of [...places].sort((a, b) => b[1].length - a[1].length)) {
    const clashes = Array(COLOURS).fill(0);
    for (const at of own) {
      for (let other = at - NEIGHBOURS; other <= at + NEIGHBOURS; other++) {
        if (colours.has(marks[other])) clashes[colours.get(marks[other])] += 1 / (other - at) ** 2;
      }
    }
    // Among colours that clash equally little, each is taken in turn.
    const inTurn = range(COLOURS).map((step) => (colours.size + step) % COLOURS);
    colours.set(group, inTurn.find((colour) => clashes[colour] === least(clashes)));
  }
  return colours;
}
