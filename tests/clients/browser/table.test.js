// All that surrounds the board: undo, reload, languages, clocks, rules, study and sharing.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  click,
  load,
  middleOf,
  movesOf,
  paste,
  pgnOf,
  press,
  settled,
  setUp,
  sideLinesOf,
  stage,
  statusSays,
} from "./support.js";

const { at, root, isStatic } = await stage();

test("a reload keeps the game, and undo takes back the engine's reply too", () =>
  at("chess", async (page) => {
    await click(page, "g1 f3 b1 c3");
    const moves = await movesOf(page);
    assert.equal(moves.length, 4);
    await page.reload();
    await settled(page);
    assert.deepEqual(await movesOf(page), moves);
    await press(page, "undo");
    assert.deepEqual(await movesOf(page), moves.slice(0, 2));
  }));

test("a bad FEN is explained as text and changes nothing", () =>
  at("chess?moves=e2e4", async (page) => {
    await paste(page, "<b>8/8/8</b> w");
    await page.locator(".share .error", { hasText: "bad FEN '<b>8/8/8</b> w'" }).waitFor();
    assert.match(await page.inputValue("[name=fen]"), /4P3/);
    await page.goto(`${root}#/chess?fen=nonsense`);
    await statusSays(page, "Bad FEN 'nonsense'");
    await press(page, "newGame");
    await statusSays(page, "Your move");
  }));

test("the language is the browser's until it is switched, and the scoresheet follows", () =>
  at(
    "chess?moves=g1f3",
    async (page) => {
      assert.deepEqual([await page.locator("h1").innerText(), await movesOf(page)], ["Satranç", ["Af3"]]);
      await page.getByRole("button", { name: "English" }).click();
      await statusSays(page, "Black to move");
      await page.reload();
      await settled(page);
      assert.deepEqual([await page.locator("h1").innerText(), await movesOf(page)], ["Chess", ["Nf3"]]);
      await page.selectOption("[name=notation]", "tr");
      await page.locator(".sheet", { hasText: "Af3" }).waitFor();
    },
    { locale: "tr-TR" },
  ));

test("a Turkish scoresheet loads, its link opens it, and a side line can be left", () =>
  at("chess", async (page) => {
    await load(page, "1. e4 e5 2. Af3 Ac6");
    await statusSays(page, "White to move");
    await press(page, "share");
    await page.goto(await page.inputValue("[name=link]"));
    await page.locator(".sheet", { hasText: "Nc6" }).waitFor();
    await press(page, "back");
    await click(page, "d7 d6");
    assert.deepEqual([await movesOf(page), await sideLinesOf(page)], [["e4", "e5", "Nf3", "Nc6"], ["2… d6"]]);
    await press(page, "backToGame");
    await page.reload();
    await statusSays(page, "Move 3 of 4");
  }));

test("the school rules hold a touched piece and punish an illegal move", () =>
  at("chess", async (page) => {
    await setUp(page, { friend: true, school: true, clock: "5+0" });
    await click(page, "e2");
    await statusSays(page, "touched and must be moved");
    await click(page, "e5");
    await statusSays(page, "White gets a penalty point");
    assert.deepEqual(await page.locator(".clock, .penalties").allTextContents(), ["7:00", "Penalty 1", "5:00"]);
    await click(page, "d2 d4 e2 e4");
    assert.deepEqual(await movesOf(page), ["e4"]);
  }));

test("a flag falls", () =>
  at("alquerque", async (page) => {
    await page.clock.install();
    await setUp(page, { friend: true, clock: "1+0" });
    await click(page, "d3 c3");
    await page.clock.fastForward(61_000);
    await statusSays(page, /White wins.*time ran out/);
  }));

test("hint, flip, a draw offer and resigning", () =>
  at("chess?fen=6k1/5ppp/8/8/8/8/8/R3K3+w", async (page) => {
    await press(page, "hint");
    await statusSays(page, "Ra8#");
    const before = await middleOf(page, "h8");
    await press(page, "flip");
    assert.deepEqual((await middleOf(page, "a1")).map(Math.round), before.map(Math.round));
    await press(page, "offer");
    await press(page, "side1");
    await statusSays(page, "Black offers a draw");
    await press(page, "accept");
    await statusSays(page, "Agreement");
    await press(page, "undo");
    await press(page, "resign");
    await press(page, "side1");
    await statusSays(page, /White wins.*Resignation/);
  }));

