import type { FileIntent } from '@/lib/engine/artifacts/design'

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
