import { isCode, sourcePaths } from '@/lib/drafting/paths'
import { languageNameOf } from '@/lib/text/languages'
import type { Brief } from '@/lib/drafting/request/brief'
import { code } from '@/lib/text/wording'
import { findPrecedents } from '@/lib/drafting/research/patterns'
import type { Research } from '@/lib/engine/artifacts/research'
import { isMigration, isSchema } from '@/lib/engine/assessment/path-roles'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { approvedDecisions } from '@/lib/engine/engineering/engineering'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Forecast, Precedent } from '@/lib/repo/precedents/forecast'
import type { Snapshot } from '@/lib/repo/snapshot'
import { liesIn } from '@/lib/text/paths'
import type { ChosenFile } from './chosen-file'
import { criterionHomes } from './criterion-homes'
import { extensionForecast, holderOf, settingForecast } from './extension'
import { addedFiles, copiedFiles, likelyFiles, newcomerFiles, placeOf, type Sources } from './from-precedent'
import { namedFiles } from './named-files'
import { languageNamed, newGround } from './new-module'
import { askedNewcomer } from './new-sibling'
import { definingFiles, definitionToChange } from './place-in-file'
import { modelOf, schemaFiles } from './schema-files'

export interface Choice {
  /** The one that matters most comes first. */
  files: ChosenFile[]
  /** The next likeliest, which are left out. */
  passedOver: ChosenFile[]
  /** The closest first. */
  precedents: Precedent[]
  /** Why the files are a guess, if they are. */
  guess: string | null
}

type Drafted = Pick<Plan, 'research' | 'createdAt' | 'engineering'>

/** Below this, the likeliest file is wrong more often than right. */
const EVEN_CHANCE = 0.5

/** `start` is a past change that a member chose to follow. */
export async function chooseFiles(brief: Brief, plan: Drafted, snapshot: Snapshot, start?: Precedent): Promise<Choice> {
  const newcomer = askedNewcomer(brief, snapshot)
  const whole = snapshot.forecast(brief.query, newcomer && !newcomer.extended ? { place: placeOf(newcomer) } : {})
  const extension = newcomer ? null : extensionForecast(brief, whole, snapshot)
  const forecast = extension ?? (newcomer ? null : settingForecast(brief, whole, snapshot)) ?? whole
  const located = snapshot.locate(brief.query, 20)
  const ranked = located.files.filter(({ group, score }) => group !== 'test' && score > 0)
  const sources: Sources = { brief, createdAt: plan.createdAt, ranked, snapshot }
  const dismissed = await dismissedPatterns(brief, plan.research, snapshot)
  const isKept = ({ path }: { path: string }): boolean => !dismissed.includes(path)
  const isInside = ({ path }: { path: string }): boolean => liesIn(snapshot.folders, path)
  const [likeliest] = [...forecast.files, ...forecast.others].filter(isKept)
  const likely = likelyFiles([...new Set([...(likeliest ? [likeliest] : []), ...forecast.files])], forecast, sources)

  const named = namedFiles(brief.prose, snapshot)
    .filter(isInside)
    .flatMap((file) => [file, ...importersToMend(file, snapshot)])
  const defining = definingFiles(ranked, brief, snapshot)
  const stated = [...named, ...defining]
  if (newcomer?.extended) {
    const why = `is the one in ${code(newcomer.family.folder || '.')} that the request names`
    stated.push({ path: newcomer.extended, intent: 'modify', role: 'core', why })
  }
  const isNewNamed = named.some(({ intent }) => intent !== 'modify')
  const sibling = newcomer && !newcomer.extended && !isNewNamed ? newcomerFiles(newcomer, forecast, sources) : null
  if (sibling?.[0] && newcomer?.criterion) sibling[0].criteria = [newcomer.criterion]

  // Earlier additions that agree are a match, though the new thing's own words are nowhere yet.
  const isUnmatched = located.confidence === 'LOW' && forecast === whole
  async function expected(): Promise<ChosenFile[]> {
    if (start) return [...named, ...copiedFiles(start, sources)]
    if (sibling) return [...sibling, ...named]
    // A request that only deletes files, or is about a document, has said all that there is to do.
    if (named[0]?.intent === 'delete' || (named.length > 0 && !named.some(({ path }) => isCode(path)))) return named
    // Callers of a named function share its words. Only a precedent can show that they change with it.
    const isSettled = defining.length > 0 && forecast.precedents.length === 0
    const existing = [...stated, ...(isSettled ? [] : likely.filter(isKept))]
    const added = isNewNamed ? [] : addedFiles(forecast.additions, sources)
    const hasNewCode = named.length > 0 || added.some(({ role }) => role === 'core')
    const ground = hasNewCode ? null : await newGround(existing, brief, isUnmatched, plan.research, snapshot)
    return [...(ground ?? existing), ...added]
  }
  const core = await expected()
  const homes = isUnmatched || start || core[0]?.intent === 'create' ? [] : criterionHomes(brief, ranked, snapshot)
  const near = core[0]?.path ?? ''
  const holder = start ? '' : holderOf(brief)
  const isStored = needsSchema(brief, plan) || modelOf(holder, near, snapshot) !== undefined
  const schema = isStored ? schemaFiles(brief, holder, near, plan.createdAt, snapshot) : []
  const hasMigration = core.some(({ intent, role }) => intent === 'create' && role === 'schema')
  const all = [
    ...core.toSorted((a, b) => Number(a.role === 'schema') - Number(b.role === 'schema')),
    ...homes.filter(isKept),
    ...schema.filter(({ intent }) => !hasMigration || intent !== 'create'),
  ].filter(isInside)

  const files: ChosenFile[] = []
  for (const file of all.filter(({ path }, index) => all.findIndex((other) => other.path === path) === index)) {
    const isData = isSchema(file.path) || isMigration(file.path) || schema.some(({ path }) => path === file.path)
    const isEdited = file.intent === 'modify' && file.role === 'core' && isCode(file.path)
    const definition = isEdited ? await definitionToChange(file.path, brief, snapshot) : null
    const criteria = file.criteria ?? homes.flatMap((home) => (home.path === file.path ? (home.criteria ?? []) : []))
    files.push({ ...file, criteria, role: isData ? 'schema' : file.role, definition })
  }
  const isFounded = start !== undefined || sibling !== null || extension !== null || stated.length > 0
  const isWeak = !isFounded && (isUnmatched || (likeliest?.chance ?? 0) < EVEN_CHANCE)
  return {
    files,
    passedOver: likelyFiles([...forecast.files, ...forecast.others], forecast, sources).filter(
      ({ path }) => !files.some((file) => file.path === path),
    ),
    precedents: [...(start ? [start] : []), ...forecast.precedents.filter(({ commit }) => commit !== start?.commit)],
    guess: assumedLanguage(files, brief, plan, snapshot) ?? (isWeak ? weaknessOf(isUnmatched, forecast) : null),
  }
}

