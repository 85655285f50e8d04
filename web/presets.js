/** The contest problems come from the server. @type {import("./api.js").Preset[]} */
export const classics = [
  {
    title: "Eight queens",
    summary: "In how many ways can eight queens stand so that none attacks another?",
    request: { question: "place", size: "8", with: "8Q", count: true },
  },
  {
    title: "Queens that cover the board",
    summary: "How few queens occupy or attack every square?",
    request: { question: "cover", size: "8", with: "Q" },
  },
  {
    title: "Knights that cover the board",
    summary: "How few knights occupy or attack every square, and in how many ways?",
    request: { question: "cover", size: "8", with: "N", count: true },
  },
  {
    title: "The most bishops",
    summary: "How many bishops can stand so that none attacks another?",
    request: { question: "pack", size: "8", with: "B", count: true },
  },
  {
    title: "Peaceable queens",
    summary: "How large can two equal armies of queens be, if neither attacks the other?",
    request: { question: "peace", size: "7", with: "Q" },
  },
  {
    title: "Rooks among walls",
    summary: "Walls end a rook's lines. How many rooks can now stand with no attacks?",
    request: { question: "pack", size: "7", with: "R", put: "#b2,#d2,#f3,#c4,#e4,#b5,#d6,#f6" },
  },
];
