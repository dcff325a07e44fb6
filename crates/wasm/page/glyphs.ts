// Numeric annotation glyphs, as a book prints them.

const MOVE_MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];

// Where common fonts lack the printed symbol, as for 14 and 15, the usual typed form stands in.
// prettier-ignore
const SYMBOLS: Partial<Record<number, string>> = {
  7: "□", 8: "□", 9: "(worst move)", 10: "=", 11: "=", 12: "=", 13: "∞", 14: "+/=", 15: "=/+",
  16: "±", 17: "∓", 18: "+−", 19: "−+", 20: "+−−", 21: "−−+", 22: "⊙", 23: "⊙", 26: "○", 27: "○",
  32: "↻", 33: "↻", 36: "↑", 37: "↑", 40: "→", 41: "→", 44: "=/∞", 45: "=/∞", 132: "⇆", 133: "⇆",
  138: "⊕", 139: "⊕", 140: "∆", 141: "∇", 142: "≥", 143: "≤", 144: "=", 145: "RR", 146: "N",
  201: "(diagram)", 220: "(diagram)", 221: "(diagram)", 238: "○", 239: "⇔", 240: "⇗", 241: "⊞",
  242: "»", 243: "«", 244: "✕", 245: "⊥",
};

const graded = (what: string): string[] =>
  ["slight", "moderate", "decisive"].map((grade) => `${grade} ${what}`);
const poorOrGood = (what: string): string[] => [`poor ${what}`, `good ${what}`];

/** The standard's glyphs from 24 to 139 come in pairs: White's, and then Black's. */
const FIRST_PAIR = 24;
const PAIRS = [
  ...["space advantage", "lead in development"].flatMap(graded),
  ...["initiative", "lasting initiative", "attack"],
  ...["too little", "enough", "ample"].map((amount) => `${amount} compensation`),
  ...["centre control", "kingside control", "queenside control"].flatMap(graded),
  ...["weak back rank", "safe back rank"],
  ...["king safety", "king placement"].flatMap(poorOrGood),
  ...["very weak", "weak", "strong", "very strong"].map((grade) => `${grade} pawn structure`),
  ...["knight", "bishop", "rook", "queen"].flatMap((piece) => poorOrGood(`${piece} placement`)),
  ...poorOrGood("coordination"),
  ...["opening", "middlegame", "endgame"].flatMap((phase) =>
    ["very poor", "poor", "good", "very good"].map((grade) => `${grade} ${phase} play`),
  ),
  ...graded("counterplay"),
  ...["time pressure", "severe time pressure"],
];

/** What follows a move, such as `! ±`. A glyph with no symbol is put in words, if it has a meaning. */
export function glyphText(nags: readonly number[]): string {
  const marks = nags.map((nag) => MOVE_MARKS[nag]).filter(Boolean);
  const others = nags.filter((nag) => nag >= MOVE_MARKS.length).map(symbolOrWords);
  return [marks.join(" "), ...others].join(" ");
}

function symbolOrWords(nag: number): string {
  const words = PAIRS[Math.floor((nag - FIRST_PAIR) / 2)];
  const side = nag % 2 === 0 ? "White" : "Black";
  return SYMBOLS[nag] ?? (words ? `(${side}: ${words})` : `$${nag}`);
}