test("Mangala keeps the score of five sets, which the players start in turn", () =>
  at("mangala", async (page) => {
    await setUp(page, { friend: true });
    for (const set of [1, 2, 3, 4, 5]) {
      await statusSays(page, `Player ${2 - (set % 2)} to move`);
      await press(page, "resign");
      await press(page, "side0");
      if (set < 5) await press(page, "nextSet");
    }
    await page.reload();
    await statusSays(page, /Player 2 wins.*3–2/);
    assert.deepEqual(await page.locator(".sets").allTextContents(), ["10101", "01010"]);
    await load(page, await pgnOf(page));
    await statusSays(page, /Player 2 wins.*3–2/);
  }));

test("study shows the best lines and the bar", () =>
  at("chess?moves=f2f3+e7e5+g2g4", async (page) => {
    await press(page, "study");
    await page.locator(".evaluation[aria-valuenow='0']").waitFor();
    await page.locator(".lines button", { hasText: "Qh4#" }).click();
    await statusSays(page, "Black wins");
  }));

test("in a solved game each move is marked with its value", () =>
  at("three-mens-morris?fen=1b1/bw1/w2+w+1+1+0", async (page) => {
    await press(page, "study");
    await page.locator(".values .win", { hasText: "c3Win in 1" }).waitFor();
    assert.deepEqual([await page.locator(".badge").count(), await page.locator(".lines button").count()], [5, 0]);
    assert.equal(await page.locator(".values h2").innerText(), "With perfect play: White wins in 1 ply");
  }));

test("a loaded game keeps its result, names, comments and variations, whatever is tried", () =>
  at("chess", async (page) => {
    const moves = "1. e4 {<b>best</b>} 1... e5 $1 (1... c5 2. Nf3) 2. Nf3";
    await load(page, `[White "Ayşe"]\n[Black "Ali"]\n[Termination "resignation"]\n\n${moves} 1-0`);
    await statusSays(page, /Ayşe wins.*Resignation/);
    assert.equal(await page.locator(".comment").innerText(), "<b>best</b>");
    await click(page, "b8 c6 f1 b5");
    await press(page, "undo");
    await page.locator(".notes summary").click();
    await page.locator("[name=comment]").fill("usual");
    await page.locator("[data-mark='!?']").click();
    await page.mouse.move(...(await middleOf(page, "f1")));
    await page.mouse.down({ button: "right" });
    await page.mouse.move(...(await middleOf(page, "c4")));
    await page.mouse.up({ button: "right" });
    await page.reload();
    await page.locator(".drawn .arrow").waitFor({ state: "attached" });
    await page.locator(".sheet > button").first().click();
    await settled(page);
    assert.ok(await page.locator("[name=undo]").isDisabled());
    const pgn = (await pgnOf(page)).replaceAll("\n", " ");
    assert.ok(pgn.includes('[White "Ayşe"]') && pgn.includes(`${moves} (2. Nf3 Nc6 $5 {usual [%cal Gf1c4]}) 1-0`), pgn);
  }));

test("under the school rules no side line, undo or double click gets round a duty or a penalty", () =>
  at("chess", async (page) => {
    await setUp(page, { friend: true, school: true, clock: "5+0" });
    await page.evaluate(() => (performance.now = () => 0));
    await click(page, "e2 e4 d7 d5 d5");
    assert.equal(await page.locator(".status [role=status] p").innerText(), "");
    await click(page, "g1 g3");
    await statusSays(page, "penalty point");
    await press(page, "back");
    await statusSays(page, "Side lines wait");
    await click(page, "a7 a6");
    await press(page, "last");
    await press(page, "undo");
    assert.deepEqual(await page.locator(".clock, .penalties").allTextContents(), ["7:00", "Penalty 1", "5:00"]);
    await click(page, "d7 d5");
    await statusSays(page, "g1 was touched");
    assert.deepEqual(await sideLinesOf(page), []);
  }));

test("the question to resign stays while zeka moves", () =>
  at("chess", async (page) => {
    await setUp(page, { level: 8 });
    await click(page, "e2");
    await page.mouse.click(...(await middleOf(page, "e4")));
    await press(page, "resign");
    assert.equal((await movesOf(page)).length, 2);
    await press(page, "confirm");
    await statusSays(page, "zeka wins");
  }));

