import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { FileIntent, Unit, UnitFile } from '@/lib/engine/artifacts/design'
import { wasRemoved } from '@/lib/engine/units/removed-files'

/** One file of one unit, as it was typed. */
export interface UnitPath extends UnitFile {
  unitId: string
  unitLabel: string
}

/** Best first. */
export const STANDINGS = ['supported', 'doubtful', 'stray'] as const

export interface FileVerdict extends UnitPath {
  standing: (typeof STANDINGS)[number]
  reason: string
}

/** A file that the design has probably left out, and the unit that it would join. */
export interface Omission extends UnitPath {
  intent: Extract<FileIntent, 'create' | 'modify'>
  reason: string
  /** False for one that is only worth a look. */
  isLikely: boolean
}

/** Files of one unit to take out and to put in. */
export interface FileChange {
  remove: UnitFile | null
  add: UnitFile[]
}

/** Something that the design says and a reviewer who knows the code would not let pass. */
export interface Contradiction {
  kind:
    | 'still-imported'
    | 'old-migration'
    | 'generated-file'
    | 'missing-member'
    | 'past-the-end'
    | 'empty-criterion'
    | 'outside-folders'
    | 'missing-folder'
  /** Null for one in the approach or the high-level design. */
  unitId: string | null
  /** The path, name or criterion at fault. */
  subject: string
  message: string
  fix: (FileChange & { label: string }) | null
}

/** The design itself, judged against the request and the code. */
export interface DesignReview {
  fit: 'good' | 'doubtful' | 'poor'
  /** Why the fit is what it is. */
  summary: string
  files: FileVerdict[]
  /** Best first. */
  omissions: Omission[]
  contradictions: Contradiction[]
}

/** What a member's dismissal of a stray file or an omission is kept under. A new file goes by its folder. */
export function dismissalKey(finding: FileVerdict | Pick<Omission, 'path' | 'intent'>): string {
  if ('standing' in finding) return `stray ${finding.path}`
  return finding.intent === 'create'
    ? `addition ${finding.path.replace(/\d.*|[^/]*$/, '')}`
    : `omission ${finding.path}`
}

/** The review as members have answered it. A dismissal changes no confidence, so it reopens no gate. */
export function afterDismissals(review: DesignReview, dismissed: readonly string[] = []): DesignReview {
  const isOpen = (finding: FileVerdict | Omission): boolean => !dismissed.includes(dismissalKey(finding))
  const isUnwanted = ({ path }: UnitFile): boolean => wasRemoved(path, dismissed)
  return {
    ...review,
    files: review.files.map((file) =>
      file.standing === 'supported' || isOpen(file)
        ? file
        : { ...file, standing: 'supported', reason: 'A member has confirmed that it belongs' },
    ),
    omissions: review.omissions.filter((omission) => isOpen(omission) && !isUnwanted(omission)),
    // What is wrong is still said, without the offer to bring back a file that someone took out.
    contradictions: review.contradictions.map((found) =>
      found.fix?.add.some(isUnwanted) ? { ...found, fix: null } : found,
    ),
  }
}

/** Whether the units no longer give cause for a finding that was made of them earlier. */
export function isMended(finding: FileVerdict | Omission | Contradiction, units: readonly Unit[]): boolean {
  const unit = units.find(({ id }) => id === finding.unitId)
  const isListed = ({ path, intent }: UnitFile): boolean =>
    unit?.files.some((file) => file.path.trim() === path && file.intent === intent) ?? false
  const isPlanned = ({ path }: UnitFile): boolean =>
    units.some(({ files }) => files.some((file) => readClaimedPath(file.path).path === path))
  if (finding.unitId !== null && !unit) return true
  if ('standing' in finding) return !isListed(finding)
  if ('isLikely' in finding) return isPlanned(finding)
  const { fix } = finding
  return fix !== null && (fix.remove ? !isListed(fix.remove) : fix.add.every(isPlanned))
}
