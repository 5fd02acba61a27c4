import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { HostKind } from '@/lib/engine/hosts/code-host'
import type { TestRepository } from '@/lib/repo/testing/make-repository'
import type { Front } from './front'

export type MergeStyle = 'merge' | 'squash' | 'rebase'

/** A repository on a code host, and what people do there. */
export interface TestHost {
  kind: HostKind
  front: Front
  /** The repository's page. */
  url: string
  token: string
  /** A token that can only read. */
  readOnlyToken: string
  /** How Groundplan fetches it. */
  access: { location: string; credential?: { type: 'token'; username: string; token: string } }
  /** A developer's clone. */
  work: TestRepository
  /** Where that clone pushes to. */
  remote: string
  openIssue: (title: string, body: string) => Promise<{ number: number; url: string }>
  openPull: (pull: {
    branch: string
    title: string
    body?: string
    base?: string
    fromFork?: boolean
  }) => Promise<number>
  editPull: (number: number, changes: { title?: string; state?: 'closed' }) => Promise<void>
  /** It deletes the branch too. */
  merge: (number: number, style: MergeStyle) => Promise<void>
  reportCi: (commit: string, state: 'pending' | 'success' | 'failure') => Promise<void>
  comment: (number: number, body: string) => Promise<void>
  pulls: () => Promise<{ number: number; title: string; body: string; branch: string; isDraft: boolean }[]>
  comments: (number: number, on?: 'issue') => Promise<string[]>
  /** Each of Groundplan's statuses on a commit, oldest first, as "failure: its description". */
  statuses: (commit: string) => Promise<string[]>
}

/** git as a person runs it, with none of the product's limits. */
export async function git(cwd: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', NODE_ENV: 'test' } as const
  const identity = ['-c', 'user.name=Developer', '-c', 'user.email=developer@example.test']
  return (await promisify(execFile)('git', [...identity, ...args], { cwd, env })).stdout.trim()
}

export const push = ({ work, remote }: TestHost, branch: string) => git(work.dir, 'push', '--force', remote, branch)

/** Switches the developer's clone to a branch as the host has it. */
export async function checkOut({ work, remote }: TestHost, branch: string) {
  await git(work.dir, 'fetch', remote, branch)
  await git(work.dir, 'checkout', '-B', branch, 'FETCH_HEAD')
}
