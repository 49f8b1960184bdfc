/** Tracks of real animals, as trackers write them. */
export { boundsOf, frameAt, framesOf, type TrackFrame } from "./frames.ts";
export { readTracks } from "./read.ts";
export * from "./tracks.ts";