test("a custom clock runs on after a hint has failed", { skip: isStatic }, () =>
  at("chess", async (page) => {
    await page.locator("[name=new]").click();
    await page.locator("label:has([value=friend])").click();
    await page.selectOption("[name=clock]", "custom");
    await page.locator("[name=minutes]").fill("7.5");
    await page.locator("dialog .primary").click();
    await click(page, "e2 e4");
    await page.route("**/api", (route) =>
      route.request().postData()?.includes('"hint"') ? route.abort() : route.continue(),
    );
    await press(page, "hint");
    await statusSays(page, "does not answer");
    await click(page, "e7");
    const before = await page.locator(".to-move .clock").innerText();
    await page.locator(".to-move .clock", { hasNotText: before }).waitFor();
    assert.equal(await page.locator(".clock").last().innerText(), "7:30");
  }),
);

test("the Turkish page reads K as the rook, refuses in Turkish, and opens a pasted link", () =>
  at(
    "chess?fen=8/8+w",
    async (page) => {
      await statusSays(page, "Geçersiz FEN");
      await press(page, "newGame");
      await load(page, '[FEN "4k3/8/8/8/8/8/8/R3K3 w"]\n\n1. Kd1');
      await page.locator("[data-cell=d1][aria-label='d1: Beyaz kale']").waitFor();
      await paste(page, "http://127.0.0.1:8064/#/mangala?moves=4+1");
      await page.locator("[data-cell=ws][aria-label='Birinci oyuncu, hazine. Taş sayısı: 1']").waitFor();
    },
    { locale: "tr-TR" },
  ));

test("a review finds the blunder, which can be tried again", () =>
  at("chess?moves=e2e4+e7e5+d1h5+b8c6+f1c4+g8f6+h5f7", async (page) => {
    await press(page, "review");
    await page.locator(".review.done li", { hasText: "3… Nf6??" }).locator("[name=tryAgain]").click();
    await click(page, "a7 a6");
    await statusSays(page, "no better");
    await press(page, "retry");
    await click(page, "g7 g6");
    await statusSays(page, "that is better");
    await press(page, "moves");
    assert.deepEqual([(await movesOf(page)).length, await sideLinesOf(page)], [7, ["3… a6", "3… g6"]]);
  }));

test("study says how to get values where it has none, and builds the tables", () =>
  at("victorious-4x4", async (page) => {
    await press(page, "study");
    await page.locator(".tables", { hasText: isStatic ? "zeka serve" : "can be solved" }).waitFor();
    assert.match(await page.locator(".lines b").first().innerText(), /^\d+%$/);
    if (isStatic) return;
    await page.locator("[name=build]").click();
    await page.locator(".tables progress").waitFor();
    await page.locator(".values h2", { hasText: "a draw" }).waitFor();
  }));

test("the rules tab shows each rule on a board", () =>
  at("mangala", async (page) => {
    await press(page, "rules");
    await page.locator(".lessons figcaption", { hasText: "moves again" }).waitFor();
    assert.equal(await page.locator(".lessons li:has(.board)").count(), await page.locator(".lessons li").count());
  }));

test("on a phone the steps are in sight of the whole board, whose numbers can be read", () =>
  at(
    "international-draughts?moves=32-28",
    async (page) => {
      const [steps, number] = [
        await page.locator(".steps").boundingBox(),
        await page.locator(".label.inside").last().boundingBox(),
      ];
      assert.ok(
        steps && number && steps.y + steps.height <= 720 && number.height >= 11,
        JSON.stringify([steps, number]),
      );
    },
    { viewport: { width: 390, height: 720 } },
  ));

test("the sound can be turned off, and stays off", () =>
  at("chess?moves=", async (page) => {
    const countTones = () => {
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function () {
        document.body.dataset.tones += "+";
        start.call(this);
      };
      document.body.dataset.tones = "";
    };
    await page.evaluate(countTones);
    await click(page, "e2 e4");
    await press(page, "sound");
    await click(page, "e7 e5");
    assert.equal(await page.locator("body").getAttribute("data-tones"), "+");
    await page.reload();
    await page.locator("[name=sound][aria-pressed=false]").waitFor();
  }));
