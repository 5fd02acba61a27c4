import { statusOf } from '@/lib/engine/engineering/engineering'
import { artifactUnderReview, type Prompt, type Purpose } from '@/lib/engine/llm/request'
import { ARTIFACT_NAMES, ARTIFACT_OF, type ArtifactKind } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { artifactMarkdown } from '@/lib/formats/artifact-markdown'
import { splitLines } from '@/lib/repo/citations/follow-lines'
import type { Snapshot } from '@/lib/repo/snapshot'
import { folderOf } from '@/lib/text/paths'
import { holdsSecret, isSecretPath, maskSecrets } from '@/lib/text/secrets'
import { shortened } from '@/lib/text/wording'
import { instructionsFor } from './instructions'

const PART_CHARACTERS = 20_000
const CODE_CHARACTERS = 20_000
const MOST_FILES = 12
/** Sent even if they are no match. Beyond them, code that has nothing to do with the change stays here. */
const CLOSEST_FILES = 3
const EXCERPT_LINES = 60
const LEAD_IN_LINES = 10
const LINE_CHARACTERS = 200
const MOST_NEIGHBOURS = 100

function part(name: string, text: string): string[] {
  return text === '' ? [] : [`===== ${name} =====\n${shortened(maskSecrets(text.trim()), PART_CHARACTERS)}`]
}

function artifactsFor(plan: Plan, purpose: Purpose): ArtifactKind[] {
  const all = Object.values(ARTIFACT_OF)
  if (purpose === 'critique') return all.slice(0, all.indexOf(artifactUnderReview(plan)) + 1)
  return purpose === 'design' ? ['scope', 'research', 'design'] : ['scope']
}

function planParts(plan: Plan, purpose: Purpose): string[] {
  const answers = (plan.interview?.answers ?? []).map(({ question, text }) => `${question}\n${text}`)
  const decisions = (plan.engineering?.decisions ?? []).map(
    (each) => `${each.matter} (${statusOf(each)}): ${each.choice} ${each.verdict?.reason ?? each.reason}`,
  )
  const gaps = (plan.engineering?.advice?.diagnosis.gaps ?? []).map(({ topic, why }) => `${topic}: ${why}`)
  return [
    ...part('Request', plan.request),
    ...part('Interview', answers.join('\n\n')),
    ...artifactsFor(plan, purpose).flatMap((kind) => part(ARTIFACT_NAMES[kind], artifactMarkdown(plan, kind))),
    ...(purpose === 'recommendations'
      ? [...part('Open matters', gaps.join('\n')), ...part('Decisions so far', decisions.join('\n'))]
      : []),
  ]
}

/** The files that the plan rests on, then those that its words find. */
function candidatesFor(plan: Plan, purpose: Purpose, snapshot: Snapshot, query: string): string[] {
  const units = artifactsFor(plan, purpose).includes('design') ? (plan.design?.units ?? []) : []
  const decisions = purpose === 'recommendations' ? (plan.engineering?.decisions ?? []) : []
  const paths = [
    ...units.flatMap(({ files }) => files),
    ...decisions.flatMap(({ citations }) => citations),
    ...snapshot.locate(query, MOST_FILES).files.filter(({ relevant }, rank) => relevant || rank < CLOSEST_FILES),
  ].map(({ path }) => path)
  return [...new Set(paths)].filter((path) => snapshot.file(path)?.searchable).slice(0, MOST_FILES)
}

async function excerptOf(snapshot: Snapshot, path: string, text: string, query: string): Promise<string> {
  const lines = splitLines(text)
  const best = (await snapshot.passage(path, query))?.startLine ?? 1
  const first = Math.max(1, Math.min(best - LEAD_IN_LINES, lines.length - EXCERPT_LINES + 1))
  return lines
    .slice(first - 1, first - 1 + EXCERPT_LINES)
    .map((line, index) => `${first + index}| ${line.slice(0, LINE_CHARACTERS)}`)
    .join('\n')
}

export async function writePrompt(plan: Plan, purpose: Purpose, snapshot: Snapshot): Promise<Prompt> {
  const query = [plan.title, plan.scope?.problem, plan.scope?.intendedBehavior].join('\n')
  const { research } = plan
  const cited = research?.patterns.map(({ citation }) => citation.path) ?? []
  const candidates = candidatesFor(plan, purpose, snapshot, query)
  const texts = new Map<string, string>()
  const leftOut: string[] = []
  for (const path of new Set([...candidates, ...cited])) {
    const text = isSecretPath(path) ? null : ((await snapshot.read(path)) ?? '')
    if (text === null || holdsSecret(text)) leftOut.push(path)
    else texts.set(path, text)
  }

  const excerpts = new Map<string, string>()
  let room = CODE_CHARACTERS
  for (const [path, text] of texts) {
    const excerpt = text && (await excerptOf(snapshot, path, text, query))
    if (excerpt === '' || excerpt.length > room) continue
    excerpts.set(path, excerpt)
    room -= excerpt.length
  }
  const files = [...excerpts.keys()]
  const folders = new Set(files.map(folderOf))
  const neighbours = snapshot.files
    .map(({ path }) => path)
    .filter((path) => folders.has(folderOf(path)) && !texts.has(path) && !isSecretPath(path))
  // The Research quotes lines too.
  const patterns = research?.patterns.filter(({ citation }) => !leftOut.includes(citation.path)) ?? []
  const material = [
    ...planParts({ ...plan, research: research && { ...research, patterns } }, purpose),
    ...[...excerpts].flatMap(([path, excerpt]) => part(`File ${path}`, excerpt)),
    ...part('Other files in those folders', neighbours.slice(0, MOST_NEIGHBOURS).join('\n')),
  ].join('\n\n')
  return { instructions: instructionsFor(plan, purpose), material, commit: snapshot.commit, files, leftOut }
}
