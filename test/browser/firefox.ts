// Playwright drives only its own patched Firefox. This needs no driver: a page opens the others, and posts their texts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { inject } from 'vitest';
import { findBrowser, serve } from './launch.js';

/** Runs in Firefox. A page that stays blank for a minute is reported so. */
async function readPages(pages: string[], reportTo: string) {
  const texts = {};
  for (const page of pages) {
    const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { src: page }));
    for (let waits = 0; !texts[page] && waits < 1200; waits++) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      // biome-ignore lint/performance/useDomNodeTextContent: textContent would hold the scripts too
      texts[page] = frame.contentDocument?.body?.innerText ?? '';
    }
    frame.remove();
  }
  await fetch(reportTo, { method: 'POST', mode: 'no-cors', body: JSON.stringify(texts) });
}

/** What Firefox would ask of other hosts goes to our own server, which ignores it. */
function offlinePreferences(port: number) {
  return {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': port,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': port,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
  };
}

function writeProfile(preferences: object): string {
  const profile = mkdtempSync(join(inject('scratch'), 'firefox-'));
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  return profile;
}

/** Serves `folder`, opens each of its `pages` in turn, and returns the first text that each one shows. */
export async function textsInFirefox(
  folder: string,
  pages: string[],
  preferences = {},
): Promise<Record<string, string>> {
  const executable = findBrowser('SECTORPATH_FIREFOX', ['firefox-esr', 'firefox']);
  const collector = createServer().listen(0, '127.0.0.1');
  await once(collector, 'listening');
  const { port } = collector.address();
  const call = `(${readPages})(${JSON.stringify(pages)}, 'http://127.0.0.1:${port}/texts')`;
  writeFileSync(join(folder, 'firefox.html'), `<!doctype html><body><script>${call}</script>`);
  const site = await serve(folder);

  const profile = writeProfile({ ...offlinePreferences(port), ...preferences });
  const flags = ['--headless', '--no-remote', '--profile', profile, `${site.resolvedUrls.local[0]}firefox.html`];
  const env = { ...process.env, HOME: profile };
  // In a process group of its own, which is ended whole: the executable may be a script that starts the real one.
  const firefox = spawn(executable, flags, { env, stdio: ['ignore', 'ignore', 'pipe'], detached: true });
  const stop = () => firefox.exitCode === null && firefox.signalCode === null && process.kill(-firefox.pid, 'SIGKILL');
  const timer = setTimeout(stop, 200_000);
  process.once('exit', stop).once('SIGINT', stop);
  let log = '';
  firefox.stderr.on('data', (text) => (log += text));
  const ended = once(firefox, 'exit');
  try {
    return await new Promise((resolve, reject) => {
      ended.then(() => reject(new Error(`Firefox ended before it had read the pages\n${log}`)), reject);
      collector.on('request', (request, response) => {
        if (request.url === '/texts') resolve(json(request));
        else response.writeHead(404).end();
      });
    });
  } finally {
    clearTimeout(timer);
    stop();
    await Promise.allSettled([ended, site.close()]);
    collector.close();
  }
}
