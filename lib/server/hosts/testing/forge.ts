import { git, type MergeStyle } from './test-host'

export interface Pull {
  number: number
  title: string
  body: string
  branch: string
  base: string
  head: string
  fromFork: boolean
  isDraft: boolean
  state: 'open' | 'merged' | 'closed'
  merged?: { style: MergeStyle; commit: string }
  commits: { id: string; date: string; message: string }[]
  updatedAt: string
}

export interface Comment {
  id: number
  on: 'issue' | 'pull'
  number: number
  body: string
}

export interface Status {
  id: number
  commit: string
  name: string
  state: 'pending' | 'success' | 'failure'
  description: string
  /** It came from a CI job, which GitHub keeps apart from statuses. */
  isJob?: true
  /** The ref of its pipeline, on GitLab. */
  ref?: string
}

export interface Habits {
  refOf: (number: number) => string
  mergeMessage: (pull: Pull) => string
  squashMessage: (pull: Pull) => string
}

export type Forge = ReturnType<typeof makeForge>

/** What GitHub and GitLab have in common, over a real bare repository. `scratch` is a clone to merge in. */
export function makeForge(bare: string, scratch: string, habits: Habits) {
  const pulls: Pull[] = []
  let lastId = 0
  const touch = (pull: Pull) => (pull.updatedAt = new Date().toISOString())

  async function follow(pull: Pull, head: string) {
    await git(bare, 'update-ref', habits.refOf(pull.number), head)
    const log = await git(bare, 'log', '--reverse', '-z', '--format=%H%n%aI%n%B', `${pull.base}..${head}`)
    const entries = log
      .split('\0')
      .filter(Boolean)
      .map((entry) => entry.split('\n'))
    pull.commits = entries.map(([id = '', date = '', ...lines]) => ({ id, date, message: lines.join('\n') }))
    pull.head = head
    touch(pull)
  }

  return {
    pulls,
    issues: [] as { number: number; title: string; body: string }[],
    comments: [] as Comment[],
    statuses: [] as Status[],
    newId: () => ++lastId,
    touch,

    /** Notices pushes. */
    async refresh() {
      for (const pull of pulls.filter(({ state, fromFork }) => state === 'open' && !fromFork)) {
        const head = await git(bare, 'rev-parse', pull.branch)
        if (head !== pull.head) await follow(pull, head)
      }
    },

    /** Null if the branch has an open one already. */
    async open(given: Pick<Pull, 'number' | 'title' | 'body' | 'branch' | 'base' | 'fromFork' | 'isDraft'>) {
      if (pulls.some(({ state, branch }) => state === 'open' && branch === given.branch)) return null
      const pull: Pull = { ...given, state: 'open', head: '', commits: [], updatedAt: '' }
      await follow(pull, await git(bare, 'rev-parse', pull.branch))
      // A fork's branch is in another repository.
      if (pull.fromFork) await git(bare, 'branch', '-D', pull.branch)
      pulls.push(pull)
      return pull
    },

    async merge(pull: Pull, style: MergeStyle) {
      const run = (...args: string[]) => git(scratch, ...args)
      await run('fetch', bare, `+${pull.base}:refs/remotes/base`, habits.refOf(pull.number))
      await run('checkout', '--detach', style === 'rebase' ? pull.head : 'refs/remotes/base')
      if (style === 'rebase') await run('rebase', '--force-rebase', 'refs/remotes/base')
      if (style === 'merge') await run('merge', '--no-ff', '--message', habits.mergeMessage(pull), pull.head)
      if (style === 'squash') {
        await run('merge', '--squash', pull.head)
        await run('commit', '--message', habits.squashMessage(pull))
      }
      await run('push', bare, `HEAD:refs/heads/${pull.base}`, ...(pull.fromFork ? [] : [`:${pull.branch}`]))
      Object.assign(pull, { state: 'merged', merged: { style, commit: await run('rev-parse', 'HEAD') } })
      // GitLab rebases the branch itself, and then moves the base up to it.
      if (style === 'rebase' && habits.refOf(1).includes('merge-requests')) pull.head = pull.merged!.commit
      touch(pull)
    },
  }
}
