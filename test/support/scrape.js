/** A scrape's samples, as a map from `name{labels}` to the value. */
export function samplesOf(text) {
  const lines = text.split('\n').filter((line) => line !== '' && !line.startsWith('#'));
  return new Map(
    lines.map((line) => {
      const space = line.lastIndexOf(' ');
      return [line.slice(0, space), Number(line.slice(space + 1))];
    }),
  );
}

export async function scrape(url) {
  return samplesOf(await (await fetch(url)).text());
}
