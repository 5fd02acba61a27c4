import { expect } from 'vitest'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { changesOutside } from '@/lib/engine/tasks/actual-work'
import { revertedTasks } from '@/lib/engine/tasks/follow-merges'
import { createPlan } from '@/lib/server/plans/create-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { tableTest as test } from '@/lib/server/testing/database'
import { FIRST_TASK, hostScene, KEY, ONE, ONE_TEST, SECOND_TASK, statusesOf, TWO, TWO_TEST } from './host-scene'
import { checkOut, git, push, type TestHost } from './test-host'

const PASSED = 'success: The plan is approved, and nothing here lies outside it. This has work for 1 of 2 tasks.'
const posts = ({ front }: TestHost) => front.calls.filter((call) => !call.startsWith('GET'))

/** What Groundplan does with every code host, when all goes well. */
export function workContract(start: () => Promise<TestHost>) {
  test('a plan starts from an issue’s number or address, and the issue links back once', async ({ db }) => {
    const host = await start()
    const { asAdmin, repositoryId, exchange } = await hostScene(db, host)
    const issue = await host.openIssue('Keep exports', '<!-- Say what is wrong. -->\r\nThey vanish.\r\nAll of them.')
    const from = async (request: string) => {
      const { id } = await createPlan.perform(asAdmin, { repositoryId, request, idempotencyKey: crypto.randomUUID() })
      return (await loadPlan(db, id))!.plan
    }
    const plan = await from(` #${issue.number}\n`)
    expect(plan).toMatchObject({ request: 'Keep exports\n\nThey vanish.\nAll of them.', ticket: { url: issue.url } })
    host.front.fail((call) => call.startsWith('POST') && 'lost')
    await exchange()
    host.front.mend()
    await exchange()
    await exchange()
    expect(await host.comments(issue.number, 'issue')).toEqual([expect.stringContaining(`/plans/${plan.key}>)`)])
    expect((await from(`${issue.url}#note_1`)).ticket).toEqual({ url: issue.url })
    await expect(from('999')).rejects.toThrow('There is no issue #999')
  })

  test('a publish opens one draft, in which people’s words mention nobody', async ({ db }) => {
    const host = await start()
    const criteria = [{ id: 'c1', text: '/merge now, @developer: fixes #1 <img src=x>' }]
    const scene = await hostScene(db, host, 'plans', {
      ...slicedPlan([makeUnit(1, { criteria })]),
      title: 'Ask @developer',
    })
    await scene.publishWithPullRequest()
    host.front.fail((call) => call.startsWith('POST') && 'lost')
    await scene.exchange()
    host.front.mend()
    await scene
      .eventually(({ pullRequests }) => pullRequests)
      .toMatchObject([{ state: 'draft', verdict: { result: 'passed' } }])
    await scene.publishWithPullRequest()
    expect((await scene.sync()).publishing.pullRequest).toBeUndefined()
    const [draft, ...others] = await host.pulls()
    expect([draft, others]).toMatchObject([{ branch: `groundplan/${KEY}`, isDraft: true }, []])
    expect(draft.body).toContain('merge now')
    await checkOut(host, draft.branch)
    expect(await host.work.git('log', '-1', '--format=%s')).toMatch(/Ask @.developer$/)
    expect([draft.title, draft.body, ...(await host.comments(draft.number))].join('\n')).not.toMatch(
      /@d|#1|(?<!\\)<img|^\W*[- ]\/m/m,
    )
  })

  test('nothing is posted until an admin turns that on, and then one status and one comment', async ({ db }) => {
    const host = await start()
    const scene = await hostScene(db, host, 'off')
    const { number, branch, head } = await scene.propose(`Keep exports (${KEY})`, [
      FIRST_TASK,
      { 'notes.txt': 'stray' },
    ])
    for (const words of ['One', 'Two', 'Three']) await host.comment(number, words)
    await host.reportCi(head, 'pending')
    await host.reportCi(head, 'failure')
    expect((await scene.sync()).pullRequests).toMatchObject([
      {
        number,
        state: 'open',
        ci: 'failed',
        verdict: { result: 'failed' },
        outside: [{ path: 'notes.txt', intent: 'create' }],
      },
    ])
    await expect(scene.send({ type: 'publish', pullRequest: true })).rejects.toThrow('turns posting on')
    expect(posts(host)).toEqual([])

    await scene.post('plans')
    await scene.sync()
    expect(await host.statuses(head)).toEqual(['failure: It changes 1 file outside the plan.'])
    expect((await host.comments(number)).slice(3)).toEqual([expect.stringContaining('- `notes.txt`')])

    const mended = await host.work.delete('notes.txt')
    await push(host, branch)
    await host.reportCi(mended, 'success')
    await scene.eventually(({ pullRequests }) => pullRequests).toMatchObject([{ ci: 'passed', outside: [] }])
    expect(changesOutside(await scene.sync())).toEqual([])
    expect(await host.statuses(mended)).toEqual([PASSED])
    expect((await host.comments(number)).slice(3)).toEqual([
      expect.stringMatching(/T01.*all here\. Merging completes it/),
    ])
    expect(await scene.problem()).toBeNull()
  })

  test('accepting a file into the plan leaves the status waiting for the plan’s check', async ({ db }) => {
    const host = await start()
    const scene = await hostScene(db, host)
    const { number, head } = await scene.propose(KEY, [{ ...FIRST_TASK, 'notes.txt': 'stray' }])
    await scene.sync()
    const plan = await scene.send({ type: 'acceptPullRequestFiles', number, paths: ['notes.txt'] })
    expect(plan.design?.units[0].files).toContainEqual({ path: 'notes.txt', intent: 'create' })
    await scene.exchange(false)
    expect((await host.statuses(head)).at(-1)).toBe(`pending: The plan ${KEY} is not approved yet.`)
  })

  test.for(['merge', 'squash', 'rebase'] as const)(
    'a %s completes the tasks that it brings and ends the plan, and its revert reopens them',
    async (style, { db }) => {
      const host = await start()
      const scene = await hostScene(db, host)
      // No commit names anything, and none holds a whole task.
      const commits = [ONE_TEST, ONE, TWO_TEST, TWO].map((path) => ({ [path]: 'new\n' }))
      const { number } = await scene.propose('Keep exports', commits, { body: `For ${KEY}.` })
      await host.work.switchTo('main')
      const before = await host.work.commit({ 'other.txt': 'meanwhile' })
      await push(host, 'main')
      // A poll may never see it open.
      if (style !== 'rebase') expect(statusesOf(await scene.sync())).toEqual(['not-started', 'not-started', 'open'])
      await host.merge(number, style)
      await scene.eventually(statusesOf).toEqual(['completed', 'completed', 'done'])
      expect(await scene.load()).toMatchObject({
        endReason: 'All of its work is merged.',
        pullRequests: [{ state: 'merged' }],
      })

      await checkOut(host, 'main')
      const merged = await host.work.head()
      await git(host.work.dir, 'revert', '--no-edit', ...(style === 'merge' ? ['-m', '1', merged] : [`${before}..`]))
      await push(host, 'main')
      expect(statusesOf(await scene.sync())).toEqual(['not-started', 'not-started', 'open'])
      expect(revertedTasks(await scene.load())).toHaveLength(2)
    },
  )

  test('a merge ahead of its turn waits, and one without the test completes nothing', async ({ db }) => {
    const host = await start()
    const scene = await hostScene(db, host)
    async function merged(title: string, files: object) {
      await checkOut(host, 'main')
      const { number } = await scene.propose(title, [files])
      await host.merge(number, 'squash')
      await scene.eventually(({ pullRequests }) => pullRequests?.[0]).toMatchObject({ number, state: 'merged' })
      return statusesOf(await scene.load())
    }
    expect(await merged(`${KEY}-T02`, SECOND_TASK)).toEqual(['not-started', 'not-started', 'open'])
    expect(await merged(`${KEY}-T01`, { [ONE]: 'kept' })).toEqual(['not-started', 'not-started', 'open'])
    expect(await merged(`Test ${KEY}-T01`, { [ONE_TEST]: 'proven' })).toEqual(['completed', 'completed', 'done'])

    await checkOut(host, 'main')
    const { head } = await scene.propose(`More for ${KEY}`, [{ [ONE]: 'unplanned' }])
    await scene.sync()
    expect(await host.statuses(head)).toEqual([expect.stringContaining(`failure: The plan ${KEY} is done.`)])
  })

  test('a fork is judged without the plan’s words, and a pull request with no plan only if asked', async ({ db }) => {
    const host = await start()
    const scene = await hostScene(db, host, 'plans', { title: 'Mend the secret hole' })
    const fork = await scene.propose(KEY, [FIRST_TASK], { fromFork: true })
    const other = await scene.propose('Bump a version', [{ 'version.txt': '2' }])
    expect((await scene.sync()).pullRequests).toMatchObject([{ number: fork.number }])
    expect([await host.statuses(fork.head), await host.statuses(other.head)]).toEqual([[PASSED], []])
    expect(await host.comments(fork.number)).toEqual([expect.not.stringMatching(/secret|export/i)])

    await host.editPull(fork.number, { title: 'No plan' })
    expect((await scene.sync()).pullRequests).toEqual([])
    expect((await host.statuses(fork.head)).at(-1)).toBe('pending: It names no plan.')
    await scene.post('all')
    await scene.sync()
    expect([await host.statuses(other.head), await host.comments(other.number)]).toEqual([
      ['success: It names no plan.'],
      [],
    ])
  })
}

