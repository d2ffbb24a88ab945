// Wires the page together. Panels take their places in the order in which they are installed.

import { install as installArchive } from "./archive/index.js";
import { installGestures } from "./canvas/gestures.js";
import { installNavigation } from "./canvas/navigation.js";
import { installStage } from "./canvas/stage.js";
import { startEngine } from "./engine/bridge.js";
import { install as installFind } from "./find/index.js";
import { install as installLibrary } from "./library/index.js";
import { installContents } from "./shell/contents.js";
import { installDrawings } from "./shell/drawings.js";
import { installFrame } from "./shell/frame.js";
import { installOpening } from "./shell/opening.js";
import { installPreparing } from "./shell/preparing.js";
import { showFirstSample } from "./shell/samples.js";
import { installShortcuts } from "./shell/shortcuts.js";
import { installSwitcher } from "./shell/switcher.js";
import { installTasks } from "./shell/tasks.js";
import { installTheme } from "./shell/theme.js";
import { install as installCount } from "./takeoff/index.js";

startEngine();
installFrame();
installTheme();
installTasks();
installDrawings();
installPreparing();
installStage();
installGestures();
installNavigation();
installOpening();
installSwitcher();
installContents();

installFind();
installCount();
installLibrary();
installArchive();

installShortcuts();
showFirstSample();
