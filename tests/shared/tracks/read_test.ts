import assert from "node:assert/strict";
import { Random } from "../../../shared/engine/random.ts";
import { frameAt, measureTracks, readTracks } from "../../../shared/tracks/mod.ts";
import { ANIMALS, encode, FRAMES, long, place, read, wide } from "../../support/tracks.ts";

function summary(tracks) {
  const { animals, frames, measures } = measureTracks(tracks);
  const values = [measures.speed, measures.polarization, measures.nearestNeighbour];
  return [animals, frames, ...values.map((value) => Number(value?.toFixed(2)))];
}

const [PER_FRAME, AT_25] = [[3, 6, 5, 1, 40], [3, 6, 125, 1, 40]];
const LONG = long("frame,id,x,y");
const WIDE = wide("frame,x1,y1,x2,y2,x3,y3");
const each = (cells) => ANIMALS.map(cells).join();
const commas = (text, delimiter) => text.replaceAll(",", delimiter).replaceAll(".", ",");
const deepLabCut = (likelihood = (_frame) => 0.9) =>
  wide(
    `scorer${",net".repeat(21)}\nindividuals,single,single,single,${
      each((a) => Array(6).fill(a))
    }` +
      `\nbodyparts,tank,tank,tank${",head,head,head,tail,tail,tail".repeat(3)}` +
      `\ncoords${",x,y,likelihood".repeat(7)}`,
    (frame) => [frame, 1, 2, 1],
    ([x, y], frame, a) => [x, y, likelihood(frame), x + 20 * a, y, 0.7],
  );

Deno.test("readTracks finds the same animals in every layout", () => {
  const files = {
    long: LONG,
    wide: WIDE,
    "index and letters": long(
      ",frame,pos_x,pos_y,id",
      (f, a, at) => [3 * f + a, `${f}.0`, at, "ABC"[a]],
    ),
    "an id of any name": long("Frame,Who,X [px],Y [px]"),
    "a spot's id": long(
      "ID,TRACK_ID,POSITION_X,POSITION_Y,FRAME",
      (f, a, at) => [3 * f + a, a, at, f],
    ),
    "no frames, long": long("id,x,y", (_, a, at) => [a, at]),
    "no frames, wide": wide(
      each((a) => `X${a},Y${a},ProbId${a}`) + ",",
      () => [],
      (at) => [at, "NaN"],
    ),
    "names in headings": wide("t,ann_x,ann_y,bo_x,bo_y,cy_x,cy_y"),
    "repeated headings": wide("frame,x,y,x.1,y.1,x.2,y.2"),
    letters: wide("frame,xa,ya,xb,yb,xc,yc"),
    "two levels": wide(",ann,,bo,,cy,\nframe,x,y,x,y,x,y"),
    velocities: long("frame,id,x,y,v_x,v_y,x_vel,y_vel", (f, a, at) => [f, a, at, 9, 9, 9, 9]),
    "no header, long": long(""),
    "no header, id first": long("", (f, a, at) => [a, f, at]),
    "no header, wide": wide(""),
    "no header or frames": wide("", () => []),
    "decimal commas": commas(LONG, ";"),
    "commas and spaces": commas(WIDE, " "),
    numpy: `# frame,id,x,y\n${long("").replaceAll(",", "  ")}`,
    "title and total": `Trial 3, x and y\n\n${LONG}Total,3,1,1\n`.replaceAll("\n", "\r\n"),
    "written twice": LONG + LONG,
    "cut short": `${LONG}6,0,11`,
    DeepLabCut: deepLabCut(),
    SLEAP: long(
      "track,frame_idx,instance.score,head.score,head.x,head.y,thorax.score,thorax.x,thorax.y",
      (f, a, at) => [`track_${a}`, f, 0.9, 1, a, f, 1, at],
    ),
    "SLEAP's points": long(
      "frame_idx,track,node,x,y",
      (f, a, at) => [f, a, "head", `1,1\n${f}`, a, "thorax", at],
    ),
    "SLEAP's frames": wide(
      `frame_idx,${each((a) => `inst${a}.track,inst${a}.head.x,inst${a}.head.y`)}`,
      undefined,
      (_, f, a) => [`t${(a + f) % 3}`, place(f, (a + f) % 3)],
    ),
    MOT: long("", (f, a, [x, y]) => [f + 1, a + 1, x - f, y - a, 2 * f, 2 * a, 1, -1, -1, -1]),
    "MOT in 3-D": long("", (f, a, at) => [f + 1, a + 1, -1, -1, -1, -1, 1, at, 7]),
  };
  for (const [name, text] of Object.entries(files)) {
    assert.doesNotThrow(() => read(text), name);
    assert.deepEqual([name, ...summary(read(text))], [name, ...PER_FRAME]);
  }
  const utf16 = new Uint8Array(Uint16Array.from(`\uFEFF${LONG}`, (it) => it.charCodeAt(0)).buffer);
  assert.deepEqual(summary(readTracks(utf16)), PER_FRAME);
});

