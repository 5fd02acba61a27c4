import type { Brief } from '@/lib/drafting/request/brief'
import { RISK_AREA_NAMES, type Research } from '@/lib/engine/artifacts/research'
import { code, countOf, listOf, shortened } from '@/lib/text/wording'
import type { Snapshot } from '@/lib/repo/snapshot'
import { keyTermsOf } from './key-terms'
import { findPrecedents, patternOf, type Precedent } from './patterns'
import { findRiskAreas } from './risk-areas'
import { findStack } from './stack/find-stack'
import { withStoredData } from './stored-data'

export async function draftResearch(brief: Brief, snapshot: Snapshot, newId: () => string): Promise<Research> {
  const located = snapshot.locate(brief.query)
  const precedents = await findPrecedents(brief, snapshot)
  const patterns = await Promise.all(precedents.map((each) => patternOf(each, brief.query, snapshot, newId())))
  const nearPaths = (precedents.length > 0 ? precedents : located.groups.source.filter(({ score }) => score > 0))
    .slice(0, 3)
    .map(({ path }) => path)
  const research: Research = {
    summary: '',
    keyTerms: keyTermsOf(brief, precedents, snapshot),
    ...(await findStack(brief.prose, nearPaths, snapshot)),
    externalFindings: '',
    patterns,
    patternConfidence: patterns.length >= 3 ? 'HIGH' : patterns.length > 0 ? 'MEDIUM' : 'LOW',
    riskAreas: withStoredData(findRiskAreas(brief.prose, precedents.slice(0, 3)), brief, nearPaths[0] ?? '', snapshot),
    raisedRisk: null,
  }
  const summary = [
    precedentSentence(precedents, nearPaths, snapshot),
    historySentence(brief.query, snapshot),
    stackSentence(research),
    riskSentence(research),
  ]
  return { ...research, summary: summary.filter(Boolean).join(' ') }
}

function precedentSentence([closest, ...others]: Precedent[], nearPaths: string[], snapshot: Snapshot): string {
  if (snapshot.files.length === 0) return 'The repository is empty, so there is no code to follow.'
  if (!closest) {
    const nearest = nearPaths.length > 0 ? ` The nearest by wording: ${listOf(nearPaths.map(code))}.` : ''
    return `No existing code matched closely enough to count as a pattern.${nearest}`
  }
  const place =
    closest.definition && !closest.isSibling
      ? `${code(closest.definition)} in ${code(closest.path)}`
      : code(closest.path)
  const more = others.length > 0 ? `; ${countOf(others.length, 'other file is', 'other files are')} related` : ''
  return `The closest existing code is ${place}${more}.`
}

function historySentence(query: string, snapshot: Snapshot): string {
  const commit = snapshot.searchHistory(query, 3).find(({ relevant }) => relevant)
  if (!commit) return ''
  return `The nearest past change is “${shortened(commit.subject, 120)}” (${commit.id.slice(0, 8)}, ${commit.date.slice(0, 10)}).`
}

function stackSentence({ stack }: Research): string {
  const language = stack.find(({ kind }) => kind === 'language')
  if (!language) return ''
  const others = ['framework', 'testing'].flatMap((kind) => stack.find((item) => item.kind === kind)?.name ?? [])
  return `The work is in ${language.name}${others.length > 0 ? `, with ${listOf(others)}` : ''}.`
}

function riskSentence({ riskAreas }: Research): string {
  const names = riskAreas.filter((area) => area.confirmedByEvidence).map(({ area }) => RISK_AREA_NAMES[area])
  return names.length > 0
    ? `The request confirms risk in ${listOf(names, 6)}.`
    : 'The request itself confirms no risk area.'
}
