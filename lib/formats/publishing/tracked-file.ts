import type { FileKind } from '@/lib/formats/read-artifacts/check-artifacts'

/** Where an edit was found. */
export interface Source {
  branch: string
  commit: string
}

/** What is known of one of a plan's files since it was first published. */
export interface TrackedFile {
  /** Every path that it has had, the latest first: a path holds a title. */
  paths: string[]
  /** As the board wrote it when the two sides last agreed. The base of every merge. */
  written: string
  /** As it was published, with every edit that was found in the repository since. */
  shared: string
  /** Where each edited part was found. */
  sources: Record<string, Source>
  /** Parts whose edit was accepted to stay in the file, though the board has no place for it. */
  kept: string[]
  /** Parts that were edited in a copy from before the board's own published change to the same lines. */
  contested: string[]
  /** As last seen on the plan's branch. */
  onBranch: string
  /** As last seen on the target branch, then the versions that may yet be merged there, oldest first. */
  towardsMain: { commit: string; text: string }[]
}

const MOST_VERSIONS = 10
const STAMPS = ['updated', 'version', 'timestamp']
const STAMP_LINE = new RegExp(`^(?:${STAMPS.join('|')}):.*`, 'gm')

/** What stays the same of a path when the title in it changes. */
export function identityOf(path: string): string {
  return /^docs\/(?:plans\/\d{4}-\d\d-\d\d-\d+|tasks\/[^/]+\/[\w.]+)(?=-)/.exec(path)?.[0] ?? path
}

export function taskLabelOf(path: string): string | null {
  return /^docs\/tasks\/[^/]+\/([\w.]+)-/.exec(path)?.[1]?.replaceAll('_', '-') ?? null
}

export function kindOf(path: string): FileKind | 'checklist' | 'gate-records' | 'other' {
  if (taskLabelOf(path) !== null) return 'task'
  if (/^docs\/tasks\/[^/]+\/index\.md$/.test(path)) return 'checklist'
  if (path.startsWith('docs/plans/.grounding/')) return 'gate-records'
  if (/^docs\/plans\/[^/]+\.md$/.test(path)) return 'delivery'
  return (['input', 'scope', 'research', 'design'] as const).find((kind) => path.includes(`/.${kind}/`)) ?? 'other'
}

export function pathOf({ paths }: TrackedFile): string {
  return paths[0] ?? ''
}

/** Stamps change with every event of the plan, which is no reason to publish a file again. */
export function withoutStamps(text: string): string {
  return text.replace(/^\uFEFF?---\r?\n.*?\n---/s, (frontmatter) => frontmatter.replace(STAMP_LINE, ''))
}

/** Never read back as text, and always written as the board has it. A task's status comes back by its own merge. */
export function isBoardsOwn(path: string, part: string): boolean {
  const kind = kindOf(path)
  if (kind === 'gate-records' || STAMPS.some((name) => part === `key:${name}`)) return true
  return kind === 'task' ? part === 'key:status' : part.startsWith('section:skipsandjustifications')
}

export function withVersion(versions: TrackedFile['towardsMain'], commit: string, text: string): typeof versions {
  if (versions.at(-1)?.text === text) return versions
  return [...versions, { commit, text }].toSpliced(1, Math.max(0, versions.length + 1 - MOST_VERSIONS))
}

/** A file that the board has not written yet. Whatever the repository has there is someone else's. */
export function untracked(path: string): TrackedFile {
  return { paths: [path], written: '', shared: '', sources: {}, kept: [], contested: [], onBranch: '', towardsMain: [] }
}
