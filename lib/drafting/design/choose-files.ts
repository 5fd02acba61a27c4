import { isCode } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { wordsOf } from '@/lib/drafting/request/words'
import { precedentPaths } from '@/lib/drafting/research/patterns'
import type { Research } from '@/lib/engine/artifacts/research'
import { externalServicesIn } from '@/lib/engine/assessment/external-services'
import { isMigration, isSchema } from '@/lib/engine/assessment/path-roles'
import { assessRisk } from '@/lib/engine/assessment/risk'
import type { RankedFile, Snapshot } from '@/lib/repo/snapshot'
import type { ChosenFile } from './chosen-file'
import { asChosen, candidatesOf, locatedFiles, usualCompanions } from './located-files'
import { namedFiles } from './named-files'
import { featureWords, manifestNear, newModule, placeToAttach } from './new-module'
import { newSibling } from './new-sibling'
import { schemaFiles } from './schema-files'

export interface Choice {
  /** The one that matters most comes first. */
  files: ChosenFile[]
  /** Ranked well, but left out. */
  passedOver: RankedFile[]
  /** Nothing in the repository counts as a match. */
  unmatched: boolean
}

interface Evidence {
  brief: Brief
  research: Research | null
  candidates: RankedFile[]
  unmatched: boolean
  snapshot: Snapshot
}

/** Additions that go into an existing file. */
const SMALL_PART =
  /\b(?:option|flag|field|param\w*|argument|prop\w*|attribute|setting|button|icon|link|label|tooltip|shortcut|check|method|function|column|header|alias|message|warning|comment|test|type|variable|key)s?$|[`_]|[a-z][A-Z]/

export async function chooseFiles(
  brief: Brief,
  research: Research | null,
  createdAt: string,
  snapshot: Snapshot,
): Promise<Choice> {
  const located = snapshot.locate(brief.query, 20)
  const kept = research?.patterns.map(({ citation }) => citation.path)
  // A pattern that someone took out of the Research is not where the change goes either.
  const dismissed = kept?.length ? precedentPaths(located).filter((path) => !kept.includes(path)) : []
  const candidates = candidatesOf(located).filter(({ path }) => !dismissed.includes(path) && !isMigration(path))
  const unmatched = located.confidence === 'LOW'
  const evidence = { brief, research, candidates, unmatched, snapshot }

  const core = coreFiles(evidence)
  const lead = core[0]?.path ?? ''
  const schema = assessRisk(research).areas.includes('migrations')
    ? schemaFiles(featureWords(brief), lead, createdAt, snapshot)
    : []
  const all = [...core, ...schema, ...(core[0]?.intent === 'modify' ? usualCompanions(lead, snapshot) : [])]

  const files: ChosenFile[] = []
  for (const file of all.filter(({ path }, index) => all.findIndex((other) => other.path === path) === index)) {
    const isData = isSchema(file.path) || isMigration(file.path) || schema.some(({ path }) => path === file.path)
    const passage =
      file.intent === 'modify' && file.role === 'core' && isCode(file.path)
        ? await snapshot.passage(file.path, brief.query)
        : null
    files.push({ ...file, role: isData ? 'schema' : file.role, definition: passage?.definition ?? null })
  }
  const passedOver = candidates.filter(({ path, relevant }) => relevant && !files.some((file) => file.path === path))
  return { files, passedOver, unmatched }
}

function coreFiles(evidence: Evidence): ChosenFile[] {
  const { brief, candidates, snapshot } = evidence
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
  const sibling = newSibling(brief, candidates, snapshot)
  if (sibling.length > 0) return sibling
  const located = locatedFiles(brief, candidates, snapshot)
  return withNewModule(located, evidence) ?? located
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

/** Where the request brings in something that the repository has no word for, that gets a file of its own. */
function withNewModule(located: ChosenFile[], { brief, research, unmatched, snapshot }: Evidence): ChosenFile[] | null {
  const isUnknown = (word: string): boolean => snapshot.locate(word, 1).files.length === 0
  const service = externalServicesIn(brief.prose).find(({ name }) => isUnknown(name))
  const words = featureWords(brief)
  const isPart = SMALL_PART.test(brief.instruction?.object ?? '')
  const isFeature =
    brief.instruction !== null && !isPart && (brief.kind === 'addition' || unmatched) && words.some(isUnknown)
  if (located.length > 0 && (brief.kind === 'fix' || !(service || isFeature))) return null

  const place = unmatched || located.length === 0 ? placeToAttach(brief.prose, snapshot) : null
  const hosts: ChosenFile[] = place ? [{ ...place, intent: 'modify', role: 'wiring' }] : located
  const isClient = service !== undefined && !unmatched
  const created = newModule(isClient ? wordsOf(service.name) : words, hosts[0]?.path, brief.prose, research, snapshot)
  if (!created) return hosts

  const manifest = service || hosts.length === 0 ? manifestNear(created.path, snapshot) : undefined
  const why = service ? `has no ${service.name} client yet` : 'declares the project that the new file joins'
  return [
    created,
    ...hosts.map((host, index) => (index === 0 ? { ...host, needs: [created.path] } : host)),
    ...(manifest ? [{ path: manifest, intent: 'modify', role: 'companion', why } as const] : []),
  ]
}
