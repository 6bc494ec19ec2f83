import { chromium } from 'playwright-core';
import { findProgram } from '../support/programs.js';

export const executablePath = findProgram('chromium');

export const launch = () =>
  chromium.launch({
    executablePath,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
    ],
  });

/** Opens the dashboard and waits for its first figures. */
export async function visit(browser, url, options) {
  const page = await browser.newPage(options);
  const complaints = [];
  const requested = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => requested.push(request.url()));
  await page.goto(url);
  await page.waitForSelector('[data-state="live"]');
  return {
    page,
    complaints,
    requested,
    texts: (selector) => page.locator(selector).allTextContents(),
  };
}
