import type { VNode } from "preact";
import { MAX_PASSCODE_LENGTH } from "../../shared/protocol/api.ts";
import type { Visibility } from "../../shared/protocol/messages.ts";
import { MAX_TITLE_LENGTH } from "../../shared/rules/titles.ts";
import { Choices } from "../kit/controls.tsx";
import { VERBATIM } from "../kit/verbatim.ts";
import { VISIBILITIES } from "./options.ts";

/** An arena's title and visibility, as they are being edited. */
export interface LabelsForm {
  readonly title: string;
  readonly visibility: Visibility;
  readonly passcode: string;
}

interface Props {
  draft: LabelsForm;
  onEdit(edit: Partial<LabelsForm>): void;
}

/** Edits as the API takes them. A passcode counts only while that visibility is chosen. */
export function labelsRequest({ passcode, ...rest }: Partial<LabelsForm>): Partial<LabelsForm> {
  return passcode && (rest.visibility ?? "passcode") === "passcode" ? { ...rest, passcode } : rest;
}

export function TitleField({ draft, onEdit }: Props): VNode {
  return (
    <label class="labelled">
      Title
      <input
        dir="auto"
        maxLength={MAX_TITLE_LENGTH}
        autocomplete="off"
        placeholder="Such as “Biology, period 3”"
        value={draft.title}
        onInput={({ currentTarget }) => onEdit({ title: currentTarget.value })}
      />
    </label>
  );
}

/** @param locked Whether the arena has a passcode already, which an empty field keeps. */
export function VisibilityFields(
  { draft: { visibility, passcode }, onEdit, locked = false }: Props & { locked?: boolean },
): VNode {
  return (
    <>
      <Choices
        legend="Who can get in"
        options={VISIBILITIES}
        value={visibility}
        onChange={(visibility) => onEdit({ visibility })}
      />
      {visibility === "passcode" && (
        <label class="labelled">
          {locked ? "New passcode" : "Choose a passcode"}
          <input
            required={!locked}
            maxLength={MAX_PASSCODE_LENGTH}
            {...VERBATIM}
            placeholder={locked ? "Leave empty to keep it" : "Easy to say aloud"}
            value={passcode}
            onInput={({ currentTarget }) => onEdit({ passcode: currentTarget.value })}
          />
          {locked && <small>With a new one, everyone is asked for it.</small>}
        </label>
      )}
    </>
  );
}
