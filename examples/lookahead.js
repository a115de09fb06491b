// A bot in JavaScript that searches: it asks for play-outs of each option, and takes the best.
// Try: mantis arena "exec:node examples/lookahead.js" random --games 10
"use strict";
const readline = require("node:readline");

const GAMES = 6; // for each option; every option is tried in the same games
const TURNS = 1; // play on to the end of this turn, and judge the position there
const NOT_SEARCHED = ["character", "brief", "promise", "pick", "draw"];

const lines = readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const write = (message) => console.log(JSON.stringify(message));
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

async function read() {
  const { value, done } = await lines.next();
  return done ? process.exit() : JSON.parse(value);
}

function ask(request) {
  write(request);
  return read(); // the reply is always the next line
}

// From 0 for a loss to 1 for a win. A witness wants everyone healthy and far along the road.
function worth(game, me) {
  if (game.outcome) return game.won ? 1 : game.outcome === "draw" ? 0.4 : 0;
  const danger = (seat) => (game.wounds[seat] / 8) ** 2;
  const others = game.roles.map((_role, seat) => seat).filter((seat) => seat !== me);
  if (game.roles[me] === "assassin") return 0.4 + 0.3 * (Math.max(...others.map(danger)) - danger(me));
  const friends = others.filter((seat) => game.roles[seat] === "witness");
  return 0.5 + 0.03 * Math.min(...game.pawns) - 0.15 * sum([me, ...friends].map(danger));
}

// A forecast costs far less than play-outs, so it weeds out the cards that would do nothing.
async function works(option, { kind, chosen }) {
  if (kind !== "play" || !option.card) return true;
  const cards = [...chosen, option.card].map((card) => card.name);
  return !(await ask({ ask: "forecast", cards })).cards.at(-1).idle;
}

async function decide(decision) {
  const { kind, options, view } = decision;
  if (options.length === 1 || NOT_SEARCHED.includes(kind)) return { choose: 0 };
  const worths = [];
  for (const [index, option] of options.entries()) {
    if (await works(option, decision)) {
      const { games } = await ask({ ask: "play_outs", option: index, games: GAMES, turns: TURNS });
      worths.push(sum(games.map((game) => worth(game, view.seat))) / GAMES);
    } else {
      worths.push(-1);
    }
  }
  const note = worths.map((each) => each.toFixed(2)).join(" ");
  return { choose: worths.indexOf(Math.max(...worths)), note };
}

(async () => {
  for (;;) {
    const message = await read();
    if (message.type === "decide") write(await decide(message));
  }
})();
