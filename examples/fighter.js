// A bot in JavaScript: it fights threats as a witness, and players as the assassin.
// Try: mantis arena "exec:node examples/fighter.js" random --games 50
"use strict";
const readline = require("node:readline");

const USUAL = ["forward", "heal", "deck", "silent", "done", "conserve", "event", "hang_up"];

const amount = (card, does) =>
  card.effects.reduce((sum, effect) => sum + (effect.do === does ? effect.amount : 0), 0);

function worth(option, { kind, card, view }) {
  const hostile = view.role === "assassin";
  const fighting = hostile || view.event_is_unseen || view.damage_needed > 0;
  const hurt = view.wounds[view.seat] > 1;
  const use = (held) => fighting * amount(held, "damage") + hurt * amount(held, "heal");

  if (option.kind === "play") return Math.max(...view.hand.map(use));
  if (option.card && (kind === "play" || kind === "last_gasp")) return use(option.card);
  if (option.outcome) return hostile ? option.outcome.partner : -option.outcome.partner;
  if (option.kind === "player") {
    if (option.seat === view.seat) return 1;
    return hostile && amount(card, "damage") ? 1 : -1;
  }
  return USUAL.includes(option.kind) ? 0.5 : 0;
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type !== "decide") return; // other lines are news, and need no answer
  const worths = message.options.map((option) => worth(option, message));
  const answer = { choose: worths.indexOf(Math.max(...worths)) };
  if (message.kind === "character") answer.say = "Good evening.";
  console.log(JSON.stringify(answer)); // standard output is for answers; notes go to console.error
});
