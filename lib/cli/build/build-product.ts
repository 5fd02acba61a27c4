import { createHash } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { ensureBundle, isInstalledPackage } from '@/bin/bundle.mjs'
import { NEXT, startChild } from '@/lib/cli/child'
import { readIfPresent } from '@/lib/cli/files'
import { LaunchError } from '@/lib/cli/launch-error'
import { withLock } from '@/lib/cli/process-lock'
import { projectRoot } from '@/lib/cli/project-root'
import { fingerprint } from './fingerprint'
import { ensurePrismaClient } from './prisma-client'

const WEB_SOURCES = [
  ...['app', 'components', 'lib', 'public', 'prisma/schema.prisma', 'prisma/models'],
  ...['instrumentation.ts', 'proxy.ts', 'next.config.mjs', 'postcss.config.mjs', 'tsconfig.json', 'package-lock.json'],
]

function deploymentId(): string {
  // The key goes into the build, so another key needs another build.
  const actionKey = process.env.NEXT_SERVER_ACTIONS_ENCRYPTION_KEY ?? ''
  return createHash('sha256').update(fingerprint(projectRoot, WEB_SOURCES)).update(actionKey).digest('hex').slice(0, 16)
}

async function buildWeb(id: string, signal: AbortSignal): Promise<void> {
  const build = startChild([NEXT, 'build'], { NODE_ENV: 'production', GROUNDPLAN_DEPLOYMENT_ID: id })
  const cancel = (): void => void build.stop(1000)
  signal.addEventListener('abort', cancel)
  const failure = await build.ended
  signal.removeEventListener('abort', cancel)
  signal.throwIfAborted()
  if (failure) throw new LaunchError(`The build failed (${failure}). Mend what the lines above name, and try again.`)
}

/** Builds whatever is older than its sources, and returns the web build's deployment id. */
export async function buildProduct(signal: AbortSignal): Promise<string> {
  // Next empties its folder as a build begins, so an interrupted build leaves no stamp.
  const stamp = path.resolve(projectRoot, process.env.GROUNDPLAN_NEXT_DIR || '.next', 'groundplan-deployment')
  if (isInstalledPackage) return readFileSync(stamp, 'utf8')
  await ensurePrismaClient()
  await ensureBundle('server')
  const id = deploymentId()
  const buildIfStale = async (): Promise<void> => {
    if (readIfPresent(stamp) === id) return
    console.log('Building Groundplan. Later starts skip this until the sources change.')
    await buildWeb(id, signal)
    writeFileSync(stamp, id)
  }
  await withLock(path.join(projectRoot, 'dist/build.lock'), buildIfStale, signal)
  return id
}
