import type { Design, Unit } from '@/lib/engine/artifacts/design'
import { capitalised, letterAt } from '@/lib/text/wording'
import { baseName, splitFileList, withFileList } from './criterion-files'
import { taskId } from './slice-units'
import type { Task } from './task'
import { MOST_FILES, OVER_A_DAY, oversizedCriteria, type OversizedCriterion } from './unit-problems'
import { criteriaOf } from './unit-rows'

export interface Split {
  unitId: string
  criterionId: string
  parts: string[]
}

export type ProposedSplit = Split & OversizedCriterion

/** In two, and in two again while a half is still too large. */
function halves(files: string[]): string[][] {
  const middle = Math.ceil(files.length / 2)
  return [files.slice(0, middle), files.slice(middle)].flatMap((half) =>
    half.length > MOST_FILES ? halves(half) : [half],
  )
}

/** Criteria that together say what this one says. Each names its share of the files, so that its task takes those. */
export function proposeParts(criterion: string, files: string[]): string[] {
  const wording = splitFileList(criterion).wording.replace(new RegExp(OVER_A_DAY, 'gi'), '').trim()
  if (files.length >= 2) return halves(files).map((share) => withFileList(wording, share))
  const clauses = /^(.+?),? and ((?:the|an?|it|they|each|every|no) .+)$/s.exec(wording)?.slice(1)
  const parts = clauses?.every((clause) => clause.split(' ').length > 3)
    ? clauses.map(capitalised)
    : [1, 2].map((part) => `${wording} (part ${part} of 2)`)
  const namesItsFile = files.some((path) => criterion.includes(baseName(path)))
  return namesItsFile ? parts.map((part) => withFileList(part, files)) : parts
}

export function proposeSplits(units: Unit[]): ProposedSplit[] {
  return oversizedCriteria(units).map((oversized) => ({
    ...oversized,
    parts: proposeParts(oversized.text, oversized.files),
  }))
}

function unused(used: Set<string | null>, candidate: (attempt: number) => string): string {
  let attempt = 0
  while (used.has(candidate(attempt))) attempt++
  used.add(candidate(attempt))
  return candidate(attempt)
}

/**
 * Puts the parts in their criterion's place. The first part keeps its id and so its task: T02 becomes T02a, and the
 * others get T02b and so on. The tasks are only claims on those labels until they have followed their units.
 */
export function applySplits(units: Unit[], tasks: Task[], splits: Split[]): { units: Unit[]; tasks: Task[] } {
  const criterionIds = new Set([
    ...units.flatMap(({ criteria }) => criteria.map(({ id }) => id)),
    ...tasks.map((task) => task.criterionId),
  ])
  const labels = new Set(tasks.map(({ label }) => label))
  const after = { units: [...units], tasks: [...tasks] }
  for (const { unitId, criterionId, parts } of splits) {
    const criteria = parts.map((text, index) => ({
      id: index === 0 ? criterionId : unused(criterionIds, (n) => `${criterionId.slice(0, 56)}-${n + 2}`),
      text,
    }))
    after.units = after.units.map((unit) =>
      unit.id === unitId
        ? { ...unit, criteria: unit.criteria.flatMap((old) => (old.id === criterionId ? criteria : old)) }
        : unit,
    )

    const at = after.tasks.findIndex((task) => task.unitId === unitId && task.criterionId === criterionId)
    const task = after.tasks[at]
    if (!task) continue
    const number = task.label.replace(/[a-z]+$/, '')
    const nextLabel = (): string => unused(labels, (n) => number + letterAt(n))
    if (task.label === number) after.tasks[at] = { ...task, label: nextLabel() }
    for (const { id } of criteria.slice(1)) {
      const fresh = { id: taskId(after.tasks.length + 1), label: nextLabel(), criterionId: id, test: null }
      after.tasks.push({
        ...task,
        ...fresh,
        status: 'not-started',
        statusReason: null,
        stepsDone: 0,
        edited: [],
        assignment: undefined,
      })
    }
  }
  return after
}

/** Adds these splits to the design's record of them. A part of a part comes from the first criterion. */
export function splitRecords(
  { units, splits: records = [] }: Design,
  after: Unit[],
  splits: Split[],
): Design['splits'] {
  const made = splits.flatMap(({ unitId, criterionId, parts }) => {
    const criteriaIn = (among: Unit[]): Unit['criteria'] => among.filter(({ id }) => id === unitId).flatMap(criteriaOf)
    const split = criteriaIn(units).find(({ id }) => id === criterionId)
    if (!split) return []
    const of = records.find(({ part }) => part.id === split.id && part.text === split.text)?.of ?? split
    const first = criteriaIn(after).findIndex(({ id }) => id === criterionId)
    return criteriaIn(after)
      .slice(first, first + parts.length)
      .map((part) => ({ part, of }))
  })
  return [...records.filter(({ part }) => !made.some((each) => each.part.id === part.id)), ...made]
}
