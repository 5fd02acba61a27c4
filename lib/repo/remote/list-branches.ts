import type { Remote } from './remote'
import { runRemoteGit } from './run-remote-git'

export interface Branches {
  /** The default one first. Empty when the repository has no commits. */
  branches: string[]
  defaultBranch: string
}

const TIMEOUT_MS = 30_000

export async function listBranches(remote: Remote): Promise<Branches> {
  const output = await runRemoteGit(remote, {
    args: ['ls-remote', '--symref'],
    values: ['HEAD', 'refs/heads/*'],
    timeoutMs: TIMEOUT_MS,
  })
  const text = output.toString()
  const names = [...text.matchAll(/^[\da-f]+\trefs\/heads\/(.+)$/gm)].flatMap(([, name]) => name ?? [])
  const head = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(text)?.[1]
  const preferred = [head, 'main', 'master', names[0]].find((name) => name !== undefined && names.includes(name))
  if (preferred === undefined) return { branches: [], defaultBranch: head ?? 'main' }
  return { branches: [preferred, ...names.filter((name) => name !== preferred)], defaultBranch: preferred }
}
