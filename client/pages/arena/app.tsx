import type { VNode } from "preact";
import { STATIC_SITE } from "../../api/backend.ts";
import { Confirmation } from "../../host/confirm.tsx";
import { LessonSheet } from "../../lesson/sheet.tsx";
import type { Page } from "../../play/page.ts";
import { TopBar } from "../../play/views/top_bar.tsx";
import { ArenaView } from "./arena_view.tsx";
import { Panel } from "./panel.tsx";

/** The page of an arena. */
export function App({ page }: { page: Page }): VNode {
  return (
    <>
      <TopBar page={page} />
      {!STATIC_SITE && <LessonSheet page={page} />}
      <ArenaView page={page} />
      {page.panelOpen.value && <Panel page={page} />}
      <Confirmation />
    </>
  );
}
