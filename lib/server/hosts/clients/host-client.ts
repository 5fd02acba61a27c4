import type { HostKind, Visibility } from '@/lib/engine/hosts/code-host'
import type { CheckResult, PullRequestState } from '@/lib/engine/hosts/pull-request'

export interface HostAddress {
  kind: HostKind
  site: string
  project: string
}

export interface HostAccess extends HostAddress {
  token: string
  fetch: typeof fetch
}

/** Pages are named from the address that an admin gave, since a host behind a proxy often has its own wrong. */
export function pageOf({ site, project }: Pick<HostAddress, 'site' | 'project'>): string {
  return `${site}/${project}`
}

export interface HostIssue {
  title: string
  body: string
  url: string
  isPullRequest: boolean
}

export interface HostPullRequest {
  number: number
  name: string
  title: string
  body: string
  url: string
  state: PullRequestState
  branch: string
  base: string
  head: string
  /** The ref under which the repository holds `head`, also for a fork or a deleted branch. */
  ref: string
  isFromFork: boolean
  /** The last commit that its merge put on the base. */
  mergeCommit: string | null
  updatedAt: string
}

export interface HostCommit {
  id: string
  writtenAt: string
  message: string
}

/** A commit status or a CI job. */
export interface HostCheck {
  name: string
  result: CheckResult
  summary: string
}

export interface HostComment {
  id: number
  body: string
}

export interface Thread {
  on: 'issue' | 'pull-request'
  number: number
}

/** All that Groundplan asks of a code host. Every method fails with a `HostError`, and none retries. */
export interface HostClient {
  visibility: () => Promise<Visibility>
  issue: (number: number) => Promise<HostIssue>
  /** Those that have changed since then, latest first. */
  pullRequests: (since: Date) => Promise<HostPullRequest[]>
  /** Oldest first. */
  commits: (number: number) => Promise<HostCommit[]>
  openDraft: (draft: { branch: string; base: string; title: string; body: string }) => Promise<HostPullRequest>
  /** The latest of each name. */
  statuses: (commit: string) => Promise<HostCheck[]>
  /** CI results that the host keeps apart from statuses. */
  checkRuns?: (commit: string) => Promise<HostCheck[]>
  /** One that is withheld for now is offered again. */
  setStatus: (request: HostPullRequest, status: HostCheck & { url: string }) => Promise<'set' | 'withheld'>
  /** Oldest first. */
  comments: (thread: Thread) => Promise<HostComment[]>
  addComment: (thread: Thread, body: string) => Promise<number>
  editComment: (thread: Thread, id: number, body: string) => Promise<void>
}

/** What a token must be given for each call, in its host's own words. */
export type Permissions = { [Call in keyof HostClient]: string }

/** Reads pages until one is empty, or has an item that is not wanted. Hosts cap a page's size as they please. */
export async function readPages<Item>(
  readPage: (page: number) => Promise<Item[]>,
  isWanted: (item: Item) => boolean = () => true,
): Promise<Item[]> {
  const items: Item[] = []
  for (let page = 1; ; page++) {
    const found = await readPage(page)
    items.push(...found.filter(isWanted))
    if (found.length === 0 || !found.every(isWanted)) return items
  }
}

export function changedSince(since: Date): (request: HostPullRequest) => boolean {
  return ({ updatedAt }) => new Date(updatedAt) >= since
}
