import { spawnSync } from 'node:child_process'
import { findChromium } from './chromium'

export default function ensureChromium() {
  if (findChromium()) return
  console.log("This machine has no Chromium or Chrome. Downloading Playwright's.")
  spawnSync('npx', ['playwright', 'install', '--no-shell', 'chromium'], { stdio: 'inherit' })
  if (!findChromium())
    throw new Error('No browser was found. Install Chromium, or set GROUNDPLAN_CHROMIUM to its path.')
}
