import { baseOf, isCode } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { sharedCount, stemsOf, wordsOf } from '@/lib/drafting/request/words'
import { findPrecedents } from '@/lib/drafting/research/patterns'
import type { Research } from '@/lib/engine/artifacts/research'
import { isMigration, isSchema, nameOf } from '@/lib/engine/assessment/path-roles'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { approvedDecisions } from '@/lib/engine/engineering/engineering'
import type { Plan } from '@/lib/engine/plan/plan'
import type { RankedFile, Snapshot } from '@/lib/repo/snapshot'
import { shortPath, type ChosenFile } from './chosen-file'
import { criterionHomes } from './criterion-homes'
import { asChosen, candidatesOf, definingFiles, locatedFiles, usualCompanions } from './located-files'
import { namedFiles } from './named-files'
import {
  asksForModule,
  featureWords,
  manifestNear,
  newModule,
  newService,
  placeToAttach,
  unknownWords,
} from './new-module'
import { newSibling, siblingsInCriteria } from './new-sibling'
import { definitionToChange } from './place-in-file'
import { schemaFiles } from './schema-files'

export interface Choice {
  /** The one that matters most comes first. */
  files: ChosenFile[]
  /** Ranked well, but left out. */
  passedOver: RankedFile[]
  /** The first file is the search’s guess: nothing matched, or no file stands out. */
  isGuess: boolean
}

interface Evidence {
  brief: Brief
  research: Research | null
  candidates: RankedFile[]
  /** They define a name in the headline. */
  defining: ChosenFile[]
  unmatched: boolean
  snapshot: Snapshot
}

const CLEAR_LEAD = 0.5
const OFTEN_CHANGED = 10
const EDITING =
  /^(?:use|replace|rename|remove|change|update|move|switch|improve|simplify|refactor|avoid|prevent|hide|make)$/
