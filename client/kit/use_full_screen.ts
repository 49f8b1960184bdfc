import { useEffect, useState } from "preact/hooks";

/** Whether the page fills the screen. The component follows each change. */
export function useFullScreen(): boolean {
  const [full, setFull] = useState(false);
  useEffect(() => {
    const follow = () => setFull(Boolean(document.fullscreenElement));
    follow();
    document.addEventListener("fullscreenchange", follow);
    return () => document.removeEventListener("fullscreenchange", follow);
  }, []);
  return full;
}
