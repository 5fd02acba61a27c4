import { confined } from '@/lib/drafting/confine'
import { databaseFiles } from '@/lib/drafting/design/schema-files'
import type { Brief } from '@/lib/drafting/request/brief'
import { phrasesOf } from '@/lib/drafting/request/phrases'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import { RISK_AREA_NAMES, type Research, type RiskArea } from '@/lib/engine/artifacts/research'
import { LIMITS } from '@/lib/engine/limits'
import type { Snapshot } from '@/lib/repo/snapshot'
import { code, countOf, listOf, sentencesOf, shortened } from '@/lib/text/wording'
import { sharedCount, stemsOf } from '@/lib/text/words'
import { findPrecedents, patternOf, type Precedent } from './patterns'
import { findRiskAreas } from './risk-areas'
import { findStack } from './stack/find-stack'

const MOST_TERMS = 8

/** The request's own names for things, then the repository's. */
function keyTermsOf(brief: Brief, precedents: Precedent[], snapshot: Snapshot): string[] {
  const terms = [
    ...phrasesOf(brief.title)
      .filter((phrase) => !/^[a-z]+(?:ing|ed)$/.test(phrase))
      .slice(0, 4),
    ...symbolsIn(brief.query)
      .filter((symbol) => snapshot.definitionsOf(symbol).length > 0)
      .slice(0, 3),
    ...precedents
      .slice(0, 3)
      .flatMap(({ definition }) => definition?.split('.').at(-1) ?? [])
      .filter((name) => sharedCount(stemsOf(name), stemsOf(brief.title)) > 0 && /.[_A-Z]/.test(name)),
  ]
  const byLowerCase = new Map(terms.map((term) => [term.toLowerCase(), term]))
  return [...byLowerCase.values()].filter((term) => term.length <= LIMITS.titleCharacters).slice(0, MOST_TERMS)
}

const KEEPING =
  /\b(?:is|are|be) (?:stored|saved|recorded|remembered|persisted)\b|(?:^|\b(?:and|that|to) )(?:stores?|records?|remembers?|persists?|keeps? (?:an? )?(?:history|record|track) of) (?!(?:is|are|in|of|to|from)\b)/i
const NOT_IN_A_DATABASE =
  /\b(?:cookies?|local ?storage|browser|cach\w+|memory|redis|s3|disk|files?|folders?|director(?:y|ies)|logs|metrics?|keychain|already|not|never)\b|\bsaved (?:as|to)\b/i

/** A request to keep something new seldom says "migration", but needs one where the repository has a database. */
function withStoredData(areas: RiskArea[], brief: Brief, near: string, snapshot: Snapshot): RiskArea[] {
  const isKnown = areas.some(({ area, confirmedByEvidence }) => area === 'migrations' && confirmedByEvidence)
  const sentence = brief.prose
    .split('\n')
    .flatMap(sentencesOf)
    .find((text) => KEEPING.test(text) && !NOT_IN_A_DATABASE.test(text))
  const remembered = brief.survey?.flows.find(({ data }) => data && !NOT_IN_A_DATABASE.test(data))?.data
  const said = remembered
    ? `The interview says to remember “${shortened(remembered, 160)}”`
    : sentence && `The request says “${shortened(sentence, 160)}”`
  if (isKnown || !said || brief.kind === 'fix') return areas
  const [database] = databaseFiles(near, snapshot)
  if (!database) return areas
  return [
    ...areas.filter(({ area }) => area !== 'migrations'),
    {
      area: 'migrations',
      confirmedByEvidence: true,
      evidence: `${said}, and ${database} shapes the database.`,
      topic: 'database schema',
      judgement: null,
    },
  ]
}

export async function draftResearch(brief: Brief, snapshot: Snapshot, newId: () => string): Promise<Research> {
  const located = snapshot.locate(brief.query)
  const precedents = await findPrecedents(brief, confined(snapshot))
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
    ? `The request touches ${names.length === 1 ? 'a risky area' : 'risky areas'}: ${listOf(names, 6)}.`
    : 'The request itself touches no risky area.'
}
