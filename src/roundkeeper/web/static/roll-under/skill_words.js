// What the skill editor calls a skill's tags and effects. The keys are those of a skill in a file.
export const CLASSES = { fighter: "Fighter", mage: "Mage", cleric: "Cleric" };
export const COSTS = { action: "An Action", bonus: "A Bonus", reaction: "A Reaction" };
export const TARGETS = {
  enemy: "One enemy",
  ally: "One ally",
  self: "Its user",
  formation: "Its user and all allies",
  area: "An area",
  "": "Anybody",
};
export const TRIGGERS = {
  hit: "Somebody is hit",
  miss: "An enemy misses",
  spell: "An enemy casts a spell",
  fall: "Somebody falls to 0 hp",
  "": "At any time",
};
export const DURATIONS = {
  instant: "An instant",
  round: "One round",
  sustain: "While sustained with a Bonus",
  encounter: "The encounter",
  lasting: "Until the GM ends it",
};
export const DISTANCES = { "": "At any distance", engaged: "Only when engaged", apart: "Only when apart" };

export const LIMITS = {
  once: "It works once an encounter",
  "no-refresh": "Its limits outlast the encounter",
  "kept-on-failure": "A failure spends no use",
  spell: "It is a spell, so it can be countered",
};

// `first` is what an effect starts as, and its type picks the control. One that `lasts` needs a duration.
export const EFFECTS = {
  damage: { label: "Deals damage", first: "1d6" },
  strike: { label: "Hits with the user's weapon", first: true },
  heal: { label: "Heals", first: "1d6" },
  shove: { label: "Shoves the target apart from everybody", first: true },
  cleanse: { label: "Ends the target's conditions", first: true },
  condition: { label: "Gives a condition", first: "shaken", lasts: true },
  roll: { label: "Changes the stat for rolls by", first: 2, lasts: true },
  armor: { label: "Changes armor by", first: 2, lasts: true },
  "damage-bonus": { label: "Changes damage dealt by", first: 2, lasts: true },
  blunt: { label: "Softens the next hit taken by", first: "1d6", lasts: true },
  "next-hit": { label: "Adds to the next weapon hit", first: "1d6", lasts: true },
  "next-spell": { label: "Adds to the next spell's damage", first: "1d6", lasts: true },
  "next-spell-roll": { label: "Changes the stat for the next spell by", first: 2, lasts: true },
  "spares-allies": { label: "The next spell spares allies", first: true, lasts: true },
  counter: { label: "Counters the target's next spell", first: true, lasts: true },
};