function weaknessOf(isUnmatched: boolean, { precedents }: Forecast): string {
  if (isUnmatched) return 'No file is a clear match for the request.'
  return `No file stands out for this request${precedents.length > 0 ? '' : ', and no past change is like it'}.`
}

function assumedLanguage([lead]: ChosenFile[], brief: Brief, { research }: Drafted, snapshot: Snapshot): string | null {
  if (!lead) return 'No file could be found for this request.'
  const isAssumed =
    lead.intent === 'create' && sourcePaths(snapshot).length === 0 && !languageNamed(brief.prose, research)
  return isAssumed
    ? `Nothing names a language yet, so ${languageNameOf(lead.path) ?? 'the file type'} is assumed.`
    : null
}

/** A pattern that someone took out of the Research is not where the change goes either. */
async function dismissedPatterns(brief: Brief, research: Research | null, snapshot: Snapshot): Promise<string[]> {
  const kept = research?.patterns.map(({ citation }) => citation.path) ?? []
  const drafted = kept.length > 0 ? await findPrecedents(brief, snapshot) : []
  return drafted.map(({ path }) => path).filter((path) => !kept.includes(path))
}

function needsSchema(brief: Brief, plan: Drafted): boolean {
  const isTableApproved = approvedDecisions(plan).some(
    ({ matter, choice }) => matter === 'data-store' && /\b(?:table|column)s?\b/i.test(choice),
  )
  // Where a survey left the store to engineering mode, only an approved decision settles it.
  const isLeftOpen = brief.survey && plan.engineering?.decisions.some(({ matter }) => matter === 'data-store')
  return (
    isTableApproved || (!isLeftOpen && assessRisk(plan.research).areas.includes('migrations') && brief.kind !== 'fix')
  )
}

function importersToMend({ path, intent }: ChosenFile, snapshot: Snapshot): ChosenFile[] {
  const importers = intent === 'delete' ? snapshot.importersOf(path) : []
  return importers
    .filter((importer) => snapshot.file(importer)?.group === 'source')
    .map((importer) => ({ path: importer, intent: 'modify', role: 'wiring', why: 'imports the file that is deleted' }))
}
