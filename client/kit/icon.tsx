import type { VNode } from "preact";

const PATHS = {
  inspect: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L20.5 20.5",
  remove: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  steer: "M12 3l7 17l-7-4l-7 4z",
  find: "M12 6a6 6 0 1 0 0 12a6 6 0 0 0 0-12M12 2.5V6M12 18v3.5M2.5 12H6M18 12h3.5M12 12v.1",
  dash: "M5 6l6 6l-6 6M13 6l6 6l-6 6",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 6h16v12H4zM9 12h6M12 9.5v5",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  shrink: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
  share: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v.1M14 20h2M20 18v2",
  panel: "M5 20v-7M12 20V4M19 20V9",
  rewind: "M11 6l-8 6l8 6zM21 6l-8 6l8 6z",
  fork: "M3 12h6l6-6h6M9 12l6 6h6M18 3l3 3l-3 3M18 15l3 3l-3 3",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  home: "M3.5 11.5L12 4l8.5 7.5M6 10v10h12V10",
  play: "M8 5l11 7l-11 7z",
  pause: "M8.5 5v14M15.5 5v14",
  locked: "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  unlocked: "M5.5 11h13v9h-13zM8.5 11V7a3.5 3.5 0 0 1 6.8-1",
  download: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M5 20h14",
  flask: "M9 3.5h6M10 3.5v6L4.8 19a1 1 0 0 0 .9 1.5h12.6a1 1 0 0 0 .9-1.5L14 9.5v-6M7.3 15h9.4",
  sound: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4.2 4.2 0 0 1 0 6M18 6.2a8 8 0 0 1 0 11.6",
  muted: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM16 9.5l5 5M21 9.5l-5 5",
  code: "M8.5 7l-5 5l5 5M15.5 7l5 5l-5 5",
  folder: "M3.5 6h6l2 2.5h9V19h-17z",
  restart: "M5 12a7 7 0 1 0 2.2-5.1L4.5 9.5M4.5 5v4.5H9",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.5 2.9c-1.2 .8-2 1.4-2 3.1M12 19v.1",
};

/** A line drawing that goes with a label. Screen readers skip it. */
export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A button that shows only an icon. */
export function IconButton(
  { icon, label, onClick }: { icon: keyof typeof PATHS; label: string; onClick(): void },
): VNode {
  return (
    <button type="button" class="round" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
