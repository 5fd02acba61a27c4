import { latestFirst, pageOf, type Call, type Face } from './api-face'
import type { Comment, Pull, Status } from './forge'

const missing = { status: 404, body: { message: '404 Not found' } }

const requestOf = ({ page }: Call, pull: Pull) => ({
  iid: pull.number,
  title: pull.title,
  description: pull.body || null,
  web_url: `${page}/-/merge_requests/${pull.number}`,
  state: pull.state === 'open' ? 'opened' : pull.state,
  draft: pull.isDraft,
  updated_at: pull.updatedAt,
  source_branch: pull.branch,
  target_branch: pull.base,
  source_project_id: pull.fromFork ? 2 : 1,
  target_project_id: 1,
  sha: pull.head,
  merge_commit_sha: pull.merged?.style === 'merge' ? pull.merged.commit : null,
  squash_commit_sha: pull.merged?.style === 'squash' ? pull.merged.commit : null,
})

const noteOf = ({ id, body }: Comment) => ({ id, body, system: false })

const statusOf = ({ id, name, state, description }: Status) => ({
  id,
  name,
  status: state === 'failure' ? 'failed' : state,
  description,
  allow_failure: false,
})

const threadOf = ({ parts: [kind, number] }: Call) =>
  ({ on: kind === 'issues' ? 'issue' : 'pull', number: Number(number) }) as const

/** GitLab's REST API, version 4, for a project in a subgroup. */
export const GITLAB: Face = {
  project: 'group/team/shop',
  root: '/api/v4/projects/group%2Fteam%2Fshop',
  issuePage: '-/issues',
  tokenIn: (headers) => headers['private-token'] as string | undefined,
  refusals: {
    token: { error: 'invalid_token', error_description: 'Token is expired.' },
    permission: { error: 'insufficient_scope', error_description: 'The request requires higher privileges.' },
    missing: { message: '404 Project Not Found' },
  },
  refOf: (number) => `refs/merge-requests/${number}/head`,
  mergeMessage: ({ number, branch, base, title }) =>
    `Merge branch '${branch}' into '${base}'\n\n${title}\n\nSee merge request group/team/shop!${number}`,
  squashMessage: ({ title }) => title,
  routes: [
    [/^GET $/, () => ({ body: { id: 1, visibility: 'private' } })],
    [
      /^GET \/issues\/(\d+)$/,
      ({ forge, page, parts: [iid] }) => {
        const issue = forge.issues.find(({ number }) => number === Number(iid))
        if (!issue) return missing
        return { body: { title: issue.title, description: issue.body || null, web_url: `${page}/-/issues/${iid}` } }
      },
    ],
    [
      /^GET \/merge_requests$/,
      (call) => {
        const { updated_after = '', order_by } = Object.fromEntries(call.url.searchParams)
        const sorted = order_by === 'updated_at' ? latestFirst(call.forge) : call.forge.pulls.toReversed()
        return pageOf(
          call,
          sorted.filter(({ updatedAt }) => updatedAt >= updated_after).map((pull) => requestOf(call, pull)),
        )
      },
    ],
    [
      /^POST \/merge_requests$/,
      async (call) => {
        const { title, description: body, source_branch: branch, target_branch: base } = call.body
        const given = { number: call.forge.newId(), title, body, branch, base, fromFork: false }
        const pull = await call.forge.open({ ...given, isDraft: title.startsWith('Draft:') })
        if (pull) return { status: 201, body: requestOf(call, pull) }
        return { status: 409, body: { message: ['Another open merge request already exists for this source branch'] } }
      },
    ],
    [
      /^GET \/merge_requests\/(\d+)$/,
      (call) => {
        const pull = call.forge.pulls.find(({ number }) => number === Number(call.parts[0]))!
        // Its CI runs as a merge request pipeline, which is not the branch's.
        const hasCi = call.forge.statuses.some(({ commit, isJob }) => commit === pull.head && isJob)
        const pipeline = { project_id: 1, sha: pull.head, ref: GITLAB.refOf(pull.number) }
        return { body: { ...requestOf(call, pull), project_id: 1, head_pipeline: hasCi ? pipeline : null } }
      },
    ],
    [/^GET \/merge_requests\/(\d+)\/pipelines$/, (call) => pageOf(call, [])],
    [
      /^GET \/merge_requests\/(\d+)\/commits$/,
      (call) => {
        const { commits } = call.forge.pulls.find(({ number }) => number === Number(call.parts[0]))!
        return pageOf(
          call,
          commits.toReversed().map(({ id, date, message }) => ({ id, message, authored_date: date })),
        )
      },
    ],
    [
      /^GET \/repository\/commits\/(\w+)\/statuses$/,
      (call) => {
        const statuses = call.forge.statuses.filter(({ commit }) => commit === call.parts[0])
        return pageOf(call, [...new Map(statuses.map((status) => [status.name, statusOf(status)])).values()])
      },
    ],
    [
      /^POST \/statuses\/(\w+)$/,
      ({ forge, body: { name, state, description, ref }, parts: [commit] }) => {
        if (!['pending', 'running', 'success', 'failed', 'canceled', 'skipped'].includes(state))
          return { status: 400, body: { error: 'state does not have a valid value' } }
        const last = forge.statuses.findLast((each) => each.commit === commit && each.name === name)
        if (state === 'pending' && last?.state === 'pending')
          return { status: 400, body: { message: 'Cannot transition status via :enqueue from :pending' } }
        forge.statuses.push({
          id: forge.newId(),
          commit,
          name,
          description,
          ref,
          state: state.replace('failed', 'failure'),
        } as Status)
        return { status: 201, body: statusOf(forge.statuses.at(-1)!) }
      },
    ],
    [
      /^GET \/(issues|merge_requests)\/(\d+)\/notes$/,
      (call) => {
        const { on, number } = threadOf(call)
        const notes = call.forge.comments.filter((each) => each.on === on && each.number === number).map(noteOf)
        return pageOf(call, call.url.searchParams.get('sort') === 'asc' ? notes : notes.toReversed())
      },
    ],
    [
      /^POST \/(issues|merge_requests)\/(\d+)\/notes$/,
      (call) => {
        call.forge.comments.push({ id: call.forge.newId(), ...threadOf(call), body: call.body.body })
        return { status: 201, body: noteOf(call.forge.comments.at(-1)!) }
      },
    ],
    [
      /^PUT \/(issues|merge_requests)\/(\d+)\/notes\/(\d+)$/,
      ({ forge, body: { body }, parts }) => {
        const note = forge.comments.find(({ id }) => id === Number(parts[2]))
        return note ? { body: noteOf(Object.assign(note, { body })) } : missing
      },
    ],
  ],
}
