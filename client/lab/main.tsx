import { followHostToken } from "../host/rights.ts";
import { takeFragment } from "../ui/credentials.ts";
import { mount } from "../ui/mount.ts";
import { designIn } from "./design.ts";
import { LabPage } from "./lab_page.tsx";
import { Session } from "./session.ts";
import { refreshExperiments } from "./store/stored.ts";

takeFragment(null);
const session = new Session();
session.restore();
addEventListener("hashchange", () => {
  takeFragment(null);
  const design = designIn(location.hash);
  if (design !== null) session.edit(design);
});
addEventListener("beforeunload", (event) => session.precious && event.preventDefault());
// Another tab may have changed the list.
addEventListener("focus", refreshExperiments);
followHostToken();
mount(<LabPage session={session} />, document.getElementById("lab")!);
