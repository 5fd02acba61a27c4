import { randomUUID } from 'node:crypto'
import type { Plan } from '@/lib/engine/plan/plan'
import { planKey } from '@/lib/engine/plan/start-plan'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { makeUnit } from '@/lib/engine/testing/make-plan'

const UNITS = 4

/** Four units in a chain, each with this many tasks, so that every task waits for all of the unit before its own. */
export function planOfWidth(width: number, number: number): Plan {
  const units = Array.from({ length: UNITS }, (_, at) =>
    makeUnit(at + 1, {
      dependsOn: at === 0 ? [] : [`u${at}`],
      criteria: Array.from({ length: width }, (__, index) => ({
        id: randomUUID(),
        text: `An export of report ${index + 1} that is queued at step ${at + 1} is still queued after a restart`,
      })),
    }),
  )
  return { ...slicedPlan(units), id: randomUUID(), key: planKey('2027-01-04', number) }
}
