/** Tracks of real animals, as trackers write them. */
export { boundsOf, frameAt, framesOf, type TrackFrame } from "./frames.ts";
export { measureTracks, pointsAt, TRACK_MEASURES, type TrackMeasures, unitOf } from "./measure.ts";
export { readTracks } from "./read.ts";
export * from "./tracks.ts";
