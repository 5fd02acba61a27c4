import type { Brief } from '@/lib/drafting/request/brief'
import type { Unit } from '@/lib/engine/artifacts/design'
import { isMigration } from '@/lib/engine/assessment/path-roles'
import { deriveTestPath } from '@/lib/engine/tasks/test-path'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { ChosenFile } from './chosen-file'
import { testExamplesFor, testPaths, testToExtend } from './find-tests'
import { groupFiles, type Group } from './group-files'
import { wordUnit } from './word-unit'

export function draftUnits(
  brief: Brief,
  files: ChosenFile[],
  snapshot: Snapshot,
  newId: () => string,
): { units: Unit[]; testExamples: string[] } {
  const groups = groupFiles(files, brief, snapshot)
  const ids = new Map(groups.map((group) => [group, newId()]))
  const tests = testPaths(snapshot)
  const testExamples = testExamplesFor(
    groups.map(({ files: [lead] }) => lead.model ?? lead.path),
    tests,
    snapshot,
  )
  const ranked = snapshot.locate(brief.query).groups.test.map(({ path }) => path)
  const taken = new Set(files.map(({ path }) => path))

  function testFor(group: Group, hint: string): string {
    const lead = group.files.find(({ path }) => !isMigration(path)) ?? group.files[0]
    // A test that lay among the migrations would be run as one.
    const source = isMigration(lead.path)
      ? lead.path.replace(/(?<=migrations?|migrate|versions)\/.*(?=\.\w+$)/i, '')
      : lead.path
    const free = tests.filter((path) => !taken.has(path))
    const existing =
      lead.intent === 'create'
        ? undefined
        : testToExtend(lead.path, brief.title, lead.role === 'core' ? ranked : [], free, snapshot)
    const path = existing ?? deriveTestPath({ source, hint, examples: testExamples, taken })
    taken.add(path)
    return path
  }

  // Units that hold success criteria have first pick of the existing tests.
  const testOf = new Map(
    groups
      .toSorted((a, b) => b.criteria.length - a.criteria.length)
      .map((group) => [group, testFor(group, group.criteria[0] ?? brief.title)]),
  )
  const holders = groups.filter(({ criteria, files: [lead] }) => criteria.length > 0 && lead.role !== 'schema')
  const main = holders.find((group) => group.files.some((file) => file === files[0])) ?? holders[0]
  const units = groups.map((group, index): Unit => {
    const { criteria, ...wording } = wordUnit(group, groups, main, brief)
    const test = testOf.get(group)
    return {
      ...wording,
      id: ids.get(group) ?? newId(),
      number: index + 1,
      stage: group.needs.length > 0 ? 2 : 1,
      dependsOn: group.needs.flatMap((needed) => ids.get(needed) ?? []),
      files: [
        ...group.files.map(({ path, intent }) => ({ path, intent })),
        ...(test ? [{ path: test, intent: 'test' } as const] : []),
      ],
      criteria: criteria.map((text) => ({ id: newId(), text })),
    }
  })
  return { units, testExamples }
}
