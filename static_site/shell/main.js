// The static site's shell. Python runs in workers, and draws the same views as `mantlet serve`.

import { keepForOffline } from "./offline.js";
import { showAddressed } from "./views.js";

addEventListener("popstate", showAddressed);
showAddressed().then(keepForOffline); // only then, so that its downloads do not slow the first view
