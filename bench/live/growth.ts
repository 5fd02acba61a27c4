import type { Cluster } from '@/bench/cluster/cluster'
import { signedInAt } from '@/bench/cluster/plan-page'
import { seedPlans, type Seeded } from '@/bench/cluster/seed'
import { paths } from '@/lib/client/paths'
import { percentile } from './tally'

/** Median response times, in milliseconds. */
export interface PageTimes {
  board: number
  plan: number
}

/** Times the board and a plan's page as the server renders them, before and after the workspace grows tenfold. */
export async function measureGrowth(
  cluster: Cluster,
  place: Seeded,
  { plans, rounds }: { plans: number; rounds: number },
): Promise<{ small: PageTimes; large: PageTimes }> {
  const fetcher = signedInAt(cluster.instances[0].url, place.members[0]?.cookie ?? '')
  const shown = { where: { phase: 'deliver' }, orderBy: { updatedAt: 'desc' }, select: { key: true } } as const
  const { key } = await cluster.db.plan.findFirstOrThrow(shown)

  /** A page that fails while it streams still answers 200, so its text is checked. */
  async function time(path: string, expected: string): Promise<number> {
    const start = performance.now()
    const text = await (await fetcher(path)).text()
    const milliseconds = performance.now() - start
    if (!text.includes(expected)) throw new Error(`${path} does not show ${expected}.`)
    return milliseconds
  }

  async function timePages(): Promise<PageTimes> {
    const newest = await cluster.db.plan.findFirstOrThrow(shown)
    const [board, plan]: [number[], number[]] = [[], []]
    for (let round = 0; round < 2 * rounds; round++) {
      board.push(await time(paths.board(place.slug), newest.key))
      plan.push(await time(paths.plan(place.slug, key), 'Keep queued exports.'))
    }
    // The first half warms the instance up.
    return { board: percentile(board.slice(rounds), 0.5), plan: percentile(plan.slice(rounds), 0.5) }
  }

  const small = await timePages()
  await seedPlans(cluster, place, plans, 10 * plans)
  return { small, large: await timePages() }
}
