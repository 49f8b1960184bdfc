import type { VNode } from "preact";
import { signOut } from "../api/host_rights.ts";
import { confirmed } from "./confirm.tsx";

const QUESTION = {
  title: "Sign out as the host?",
  text: "Every tab of this browser stops being the host, and the arenas keep running. The host " +
    "link signs you in again. It may be in this browser's history, so on a shared computer clear " +
    "that too, or replace the link.",
  verb: "Sign out",
};

export function SignOutButton(): VNode {
  return (
    <button
      type="button"
      class="plain"
      onClick={async () => await confirmed(QUESTION) && signOut()}
    >
      Sign out
    </button>
  );
}
