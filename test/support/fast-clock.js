// Lets a test make a server's work seem to take longer than it does.
const realNow = performance.now.bind(performance);
let [since, shown, speed] = [0, 0, 1];

performance.now = () => shown + speed * (realNow() - since);

export function setClockSpeed(times) {
  [shown, since, speed] = [performance.now(), realNow(), times];
}
