// The shuffle of docs/reference/shuffle.md, written again so that a check trusts no server code.

const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

export async function commitmentTo(seed) {
  const digest = await sha256(fromHex(seed));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function* words({ seed, player_seed }, reshuffles) {
  const text = new TextEncoder().encode(player_seed);
  const input = Uint8Array.of(...new Uint8Array(8), ...fromHex(seed), ...text);
  const counters = new DataView(input.buffer);
  counters.setUint32(0, reshuffles);
  for (let block = 0; ; block++) {
    counters.setUint32(4, block);
    const digest = new DataView((await sha256(input)).buffer);
    for (let place = 0; place < 32; place += 2) yield digest.getUint16(place);
  }
}

/** Words past the last whole multiple would favour the first cards, so they are skipped. */
async function below(limit, stream) {
  for (;;) {
    const { value } = await stream.next();
    if (value < 65536 - (65536 % limit)) return value % limit;
  }
}

/** Yield a shoe's cards in order, without any that are on the table. */
async function* shuffled(reveal, reshuffles = 0, onTable = []) {
  const ranks = [..."A23456789TJQK"].filter((rank) => !reveal.removed_ranks?.includes(rank));
  const deck = [..."SHDC"].flatMap((suit) => ranks.map((rank) => rank + suit));
  const stream = words(reveal, reshuffles);
  while (reveal.infinite_deck) yield deck[await below(deck.length, stream)];
  const pile = Array(reveal.decks).fill(deck).flat();
  for (const code of onTable) pile.splice(pile.indexOf(code), 1);
  for (let place = 0; place < pile.length; place++) {
    const pick = place + (await below(pile.length - place, stream));
    [pile[place], pile[pick]] = [pile[pick], pile[place]];
    yield pile[place];
  }
}

/** Whether a reveal gives these rounds' cards. A null is a card that was never shown. */
export async function deals(reveal, rounds) {
  let [shoe, reshuffles] = [shuffled(reveal), 0];
  for (const cards of rounds) {
    const onTable = [];
    for (const seen of cards) {
      let next = await shoe.next();
      if (next.done) {
        shoe = shuffled(reveal, ++reshuffles, [...onTable]);
        next = await shoe.next();
      }
      if (seen !== null && seen !== next.value) return false;
      onTable.push(next.value);
    }
  }
  return true;
}
