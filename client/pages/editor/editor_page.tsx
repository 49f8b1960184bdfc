import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { arenaLink, HOME, labLink } from "../../api/route.ts";
import type { Editor } from "../../editor/editor.ts";
import { OpenDialog } from "../../editor/open_dialog.tsx";
import { ShareModelDialog } from "../../editor/share_dialog.tsx";
import { StatusLine } from "../../editor/status_line.tsx";
import { arenaRef, resetArena } from "../../host/arena_actions.ts";
import { Confirmation } from "../../host/confirm.tsx";
import { ParametersSection } from "../../host/parameters_section.tsx";
import { PresetsSection } from "../../host/presets_section.tsx";
import { RunControls } from "../../host/run_controls.tsx";
import { Icon, IconButton } from "../../kit/icon.tsx";
import { PanelButton } from "../../kit/panel_button.tsx";
import { useTask } from "../../kit/task.tsx";
import type { Page } from "../../play/page.ts";
import { Charts } from "../../play/views/charts.tsx";
import { Inspector } from "../../play/views/inspector.tsx";
import { ArenaView } from "../arena/arena_view.tsx";

interface Props {
  page: Page;
  editor: Editor;
}

/** A model's text, beside an arena that runs it. */
export function EditorPage({ page, editor }: Props): VNode {
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => pane.current!.prepend(editor.code.element), []);
  return (
    <>
      <EditorBar page={page} editor={editor} />
      <section ref={pane} class="source" aria-label="Model file">
        <StatusLine editor={editor} state={page.state} />
      </section>
      <ArenaView page={page} />
      {page.panelOpen.value && <EditorPanel page={page} editor={editor} />}
      <Confirmation />
    </>
  );
}

function EditorBar({ page: { state, panelOpen }, editor }: Props): VNode {
  const dialog = useSignal<"open" | "share" | null>(null);
  const close = () => dialog.value = null;
  const task = useTask();
  const { document, live } = editor;
  const { source, info } = document.checked.value;
  const back = live.shared
    ? { link: arenaLink(state.id), name: "Arena", help: "Back to the arena" }
    : HOME;
  async function restart(): Promise<void> {
    if (!await resetArena(task, arenaRef(state)) && task.problem.value) {
      state.notify(task.problem.value);
    }
  }
  const button = (icon: "folder" | "download" | "share", label: string, onClick: () => void) => (
    <button type="button" class="share" title={label} onClick={onClick}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
  return (
    <header class="bar">
      <a class="button round" href={back.link} aria-label={back.name} title={back.help}>
        <Icon name="home" />
      </a>
      <h1>
        <bdi>{document.title.value}</bdi>
      </h1>
      <p class="presence">
        <span class="crowd">
          {live.shared
            ? (
              <>
                In <bdi>{arenaRef(state).title || state.id}</bdi>
              </>
            )
            : "On this device"}
        </span>
      </p>
      {live.mayEdit.value && button("folder", "Open", () => dialog.value = "open")}
      {button("download", "Save", () => editor.save())}
      {button("share", "Share", () => dialog.value = "share")}
      {live.mayEdit.value && (
        <IconButton icon="restart" label="Start the world again" onClick={restart} />
      )}
      {/* With an opener, the new tab starts with this one's host token. */}
      <a
        class="button round"
        href={labLink(info ? source : live.running.value ?? source)}
        target="_blank"
        rel="opener"
        aria-label="Lab"
        title="Sweep this model in the lab"
      >
        <Icon name="flask" />
      </a>
      <PanelButton label="Sliders and charts" open={panelOpen} />
      {dialog.value === "open" && <OpenDialog editor={editor} onClose={close} />}
      {dialog.value === "share" && <ShareModelDialog editor={editor} onClose={close} />}
    </header>
  );
}

function EditorPanel({ page, editor }: Props): VNode {
  const { state, host } = page;
  const [arena, model] = [state.arena.value, state.model.value];
  const props = editor.live.mayEdit.value && arena && model && { page, arena, model };
  return (
    <aside class="panel" aria-label="Sliders and charts" tabIndex={0}>
      <div>
        <Inspector page={page} />
        {props && (
          <section class="host">
            <h2 class="unseen">Controls</h2>
            <RunControls host={host} arena={props.arena} />
            <ParametersSection key={Object.keys(props.arena.params).join()} {...props} />
          </section>
        )}
      </div>
      <div>
        <Charts state={state} />
        {props && Object.keys(props.model.presets).length > 0 && (
          <section class="host">
            <h2>Presets</h2>
            <PresetsSection {...props} />
          </section>
        )}
      </div>
    </aside>
  );
}
