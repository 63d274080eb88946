import { useState } from "react";

const KEY = "farewell";

/** Loads the home page afresh, which then shows `text` once. */
export function leaveWith(text: string) {
  sessionStorage.setItem(KEY, text);
  location.assign("/");
}

const farewell = { text: sessionStorage.getItem(KEY) };
sessionStorage.removeItem(KEY);

export function Farewell() {
  const [text, setText] = useState(farewell.text);
  if (!text) return null;
  return (
    <p className="notice" role="status">
      {text} <button onClick={() => setText((farewell.text = null))}>Dismiss</button>
    </p>
  );
}
