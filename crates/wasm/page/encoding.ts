// Turns a file into text, and asks for its encoding if the file does not show it.

import { find, say } from "./dom.js";

const BYTE_ORDER_MARKS: Partial<Record<string, string>> = {
  "255,254": "utf-16le",
  "254,255": "utf-16be",
};
const SAMPLE_LINES = 3;

/** The file's text, or nothing if the user cancels. */
export async function readText(file: File): Promise<string | undefined> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-16 with no byte order mark can be valid UTF-8, with a zero beside each letter.
    if (!text.slice(0, 2).includes("\0")) return text;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  return askEncoding(file.name, bytes);
}

function askEncoding(name: string, bytes: Uint8Array): Promise<string | undefined> {
  const dialog = find("ask-encoding", HTMLDialogElement);
  const choice = find("encoding", HTMLSelectElement);
  const decode = (): string => new TextDecoder(choice.value).decode(bytes);
  const preview = (): void => say("sample", sample(decode()));
  say("file-name", name);
  choice.selectedIndex = 0;
  choice.onchange = preview;
  preview();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = (): void => resolve(dialog.returnValue === "open" ? decode() : undefined);
  });
}

/** The first places with letters outside ASCII, which show whether the encoding is right. */
function sample(text: string): string {
  const lines: string[] = [];
  for (const { 0: rest, index } of text.matchAll(/\P{ASCII}.{0,30}/gu)) {
    const before = text.slice(Math.max(0, index - 20), index).split(/[\r\n]/);
    if (lines.push(before.at(-1) + rest) === SAMPLE_LINES) break;
  }
  return lines.join("\n") || text.slice(0, 50);
}
