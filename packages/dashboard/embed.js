// The page is one document. With no assets to find, it needs no redirect to a trailing slash and
// no knowledge of the path that a proxy in front shows to the browser.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const inPage = (name) => fileURLToPath(new URL(`page/${name}`, import.meta.url));
const hashOf = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

async function bundle(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [inPage(entry)],
    bundle: true,
    minify: true,
    write: false,
    target: 'es2022',
    ...options,
  });
  // A browser hashes the text after it has made every line end a line feed.
  return outputFiles[0].text.replaceAll('\r\n', '\n');
}

export async function embed() {
  const licence = await readFile(new URL(import.meta.resolve('uplot/LICENSE')), 'utf8');
  const script = await bundle('main.ts', { banner: { js: `/*! Includes uPlot.\n\n${licence}*/` } });
  const style = await bundle('style.css');
  const template = await readFile(inPage('index.html'), 'utf8');
  return {
    html: template
      .replace('<!-- style -->', () => `<style>${style}</style>`)
      .replace('<!-- script -->', () => `<script>${script}</script>`),
    policy: [
      "default-src 'none'",
      `script-src ${hashOf(script)}`,
      `style-src ${hashOf(style)}`,
      "connect-src 'self'",
      'img-src data:',
      "base-uri 'none'",
      "form-action 'none'",
      "frame-ancestors 'none'",
      "require-trusted-types-for 'script'",
    ].join('; '),
  };
}