/** Additions that go into an existing file. */
const SMALL_PART =
  /\b(?:option|flag|field|param\w*|argument|prop\w*|attribute|setting|button|icon|link|label|tooltip|shortcut|check|object|hook|callback|method|function|column|header|alias|message|warning|comment|test|type|variable|key)s?$|[`_]|[a-z][A-Z]/

export async function chooseFiles(
  brief: Brief,
  plan: Pick<Plan, 'research' | 'createdAt' | 'engineering'>,
  snapshot: Snapshot,
): Promise<Choice> {
  const { research, createdAt } = plan
  const located = snapshot.locate(brief.query, 20)
  const kept = research?.patterns.map(({ citation }) => citation.path)
  // A pattern that someone took out of the Research is not where the change goes either.
  const drafted = kept?.length ? await findPrecedents(brief, snapshot) : []
  const dismissed = drafted.map(({ path }) => path).filter((path) => !kept?.includes(path))
  const candidates = candidatesOf(located, brief).filter(({ path }) => !dismissed.includes(path) && !isMigration(path))
  const unmatched = located.confidence === 'LOW'
  const defining = definingFiles(candidates, brief, snapshot)
  const evidence = { brief, research, candidates, defining, unmatched, snapshot }

  const found = await coreFiles(evidence)
  const asked = found[0]?.model ? [] : siblingsInCriteria(brief, snapshot)
  // A criterion that says what kind of thing is new is a better guide than a name made from the headline.
  const core =
    asked.length > 0 && found[0]?.intent === 'create' && namedFiles(brief.prose, snapshot).length === 0 ? asked : found
  const lead = core[0]?.path ?? ''
  const isTableApproved = approvedDecisions(plan).some(
    ({ matter, choice }) => matter === 'data-store' && /\b(?:table|column)s?\b/i.test(choice),
  )
  // Where a survey left the store to engineering mode, only an approved decision settles it.
  const isLeftOpen = brief.survey && plan.engineering?.decisions.some(({ matter }) => matter === 'data-store')
  const schema =
    isTableApproved || (!isLeftOpen && assessRisk(research).areas.includes('migrations') && brief.kind !== 'fix')
      ? schemaFiles(brief, lead, createdAt, snapshot)
      : []
  const isNew = core[0]?.intent === 'create'
  const homes = (unmatched || (isNew && brief.survey) ? [] : [...criterionHomes(brief, candidates, snapshot)]).filter(
    // The details of a new thing are met in its own file.
    ([criterion]) => !asked.some((file) => file.criteria?.includes(criterion)) && !(isNew && isAbout(criterion, lead)),
  )
  const all = [
    ...core,
    ...asked,
    ...homes.map(([, home]) => asChosen(home)),
    ...schema,
    ...(core[0]?.intent === 'modify' && defining.length === 0 ? usualCompanions(lead, snapshot) : []),
  ]

  const files: ChosenFile[] = []
  for (const file of all.filter(({ path }, index) => all.findIndex((other) => other.path === path) === index)) {
    const isData = isSchema(file.path) || isMigration(file.path) || schema.some(({ path }) => path === file.path)
    const isEdited = file.intent === 'modify' && file.role === 'core' && isCode(file.path)
    const definition = isEdited ? await definitionToChange(file.path, brief, snapshot) : null
    const criteria =
      file.criteria ?? homes.filter(([, home]) => home.path === file.path).map(([criterion]) => criterion)
    const isCandidate = file.isCandidate && criteria.length === 0
    const hasNamesake = all.some(({ path }) => path !== file.path && shortPath(path) === shortPath(file.path))
    files.push({ ...file, criteria, isCandidate, hasNamesake, role: isData ? 'schema' : file.role, definition })
  }
  const passedOver = candidates.filter(({ path, relevant }) => relevant && !files.some((file) => file.path === path))
  const [best] = candidates
  const isGuess =
    best?.path === lead &&
    defining.length === 0 &&
    !brief.prose.includes(nameOf(lead)) &&
    (unmatched || best.score < CLEAR_LEAD / 2)
  return { files, passedOver, isGuess }
}

function isAbout(criterion: string, path: string): boolean {
  return sharedCount(stemsOf(criterion), stemsOf(baseOf(path))) > 0
}

async function coreFiles(evidence: Evidence): Promise<ChosenFile[]> {
  const { brief, candidates, defining, snapshot } = evidence
  const named = namedFiles(brief.prose, snapshot)
  if (named.length > 0) {
    const [best] = candidates
    const isEnough =
      !best?.relevant || named.some(({ path, intent }) => intent === 'delete' || path === best.path || !isCode(path))
    return [
      ...named,
      ...named.flatMap((file) => importersToMend(file, snapshot)),
      ...(isEnough ? [] : [asChosen(best)]),
    ]
  }
  // "Add a flag" names no new one of a kind, though a folder may be called flags.
  const object = brief.instruction?.object ?? ''
  const sibling =
    /^(?:an? )?(?:new )?[a-z]+$/.test(object) && SMALL_PART.test(object) ? [] : newSibling(brief, snapshot)
  if (sibling.length > 0) return sibling
  // With no match and no telling word, further files would only be further guesses.
  const isVague = evidence.unmatched && stemsOf(brief.prose).size < 3
  const located = defining.length > 0 ? defining : locatedFiles(isVague ? candidates.slice(0, 1) : candidates, snapshot)
  return (await withNewModule(located, evidence)) ?? located
}

function importersToMend({ path, intent }: ChosenFile, snapshot: Snapshot): ChosenFile[] {
  const importers = intent === 'delete' ? snapshot.importersOf(path) : []
  return importers
    .filter((importer) => snapshot.file(importer)?.group === 'source')
    .slice(0, 4)
    .map((importer) => ({
      path: importer,
      intent: 'modify',
      role: 'companion',
      why: 'imports the file that is deleted',
    }))
}

/** Where the request brings in something that the code has no word for, that gets a file of its own. */
async function withNewModule(located: ChosenFile[], evidence: Evidence): Promise<ChosenFile[] | null> {
  const { brief, research, candidates, unmatched, snapshot } = evidence
  if (located.length > 0 && brief.kind === 'fix') return null
  const unknown = await unknownWords(brief.title, snapshot)
  const service = await newService(brief.title, unknown, research, snapshot)
  const words = featureWords(brief, unknown)
  const isPart = SMALL_PART.test(brief.instruction?.object ?? '')
  // A clear lead is where such things go, if it matches or is often added to. In a small repository any lead looks clear.
  const [best] = candidates
  const isClear =
    best !== undefined && best.score >= CLEAR_LEAD && (best.relevant || snapshot.churn(best.path) >= OFTEN_CHANGED)
  const isEdit = EDITING.test(brief.instruction?.verb ?? '')
  const isFeature =
    !isPart &&
    !isClear &&
    !isEdit &&
    (brief.kind === 'addition' || unmatched) &&
    words.some((word) => unknown.includes(word))
  const isSurveyed = (brief.survey?.flows.length ?? 0) > 1 && !isEdit
  if (located.length > 0 && !service && !isFeature && !isSurveyed && !asksForModule(brief)) return null

  const hasHost = isCode(located[0]?.path ?? '') || !isSurveyed
  const place =
    (unmatched && !isClear && !isEdit) || located.length === 0 || !hasHost ? placeToAttach(brief.prose, snapshot) : null
  const hosts: ChosenFile[] = place ? [{ ...place, intent: 'modify', role: 'wiring' }] : located
  const name = service ? [...wordsOf(service.name.toLowerCase()), place ? 'integration' : 'client'] : words
  const created = newModule(name, hosts[0]?.path, brief.prose, research, snapshot)
  if (!created) return hosts

  const manifest = service || hosts.length === 0 ? manifestNear(created.path, snapshot) : undefined
  const why = service ? `has no ${service.name} client yet` : 'declares the project that the new file joins'
  const using = hosts.map((host, index) => (index === 0 ? { ...host, needs: [created.path] } : host))
  return [
    ...(service && !place ? [...using, created] : [created, ...using]),
    ...(manifest ? [{ path: manifest, intent: 'modify', role: 'companion', why } satisfies ChosenFile] : []),
  ]
}
