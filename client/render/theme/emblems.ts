/**
 * The emblem of each side, as SVG path data in a box of 24, to be filled and stroked 2 wide. The
 * first two are also the teams'. A font's own signs for them would differ, or come as emoji.
 */
export const EMBLEMS: readonly string[] = [
  "M12 7a5 5 0 1 0 0 10a5 5 0 0 0 0-10M12 1.5v2M12 20.5v2M1.5 12h2M20.5 12h2M4.6 4.6L6 6M18 18l1.4 1.4M4.6 19.4L6 18M18 6l1.4-1.4",
  "M10 3a9 9 0 1 0 11 11a8 8 0 0 1-11-11",
  "M12 3l2.4 6.6l7 .3l-5.5 4.4l1.9 6.7l-5.8-3.9L6.2 21l1.9-6.7L2.6 9.9l7-.3z",
  "M7.5 12a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M11 13L21.5 2.5M5 12.5l8.5-8M11.5 19l8-8.5",
];
