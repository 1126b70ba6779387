// Notes what this browser saw of each shoe, so that a reveal is held to more than its own word.

const notes = new Map();

// Storage carries the notes across reloads and tabs. Where it is blocked, they last for the page.
function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`shoes ${key}`)) ?? notes.get(key);
  } catch {
    return notes.get(key);
  }
}

function save(key, seen) {
  try {
    localStorage.setItem(`shoes ${key}`, JSON.stringify(seen));
  } catch {
    notes.set(key, seen);
  }
}

/** Which cards a shoe holds, from its game's rules or from its reveal. */
export const makeup = ({ decks, removed_ranks = [], infinite_deck }) =>
  `${infinite_deck ? "infinite" : decks} ${removed_ranks}`;

/** A seed can be set only on a shoe that has dealt nothing. */
const newShoe = ({ commitment, player_seed, available, rules }) => ({
  commitment,
  player_seed,
  makeup: makeup(rules),
  rounds: [],
  hasGaps: !available.includes("set_player_seed"),
});

const continues = (cards, earlier) =>
  earlier?.every((code, place) => code === null || code === cards[place]);

/**
 * Take note of a view, and of the step that it follows. Its round came from the shoe that the view
 * before it committed to.
 */
export function witness(key, view, follows = view.step - 1) {
  const cards = view.round?.cards_dealt ?? [];
  const seen = load(key) ?? { step: view.step, cards, shoe: newShoe(view) };
  const { shoe } = seen;
  shoe.hasGaps ||= view.step !== seen.step && follows !== seen.step;
  if (cards.length && String(cards) !== String(seen.cards)) {
    if (continues(cards, shoe.rounds.at(-1))) shoe.rounds.pop();
    shoe.rounds.push(cards);
  }
  if (view.commitment !== shoe.commitment) {
    if (shoe.rounds.length || shoe.hasGaps) seen.retired = shoe;
    seen.shoe = newShoe(view);
  } else if (!shoe.rounds.length) {
    shoe.player_seed = view.player_seed;
  }
  save(key, { ...seen, step: view.step, cards });
}

/** The last shoe that was retired after dealing: its commitment, player's seed and rounds. */
export const retiredShoe = (key) => load(key)?.retired;
