/**
 * Files laid out as trackers write them, of our own three animals. In each the animals are 40
 * apart, and move 5 in a frame.
 */
import { ANIMALS, place } from "./tracks.ts";

export const upTo = (count) => [...Array(count).keys()];
const FRAMES = upTo(30);
const table = (...rows) => `${rows.flat().join("\n")}\n`;
const byFrame = (row) => FRAMES.flatMap((f) => ANIMALS.map((a) => row(f, a, place(f, a)).join()));
const byAnimal = (row) => ANIMALS.flatMap((a) => FRAMES.map((f) => row(f, a, place(f, a)).join()));
const wide = (cells) => FRAMES.map((f) => [f, ...cells(f)].join());
const thrice = (names) => names.flatMap((name) => [name, name, name]).join();

/** @param cells The x, y and likelihood of each part in a frame. */
export const deepLabCut = (individuals, parts, cells, coords = "x,y,likelihood") =>
  table(
    `scorer,${thrice(parts.map(() => "DLC_Resnet50_tankMay1shuffle1_snapshot_200"))}`,
    individuals === null ? [] : `individuals,${thrice(individuals)}`,
    `bodyparts,${thrice(parts)}`,
    `coords,${parts.map(() => coords)}`,
    wide(cells),
  );

const box = ([x, y]) => [x - 10, y - 5, 20, 10];

/** TRex rounds every number to two decimals, its times too. */
export function trex(animal, fps, frames = FRAMES) {
  const header = "frame,ACCELERATION#pcentroid (cm/s2),ANGLE,AX (cm/s2),AY (cm/s2)," +
    "SPEED#wcentroid (cm/s),VX (cm/s),VY (cm/s),X (cm),X#wcentroid (cm),Y (cm),Y#wcentroid (cm)," +
    "midline_x (cm),midline_y (cm),missing,num_pixels,poseX0,poseX1,poseY0,poseY1,time,timestamp," +
    "tracklet_id";
  const rows = frames.map((f) => {
    const [x, y] = place(f, animal);
    const seen = (values) => values.map((value) => f === 9 ? "inf" : value.toFixed(2));
    const clock = [(f / fps).toFixed(2), Math.round(1e6 * f / fps)];
    return [f, seen([1, 2, 3, 4, 5, 6, 7, x + f, x, y, y, 8, 9]), +(f === 9)]
      .concat(seen([250, 1, 2, 3, 4]), clock, f < 9 ? 11 : 12).join();
  });
  return table(header, rows);
}

export const trackMate = (units, time) =>
  table(
    "LABEL,ID,TRACK_ID,QUALITY,POSITION_X,POSITION_Y,POSITION_Z,POSITION_T,FRAME,RADIUS,VISIBILITY",
    "Label,Spot ID,Track ID,Quality,X,Y,Z,T,Frame,Radius,Visibility",
    "Label,Spot ID,Track ID,Quality,X,Y,Z,T,Frame,R,Visibility",
    `,,,(quality),${thrice([`(${units[0]})`])},(${units[1]}),,(${units[0]}),`,
    byAnimal((f, a, at) => [`ID${3 * f + a}`, 3 * f + a, a, 2.5, at, "0.0", time(f), f, 4, 1]),
  );

export const TRACKER_FILES = {
  "DeepLabCut, with unique body parts and gaps of -1": deepLabCut(
    ["ind1", "ind2", "ind3", "single"],
    ["snout", "snout", "snout", "feeder"],
    (f) => [...ANIMALS.map((a) => f === 4 ? [-1, -1, -1] : [place(f, a), 0.9]), 5, 6, 1],
  ),
  "DeepLabCut, with numbers for individuals": deepLabCut(
    [601, 602, 603],
    ["snout", "snout", "snout"],
    (f) => ANIMALS.map((a) => f === 0 ? ",," : [place(f, a), 0.9]),
  ),
  "DeepLabCut, with animals as body parts": deepLabCut(
    null,
    ANIMALS.flatMap((a) => [`fish${a + 1}_head`, `fish${a + 1}_tail`]),
    (f) => ANIMALS.map((a) => [place(f, a), 0.9, 1, f, 0.1]),
  ),
  "DeepLabCut, with a part for each animal": deepLabCut(
    null,
    ["fish1", "fish2", "fish3"],
    (f) => ANIMALS.map((a) => [place(f, a), 0.9]),
  ),
  "SLEAP, with instances that a person placed": table(
    "track,frame_idx,instance.score,A.x,A.y,A.score,tail1.x,tail1.y,tail1.score",
    byFrame((f, a, at) => [`track_${a}`, f, f % 4 ? 0.9 : "", at, f % 4 ? 0.8 : "", "", "", 0]),
  ),
  "sleap-io's points": table(
    "video_path,frame_idx,track,instance_idx,instance_score,node,x,y,score",
    byFrame((f, a, at) => ["a.mp4", f, `m${a}`, (a + f) % 3, 0.9, "nose", at, 0.9]),
  ),
  "MOT ground truth, with boxes to ignore": table(
    FRAMES.map((f) => [f + 1, 1, 900, 400, 90, 100, 0, 7, 1].join()),
    byAnimal((f, a, at) => [f + 1, a + 2, box(at), 1, 1, 0.8]),
  ),
  "MOT ground truth, with a header": table(
    "frame,id,bb_left,bb_top,bb_width,bb_height,conf,class,visibility",
    FRAMES.map((f) => [f + 1, 1, 900, 400, 90, 100, 0, 7, 1].join()),
    byAnimal((f, a, at) => [f + 1, a + 2, box(at), 1, 1, 0.8]),
  ),
  "MOT results": table(byFrame((f, a, at) => [f + 1, 7 * a * a + 1, box(at), -1, -1, -1, -1])),
  "MOT on the ground plane": table(byFrame((f, a, at) => [f + 1, a + 1, -1, -1, -1, -1, 1, at, 0])),
  "TrackMate, in pixels and frames": trackMate(["pixel", "frame"], (f) => `${f}.0`),
  "ImageJ's Manual Tracking": table(
    " ,Track n°,Slice n°,X,Y,Distance,Velocity,Pixel Value",
    byAnimal((f, a, at) => [30 * a + f + 1, a + 1, f + 1, at, f ? 5 : -1, f ? 2.5 : -1, 90 + a]),
  ),
  "ImageJ's MTrack2": table(
    "Frame,X1,Y1,Flag1,X2,Y2,Flag2,X3,Y3,Flag3",
    "Tracks 1 to 3",
    wide((f) => ANIMALS.map((a) => [place(f, a), f === 3 ? "*" : " "])),
  ).replaceAll(",", "\t"),
  trackpy: table(
    "frame,y,x,mass,size,ecc,frame,particle",
    byFrame((f, a, [x, y]) => [f, y, x, 300 + a, 2.5, 0.1, f, a]),
  ),
};

/** Files in which nothing says which animal is which. */
export const DETECTIONS = {
  "MOT detections": table(byFrame((f, a, at) => [f + 1, -1, box(at), a - 1, -1, -1, -1])),
  "MOT detections, in seven columns": table(byFrame((f, _, at) => [f + 1, -1, box(at), 0.9])),
  "SLEAP, untracked": table(
    "track,frame_idx,instance.score,head.x,head.y,head.score",
    byFrame((f, _, at) => ["", f, 0.9, at, 0.8]),
  ),
};
