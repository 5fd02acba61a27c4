import type { FileIntent } from '@/lib/engine/artifacts/design'
import type { Claim } from '@/lib/engine/gates/evidence'

export const INTENT_NAMES: Record<FileIntent, string> = {
  create: 'Create',
  modify: 'Modify',
  delete: 'Delete',
  test: 'Test',
}

export function formatDuration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.max(1, milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`
}

export function shortCommit(id: string): string {
  return id.slice(0, 7)
}

/** What is wrong with a refuted path, in a word or two. Its reason says the rest. */
export function faultOf({ intent, reason }: Pick<Claim, 'intent' | 'reason'>): string {
  if (intent !== 'create') return 'Not found'
  return reason.includes('already exists') ? 'Already exists' : 'Cannot be created'
}