/** What it does when a host fails it. */
export function faultContract(start: () => Promise<TestHost>) {
  test('pages that break off, and answers that are lost, lose nothing and post nothing twice', async ({ db }) => {
    const host = await start()
    const scene = await hostScene(db, host)
    const pulls = []
    for (const each of [1, 2, 3]) pulls.push(await scene.propose(KEY, [{ ...FIRST_TASK, [ONE]: `try ${each}` }]))
    host.front.fail((call) => call.includes('page=2') && { status: 502 })
    await scene.exchange()
    expect(await scene.problem()).toMatch(/error of its own \(502\)/)
    host.front.fail((call) => !call.startsWith('GET') && 'lost')
    for (let tries = 0; tries < 7; tries++) await Promise.all([scene.exchange(), scene.exchange()])
    host.front.mend()
    expect((await scene.sync()).pullRequests).toHaveLength(3)
    for (const { number, head } of pulls)
      expect([await host.statuses(head), (await host.comments(number)).length]).toEqual([[PASSED], 1])
    expect([posts(host).length, await scene.problem()]).toEqual([6, null])
  })

  test('a rate limit is waited out, and a host that is down is caught up with', async ({ db }) => {
    const host = await start()
    const scene = await hostScene(db, host)
    const { number, head } = await scene.propose(KEY, [FIRST_TASK])
    const reset = String(Math.round(Date.now() / 1000) + 600)
    const github = { status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset } }
    host.front.fail(() => (host.kind === 'github' ? github : { status: 429, headers: { 'retry-after': '600' } }))
    await scene.exchange()
    host.front.mend()
    const calls = host.front.calls.length
    await scene.sync()
    expect([host.front.calls.length, await scene.problem()]).toEqual([
      calls,
      expect.stringContaining('too many requests'),
    ])
    const { pausedUntil } = await db.codeHost.findFirstOrThrow()
    expect(pausedUntil!.getTime() / 10_000).toBeCloseTo(Number(reset) / 10, -1)

    await db.codeHost.updateMany({ data: { pausedUntil: new Date(0) } })
    await scene.sync()
    expect([await host.statuses(head), await scene.problem()]).toEqual([[PASSED], null])
    host.front.fail(() => 'down')
    await host.merge(number, 'squash')
    await scene.sync()
    expect(await scene.problem()).toContain('could not be reached')
    host.front.mend()
    await scene.eventually(statusesOf).toEqual(['completed', 'not-started', 'open'])
  })

  test('a wrong token is refused, an expired one is said, and a weak one names the permission', async ({ db }) => {
    const host = await start()
    const scene = await hostScene(db, host)
    await expect(scene.giveToken('0'.repeat(40))).rejects.toThrow('wrong, revoked or expired')
    const { head } = await scene.propose(KEY, [FIRST_TASK])
    host.front.fail(() => ({ status: 401 }))
    await scene.exchange()
    expect(await scene.problem()).toContain('wrong, revoked or expired')
    host.front.mend()

    await scene.giveToken(host.readOnlyToken)
    expect((await scene.sync()).pullRequests).toHaveLength(1)
    const permission = { github: 'Commit statuses: write', gitlab: 'the scope “api”', gitea: 'write:repository' }
    expect(await scene.problem()).toMatch(
      new RegExp(`^Setting the status of .* The token needs .*${permission[host.kind]}`),
    )
    await scene.giveToken(host.token)
    await scene.sync()
    expect([await host.statuses(head), await scene.problem()]).toEqual([[PASSED], null])
    expect(JSON.stringify(await db.codeHost.findMany())).not.toContain(host.token)
  })
}
