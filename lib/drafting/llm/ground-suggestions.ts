import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { newUnit, type Unit } from '@/lib/engine/artifacts/design'
import { countOf } from '@/lib/text/wording'
import type { Suggestion, SuggestionCheck } from '@/lib/engine/llm/suggestion'
import { presentText, proposedText } from '@/lib/engine/llm/suggestion-text'
import type { Plan } from '@/lib/engine/plan/plan'
import { checkClaims } from '@/lib/grounding/claims/check-claims'
import { PathTree } from '@/lib/grounding/claims/path-tree'
import { cite } from '@/lib/repo/citations/cite'
import { splitLines } from '@/lib/repo/citations/follow-lines'
import type { Snapshot } from '@/lib/repo/snapshot'
import { holdsSecret } from '@/lib/text/secrets'
import type { Answer, ClaimedCitation } from './answers'
import { proposeChanges, type Proposed } from './propose-changes'

const MOST_CITED_LINES = 200
const MOST_NAMED_PATHS = 20
const NAMED_PATH = /`([\w.@()[\]-]+(?:\/[\w.@()[\]-]+)+\.\w{1,8})(?::[\d-]+)?`/g

const squeezed = (text: string): string => text.replace(/^\s*\d+\| /gm, '').replace(/\s+/g, '')

async function checkCitation(snapshot: Snapshot, claimed: ClaimedCitation): Promise<SuggestionCheck> {
  const { startLine, endLine, quote } = claimed
  const { path } = readClaimedPath(claimed.path)
  const subject = `${path}:${startLine}${endLine === startLine ? '' : `-${endLine}`}`
  const refuted = (reason: string): SuggestionCheck => ({ subject, holds: false, reason })
  if (!snapshot.file(path)) return refuted('The file does not exist.')
  const text = await snapshot.read(path)
  if (text === null || holdsSecret(text)) return refuted('The model was not shown this file.')
  const all = splitLines(text)
  if (startLine < 1 || endLine < startLine || endLine > all.length) {
    return refuted(`There are no such lines: the file has ${countOf(all.length, 'line')}.`)
  }
  if (endLine - startLine >= MOST_CITED_LINES) return refuted('That is too many lines to be a citation.')
  const lines = all.slice(startLine - 1, endLine)
  if (!squeezed(lines.join('\n')).includes(squeezed(quote))) return refuted('Those lines do not hold what it quotes.')
  const reason = squeezed(quote) === '' ? 'The lines exist. It quotes nothing from them.' : 'The quote is there.'
  return { subject, holds: true, reason, citation: cite({ commit: snapshot.commit, path, startLine, lines }) }
}

/** The Design's units, were all of the proposal accepted. */
function unitsAfter({ design }: Plan, proposed: Proposed[]): Unit[] {
  const units = new Map(design?.units.map((unit) => [unit.id, unit]))
  let next = design?.nextUnitNumber ?? 1
  for (const { change } of proposed) {
    if (change.kind !== 'unit') continue
    const { id, dependsOn } = change.unit
    const number = units.get(id)?.number ?? next++
    units.set(id, newUnit({ ...change.unit, number, dependsOn: dependsOn.map((each) => each.id), criteria: [] }))
  }
  return [...units.values()]
}

/** The suggestions of an answer that would change something, each with what the commit says of its paths and citations. */
export async function groundSuggestions(
  plan: Plan,
  answer: Answer,
  snapshot: Snapshot,
  newId: () => string,
): Promise<Suggestion[]> {
  const proposed = proposeChanges(plan, answer, newId)
  const units = unitsAfter(plan, proposed)
  const now = new PathTree(snapshot.files.map(({ path }) => path))
  const claims = checkClaims(units, { now, baseline: null, completed: [], renamedTo: snapshot.renamedTo })

  function checkNamed(path: string): SuggestionCheck {
    if (snapshot.file(path)) return { subject: path, holds: true, reason: 'It exists.' }
    const holds = claims.some((claim) => claim.path === path && claim.status === 'holds')
    return { subject: path, holds, reason: holds ? 'A unit creates it.' : 'It does not exist.' }
  }

  const suggestions: Suggestion[] = []
  for (const { title, why = '', change, citations = [] } of proposed) {
    const [basis, text] = [presentText(plan, change), proposedText(change)]
    if (basis === text) continue
    const own = claims.filter(({ unitId }) => change.kind === 'unit' && unitId === change.unit.id)
    const named = new Set([...`${text}\n${why}`.matchAll(NAMED_PATH)].flatMap(([, path]) => path ?? []))
    const checks = own.map(({ path, status, reason, fixes: [fix] }): SuggestionCheck => {
      const nearest = fix?.to && fix.to.path !== path ? ` The nearest is ${fix.to.path}.` : ''
      return { subject: path, holds: status !== 'refuted', reason: reason + nearest }
    })
    for (const { path } of own) named.delete(path)
    checks.push(...[...named].slice(0, MOST_NAMED_PATHS).map(checkNamed))
    for (const citation of citations) checks.push(await checkCitation(snapshot, citation))
    suggestions.push({ id: newId(), title, why, change, checks, basis, outcome: null })
  }
  return suggestions
}
