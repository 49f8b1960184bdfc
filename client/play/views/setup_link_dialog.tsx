import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { backend } from "../../api/backend.ts";
import { siteLink } from "../../api/route.ts";
import { isLocal } from "../../api/share_links.ts";
import { CopyField } from "../../kit/copy_field.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { QrCode } from "../../kit/qr_code.tsx";

/** A phone cannot read a denser code from a screen. */
const MAX_QR_LENGTH = 600;

/** The static site's link to the present setup: to scan, to copy and to put on another page. */
export function SetupLinkDialog({ onClose }: { onClose(): void }): VNode {
  const link = useSignal<URL | null>(null);
  useEffect(() => {
    backend.link?.().then((fragment) => link.value = new URL(siteLink(fragment), location.href));
  }, []);
  const url = link.value;
  const local = url !== null && (url.protocol === "file:" || isLocal(url));
  return (
    <Dialog title="Share this setup" onClose={onClose}>
      <p>
        Whoever opens the link gets an arena of their own, with this model, seed, values and game.
      </p>
      {local && <p class="warning">Only this computer can open this address.</p>}
      {url !== null && (
        <>
          {!local && url.href.length <= MAX_QR_LENGTH && <QrCode text={url.href} />}
          <CopyField label="Link to this setup" text={url.href} />
          <h3>To show it on another page</h3>
          <CopyField label="HTML for a frame" text={frameHtml(url)} />
        </>
      )}
    </Dialog>
  );
}

function frameHtml({ href }: URL): string {
  const source = href.replaceAll("&", "&amp;");
  return `<iframe src="${source}" title="Hoik Arena" width="100%" height="640" allowfullscreen></iframe>`;
}
