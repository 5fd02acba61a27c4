import type { Unit } from '@/lib/engine/artifacts/design'
import type { Task } from './task'
import { criteriaOf } from './unit-rows'

type Placed = Pick<Task, 'unitId' | 'criterionId'> & Partial<Pick<Task, 'criterion' | 'title'>>

/** Finds each criterion's task: in its own unit, or else in the one that it was moved from, or else by its very words. */
export function matchTasks<Earlier extends Placed>(
  units: Unit[],
  earlier: Earlier[],
): (unitId: string, criterionId: string) => Earlier | undefined {
  const criteria = units.flatMap((unit) =>
    criteriaOf(unit).map(({ id, text }): Placed => ({ unitId: unit.id, criterionId: id, criterion: text })),
  )
  const placeOf = ({ unitId, criterionId }: Placed): string => `${unitId} ${criterionId}`
  const matches = new Map<string, Earlier>()
  const free = new Set(earlier)
  const match = (keyOf: (placed: Placed) => string | null | undefined): void => {
    const byKey = new Map([...free].reverse().map((task) => [keyOf(task), task]))
    for (const criterion of criteria) {
      const task = byKey.get(keyOf(criterion))
      if (task && !matches.has(placeOf(criterion)) && free.delete(task)) matches.set(placeOf(criterion), task)
    }
  }
  match(placeOf)
  match(({ criterionId }) => criterionId)
  match(({ criterion, title }) => criterion ?? title)
  return (unitId, criterionId) => matches.get(placeOf({ unitId, criterionId }))
}
