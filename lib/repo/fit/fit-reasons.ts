import type { Evidence } from '@/lib/repo/rank/evidence'
import { LOOSELY_RELATED, reasonsForFile, tellingTerms } from '@/lib/repo/rank/reasons'
import { folderOf } from '@/lib/text/paths'
import type { RequestView } from './request-view'
import { tieOf, type Anchor } from './ties'

interface Reason {
  text: string
  strength: number
  /** The planned file that it names. */
  tiedTo?: string
}

const LEADING_PLACES = 5
const WEAKEST = 0.15
const MOST_REASONS = 2

function tieReasons(view: RequestView, anchor: Anchor, file: number): Reason[] {
  const tie = tieOf(view.judgement.evidence.corpus, anchor, file, view.weightOf(file))
  const { path, commits } = anchor
  const shared = anchor.company.get(file)?.commits ?? 0
  const own = view.judgement.evidence.corpus.timeline.commitsOfFile[file]?.length ?? 0
  const company =
    anchor.file < 0
      ? `Changed in ${shared} of the ${commits.length} commits that added a file like ${path}`
      : 2 * own < commits.length
        ? `${shared} of its ${own} commits also changed ${path}`
        : `Changed in ${shared} of the ${commits.length} commits to ${path}`
  return [
    { text: company, strength: shared < 2 ? 0 : tie.follows + tie.leads / 2 },
    { text: `Imported by ${path}`, strength: tie.imported * 0.7 },
    { text: `Imports ${path}`, strength: tie.importing * 0.7 },
    {
      text: `Shares “${anchor.symbols.get(file)?.telling.name}” with ${path}`,
      strength: Math.min(0.9, Math.max(tie.namedSymbols, tie.definedSymbols)),
    },
    { text: `Named like ${path}`, strength: tie.namesake * 0.6 },
    { text: `In the same folder as ${path}`, strength: tie.beside * WEAKEST },
  ].map((reason) => ({ ...reason, tiedTo: path }))
}

function requestReason({ judgement, trustOf }: RequestView, file: number): Reason[] {
  const { evidence, ranked } = judgement
  const place = ranked.findIndex((other) => other.file === file)
  if (place < 0) return []
  const text = reasonsForFile(evidence, tellingTerms(evidence), file, file)[0] ?? ''
  if (text === LOOSELY_RELATED) return []
  if (place >= LEADING_PLACES) return [{ text, strength: trustOf(file) }]
  const lead = place === 0 ? 'The best match for the request' : 'Among the best matches for the request'
  return [{ text: `${lead}: ${text.charAt(0).toLowerCase()}${text.slice(1)}`, strength: 0.5 + trustOf(file) }]
}

/** What speaks for a file, strongest first: the request, and its strongest tie to each of `anchors`. */
export function reasonsInDesign(view: RequestView, anchors: readonly Anchor[], file: number): Reason[] {
  const strongestFirst = (a: Reason, b: Reason): number => b.strength - a.strength
  const ties = anchors
    .filter((anchor) => anchor.file !== file)
    .flatMap((anchor) => tieReasons(view, anchor, file).sort(strongestFirst).slice(0, 1))
  return [...requestReason(view, file), ...ties]
    .filter(({ strength }) => strength >= WEAKEST)
    .sort(strongestFirst)
    .slice(0, MOST_REASONS)
}

/** What speaks for a file that is yet to be made, apart from its name. `supported` are the design's supported files. */
export function reasonForNewFile({ corpus }: Evidence, anchor: Anchor, supported: readonly Anchor[]): string | null {
  const beside = supported.find(({ path }) => folderOf(path) === folderOf(anchor.path))
  if (beside) return `New, beside ${beside.path}`
  const sharedWith = ({ file }: Anchor): number => anchor.company.get(file)?.commits ?? 0
  const [partner] = supported.toSorted((a, b) => sharedWith(b) - sharedWith(a))
  if (partner === undefined || sharedWith(partner) === 0) return null
  return `New; ${corpus.files[partner.file]?.path} has changed with new files like it before`
}
