import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { PreviewServer, ViteDevServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from './launch.js';

/**
 * Starts a site for the tests of one file or group, and returns the function that opens its pages.
 * A test fails if its page logs an error, throws, or asks for anything from another origin.
 */
export function useSite(start: () => Promise<PreviewServer | ViteDevServer>, ...flags: string[]) {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof start>>;
  beforeAll(async () => {
    site = await start();
    browser = await launchChromium(...flags);
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));

  return async (path: string, options: BrowserContextOptions = {}): Promise<Page> => {
    const origin = site.resolvedUrls?.local[0] ?? '';
    const page = await browser.newPage(options);
    const errors: string[] = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    await page.route(
      (url) => !url.href.startsWith(origin),
      (route) => route.abort(),
    );
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(origin + path);
    return page;
  };
}
