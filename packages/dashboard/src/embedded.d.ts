// The build writes this module from what ../embed.js gives.

/** The whole page, with its script and styles inline. */
export const html: string;
/** The Content-Security-Policy that admits that script and those styles, and no others. */
export const policy: string;
