import init from "./bitply.js";

await init();

export * from "./api.js";
