import { Octokit, type RestEndpointMethodTypes } from '@octokit/rest'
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
import { HostError } from './host-error'

type Pulls = RestEndpointMethodTypes['pulls']
type Pull = Pulls['list']['response']['data'][number] | Pulls['create']['response']['data']

export const GITHUB_PERMISSIONS: Permissions = {
  visibility: 'access to this repository',
  issue: 'the permission “Issues: read”',
  pullRequests: 'the permission “Pull requests: read”',
  commits: 'the permission “Pull requests: read”',
  openDraft: 'the permissions “Pull requests: write” and “Contents: read”',
  statuses: 'the permission “Commit statuses: read”',
  checkRuns: 'the permission “Actions: read”',
  setStatus: 'the permission “Commit statuses: write”',
  comments: 'the permissions “Pull requests: read” and “Issues: read”',
  addComment: 'the permissions “Pull requests: write” and “Issues: write”',
  editComment: 'the permission “Pull requests: write”',
}

const STATES = { pending: 'pending', passed: 'success', failed: 'failure' } as const
const PASSES = ['success', 'neutral', 'skipped']
const per_page = 100

/** github.com and Enterprise Cloud have a host for their API, and Enterprise Server a path. */
export function githubApi(site: string): string {
  return /^https:\/\/(?:github\.com|[\w-]+\.ghe\.com)$/.test(site) ? site.replace('//', '//api.') : `${site}/api/v3`
}

function resultOf(state: string | null): CheckResult {
  return state === null || state === 'pending' ? 'pending' : PASSES.includes(state) ? 'passed' : 'failed'
}

function pullRequestOf(home: string, pull: Pull): HostPullRequest {
  const { number, head, base, merged_at } = pull
  // A fork that was deleted has no repository.
  const source = head.repo as Pull['head']['repo'] | null
  return {
    number,
    name: `#${number}`,
    title: pull.title,
    body: pull.body ?? '',
    url: `${home}/pull/${number}`,
    state: merged_at ? 'merged' : pull.state === 'closed' ? 'closed' : pull.draft ? 'draft' : 'open',
    branch: head.ref,
    base: base.ref,
    head: head.sha,
    ref: `refs/pull/${number}/head`,
    isFromFork: source?.id !== base.repo.id,
    // Until the merge, this is a trial one.
    mergeCommit: merged_at ? pull.merge_commit_sha : null,
    updatedAt: pull.updated_at,
  }
}

export function githubClient({ site, project, token, fetch }: HostAccess): HostClient {
  const home = pageOf({ site, project })
  const [owner = '', repo = ''] = project.split('/')
  const at = { owner, repo }
  const quiet = (): void => undefined
  const log = { debug: quiet, info: quiet, warn: quiet, error: quiet }
  const github = new Octokit({ auth: token, baseUrl: githubApi(site), request: { fetch }, log })
  const { repos, issues, pulls, checks, actions } = github.rest
  return {
    async visibility() {
      const { data } = await repos.get(at)
      return data.visibility === 'internal' ? 'internal' : data.private ? 'private' : 'public'
    },
    async issue(issue_number) {
      const { data } = await issues.get({ ...at, issue_number })
      return {
        title: data.title,
        body: data.body ?? '',
        url: `${home}/issues/${issue_number}`,
        isPullRequest: !!data.pull_request,
      }
    },
    pullRequests: (since) =>
      readPages(async (page) => {
        const { data } = await pulls.list({ ...at, state: 'all', sort: 'updated', direction: 'desc', per_page, page })
        return data.map((each) => pullRequestOf(home, each))
      }, changedSince(since)),
    async commits(pull_number) {
      const commits = await github.paginate(pulls.listCommits, { ...at, pull_number, per_page })
      return commits.map(({ sha, commit }) => ({
        id: sha,
        writtenAt: commit.author?.date ?? '',
        message: commit.message,
      }))
    },
    openDraft: async ({ branch: head, ...draft }) =>
      pullRequestOf(home, (await pulls.create({ ...at, ...draft, head, draft: true })).data),
    async statuses(ref) {
      const latestFirst = await github.paginate(repos.listCommitStatusesForRef, { ...at, ref, per_page })
      return [...new Map(latestFirst.toReversed().map((status) => [status.context, status])).values()].map(
        ({ context, state, description }) => ({ name: context, result: resultOf(state), summary: description ?? '' }),
      )
    },
    async checkRuns(ref) {
      const runs = await github.paginate(checks.listForRef, { ...at, ref, per_page }).catch(async (error: unknown) => {
        const { cause } = error as Error
        if (!(cause instanceof HostError && cause.problem === 'permission')) throw error
        // No fine-grained token can be given checks, but one can read the runs of GitHub's own CI.
        const latestFirst = await github.paginate(actions.listWorkflowRunsForRepo, { ...at, head_sha: ref, per_page })
        return [...new Map(latestFirst.toReversed().map((run) => [run.workflow_id, run])).values()]
      })
      return runs.map(({ name, conclusion }) => ({ name: name ?? '', result: resultOf(conclusion), summary: '' }))
    },
    async setStatus({ head: sha }, { name: context, result, summary: description, url: target_url }) {
      await repos.createCommitStatus({ ...at, sha, context, state: STATES[result], description, target_url })
      return 'set'
    },
    async comments({ number: issue_number }) {
      const comments = await github.paginate(issues.listComments, { ...at, issue_number, per_page })
      return comments.map(({ id, body = '' }) => ({ id, body }))
    },
    addComment: async ({ number: issue_number }, body) =>
      (await issues.createComment({ ...at, issue_number, body })).data.id,
    async editComment(_thread, comment_id, body) {
      await issues.updateComment({ ...at, comment_id, body })
    },
  }
}
