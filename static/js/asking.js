// The page on which a new device waits to be let in to its seat.

const EVERY = 1500; // ms
const STILL_WAITING = 202;

async function look() {
  const answer = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (answer && answer.status !== STILL_WAITING && answer.status < 500) location.reload();
  else setTimeout(look, EVERY);
}

setTimeout(look, EVERY);
