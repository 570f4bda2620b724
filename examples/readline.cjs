// Gives Node.js the game's readline(), print() and printErr(): node --require ./readline.cjs bot.js
const { readSync } = require("node:fs");

/** @returns {string} The next line of stdin. The process ends when there is none. */
function readline() {
  const bytes = [];
  const byte = Buffer.alloc(1);
  while (readSync(0, byte) === 1) {
    if (byte[0] === 0x0a) return Buffer.from(bytes).toString();
    bytes.push(byte[0]);
  }
  process.exit(0);
}

Object.assign(globalThis, { readline, print: console.log, printErr: console.error });
