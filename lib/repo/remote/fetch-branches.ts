import { openFolder } from './local-folder'
import { parseLocation } from './parse-location'
import { copyPartialFolder, isPartial } from './partial-folder'
import type { Remote } from './remote'
import { runRemoteGit } from './run-remote-git'

export interface FetchProgress {
  step: 'preparing' | 'receiving' | 'resolving'
  done: number
  total: number
}

export interface FetchOptions {
  signal?: AbortSignal
  onProgress?: (progress: FetchProgress) => void
}

const TIMEOUT_MS = 60 * 60_000
const STEPS: Record<string, FetchProgress['step']> = { Receiving: 'receiving', Resolving: 'resolving' }

/** The last progress line in a piece of git's error stream. */
function parseProgress(text: string): FetchProgress | null {
  const lines = text.matchAll(/(Counting|Compressing|Receiving|Resolving) \w+: +\d+% \((\d+)\/(\d+)\)/g)
  const [, verb, done, total] = [...lines].at(-1) ?? []
  return verb === undefined ? null : { step: STEPS[verb] ?? 'preparing', done: Number(done), total: Number(total) }
}

async function fetchInto(gitDir: string, remote: Remote, refspec: string, options: FetchOptions): Promise<void> {
  await runRemoteGit(remote, {
    gitDir,
    args: ['fetch', '--progress', '--prune', '--no-tags', '--update-shallow', '--no-write-fetch-head'],
    values: [refspec],
    // One pack appears whole or not at all, so a reader never sees half a fetch.
    config: { 'fetch.unpackLimit': '1', 'fetch.recurseSubmodules': 'false' },
    timeoutMs: TIMEOUT_MS,
    signal: options.signal,
    onStderr: (text) => {
      const progress = parseProgress(text)
      if (progress) options.onProgress?.(progress)
    },
  })
}

/** Makes the clone's branches those of the remote, however they were rewritten or deleted. */
export async function fetchBranches(gitDir: string, remote: Remote, options: FetchOptions): Promise<void> {
  const { kind, location } = parseLocation(remote.location)
  if (kind === 'local') {
    const { commonDir } = await openFolder(location, remote.policy)
    if (await isPartial(commonDir)) return copyPartialFolder(commonDir, gitDir, options.signal)
  }
  return fetchInto(gitDir, remote, '+refs/heads/*:refs/heads/*', options)
}

/** Asks for a commit that is on no branch, by its id or a ref. Hosts keep those for a while. */
export function fetchCommit(gitDir: string, remote: Remote, commit: string, options: FetchOptions): Promise<void> {
  return fetchInto(gitDir, remote, commit, options)
}
