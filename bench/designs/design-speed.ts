import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { CheckedUnit } from '@/lib/engine/gates/subject'
import { type Check, checkOfText } from '@/lib/grounding/check'
import { runCheck } from '@/lib/grounding/run-check'
import { titleOf } from '@/lib/repo/fit/request-view'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { Snapshot } from '@/lib/repo/snapshot'
import { quantile, timeGrep } from '../speed'
import { markdownTable } from '../tables'

const UNITS = 4
const FILES_EACH = 5
const ROUNDS = 15

/** The request's twenty best source files, in four units that each have words of their own. */
function checkOf(request: string, snapshot: Snapshot): Check {
  const paths = snapshot.locate(request, 100).files.flatMap(({ path, group }) => (group === 'source' ? path : []))
  const units = Array.from({ length: UNITS }, (_, index): CheckedUnit => {
    const own = paths.slice(index * FILES_EACH, (index + 1) * FILES_EACH)
    const files = own.map((path) => ({ path, intent: 'modify' as const }))
    const goal = `Cover ${own[0]?.replace(/\W+/g, ' ')}`
    return { id: `u${index}`, number: index + 1, name: titleOf(request), goal, dependsOn: [], files, criteria: [] }
  })
  const check = checkOfText(request, 'full')
  const design = { intendedBehavior: '', approach: '', technicalDesign: '', decisions: [], units, doubts: [] }
  return { ...check, subject: { ...check.subject, design } }
}

/** The baseline is timed in every round, so that a change in the machine's load falls on both sides. */
export async function measureDesignSpeed(gitDir: string, requests: readonly string[]): Promise<string> {
  if (requests.length === 0) throw new Error('None of the cases is of this repository.')
  const indexDir = await mkdtemp(join(tmpdir(), 'groundplan-speed-'))
  try {
    const snapshot = await openSnapshot({ gitDir, commit: 'HEAD', indexDir })
    const checks = requests.slice(0, ROUNDS).map((request) => checkOf(request, snapshot))
    const rounds: { grep: number; check: number }[] = []
    for (const check of checks) {
      const grep = await timeGrep(gitDir, snapshot.commit)
      const start = performance.now()
      await runCheck(check, { snapshot, gitDir, web: null })
      rounds.push({ grep, check: performance.now() - start })
    }
    const median = (measure: (round: (typeof rounds)[number]) => number): number => quantile(rounds.map(measure), 0.5)
    const times = [median(({ grep }) => grep), median(({ check }) => check)].map((time) => `${Math.round(time)} ms`)
    const ratio = median(({ grep, check }) => check / grep).toFixed(2)
    return markdownTable(
      ['Files', 'git grep', 'Check of 20 files', 'Ratio'],
      [[`${snapshot.files.length}`, ...times, ratio]],
    )
  } finally {
    await rm(indexDir, { recursive: true, force: true })
  }
}
