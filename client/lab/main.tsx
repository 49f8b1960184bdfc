import { followHostToken } from "../host/rights.ts";
import { takeFragment } from "../ui/credentials.ts";
import { mount } from "../ui/mount.ts";
import { LabPage } from "./lab_page.tsx";

takeFragment(null);
addEventListener("hashchange", () => takeFragment(null));
followHostToken();
mount(<LabPage />, document.getElementById("lab")!);
