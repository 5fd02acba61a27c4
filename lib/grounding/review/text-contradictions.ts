import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { wordingOf, type UnitFile } from '@/lib/engine/artifacts/design'
import { countOf } from '@/lib/text/wording'
import type { Contradiction } from '@/lib/engine/gates/review'
import type { Subject } from '@/lib/engine/gates/subject'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { namedMembers, namedSymbols, sketchedNames } from '@/lib/grounding/named-symbols'
import type { Snapshot } from '@/lib/repo/snapshot'
import { lacksMember } from './lacks-member'

type Design = NonNullable<Subject['design']>

const MOST_CHECKED = 20
const LINES = /(?::L?|#L|,? \(?lines? )(\d+)(?:[-–]L?(\d+))?/
const PATH_WITH_LINES = new RegExp(`[\\w.@/-]{1,300}\\.\\w{1,8}\`?${LINES.source}`, 'g')
const EMPTY_CRITERION =
  /^(?:(?:it|this|that|everything|all|(?:the )?(?:feature|change|code|fix|app|tests?))(?: all)? )?(?:(?:should|must|will|just|now|still|is|are|be) ){0,3}(?:works?|working|pass(?:es)?|done|fine|good|ok(?:ay)?|correct|complete|implemented|fixed|tbd|todo|n\/a|no bugs)(?: (?:correctly|properly|well|fine|now|as (?:expected|intended|designed)))?[.!]?$/i

/** The design's prose, with the unit that each passage stands in. */
function passagesOf({ approach, technicalDesign, units }: Design): { unitId: string | null; text: string }[] {
  return [
    { unitId: null, text: `${approach}\n${technicalDesign}` },
    ...units.map((unit) => ({ unitId: unit.id, text: wordingOf(unit).join('\n') })),
  ]
}

function emptyCriteria({ units }: Design): Contradiction[] {
  const message = 'No test can fail this criterion. Say what someone does, and what they then see.'
  return units.flatMap(({ id, criteria }) =>
    criteria
      .filter(({ text }) => EMPTY_CRITERION.test(text.trim().replace(/^all tests/i, 'tests')))
      .map(({ text }): Contradiction => ({ kind: 'empty-criterion', unitId: id, subject: text, message, fix: null })),
  )
}

async function pastTheEnd(design: Design, snapshot: Snapshot): Promise<Contradiction[]> {
  const mentions: { unitId: string | null; typed: string; file?: UnitFile }[] = [
    ...design.units.flatMap(({ id, files }) => files.map((file) => ({ unitId: id, typed: file.path, file }))),
    ...passagesOf(design).flatMap(({ unitId, text }) =>
      (text.match(PATH_WITH_LINES) ?? []).map((typed) => ({ unitId, typed: typed.replace('`', '') })),
    ),
  ]
  const found: Contradiction[] = []
  for (const { unitId, typed, file } of mentions.filter((each) => LINES.test(each.typed)).slice(0, MOST_CHECKED)) {
    const lines = LINES.exec(typed)
    const { path } = readClaimedPath(file ? typed : typed.slice(0, lines?.index))
    const text = await snapshot.read(path)
    const length = text?.replace(/\n$/, '').split('\n').length ?? Infinity
    const last = Number(lines?.[2] ?? lines?.[1])
    if (last <= length) continue
    found.push({
      kind: 'past-the-end',
      unitId,
      subject: typed,
      message: `There is no line ${last}: the file has ${countOf(length, 'line')}.`,
      fix: file ? { label: 'Drop the lines', remove: file, add: [{ ...file, path }] } : null,
    })
  }
  return found
}

async function missingMembers(design: Design, planned: PlannedFile[], snapshot: Snapshot): Promise<Contradiction[]> {
  const mentions = passagesOf(design).flatMap(({ unitId, text }) =>
    namedMembers(text).map((each) => ({ unitId, ...each })),
  )
  const texts = mentions.length > 0 ? passagesOf(design).map(({ text }) => text) : []
  const declared = new Set([
    ...mentions.flatMap(({ member, declaredNew }) => (declaredNew ? member : [])),
    ...namedSymbols(texts).flatMap(({ name, declaredNew }) => (declaredNew ? name : [])),
    ...texts.flatMap(sketchedNames),
  ])
  const found = new Map<string, Contradiction>()
  for (const { unitId, owner, member, isReliedOn } of mentions.slice(0, MOST_CHECKED)) {
    const subject = `${owner}.${member}`
    const homes = declared.has(member) || found.has(subject) ? [] : await lacksMember(snapshot, owner, member)
    // A design that changes the class may be describing what it adds.
    if (homes.length === 0 || (!isReliedOn && planned.some(({ path }) => homes.includes(path)))) continue
    const message = `${owner} has no member ${member} in ${homes.join(' or ')}. Correct the name, or say that it is new.`
    found.set(subject, { kind: 'missing-member', unitId, subject, message, fix: null })
  }
  return [...found.values()]
}

/** Members and lines that are not there, and criteria that say nothing. */
export async function textContradictions(
  design: Design,
  planned: PlannedFile[],
  snapshot: Snapshot,
): Promise<Contradiction[]> {
  const [members, lines] = await Promise.all([missingMembers(design, planned, snapshot), pastTheEnd(design, snapshot)])
  return [...members, ...lines, ...emptyCriteria(design)]
}
