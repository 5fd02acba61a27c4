import { execFile } from 'node:child_process'
import http from 'node:http'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'
import type { Variables } from '@/lib/cli/child'
import { LaunchError } from '@/lib/cli/launch-error'
import { poll } from '@/lib/cli/poll'
import { projectRoot } from '@/lib/cli/project-root'

const PATIENCE_MINUTES = 5

function isHealthy(url: string, withWorker: boolean, signal: AbortSignal): Promise<boolean> {
  signal.throwIfAborted()
  return new Promise((resolve) => {
    const request = http.get(url, { agent: false, signal, timeout: 60_000 }, (response) => {
      if (withWorker) resolve(response.resume().statusCode === 200)
      else
        text(response).then(
          (body) => resolve(body.includes('"database":"ready"')),
          () => resolve(false),
        )
    })
    request.on('timeout', () => request.destroy()).on('error', () => resolve(false))
  })
}

export async function waitUntilHealthy(
  localUrl: string,
  { withWorker }: { withWorker: boolean },
  signal: AbortSignal,
): Promise<void> {
  const url = `${localUrl}/api/health`
  if (await poll(() => isHealthy(url, withWorker, signal), PATIENCE_MINUTES * 60_000)) return
  throw new LaunchError(
    `${url} did not report ready within ${PATIENCE_MINUTES} minutes. Mend what the lines above name, and start again.`,
  )
}

/** The link that makes the first owner, or null once there is one. */
export async function fetchSetupLink(variables: Variables, signal: AbortSignal): Promise<string | null> {
  const { stdout } = await promisify(execFile)(process.execPath, [path.join(projectRoot, 'dist/setup-link.mjs')], {
    env: { ...process.env, ...variables, GROUNDPLAN_LOG_LEVEL: 'silent' },
    signal,
  })
  return stdout.trim() || null
}
