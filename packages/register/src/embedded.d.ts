/** `thread/main.ts`, bundled at build time by `../embed.js`. */
export declare const threadScript: string;
