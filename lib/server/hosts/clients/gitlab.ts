import {
  Commits,
  IssueNotes,
  Issues,
  MergeRequestNotes,
  MergeRequests,
  Projects,
  type MergeRequestSchema,
} from '@gitbeaker/core'
import { createRequesterFn, type RequesterType, type ResourceOptions } from '@gitbeaker/requester-utils'
import type { CheckResult } from '@/lib/engine/hosts/pull-request'
import {
  pageOf,
  type HostAccess,
  type HostClient,
  type HostPullRequest,
  type Permissions,
  type Thread,
} from './host-client'
import { HostError } from './host-error'

const READ = 'the scope “read_api” and at least the role Reporter'
const WRITE = 'the scope “api” and at least the role Developer'

export const GITLAB_PERMISSIONS: Permissions = {
  visibility: READ,
  issue: READ,
  pullRequests: READ,
  commits: READ,
  statuses: READ,
  comments: READ,
  openDraft: WRITE,
  setStatus: WRITE,
  addComment: WRITE,
  editComment: WRITE,
}

const STATES = { pending: 'pending', passed: 'success', failed: 'failed' } as const
const perPage = 100

/** The library's own requester repeats a post that got a 502, and cannot be given a `fetch`. */
function requesterOver(send: typeof fetch): (options: ResourceOptions) => RequesterType {
  return createRequesterFn(
    (_resource, options) => Promise.resolve(options),
    async (endpoint, options) => {
      const { prefixUrl, searchParams = '', method, headers, body } = options as RequestInit & Record<string, string>
      const response = await send(`${prefixUrl?.replace(/\/$/, '')}/${endpoint}?${searchParams}`, {
        method,
        headers,
        body,
      })
      const { status } = response
      return { status, headers: Object.fromEntries(response.headers), body: (await response.json()) as never }
    },
  )
}

function resultOf(status: string, mayFail: boolean): CheckResult {
  if (status === 'success' || status === 'skipped') return 'passed'
  const isOver = status === 'failed' || status === 'canceled'
  return mayFail && (isOver || status === 'manual') ? 'passed' : isOver ? 'failed' : 'pending'
}

function pullRequestOf(home: string, request: MergeRequestSchema): HostPullRequest {
  const { iid: number, state, sha } = request
  return {
    number,
    name: `!${number}`,
    title: request.title,
    body: request.description ?? '',
    url: `${home}/-/merge_requests/${number}`,
    state: state === 'merged' || state === 'closed' ? state : request.draft ? 'draft' : 'open',
    branch: request.source_branch,
    base: request.target_branch,
    head: sha,
    ref: `refs/merge-requests/${number}/head`,
    isFromFork: request.source_project_id !== request.target_project_id,
    // A fast-forward makes no commit of its own.
    mergeCommit: state === 'merged' ? (request.merge_commit_sha ?? request.squash_commit_sha ?? sha) : null,
    updatedAt: request.updated_at,
  }
}

export function gitlabClient({ site, project, token, fetch }: HostAccess): HostClient {
  const home = pageOf({ site, project })
  const options = { host: site, token, requesterFn: requesterOver(fetch), rateLimits: {} }
  const [requests, commits] = [new MergeRequests(options), new Commits(options)]
  const notesOf = ({ on }: Thread): IssueNotes | MergeRequestNotes =>
    on === 'issue' ? new IssueNotes(options) : new MergeRequestNotes(options)
  return {
    async visibility() {
      const { visibility } = await new Projects(options).show(project)
      return visibility === 'public' || visibility === 'internal' ? visibility : 'private'
    },
    async issue(number) {
      const { title, description } = await new Issues(options).show(number, { projectId: project })
      // The library's type misses that an issue with no text has null.
      const text = description as string | null
      return {
        title,
        body: text ?? '',
        url: `${home}/-/issues/${number}`,
        isPullRequest: false,
      }
    },
    async pullRequests(since) {
      const query = { updatedAfter: since.toISOString(), orderBy: 'updated_at', sort: 'desc', perPage } as const
      const found = await requests.all({ projectId: project, ...query })
      // One whose branch was never pushed has no head.
      return found.filter(({ sha }) => sha).map((each) => pullRequestOf(home, each))
    },
    async commits(number) {
      const latestFirst = await requests.allCommits(project, number, { perPage })
      return latestFirst.toReversed().map(({ id, authored_date = '', message }) => ({
        id,
        writtenAt: authored_date,
        message,
      }))
    },
    openDraft: async ({ branch, base, title, body: description }) =>
      pullRequestOf(home, await requests.create(project, branch, base, `Draft: ${title}`, { description })),
    async statuses(commit) {
      const found = await commits.allStatuses(project, commit, { perPage } as object)
      // A commit can have several pipelines.
      const latest = new Map(found.toSorted((a, b) => a.id - b.id).map((status) => [status.name, status]))
      return [...latest.values()].map(({ name, status, allow_failure, description }) => ({
        name,
        result: resultOf(status, allow_failure),
        summary: description ?? '',
      }))
    },
    async setStatus({ number, head, branch, ref, isFromFork }, { name, result, summary: description, url: targetUrl }) {
      // A status that joins no pipeline makes one, which GitLab then takes for the merge request's, in place of its CI.
      const { head_pipeline: pipeline, project_id: projectId } = await requests.show(project, number)
      const joins = pipeline?.sha === head && String(pipeline.project_id) === String(projectId)
      // None can join a merged results pipeline, so a pass waits until that has passed too.
      const others = joins || result !== 'passed' ? [] : await requests.allPipelines(project, number)
      const mergedResults = others.find((each) => each.ref.endsWith(`/${number}/merge`))
      if (mergedResults && mergedResults.status !== 'success') return 'withheld'
      const status = { name, description, targetUrl, ref: joins ? pipeline.ref : isFromFork ? ref : branch }
      await commits.editStatus(project, head, STATES[result], status).catch((error: unknown) => {
        // A status that is pending cannot be made pending again, not even to change its words.
        if (!(error instanceof HostError && error.message.includes('from :pending'))) throw error
      })
      return 'set'
    },
    async comments(thread) {
      const notes = await notesOf(thread).all(project, thread.number, { sort: 'asc', orderBy: 'created_at', perPage })
      return notes.map(({ id, body }) => ({ id, body }))
    },
    addComment: async (thread, body) => (await notesOf(thread).create(project, thread.number, body)).id,
    async editComment(thread, id, body) {
      await notesOf(thread).edit(project, thread.number, id, { body })
    },
  }
}