Deno.test("readTracks takes seconds from a column or from fps, and lengths from scale", () => {
  const times = {
    seconds: (f) => f / 25,
    "Time (ms)": (f) => 40 * f,
    time: (f) => `00:01:0${(f / 25).toFixed(2)}`,
    t: (f) => 1e12 + 40 * f,
    timestamp: (f) => new Date(Date.UTC(2024, 1, 29, 23, 59, 59, 900 + 40 * f)).toISOString(),
  };
  for (const [name, time] of Object.entries(times)) {
    assert.deepEqual(summary(read(long(`${name},id,x,y`, (f, a, at) => [time(f), a, at]))), AT_25);
  }
  assert.equal(read(LONG).timeUnit, "frame");
  assert.deepEqual(summary(read(LONG, { fps: 25, scale: 2 })), [3, 6, 250, 1, 80]);
  assert.deepEqual(summary(read(wide("", (f) => [f / 10]), { fps: 25 })), AT_25);
  assert.throws(() => read(LONG, { fps: 0 }), /Cannot set fps to 0/);
});

Deno.test("a gap never becomes a speed, in any order of rows", () => {
  const random = new Random(7);
  const marks = ["", "nan", "NA", "inf", "-Infinity", "#N/A", "-9999"];
  for (let round = 0; round < 20; round++) {
    const rows = [];
    for (const animal of ANIMALS) {
      // An animal comes back far from where it was lost, so any step over a gap shows.
      for (let frame = 0, shift = 0; frame < 60; frame++) {
        const [x, y] = place(frame, animal);
        const lost = frame === 30 + round || random.next() < 0.15;
        const mark = marks[frame % marks.length];
        if (lost) shift += 500;
        if (!lost) rows.push([random.next(), frame, animal, x + shift, y]);
        else if (frame % 2 === 0) rows.push([random.next(), frame, animal, mark, mark]);
      }
    }
    const body = rows.sort(([a], [b]) => a - b).map((row) => row.slice(1)).join("\n");
    const { vx } = read(`frame,id,x,y\n${body}\n`);
    assert.deepEqual(new Set(vx), new Set([NaN, 3]));
  }
  assert.deepEqual([...read("x,y\n1,1\n2,1\n,\n9,1\n10,1\n").vx], [NaN, 1, NaN, 1]);
  assert.deepEqual([...read(",x,y\n0,1,1\n1,2,1\n5,9,1\n6,10,1\n").vx], [NaN, 1, NaN, 1]);
  assert.deepEqual([...read("x,y\n1,1\n0,0\n2,1\n", { missing: 0 }).vx], [NaN, NaN]);
});

Deno.test("DeepLabCut's parts are chosen or averaged, and unlikely ones are missing", () => {
  assert.equal(summary(read(deepLabCut(), { part: "tail" }))[4], 60);
  assert.equal(summary(read(deepLabCut(), { part: "all" }))[4], 50);
  const doubtful = deepLabCut((frame) => frame === 2 ? 0.1 : 0.9);
  assert.equal(frameAt(read(doubtful, { part: "head" }), 2).count, 0);
  assert.equal(frameAt(read(doubtful, { part: "head", likelihood: 0 }), 2).count, 3);
  assert.match(read(doubtful).notes.join(), /the position is "tail"/);
  const single = read("scorer,n,n,n\nbodyparts,a,a,a\ncoords,x,y,likelihood\n0,1,2,1\n1,4,6,1\n");
  assert.deepEqual([single.layout, ...summary(single).slice(0, 3)], ["DeepLabCut", 1, 2, 5]);
});

