// The project's Markdown pages, and their links.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { PACKAGES } from '../../../scripts/workspace.js';

const pagesIn = (folder) =>
  readdirSync(folder)
    .filter((file) => file.endsWith('.md'))
    .map((file) => `${folder}/${file}`);

/** Those with a program. The Next.js guide has commands, which test/register/apps.slow.test.js follows. */
export const GUIDES = pagesIn('docs/guides').filter((page) => !page.endsWith('/next-js.md'));

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  ...pagesIn('docs'),
  ...pagesIn('docs/guides'),
  ...PACKAGES.map(({ name }) => `packages/${name}/README.md`),
];

const proseOf = (page) => readFileSync(page, 'utf8').replace(/```.*?```/gs, '');

/** The page's links, except those to other sites. `file` is where each leads. */
export function linksOf(page) {
  return [...proseOf(page).matchAll(/\]\((?!https?:)(([^)#]*)(?:#([^)]*))?)\)/g)].map(
    ([, target, path, anchor]) => ({
      target,
      file: path ? posix.join(posix.dirname(page), path) : page,
      anchor,
    }),
  );
}

/** As GitHub makes them from the headings. */
function anchorsOf(page) {
  const slugs = [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/\]\([^)]*\)|[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

export function brokenLinks(page) {
  const leadsSomewhere = ({ file, anchor }) =>
    existsSync(file) && (!anchor || !file.endsWith('.md') || anchorsOf(file).includes(anchor));
  return linksOf(page)
    .filter((link) => !leadsSomewhere(link))
    .map(({ target }) => `${page}: ${target}`);
}
