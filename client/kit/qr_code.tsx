import type { VNode } from "preact";
import { encode } from "uqr";

/** A QR code, dark on white, as wide as the style sheet makes it. */
export function QrCode({ text }: { text: string }): VNode {
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => dark ? `M${x} ${y}h1v1h-1z` : ""));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={`QR code for ${text}`}>
      <path d={squares.join("")} />
    </svg>
  );
}
