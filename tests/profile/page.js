// A profile's page as a reader meets it: node page.js FOLDER CHECK, from profiler_test.sh.
"use strict";
const assert = require("node:assert/strict");
const path = require("node:path");
const { openTab } = require("../book/chromium.js");

const [folder, chosen] = process.argv.slice(2);
const textOf = (tab, selector) => tab.run((query) => document.querySelector(query).textContent, selector);

const checks = {
  async add(tab) {
    assert.match(await textOf(tab, "#memory svg"), /3,080 bytes read.*1,540 bytes written/);
    assert.match(await textOf(tab, "#roofline svg"), /this kernel/);
    assert.doesNotMatch(await tab.run(() => document.querySelector("main").innerHTML), /NaN|Infinity/);
  },
  async million(tab) {
    assert.match(await textOf(tab, "#tables"), /clRetainEvent: CL_INVALID_EVENT \(-58\)1,000,000/);
  },
  async failures(tab) {
    assert.match(await textOf(tab, "#tables"), /Failed calls.*clCreateBuffer: CL_INVALID_VALUE/);
    assert.match(await textOf(tab, "#conclusion"), /calls failed/);
    assert.equal(await tab.run(() => document.querySelector("#failed").hidden), false);
  },
  // Exercise 7.4's skeleton: zooming in to the middle, and pointing at a kernel there.
  async timeline(tab) {
    await tab.click("#in");
    await tab.run(() => {
      const { y, spans } = rows.find((row) => row.spans[0].name === "warm");
      canvas.onpointermove({ offsetX: xOf(spans[12].start + 50000), offsetY: y + 5 });
    });
    assert.match(await textOf(tab, "#detail"), /^warm: 105 µs.*waited 52 µs/);
    assert.equal(await tab.run(() => view.width / length), 0.5);
  },
};

async function check(tab) {
  await tab.resize(1200, 900);
  await tab.open(path.join(folder, "clbook-profile.html"));
  await checks[chosen](tab);
  assert.deepEqual(tab.faults, []);
}

(async () => {
  process.exitCode = 1; // Node just stops if the browser dies while it waits.
  const tab = await openTab(path.join(folder, `browser-${chosen}`));
  await check(tab).then(() => (process.exitCode = 0), console.error);
  await tab.close();
})();
