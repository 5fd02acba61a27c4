import { giteaApi, type PullRequest } from 'gitea-js'
import type { CheckResult } from '@/lib/engine/hosts/pull-request'
import {
  changedSince,
  pageOf,
  readPages,
  type HostAccess,
  type HostClient,
  type HostPullRequest,
  type Permissions,
} from './host-client'

export const GITEA_PERMISSIONS: Permissions = {
  visibility: 'the scope “read:repository”, and its account access to this repository',
  issue: 'the scope “read:issue”',
  pullRequests: 'the scope “read:repository”',
  commits: 'the scope “read:repository”',
  openDraft: 'the scope “write:repository”',
  statuses: 'the scope “read:repository”',
  setStatus: 'the scope “write:repository”, and its account write access to this repository',
  comments: 'the scope “read:issue”',
  addComment: 'the scope “write:issue”',
  editComment: 'the scope “write:issue”',
}

const STATES = { pending: 'pending', passed: 'success', failed: 'failure' } as const
const RESULTS: Partial<Record<string, CheckResult>> = { pending: 'pending', success: 'passed', skipped: 'passed' }
const limit = 50

function pullRequestOf(home: string, { number = 0, head, base, merged, ...pull }: PullRequest): HostPullRequest {
  return {
    number,
    name: `#${number}`,
    title: pull.title ?? '',
    body: pull.body ?? '',
    url: `${home}/pulls/${number}`,
    state: merged ? 'merged' : pull.state === 'closed' ? 'closed' : pull.draft ? 'draft' : 'open',
    // The label keeps the name of a branch that was deleted, and the ref does not.
    branch: head?.label ?? '',
    base: base?.ref ?? '',
    head: head?.sha ?? '',
    ref: `refs/pull/${number}/head`,
    isFromFork: head?.repo_id !== base?.repo_id,
    mergeCommit: merged ? (pull.merge_commit_sha ?? null) : null,
    updatedAt: pull.updated_at ?? '',
  }
}

/** Forgejo has the same API. */
export function giteaClient({ site, project, token, fetch }: HostAccess): HostClient {
  const home = pageOf({ site, project })
  const [owner = '', repo = ''] = project.split('/')
  const { repos } = giteaApi(site, { token, customFetch: fetch })
  return {
    async visibility() {
      const { data } = await repos.repoGet(owner, repo)
      return data.private ? 'private' : data.owner?.visibility === 'public' ? 'public' : 'internal'
    },
    async issue(number) {
      const { title = '', body = '', pull_request } = (await repos.issueGetIssue(owner, repo, number)).data
      return { title, body, url: `${home}/issues/${number}`, isPullRequest: !!pull_request }
    },
    pullRequests: (since) =>
      readPages(async (page) => {
        const query = { state: 'all', sort: 'recentupdate', limit, page } as const
        return (await repos.repoListPullRequests(owner, repo, query)).data.map((each) => pullRequestOf(home, each))
      }, changedSince(since)),
    async commits(number) {
      const query = { limit, verification: false, files: false }
      const latestFirst = await readPages(
        async (page) => (await repos.repoGetPullRequestCommits(owner, repo, number, { ...query, page })).data,
      )
      return latestFirst.toReversed().map(({ sha = '', commit }) => ({
        id: sha,
        writtenAt: commit?.author?.date ?? '',
        message: commit?.message ?? '',
      }))
    },
    async openDraft({ branch: head, title, ...draft }) {
      const { data } = await repos.repoCreatePullRequest(owner, repo, { ...draft, head, title: `WIP: ${title}` })
      return pullRequestOf(home, data)
    },
    async statuses(commit) {
      const all = await readPages(
        async (page) => (await repos.repoListStatusesByRef(owner, repo, commit, { limit, page })).data,
      )
      const latest = new Map(all.toSorted((a, b) => (a.id ?? 0) - (b.id ?? 0)).map((each) => [each.context, each]))
      return [...latest.values()].map(({ context = '', status = '', description = '' }) => ({
        name: context,
        result: RESULTS[status] ?? 'failed',
        summary: description,
      }))
    },
    async setStatus({ head }, { name: context, result, summary: description, url: target_url }) {
      await repos.repoCreateStatus(owner, repo, head, { context, state: STATES[result], description, target_url })
      return 'set'
    },
    async comments({ number }) {
      const { data } = await repos.issueGetComments(owner, repo, number)
      return data.map(({ id = 0, body = '' }) => ({ id, body }))
    },
    addComment: async ({ number }, body) =>
      (await repos.issueCreateComment(owner, repo, number, { body })).data.id ?? 0,
    async editComment(_thread, id, body) {
      await repos.issueEditComment(owner, repo, id, { body })
    },
  }
}
