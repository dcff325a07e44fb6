import { decompress } from "fzstd";

/** Compiles a module from Zstandard in Base64. Plain Base64 would be half as large again after gzip. */
export function compile(base64: string): WebAssembly.Module {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new WebAssembly.Module(decompress(bytes) as BufferSource);
}
