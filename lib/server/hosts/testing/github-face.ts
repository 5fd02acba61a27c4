import { latestFirst, pageOf, type Call, type Face } from './api-face'
import type { Comment, Pull, Status } from './forge'

const missing = { status: 404, body: { message: 'Not Found', status: '404' } }
const invalid = (message: string) => ({
  status: 422,
  body: { message: 'Validation Failed', errors: [{ code: 'custom', message }] },
})

const pullOf = ({ page }: Call, pull: Pull) => ({
  number: pull.number,
  title: pull.title,
  body: pull.body || null,
  html_url: `${page}/pull/${pull.number}`,
  state: pull.state === 'open' ? 'open' : 'closed',
  draft: pull.isDraft,
  updated_at: pull.updatedAt,
  merged_at: pull.merged ? pull.updatedAt : null,
  // An open one has the id of a trial merge here.
  merge_commit_sha: pull.merged?.commit ?? 'f'.repeat(40),
  head: { ref: pull.branch, sha: pull.head, repo: { id: pull.fromFork ? 2 : 1 } },
  base: { ref: pull.base, repo: { id: 1 } },
})

const commentOf = ({ id, body }: Comment) => ({ id, body })
const statusOf = ({ id, name, state, description }: Status) => ({ id, context: name, state, description })

const checkRunOf = ({ id, name, state }: Status) => ({
  id,
  name,
  status: state === 'pending' ? 'in_progress' : 'completed',
  conclusion: state === 'pending' ? null : state,
})

/** The REST API of GitHub Enterprise Server, which differs from github.com's only in where it stands. */
export const GITHUB: Face = {
  project: 'team/shop',
  root: '/api/v3/repos/team/shop',
  issuePage: 'issues',
  tokenIn: ({ authorization }) => authorization?.replace(/^(?:token|bearer) /i, ''),
  refusals: {
    token: { message: 'Bad credentials' },
    permission: { message: 'Resource not accessible by personal access token' },
    missing: missing.body,
  },
  refOf: (number) => `refs/pull/${number}/head`,
  mergeMessage: ({ number, branch, title }) => `Merge pull request #${number} from team/${branch}\n\n${title}`,
  squashMessage: ({ number, title, commits }) =>
    [`${title} (#${number})`, ...commits.map(({ message }) => `* ${message.trim()}`)].join('\n\n'),
  routes: [
    [/^GET $/, () => ({ body: { id: 1, private: true, visibility: 'private' } })],
    [
      /^GET \/issues\/(\d+)$/,
      ({ forge, page, parts: [number] }) => {
        const pull = forge.pulls.find((each) => each.number === Number(number))
        const issue = pull ?? forge.issues.find((each) => each.number === Number(number))
        if (!issue) return missing
        const { title, body } = issue
        const html_url = `${page}/issues/${number}`
        return { body: { title, body: body || null, html_url, ...(pull && { pull_request: { html_url } }) } }
      },
    ],
    [
      /^GET \/pulls$/,
      (call) => {
        const { state = 'open', sort, direction } = Object.fromEntries(call.url.searchParams)
        const sorted = sort === 'updated' && direction === 'desc' ? latestFirst(call.forge) : call.forge.pulls
        return pageOf(
          call,
          sorted.map((pull) => pullOf(call, pull)).filter((pull) => [pull.state, 'all'].includes(state)),
        )
      },
    ],
    [
      /^POST \/pulls$/,
      async (call) => {
        const { title, body, head: branch, base, draft } = call.body
        const given = { number: call.forge.newId(), title, body, branch, base, fromFork: false, isDraft: !!draft }
        const pull = await call.forge.open(given)
        return pull
          ? { status: 201, body: pullOf(call, pull) }
          : invalid(`A pull request already exists for ${branch}.`)
      },
    ],
    [
      /^GET \/pulls\/(\d+)\/commits$/,
      (call) => {
        const { commits } = call.forge.pulls.find(({ number }) => number === Number(call.parts[0]))!
        return pageOf(
          call,
          commits.map(({ id, date, message }) => ({ sha: id, commit: { message, author: { date } } })),
        )
      },
    ],
    [
      /^GET \/commits\/(\w+)\/statuses$/,
      (call) => {
        const statuses = call.forge.statuses.filter(({ commit, isJob }) => commit === call.parts[0] && !isJob)
        return pageOf(call, statuses.toReversed().map(statusOf))
      },
    ],
    [
      /^GET \/commits\/(\w+)\/check-runs$/,
      (call) => {
        const jobs = call.forge.statuses.filter(({ commit, isJob }) => commit === call.parts[0] && isJob)
        const runs = [...new Map(jobs.map((job) => [job.name, checkRunOf(job)])).values()]
        return pageOf(call, runs, (check_runs) => ({ total_count: runs.length, check_runs }))
      },
    ],
    [
      /^GET \/actions\/runs$/,
      (call) => {
        const jobs = call.forge.statuses.filter(
          ({ commit, isJob }) => commit === call.url.searchParams.get('head_sha') && isJob,
        )
        const runs = jobs.toReversed().map((job) => ({ ...checkRunOf(job), workflow_id: 1 }))
        return pageOf(call, runs, (workflow_runs) => ({ total_count: runs.length, workflow_runs }))
      },
    ],
    [
      /^POST \/statuses\/(\w+)$/,
      ({ forge, body: { context, state, description }, parts: [commit] }) => {
        if (!['error', 'failure', 'pending', 'success'].includes(state))
          return invalid('state is not included in the list')
        if (description.length > 140) return invalid('description is too long (maximum is 140 characters)')
        const status = { id: forge.newId(), commit, name: context, state, description } as Status
        forge.statuses.push(status)
        return { status: 201, body: statusOf(status) }
      },
    ],
    [
      /^GET \/issues\/(\d+)\/comments$/,
      (call) =>
        pageOf(call, call.forge.comments.filter(({ number }) => number === Number(call.parts[0])).map(commentOf)),
    ],
    [
      /^POST \/issues\/(\d+)\/comments$/,
      ({ forge, body: { body }, parts }) => {
        const number = Number(parts[0])
        const on = forge.issues.some((issue) => issue.number === number) ? 'issue' : 'pull'
        forge.comments.push({ id: forge.newId(), on, number, body })
        return { status: 201, body: commentOf(forge.comments.at(-1)!) }
      },
    ],
    [
      /^PATCH \/issues\/comments\/(\d+)$/,
      ({ forge, body: { body }, parts }) => {
        const comment = forge.comments.find(({ id }) => id === Number(parts[0]))
        return comment ? { body: commentOf(Object.assign(comment, { body })) } : missing
      },
    ],
  ],
}
