import { takeFragment } from "../../api/credentials.ts";
import { followHostToken } from "../../api/host_rights.ts";
import { mount } from "../../kit/mount.ts";
import { linkedDesign } from "../../lab/form/suggestions.ts";
import { Session } from "../../lab/session.ts";
import { refreshExperiments } from "../../lab/store/stored.ts";
import { LabPage } from "./lab_page.tsx";

takeFragment(null);
const session = new Session();
session.restore();
addEventListener("hashchange", () => {
  takeFragment(null);
  const design = linkedDesign(location.hash);
  if (design !== null) session.edit(design);
});
addEventListener("beforeunload", (event) => session.hasUnsavedWork && event.preventDefault());
// Another tab may have changed the list.
addEventListener("focus", refreshExperiments);
followHostToken();
mount(<LabPage session={session} />, document.getElementById("lab")!);
