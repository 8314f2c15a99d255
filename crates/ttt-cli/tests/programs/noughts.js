// A game against a computer that opens in the centre, and then takes the first empty square.
// It asks through `readline`.
const readline = require("readline");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const grid = Array(9).fill(" ");
const keys = readline.createInterface({ input: process.stdin, output: process.stdout });

function show() {
  const rows = [0, 3, 6].map((start) => grid.slice(start, start + 3).join(" | "));
  console.log(rows.join("\n--+---+--\n"));
}

// Makes a move, and says whether the game goes on.
function play(square, mark, victory) {
  grid[square] = mark;
  const hasWon = LINES.some((line) => [...line].every((at) => grid[at] === mark));
  if (!hasWon && grid.includes(" ")) return true;
  show();
  console.log(hasWon ? victory : "It's a draw.");
  keys.close();
  return false;
}

function ask() {
  show();
  keys.question("Your move (1-9): ", (reply) => {
    const square = Number(reply) - 1;
    if (grid[square] !== " ") {
      console.log("Choose an empty square.");
      ask();
    } else if (play(square, "O", "You win!") && play(grid.indexOf(" "), "X", "I win!")) {
      ask();
    }
  });
}

grid[4] = "X";
ask();
