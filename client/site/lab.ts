/** The static site's lab, which is the server's. */
import "../pages/lab/main.tsx";
import { keepOffline } from "./offline.ts";

keepOffline();
