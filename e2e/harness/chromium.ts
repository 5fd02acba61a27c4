import { existsSync } from 'node:fs'
import path from 'node:path'
import { chromium, type LaunchOptions } from '@playwright/test'

/** The headless shell comes first, since it takes far less processor time for each page. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const MAC_APPS = ['Chromium', 'Google Chrome'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`)

/** Leads to loopback. Under a name that is not localhost, plain http is no secure context, as on a network. */
export const NETWORK_NAME = 'plans.test'

/** The setting, else a browser on the machine, else Playwright's own download if it is there. */
export function findChromium() {
  const folders = (process.env.PATH ?? '').split(path.delimiter)
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)))
  return process.env.GROUNDPLAN_CHROMIUM || [...onPath, ...MAC_APPS, chromium.executablePath()].find(existsSync)
}

export function chromiumOptions(): LaunchOptions {
  return {
    executablePath: findChromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      `--host-resolver-rules=MAP ${NETWORK_NAME} 127.0.0.1`,
      '--no-proxy-server',
    ],
  }
}
