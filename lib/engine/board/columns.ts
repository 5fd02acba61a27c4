import { PHASE_NAMES, PHASES, type Phase } from '@/lib/engine/plan/phases'

/** `done` holds every plan that has ended, though the board shows the abandoned ones only when asked. */
export const WORK_STATES = ['planning', 'review', 'ready', 'building', 'done'] as const
export type WorkState = (typeof WORK_STATES)[number]

/** The two ways to divide the board. */
export const COLUMNS_BY = { state: WORK_STATES, phase: PHASES } as const
export const COLUMN_IDS = [...WORK_STATES, ...PHASES] as const
export type ColumnId = WorkState | Phase

export const COLUMN_NAMES: Record<ColumnId, string> = {
  planning: 'Planning',
  review: 'In review',
  ready: 'Ready',
  building: 'Building',
  done: 'Done',
  ...PHASE_NAMES,
}
