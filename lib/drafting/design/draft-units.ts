import { isCode } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import type { Unit } from '@/lib/engine/artifacts/design'
import { isMigration, nameOf } from '@/lib/engine/assessment/path-roles'
import { deriveTestPath } from '@/lib/engine/tasks/test-path'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { ChosenFile } from './chosen-file'
import { testExamplesFor, testPaths, testsWithinReach } from './find-tests'
import { groupFiles, type Group } from './group-files'
import { matchingTests, testToExtend } from './test-to-extend'
import { wordUnit } from './word-unit'

/** A test among the migrations would be run as one, and one among the documents would not be run at all. */
function placeForTest(path: string, snapshot: Snapshot): string {
  if (isMigration(path)) return path.replace(/(?<=migrations?|migrate|versions)\/.*(?=\.\w+$)/i, '')
  return snapshot.file(path)?.group === 'docs' && !isCode(path) ? nameOf(path) : path
}

export async function draftUnits(
  brief: Brief,
  files: ChosenFile[],
  snapshot: Snapshot,
  newId: () => string,
): Promise<{ units: Unit[]; testExamples: string[] }> {
  const groups = groupFiles(files, brief, snapshot)
  const ids = new Map(groups.map((group) => [group, newId()]))
  const tests = testPaths(snapshot)
  const testExamples = testExamplesFor(
    groups.map(({ files: [lead] }) => lead.model ?? lead.path),
    tests,
    snapshot,
  )
  const matching = await matchingTests(brief, snapshot)
  const taken = new Set(files.map(({ path }) => path))

  function testFor(group: Group, hint: string): string {
    const lead = group.files.find(({ path }) => !isMigration(path)) ?? group.files[0]
    const source = placeForTest(lead.path, snapshot)
    const free = testsWithinReach(lead.path, tests, snapshot).filter((path) => !taken.has(path))
    // The request's best test need not cover a unit that does only a part of it.
    const isChief =
      lead.role === 'core' && (lead.criteria?.length ? group.criteria.length * 2 > brief.criteria.length : true)
    const existing =
      lead.intent === 'create'
        ? undefined
        : testToExtend(lead.path, brief.title, isChief ? matching : [], free, snapshot)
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
  const first = holders.find((group) => group.files.some((file) => file === files[0])) ?? holders[0]
  // A unit that does a small part of the request does not take its name.
  const main = first && first.criteria.length * 3 >= brief.criteria.length ? first : undefined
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
