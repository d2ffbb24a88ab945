import { svg } from "./dom.js";

const RING = "M21 12a9 9 0 1 1-18 0a9 9 0 0 1 18 0";

/** Outlines on a grid of 24. @type {Record<string, string>} */
const ICONS = {
  archive: "M3 5h18v4H3zM5 9v10h14V9M10 13h4",
  box: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  count: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8",
  down: "M7 10l5 5l5-5",
  download: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M5 20h14",
  edit: "M4 20l1-4.5L16.5 4l3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  eraser: "M9 19l-5-5L14 4l7 7l-8 8zM8.5 9.5l7 7M9 19h11",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0M15 12a3 3 0 1 1-6 0a3 3 0 0 1 6 0",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  folder: "M3 6h6l2 2.5h10V19H3z",
  hand: "M8 13V6a1.5 1.5 0 0 1 3 0v5V4.5a1.5 1.5 0 0 1 3 0V11V6a1.5 1.5 0 0 1 3 0v5.5V9a1.5 1.5 0 0 1 3 0v5c0 4-2.5 7-6.5 7c-3 0-4.5-1-6-3.5l-3-4.5a1.4 1.4 0 0 1 2.2-1.6z",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.6 2.2c-.8.5-1.1 1-1.1 1.8M12 16.8v.1`,
  info: `${RING}M12 11v5.5M12 7.6v.1`,
  layers: "M12 4l9 5l-9 5l-9-5zM3 14.5l9 5l9-5",
  left: "M14.5 6l-6 6l6 6",
  library:
    "M4 4h6.5v6.5H4zM20.5 7.25a3.5 3.5 0 1 1-7 0a3.5 3.5 0 0 1 7 0M3.5 20l3.75-6.5L11 20zM17 13l3.75 3.75L17 20.5l-3.75-3.75z",
  minus: "M5 12h14",
  more: "M6 12a.6.6 0 1 1 0-.1M12.6 12a.6.6 0 1 1 0-.1M19.2 12a.6.6 0 1 1 0-.1",
  plus: "M12 5v14M5 12h14",
  question: "M7.5 8.5a4.5 4.5 0 1 1 6.5 4c-1.4.8-2 1.5-2 2.7M12 20.5v.1",
  redo: "M15 5l5 5l-5 5M20 10H9.5a4.5 4.5 0 0 0 0 9H13",
  right: "M9.5 6l6 6l-6 6",
  search: "M17 10.5a6.5 6.5 0 1 1-13 0a6.5 6.5 0 0 1 13 0M15.3 15.3L20 20",
  similar: "M4 9.5c5-6 11 4 16-2M4 16.5c5-6 11 4 16-2",
  theme: `${RING}M12 3v18M12 8.5l4.3-4.3M12 14l7.4-7.2M12 19.5l8.8-8.5`,
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 5l-5 5l5 5M4 10h10.5a4.5 4.5 0 0 1 0 9H11",
  upload: "M12 16V5M7.5 9L12 4.5L16.5 9M5 20h14",
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17.3v.1",
  zone: "M4 6l9-2l7 6l-3 10l-12-3z",
};

/** @param {string} [name] one of ICONS. With none, the icon is a blank of the same size */
export function icon(name = "") {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}
