// A view's page as a reader meets it: node page.js FOLDER CHECK..., from view_test.sh.
"use strict";
const assert = require("node:assert/strict");
const path = require("node:path");
const { openTab } = require("../book/chromium.js");

const [folder, ...chosen] = process.argv.slice(2);
const textOf = (tab, selector) => tab.run((query) => document.querySelector(query).textContent, selector);
const countOf = (tab, selector) => tab.run((query) => document.querySelectorAll(query).length, selector);

const checks = {
  // A bare 32 x 32 tile, for a matrix of 64 x 32.
  async conflicts(tab) {
    assert.match(await textOf(tab, '#source .chosen [data-name="Bank conflicts"]'), /^1,984$/);
    assert.match(await textOf(tab, '#source .chosen [data-name="Sectors"]'), /^256the fewest$/);
    assert.match(await textOf(tab, "#warp-verdict"), /takes 32 turns where 1 would do/);
    assert.equal(await countOf(tab, "#places > :first-child .queued"), 31);
    await tab.click("#source .counted button");
    assert.match(await textOf(tab, "#warp-verdict"), /128 bytes of in, which lie in 4 sectors: the fewest/);

    // The second group has the right half. With the keyboard alone, to its tile[1][2].
    await tab.run(() => { showGroup(1); document.querySelector("#next").focus(); });
    await tab.press("Enter");
    await tab.run(() => document.querySelector("#local .grid").focus());
    for (const key of ["Enter", "ArrowDown", "ArrowRight", "ArrowRight"]) await tab.press(key);
    assert.equal(await textOf(tab, "#local .chosen"), "1,34");
    assert.match(await textOf(tab, "#detail"),
      /^tile\[1\]\[2\] = .*a copy of in\[1\]\[34\]Work-item \(34,1\) wrote it .* step 1.*work-item \(33,2\) reads it/);

    // The page's own count of turns, over all its warps, is the simulator's.
    assert.equal(await tab.run(() => sites.flat().filter(([{ array }]) => array.isLocal).map(costOf)
      .reduce((sum, { taken, least }) => sum + taken - least, 0)), 1984 / 2);
  },
  async race(tab) {
    await tab.click(".finding button");
    assert.match(await textOf(tab, "#step-name"), /^Step 2 /);
    assert.match(await textOf(tab, "#detail"), /Race: .* tile_a\[\d+\]\[\d+\] .*No barrier orders the two/);
    await tab.click("#back");
    assert.equal(await countOf(tab, ".grid .fault"), 0);
  },
  // Eight work-items for five elements, and no local memory.
  async overrun(tab) {
    assert.match(await textOf(tab, "#source"), /<\/script><img src=x> @ACCESSES@/);
    assert.equal(await countOf(tab, "img"), 0);
    assert.match(await textOf(tab, "#detail"), /Overrun: work-item 5 reads a\[5\] on line 3, but a has 5 elements/);
    assert.equal(await textOf(tab, "#global .strays"), "Outside the array:a[5]a[6]a[7]");
    assert.match(await textOf(tab, "#local"), /uses none/);
    assert.equal(await countOf(tab, "#lanes .idle"), 24);
  },
  async endless(tab) {
    assert.match(await textOf(tab, "#range"), /stopped before it finished/);
    assert.match(await textOf(tab, '#source [data-line="2"]'), /still in this loop/);
  },
  async broken(tab) {
    assert.match(await textOf(tab, '#source [data-line="2"] .remark'), /undeclared identifier/);
    assert.equal(await countOf(tab, "#group[hidden], #warp[hidden]"), 2);
  },
  // `clbook new`'s program.
  async program(tab) {
    assert.match(await textOf(tab, "#summary"), /^No findings/);
    assert.match(await textOf(tab, "#source .head"), /^kernel\.cl/);
    assert.match(await textOf(tab, "#warp-verdict"), /32 lanes want 128 bytes/);
  },
};

async function checkAll(tab) {
  for (const name of chosen) {
    await tab.resize(1280, 900);
    await tab.open(path.join(folder, `${name}.html`));
    await checks[name](tab);
    assert.doesNotMatch(await textOf(tab, "main"), /NaN|undefined|Infinity/);
    await tab.resize(375, 700);
    assert.ok(await tab.run(() => document.documentElement.scrollWidth <= innerWidth), `${name} is too wide`);
    assert.deepEqual(tab.faults, []);
  }
}

(async () => {
  process.exitCode = 1; // Node just stops if the browser dies while it waits.
  const tab = await openTab(path.join(folder, `browser-${chosen[0]}`));
  await checkAll(tab).then(() => (process.exitCode = 0), console.error);
  await tab.close();
})();
