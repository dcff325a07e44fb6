import type { BitplyError } from "./bitply.js";

export function refusal(code: string, message: string): BitplyError {
  return Object.assign(new Error(message), { name: "BitplyError" as const, code });
}
