import { isCode } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { newUnit, type Unit } from '@/lib/engine/artifacts/design'
import { isMigration } from '@/lib/engine/assessment/path-roles'
import { deriveTestPath, freeTestPath } from '@/lib/engine/tasks/test-path'
import type { Snapshot } from '@/lib/repo/snapshot'
import { folderOf, inFolder, liesIn, nameOf } from '@/lib/text/paths'
import type { Choice } from './choose-files'
import type { ChosenFile } from './chosen-file'
import { testExamplesFor, testPaths, testsWithinReach } from './find-tests'
import { groupFiles, type Group } from './group-files'
import { matchingTests, testToExtend } from './test-to-extend'
import { wordUnit } from './word-unit'

/** The file that a unit's test is for. Manifests, translations and documents have none. */
function testedFile({ files }: Group): ChosenFile | undefined {
  const own = files.filter(({ path, intent }) => isCode(path) && !isMigration(path) && intent !== 'delete')
  return own.find(({ role }) => role !== 'wiring') ?? own[0] ?? files.find(({ role }) => role === 'schema')
}

/** A test among the migrations would be run as one. */
function placeForTest(path: string): string {
  return isMigration(path) ? path.replace(/(?<=migrations?|migrate|versions)\/.*(?=\.\w+$)/i, '') : path
}

export async function draftUnits(
  brief: Brief,
  { files, precedents, guess }: Pick<Choice, 'files' | 'precedents' | 'guess'>,
  snapshot: Snapshot,
  newId: () => string,
): Promise<{ units: Unit[]; testExamples: string[] }> {
  const groups = groupFiles(files, brief, snapshot)
  const ids = new Map(groups.map((group) => [group, newId()]))
  const tests = testPaths(snapshot)
  const testExamples = testExamplesFor(
    groups.map((group) => testedFile(group) ?? group.files[0]).map(({ model, path }) => model ?? path),
    tests,
    snapshot,
  )
  const matching = await matchingTests(brief, snapshot)
  const taken = new Set(files.map(({ path }) => path))

  function testFor(group: Group, hint: string): string | undefined {
    const lead = testedFile(group)
    if (!lead) return undefined
    const source = placeForTest(lead.path)
    const free = testsWithinReach(lead.path, tests, snapshot).filter((path) => !taken.has(path))
    // The request's best test need not cover a unit that does only a part of it.
    const isChief = group.files.some((file) => file === files[0])
    const existing =
      lead.intent === 'create'
        ? undefined
        : testToExtend(lead.path, brief.title, isChief ? matching : [], free, snapshot)
    const usual = existing ?? deriveTestPath({ source, hint, examples: testExamples, taken })
    const path = liesIn(snapshot.folders, usual)
      ? usual
      : freeTestPath(inFolder(folderOf(source), nameOf(usual)), hint, taken)
    taken.add(path)
    return path
  }

  // Units that hold success criteria have first pick of the existing tests.
  const testOf = new Map(
    groups
      .toSorted((a, b) => b.criteria.length - a.criteria.length)
      .map((group) => [group, testFor(group, group.criteria[0] ?? brief.title)]),
  )
  const units = groups.map((group, index): Unit => {
    const { criteria, ...wording } = wordUnit(group, groups, guess ? [] : precedents, brief)
    const test = testOf.get(group)
    return newUnit({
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
    })
  })
  return { units, testExamples }
}
