// A bot as it is written for the game.
for (let points = Number(readline()); points > 0; points--) readline();
for (;;) {
  const verticalSpeed = Number(readline().split(" ")[3]);
  print(`0 ${verticalSpeed < -34 ? 4 : 2}`);
}