Deno.test("TRex's files are joined by frame, at the centroid and without missing rows", () => {
  const header =
    "frame,X (cm),Y (cm),X#wcentroid (cm),Y#wcentroid (cm),VX (cm/s),VY (cm/s),missing,time";
  const files = ANIMALS.map((a) => {
    const rows = FRAMES.slice(a >> 1).map((f) =>
      [f, f, a, f === 3 ? [0, 9] : place(f, a), 1, 1, +(f === 3), f / 25].join()
    );
    return { name: `v_id${a}.csv`, bytes: encode([header, ...rows].join("\n")) };
  });
  const tracks = readTracks(files);
  assert.deepEqual([tracks.layout, tracks.lengthUnit, ...summary(tracks)], [
    "TRex",
    "cm",
    ...AT_25,
  ]);
  assert.throws(() => readTracks([...files, { name: "b", bytes: encode(LONG) }]), /b: Its dim/);
});

Deno.test("what is ambiguous is refused with the flags that settle it", () => {
  const solid = wide("", undefined, (at) => [at, 7]);
  const trials = long("trial,frame,id,x,y", (f, a, at) => [1, f, a, `${at}\n2`, f, a, 1, f]);
  const cases = [
    [long("frame,id,east,north"), /x and y among .*"east"/, { columns: { x: "east", y: "4" } }],
    [long("Bild,Tier,x,y"), /"Bild", "Tier".*--id/, { columns: { frame: "bild", id: "tier" } }],
    [solid, /--frame 1 --x 2,5,\.\.\./, {
      columns: { frame: "1", x: "2,5,...", y: "3,6,...", z: "4,7,..." },
    }],
    [trials, /Lines 2 and 3 .*--where/, { where: { trial: "1" } }],
    [long("frame,id,x,y,tag", (f, a, at) => [f, a, at, (a + f) % 3]), /"id", "tag".*--id/, {
      columns: { id: "id" },
    }],
    [long("frame,id,raw_x,raw_y,fit_x,fit_y", (f, a, at) => [f, a, 1, 1, at]), /--part/, {
      part: "fit",
    }],
    [
      commas(LONG, "\t").replace(/,(\d+)/g, (_, digits) => `,${digits.padEnd(3, "0")}`),
      /--decimal/,
      {
        decimal: ",",
      },
    ],
  ];
  for (const [text, message, options] of cases) {
    assert.throws(() => read(text), message, String(message));
    assert.deepEqual(summary(read(text, options)), PER_FRAME);
  }
});

Deno.test("a file that is no table of tracks is told what to do", () => {
  const cases = [
    ["\x89HDF\r\n\x1a\n", /HDF5.*save_as_csv.*Export Analysis CSV/],
    [`PK\x03\x04${"\0".repeat(26)}X.npy`, /\.npz.*output_format csv/],
    [`PK\x03\x04${"\0".repeat(26)}[Content_Types].xml`, /spreadsheet/],
    ["", /empty/],
    ["frame,id,x,y\n", /no position/],
    [LONG.replace("103.5", "near 103"), /Line 5: cannot read "near 103" in "x"/],
    [LONG.replaceAll(".", ","), /Line 2 has 6 fields.*decimal marks/],
    [LONG.replace("103.5", '"103.5'), /Line 5: a quote/],
  ];
  for (const [text, message] of cases) {
    assert.throws(() => readTracks(Uint8Array.from(text, (it) => it.charCodeAt(0))), message);
  }
});

Deno.test("rows and their line numbers hold across the blocks of a large file", () => {
  const rows = Array.from({ length: 12_000 }, (_, f) => `${f},"a\nb",${f / 2},1`).join("\n");
  assert.deepEqual(summary(read(`frame,id,x,y\n${rows}`)).slice(0, 3), [1, 12_000, 0.5]);
  assert.throws(() => read(`frame,id,x,y\n${rows}\n1,a,z,1\n`), /Line 24002:/);
});
